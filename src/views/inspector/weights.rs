//! The basis fit's weights: as bars, as a table, moved by hand, and as λ changes.

use super::{Shown, needs};
use crate::analysis::Study;
use crate::analysis::algebra::curve;
use crate::analysis::family::Family;
use crate::export::feature_name;
use crate::plot::{Axis, Chart, Ink, Mark, Scale};
use crate::regression::basis::{BasisFit, Feature, Source, Units, column};
use crate::regression::vector::{add_scaled, largest_magnitude};
use crate::regression::{Basis, Fit, Loss, Span, root_mean_square};
use crate::scene::{Action, Knob, keys};
use crate::text::number::{DASH, score, significant, subscript};
use crate::views::block::{Item, Table};
use crate::views::charts::{knob_axis, pick_value, range_of};
use crate::views::report::Report;
use crate::views::slider::Slider;
use std::sync::Arc;

/// The table shows this many weights, around the selected one.
const MOST_ROWS: usize = 32;

pub fn selected_weight(study: &Study, fit: &BasisFit) -> Option<usize> {
    study
        .scene
        .weight
        .filter(|&position| position < fit.layout().weight_count())
}

pub fn select_weight(study: &Study, position: usize) -> Action {
    Action::Set(
        &keys::WEIGHT,
        if study.scene.weight == Some(position) {
            String::new()
        } else {
            position.to_string()
        },
    )
}

/// w₀ is always the intercept.
pub fn weight_name(study: &Study, position: usize) -> String {
    format!(
        "w{}",
        subscript(position + usize::from(!study.settings.intercept))
    )
}

fn weights_title(study: &Study) -> &'static str {
    if study.settings.basis == Basis::Polynomial {
        "Weights on u"
    } else {
        "Weights"
    }
}

/// The slider that moves the selected weight, with the curve that results. Returns the weights on u, as moved.
pub async fn move_by_hand(
    study: &Study,
    fit: &Fit,
    basis: &BasisFit,
    position: usize,
    out: &mut Report,
) -> Vec<f64> {
    let scene = &study.scene;
    let reach = 2.0 * study.y_scale();
    let mut weights = basis.weights(Units::Scaled);
    weights[position] += scene.nudge;
    let mut slider = Slider::linear(&keys::NUDGE, scene.nudge, Span::new(-reach, reach));
    slider.label = format!(
        "Move {}{} by",
        weight_name(study, position),
        if study.settings.basis == Basis::Polynomial {
            " on u"
        } else {
            ""
        }
    );
    out.slider(slider);
    if scene.nudge != 0.0 {
        let mut change = vec![0.0; weights.len()];
        change[position] = scene.nudge;
        let misses = crate::regression::vector::difference(
            fit.residuals().await,
            &curve(basis, &change, Units::Scaled, &study.points().x).await,
        );
        out.text(&format!(
            "RMSE {} by hand, against {} as fitted.",
            score(root_mean_square(&misses)),
            score(fit.scores().await.rmse)
        ));
        out.buttons(vec![Item::setting("Put it back", "nudge=0")]);
        if !scene.has_several_inputs() {
            let mut moved = fit.predict(&study.grid).await;
            add_scaled(
                &mut moved,
                1.0,
                &curve(basis, &change, Units::Scaled, &study.grid).await,
            );
            out.overlay.over.push(Mark::labelled(
                &study.grid,
                &moved,
                Ink::Mine.line(2.6),
                "By hand",
            ));
        }
    }
    weights
}

pub async fn weights(study: &Study, out: &mut Report) -> Shown {
    let fit = needs::basis_fit(study).await?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let selected = selected_weight(study, basis);
    let several = study.scene.has_several_inputs();
    let mut scaled = basis.weights(Units::Scaled);
    out.hint(if several {
        "Each weight is the change in ŷ per unit of its term, with the other terms held fixed."
    } else {
        "The thin curves add up to the fit. Choose a weight, then move it by hand."
    });
    let span = range_of(&scaled, &[0.0]);
    let bars_at = out.list.len();
    if let Some(position) = selected {
        scaled = move_by_hand(study, &fit, basis, position, out).await;
    }
    let first = f64::from(!study.settings.intercept);
    let bar = |j: usize| {
        [
            (first + j as f64 - 0.4, 0.0),
            (first + j as f64 + 0.4, scaled[j]),
        ]
    };
    let marks = vec![
        Mark::Boxes((0..scaled.len()).map(bar).collect(), Ink::Basis.fill(0.75)),
        Mark::Boxes(selected.map(bar).into_iter().collect(), Ink::Mine.fill(1.0)),
        Mark::horizontal(0.0, Ink::Muted.fill(0.6), ""),
    ];
    let count = scaled.len();
    let chart = Chart::new(
        Axis::new(
            Span::new(first - 0.6, first + count as f64 - 0.4),
            Scale::Whole,
            "j",
        ),
        Axis::linear(span, weights_title(study)),
        marks,
    );
    let summary = format!(
        "{count} weights as bars; the largest has size {}.",
        significant(largest_magnitude(&scaled), 3)
    );
    let pick = move |touch: &crate::views::Touch, _: &_| {
        Some(Action::Set(
            &keys::WEIGHT,
            ((touch.frame.data(touch.now).0 - first).round().max(0.0) as usize)
                .min(count - 1)
                .to_string(),
        ))
    };
    out.chart("Weights", &summary, 170.0, chart, Some(Arc::new(pick)));
    out.list[bars_at..].rotate_right(1);

    if !several {
        let x = study.window.x.grid(if count > 30 { 120 } else { 240 });
        let features = basis.design().matrix(&x, Units::Scaled).await;
        for (j, weight) in scaled.iter().enumerate() {
            let y: Vec<f64> = column(&features, j)
                .iter()
                .map(|value| weight * value)
                .collect();
            out.overlay.under.push(match selected == Some(j) {
                true => Mark::labelled(
                    &x,
                    &y,
                    Ink::Mine.line(2.0).dashed(),
                    &format!(
                        "{0}φ{1}",
                        weight_name(study, j),
                        &weight_name(study, j)[1..]
                    ),
                ),
                false => Mark::line(&x, &y, Ink::Basis.line(1.2).faded(0.4)),
            });
        }
    }
    weight_table(study, &fit, basis, &scaled, out).await;
    Ok(())
}

