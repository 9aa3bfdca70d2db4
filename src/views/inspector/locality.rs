//! Which points a prediction depends on: the LWR window, each point's share, and discarding the data.

use super::{Shown, needs};
use crate::analysis::Study;
use crate::plot::{Ink, Mark, Marker};
use crate::regression::lwr::kernel_weights;
use crate::regression::vector::argsort;
use crate::regression::{Model, Span};
use crate::scene::{Action, keys};
use crate::text::number::{counted, grouped, short, significant};
use crate::views::block::{Command, Item, Motion, Table, Tone};
use crate::views::cards::control;
use crate::views::charts::{column_axis, per_point_chart, x_text, y_text};
use crate::views::report::Report;

pub async fn window(study: &Study, out: &mut Report) -> Shown {
    needs::one_input(study)?;
    needs::require(
        study.focus() == Model::Lwr,
        "This view is about LWR.",
        "Focus LWR",
        "model=lwr",
    )?;
    let fit = needs::fit(study).await?;
    let query = study.probe();
    let window = study.window;
    let Some((tau, line)) = fit
        .local()
        .and_then(|local| Some((local.tau(), local.line(query)?)))
    else {
        return Ok(());
    };
    let (weights, neighbours) = kernel_weights(&study.points().x, query, tau);
    out.overlay.fades = weights
        .iter()
        .map(|weight| 0.12 + 0.88 * (weight * 16.0).round() / 16.0)
        .collect();

    let x = Span::new(
        window.x.clamp(query - 4.0 * tau),
        window.x.clamp(query + 4.0 * tau),
    )
    .grid(121);
    let bell: Vec<f64> = x
        .iter()
        .map(|x| {
            window
                .y
                .at(0.22 * libm::exp(-0.5 * ((x - query) / tau).powi(2)))
        })
        .collect();
    out.overlay.under.extend([
        Mark::band(&x, &vec![window.y.low; x.len()], &bell, Ink::Lwr.fill(0.15)),
        Mark::line(&x, &bell, Ink::Lwr.line(1.2)),
    ]);
    let reach = (2.5 * tau).clamp(window.x.length() / 8.0, window.x.length());
    let ends = [query - reach, query + reach];
    out.overlay.over.push(Mark::labelled(
        &ends,
        &ends.map(|x| line.value + line.slope * (x - query)),
        Ink::Mine.line(2.4),
        "Local line",
    ));
    out.overlay.over.push(Mark::dot(
        (query, line.value),
        Marker::Disc,
        Ink::Lwr.line(6.5),
    ));
    out.overlay.add_probe(study);

    out.hint("Drag the handle under the bell, or sweep it. Each x gets its own line, and LWR keeps one dot of it.");
    control(study, &keys::PROBE, out);
    let start = if window.x.fraction(query) > 0.9 || study.scene.probe.is_none() {
        window.x.low
    } else {
        query
    };
    let motion = Motion {
        key: &keys::PROBE,
        start,
        stride: window.x.length() / 400.0,
        end: window.x.high,
        interval: 16.0,
    };
    out.buttons(vec![Item::new("Sweep", Command::Play(motion))]);
    let mut table = Table::new("", &[]);
    table.row("Prediction", &[y_text(study, line.value)]);
    table.row("Local slope", &[short(line.slope)]);
    table.row(
        "Effective neighbours",
        &[format!(
            "{} of {}",
            significant(neighbours, 3),
            grouped(weights.len())
        )],
    );
    if let Some(point) = study.selected() {
        table
            .row(
                "Selected point’s kernel weight, against the nearest’s",
                &[short(weights[point])],
            )
            .lit = true;
    }
    out.table(table);
    out.aside("Effective neighbours is (Σk)²/Σk² over the kernel weights k: it is N when all points count equally.");
    Ok(())
}

