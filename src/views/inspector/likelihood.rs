//! Noise models standing on the curve, and the two losses that they lead to.

use super::{Shown, needs};
use crate::analysis::Study;
use crate::analysis::noise::{log_density, log_likelihood, most_likely_sigma};
use crate::data::dataset::{Dataset, Origin};
use crate::data::recipe::Noise;
use crate::data::table;
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Scale};
use crate::regression::{Loss, Model, Settings, Span};
use crate::scene::{Action, Panel, Scene, keys};
use crate::text::number::{exact, rounded, score, short, significant};
use crate::views::block::{Item, Pick, Style, Table, Tone};
use crate::views::charts::{column_axis, per_point_chart};
use crate::views::report::Report;
use crate::views::slider::Slider;
use std::sync::Arc;

/// At most this many densities stand on the curve, besides the selected point's.
const BELLS: usize = 8;

pub async fn likelihood(study: &Study, out: &mut Report) -> Shown {
    needs::one_input(study)?;
    let fit = needs::fit(study).await?;
    let points = study.points();
    let noise = study.scene.density;
    let scores = fit.scores().await;
    let residuals = fit.residuals().await;
    let scale = study.y_scale();
    let likeliest = most_likely_sigma(noise, &scores);
    let range = Span::new(
        (scale / 100.0).min(likeliest.max(1e-6 * scale) / 5.0),
        3.0 * scale.max(likeliest),
    );
    let sigma = study.scene.sigma.unwrap_or(range.clamp(likeliest));
    let total = |sigma: f64| log_likelihood(noise, sigma, &scores, points.len());

    // A density's width on the plot is to scale with the others, and with itself at other σ.
    let stretch =
        study.window.x.length() * 0.05 / libm::exp(log_density(noise, range.clamp(likeliest), 0.0));
    let bulge = |miss: f64| {
        (stretch * libm::exp(log_density(noise, sigma, miss))).min(0.3 * study.window.x.length())
    };
    let misses = Span::new(-3.5 * sigma, 3.5 * sigma).grid(57);
    for point in spread_out(study).into_iter().chain(study.selected()) {
        let ink = if Some(point) == study.selected() {
            Ink::Mine
        } else {
            Ink::Truth
        };
        let x = points.x[point];
        let y = points.y[point];
        let outline: Vec<(f64, f64)> = misses
            .iter()
            .map(|&miss| (x + bulge(miss), y - residuals[point] + miss))
            .collect();
        out.overlay.under.extend([
            Mark::Polygon(outline.clone(), ink.fill(0.14)),
            Mark::path(&outline, ink.line(1.2)),
            Mark::path(&[(x, y), (x + bulge(residuals[point]), y)], ink.line(2.6)),
        ]);
    }
    out.hint("Slide the assumed σ: the likelihood moves, and the fit does not. More real noise does move it.");
    out.choice(&keys::DENSITY, Style::Segments);
    out.slider(Slider::logarithmic(&keys::SIGMA, sigma, range));

    let x = Axis::new(range, Scale::Log, "Assumed σ");
    let sigmas: Vec<f64> = Span::new(libm::log(range.low), libm::log(range.high))
        .grid(80)
        .into_iter()
        .map(libm::exp)
        .collect();
    let peak = total(range.clamp(likeliest));
    let count = points.len() as f64;
    let y = Span::new(peak - 3.0 * count, peak + 0.4 * count);
    let marks = vec![
        Mark::line(
            &sigmas,
            &sigmas.iter().map(|&sigma| total(sigma)).collect::<Vec<_>>(),
            Ink::Truth.line(2.0),
        ),
        Mark::dot(
            (range.clamp(sigma), y.clamp(total(sigma))),
            Marker::Knob,
            Ink::Truth.line(5.5),
        ),
    ];
    let lead = format!("Sum of log-densities: {}.", significant(total(sigma), 4));
    let pick: Pick = Arc::new(move |touch, _| {
        Some(Action::Set(
            &keys::SIGMA,
            exact(rounded(range.clamp(touch.frame.data(touch.now).0), 3)),
        ))
    });
    out.chart(
        "Likelihood against σ",
        &lead,
        150.0,
        Chart::new(x, Axis::linear(y, "Log-likelihood"), marks),
        Some(pick),
    );
    out.note(
        Tone::Neutral,
        &lead,
        &if likeliest > 1e-9 * scale {
            format!("It is greatest at σ = {}.", short(likeliest))
        } else {
            "The fit is exact, so it grows without end as σ shrinks.".into()
        },
    );

    let densities: Vec<f64> = residuals
        .iter()
        .map(|&miss| log_density(noise, sigma, miss))
        .collect();
    let (chart, pick) = per_point_chart(
        study,
        &points.x,
        column_axis(study, study.scene.data.inputs[0], study.window.x),
        &densities,
        "Each point’s log-density",
        Ink::Truth,
    );
    out.chart("Log-density of each point", &lead, 140.0, chart, pick);
    study.selected().inspect(|&point| {
        out.text(&format!(
            "The selected point’s log-density is {}.",
            short(densities[point])
        ))
    });
    let (loss, fix, claim) = match noise {
        Noise::Gaussian => (
            Loss::Squared,
            "loss=squared&ridge=0",
            "Under Gaussian noise, the weights that make this sum greatest are those of least squares, whatever σ is.",
        ),
        Noise::Laplace => (
            Loss::Absolute,
            "loss=absolute",
            "Under Laplace noise, the weights that make this sum greatest are those of absolute loss, whatever σ is.",
        ),
    };
    out.aside(claim);
    if study.focus() == Model::Lwr || study.settings.loss != loss || study.settings.penalty() > 0.0
    {
        out.buttons(vec![Item::setting("Use the most likely weights", fix)]);
    }
    Ok(())
}