/// `scaled` are the weights as the bars show them.
async fn weight_table(
    study: &Study,
    fit: &Fit,
    basis: &BasisFit,
    scaled: &[f64],
    out: &mut Report,
) {
    let layout = basis.layout();
    let selected = selected_weight(study, basis);
    let data = &study.scene.data;
    let units = crate::export::Equation::of(basis).await.units;
    let weights = basis.weights(units);
    let errors = basis.standard_errors(fit.residuals().await, units);
    let both = study.settings.basis == Basis::Polynomial && units == Units::Raw;
    let caption = if both {
        "The bars and thin curves use u, which is x rescaled by the domain"
    } else {
        ""
    };
    let mut table = Table::new(
        caption,
        &["", "Term", "Weight", "Std. error", "On u"][..4 + usize::from(both)],
    );
    let start = selected.map_or(0, |position| position.saturating_sub(MOST_ROWS - 1));
    for (j, feature) in layout
        .features()
        .iter()
        .enumerate()
        .skip(start)
        .take(MOST_ROWS)
    {
        let mut term = feature_name(layout, feature, units);
        if let (Feature::Power(Source::Input(input), 1), true) = (feature, layout.inputs > 1) {
            term += &format!(": {}", data.table().name(data.inputs[*input]));
        }
        let error = errors
            .as_ref()
            .map_or(DASH.into(), |errors| significant(errors[j], 3));
        let row = table.row(
            &weight_name(study, j),
            &[
                term,
                significant(weights[j], 4),
                error,
                significant(scaled[j], 3),
            ][..3 + usize::from(both)],
        );
        row.lit = selected == Some(j);
        row.action = Some(select_weight(study, j));
    }
    out.table(table);
    if weights.len() > MOST_ROWS {
        out.aside("Press a bar to bring its weight into the table.");
    }
    out.aside(match (errors, study.settings.basis) {
        (None, _) => "Standard errors need least squares without ridge, a unique fit and more points than weights.",
        (_, Basis::Polynomial) if study.settings.degree > 1 => "Polynomial weights cannot be read one at a time: the powers rise together, and their weights offset each other.",
        _ => "A weight is an association in this data, not a cause.",
    });
}

pub async fn paths(study: &Study, out: &mut Report) -> Shown {
    let fit = needs::basis_fit(study).await?;
    needs::require(
        study.settings.loss == Loss::Squared,
        "Ridge applies to squared loss only.",
        "Use squared loss",
        "loss=squared",
    )?;
    let first = usize::from(study.settings.intercept);
    needs::require(
        study.settings.weight_count(study.points().inputs) > first,
        "Ridge never shrinks the intercept, and there is no other weight.",
        "Use degree 9",
        "basis=poly&degree=9",
    )?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let range = Knob::Ridge.range(study.domain, study.points());
    let values: Vec<f64> = Span::new(libm::log10(range.low), libm::log10(range.high))
        .grid(49)
        .iter()
        .map(|&power| crate::text::number::rounded(libm::pow(10.0, power), 2))
        .collect();
    let family = Family::sharing(basis);
    let mut along = Vec::new();
    for &value in &values {
        along.extend(
            family
                .fit(value)
                .await?
                .basis()
                .map(|fit| fit.weights(Units::Scaled)),
        );
        crate::pace::spend(20_000).await;
    }
    let x = knob_axis(Knob::Ridge, &values);
    let selected = selected_weight(study, basis);
    let mut marks = vec![Mark::vertical(
        x.span().clamp(study.settings.ridge),
        Ink::Text.line(1.5),
    )];
    for j in first..along[0].len() {
        let path: Vec<f64> = along.iter().map(|weights| weights[j]).collect();
        marks.push(match selected == Some(j) {
            true => Mark::labelled(&values, &path, Ink::Mine.line(2.6), &weight_name(study, j)),
            false => Mark::line(&values, &path, Ink::Basis.line(1.4).faded(0.7)),
        });
    }
    let reach = 1.2
        * along.iter().fold(1e-3 * study.y_scale(), |reach, weights| {
            largest_magnitude(&weights[first..]).max(reach)
        });
    let y = Axis::new(
        Span::new(-reach, reach),
        Scale::SignedLog(study.y_scale()),
        weights_title(study),
    );
    let size = |weights: &[f64]| {
        significant(
            crate::regression::vector::dot(&weights[first..], &weights[first..]),
            3,
        )
    };
    let sentence = format!(
        "The squares of the penalised weights add up to {}.",
        size(&basis.weights(Units::Scaled))
    );
    out.hint("Raise λ, here or by dragging across the paths. Try it at degree 9.");
    crate::views::cards::control(study, &keys::RIDGE, out);
    out.chart(
        "Ridge paths",
        &sentence,
        260.0,
        Chart::new(x, y, marks),
        pick_value(Knob::Ridge, &values),
    );
    out.text(&sentence);
    out.aside(
        "Ridge shrinks that sum, though one weight may grow for a while. Far from zero the height is logarithmic.",
    );
    Ok(())
}