pub async fn shares(study: &Study, out: &mut Report) -> Shown {
    needs::one_input(study)?;
    let fit = needs::fit(study).await?;
    let points = study.points();
    let query = study.probe();
    let ink = Ink::of(study.focus());
    let reason = "Under absolute loss a prediction is not a fixed mix of the y.";
    let shares = fit
        .equivalent_kernel(&[query])
        .await
        .ok_or_else(|| needs::obstacle(reason, "Use squared loss", "loss=squared"))?;
    let prediction = fit.predict(&[query]).await[0];
    out.overlay.add_probe(study);
    out.overlay
        .over
        .push(Mark::dot((query, prediction), Marker::Knob, ink.line(5.5)));
    let order = argsort(&shares.iter().map(|share| -share.abs()).collect::<Vec<_>>());
    let largest = shares[order[0]].abs();
    out.overlay.fades = shares
        .iter()
        .map(|share| 0.15 + 0.85 * (16.0 * share.abs() / largest).round().min(16.0) / 16.0)
        .collect();

    out.hint(
        "Drag the probe, and switch models. A polynomial listens to far points; LWR hardly does.",
    );
    let (mut chart, pick) = per_point_chart(
        study,
        &points.x,
        column_axis(study, study.scene.data.inputs[0], study.window.x),
        &shares,
        "Share in the prediction",
        ink,
    );
    chart
        .marks
        .insert(0, Mark::vertical(query, Ink::Muted.line(1.0).dashed()));
    let sentence = format!(
        "Each point contributes its share times its y. Together they make ŷ = {}.",
        y_text(study, prediction)
    );
    out.chart("Shares in the prediction", &sentence, 170.0, chart, pick);
    control(study, &keys::PROBE, out);
    let mut table = Table::new("The largest shares", &["x", "Share", "y", "Contribution"]);
    let selected = study
        .selected()
        .filter(|point| !order.iter().take(5).any(|other| other == point));
    for point in order.iter().copied().take(5).chain(selected) {
        let row = table.row(
            &x_text(study, points.x[point]),
            &[
                short(shares[point]),
                y_text(study, points.y[point]),
                short(shares[point] * points.y[point]),
            ],
        );
        row.lit = study.selected() == Some(point);
        row.action = Some(Action::Select(Some(study.sample.training_rows[point])));
    }
    out.table(table);
    out.text(&sentence);
    Ok(())
}

pub async fn discard(study: &Study, out: &mut Report) -> Shown {
    needs::one_input(study)?;
    needs::fit(study).await?;
    let points = study.points();
    let discarded = study.scene.discarded;
    let weights = study.settings.weight_count(1);
    out.hint("Throw the points away, and see which model can still predict. Then raise N and compare the counts.");
    out.buttons(vec![
        Item::setting(
            if discarded {
                "Bring the data back"
            } else {
                "Discard the data"
            },
            &format!("discarded={}", u8::from(!discarded)),
        )
        .on(!discarded),
    ]);
    let mut table = Table::new(
        "Besides its settings",
        &[
            "",
            "Numbers stored",
            &format!("ŷ at {}", x_text(study, study.probe())),
        ],
    );
    for (model, stored) in [(Model::Basis, weights), (Model::Lwr, 2 * points.len())] {
        let prediction = y_text(
            study,
            study.fit(model).await?.predict(&[study.probe()]).await[0],
        );
        table
            .row(
                model.name(),
                &[
                    grouped(stored),
                    if discarded && model == Model::Lwr {
                        "cannot say".into()
                    } else {
                        prediction
                    },
                ],
            )
            .ink = Some(Ink::of(model));
    }
    out.table(table);
    out.note(
        Tone::Plain,
        "Parametric.",
        &format!(
            "The basis fit keeps {}, however many points there are.",
            counted(weights, "weight")
        ),
    );
    out.note(
        Tone::Plain,
        "Non-parametric.",
        "LWR fits anew for every query, so it must keep every x and every y.",
    );
    Ok(())
}