/// For each of a few equal stretches of the plot, the point nearest its middle.
fn spread_out(study: &Study) -> Vec<usize> {
    let x = &study.points().x;
    let window = study.window.x;
    let mut nearest: [Option<usize>; BELLS] = [None; BELLS];
    let position = |point: usize| window.fraction(x[point]) * BELLS as f64;
    let off_centre = |point: usize| (position(point).fract() - 0.5).abs();
    for point in (0..x.len()).filter(|&point| window.contains(x[point])) {
        let slot = &mut nearest[(position(point) as usize).min(BELLS - 1)];
        *slot = Some(
            slot.filter(|&other| off_centre(other) <= off_centre(point))
                .unwrap_or(point),
        );
    }
    nearest.into_iter().flatten().collect()
}

pub async fn outlier(study: &Study, out: &mut Report) -> Shown {
    needs::one_input(study)?;
    let fit = needs::basis_fit(study).await?;
    out.hint("Drag one point far up. Then drag it far to the side instead.");
    let mut table = Table::new("Each loss wins on its own measure", &["", "RMSE", "MAE"]);
    for (loss, name, paint) in [
        (Loss::Squared, "Squared loss", Ink::Basis.line(2.6)),
        (
            Loss::Absolute,
            "Absolute loss",
            Ink::Truth.line(2.6).dashed(),
        ),
    ] {
        let fit = study
            .fit_with(Settings {
                loss,
                ridge: 0.0,
                ..study.settings
            })
            .await?;
        out.overlay.under.push(Mark::labelled(
            &study.grid,
            &fit.predict(&study.grid).await,
            paint,
            name,
        ));
        table
            .row(
                name,
                &[
                    score(fit.scores().await.rmse),
                    score(fit.scores().await.mae),
                ],
            )
            .ink = Some(paint.ink);
    }
    let shown = study
        .fit_with(Settings {
            ridge: 0.0,
            ..study.settings
        })
        .await
        .unwrap_or(fit);
    out.overlay.residuals = Some((
        shown.residuals().await.to_vec(),
        if study.settings.loss == Loss::Squared {
            Ink::Basis
        } else {
            Ink::Truth
        },
    ));
    out.table(table);
    out.text("Squaring lets one large miss outweigh many small ones. Absolute loss resists an outlier in y, but a point far out in x can capture both fits.");
    let experiment = |label: &str, (x, y): (f64, f64)| {
        let along = |last: f64| (1..=9).map(f64::from).chain([last]).collect();
        let data = Dataset::new(Origin::Own(Arc::new(table::Table::of_xy(
            along(x),
            along(y),
        ))));
        let scene = study
            .scene
            .after(&Action::Load(Box::new(data)))
            .unwrap_or_else(|_| Scene::clone(&study.scene));
        Item::new(
            label,
            Action::Replace(Arc::new(Scene {
                settings: Settings::LINE,
                panel: Panel::Outlier,
                ..scene
            })),
        )
    };
    out.buttons(vec![
        experiment("Example: an outlier in y", (5.0, 15.0)),
        experiment("Example: far out in x", (30.0, 0.0)),
    ]);
    if study.settings.ridge > 0.0 {
        out.aside("Both fits are drawn without ridge here.");
    }
    Ok(())
}
