//! The loss over intercept and slope, and gradient descent on it.

use super::lines::{best_line, line_entry, line_mark, show_my_line};
use super::{Shown, needs};
use crate::analysis::Study;
use crate::analysis::algebra::curve;
use crate::analysis::descent::{descend, operation_counts};
use crate::analysis::line::{self, Line};
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Scale};
use crate::regression::basis::Units;
use crate::regression::vector::difference;
use crate::regression::{Loss, Scores, Span};
use crate::scene::{Action, keys};
use crate::text::number::{counted, exact, grouped, rounded_to, score, short, significant};
use crate::views::block::{Command, Item, Motion, Pick, Style, Table, Tone};
use crate::views::charts::{SPARSE, range_of};
use crate::views::report::Report;
use crate::views::slider::Slider;
use std::sync::Arc;

/// The contours of the mean loss. The axes come from the main plot's, so they hold still during a drag.
async fn landscape(study: &Study, loss: Loss, best: Line, also: &[Line]) -> Chart {
    let window = study.window;
    let height = window.y.length();
    let steepest = window.y.length() / window.x.length();
    let reach = height / 3.0 + steepest * window.x.middle().abs();
    let intercepts = also.iter().fold(
        Span::new(window.y.middle() - reach, window.y.middle() + reach),
        |span, line| span.union(Span::new(line[0], line[0])),
    );
    let rises: Vec<f64> = (1..=8)
        .map(|k| height * f64::from(k) / 16.0)
        .map(|rise| {
            if loss == Loss::Squared {
                rise * rise
            } else {
                rise * rise / (rise + height / 8.0)
            }
        })
        .collect();
    let curves = line::contours(study.points(), loss, best, &rises, window.x.length()).await;
    let mut marks = Vec::new();
    for curve in curves.iter().rev() {
        let corners: Vec<(f64, f64)> = curve.iter().map(|line| (line[0], line[1])).collect();
        marks.extend([
            Mark::Polygon(corners.clone(), Ink::Basis.fill(0.045)),
            Mark::path(&corners, Ink::Basis.fill(0.55)),
        ]);
    }
    marks.extend([
        Mark::dot((best[0], best[1]), Marker::Disc, Ink::Basis.line(3.5)),
        Mark::label((best[0], best[1]), -13.0, "best", Ink::Basis),
    ]);
    Chart::new(
        Axis::linear(intercepts.padded(0.03), "Intercept"),
        Axis::linear(Span::new(-steepest, steepest), "Slope"),
        marks,
    )
}

pub async fn contours(study: &Study, out: &mut Report) -> Shown {
    needs::one_input(study)?;
    needs::points(study, 2)?;
    needs::revealed(study)?;
    let points = study.points();
    let loss = study.scene.landscape;
    let mine = show_my_line(study, out);
    let best = best_line(study, loss).await?;
    out.overlay.under.push(line_mark(
        study,
        best,
        Ink::Basis.line(1.8).faded(0.6),
        "Best line",
    ));
    let mut chart = landscape(study, loss, best, &[]).await;
    chart.marks.push(Mark::dot(
        (chart.x.span().clamp(mine[0]), chart.y.span().clamp(mine[1])),
        Marker::Knob,
        Ink::Mine.line(7.0),
    ));
    let spans = [chart.x.span(), chart.y.span()];
    let pick: Pick = Arc::new(move |touch, _| {
        let (intercept, slope) = touch.frame.data(touch.now);
        let text =
            |value: f64, span: Span| exact(rounded_to(span.clamp(value), span.length() / 1000.0));
        Some(Action::Set(
            &keys::LINE,
            format!("{},{}", text(intercept, spans[0]), text(slope, spans[1])),
        ))
    });
    let value = |line: Line| {
        let scores = Scores::new(&points.y, &line::misses(line, points));
        score(if loss == Loss::Squared {
            scores.mse
        } else {
            scores.mae
        })
    };
    let sentence = format!(
        "{} {} for your line, {} at the bottom.",
        if loss == Loss::Squared { "MSE" } else { "MAE" },
        value(mine),
        value(best)
    );
    out.hint("Every place here is a line. Drag the dot, or the line’s handles. Then stack all points at one x.");
    out.choice(&keys::LANDSCAPE, Style::Segments);
    out.chart("Loss contours", &sentence, 260.0, chart, Some(pick));
    out.text(&sentence);
    line_entry(study, mine, out);
    out.aside(match loss {
        _ if points.distinct_rows(2) == 1 => {
            "All x are equal, so the bowl has become a trough: every line along its floor is equally good."
        }
        Loss::Squared => "The loss is a convex bowl. With two or more distinct x it has exactly one lowest point.",
        Loss::Absolute => {
            "Absolute loss is convex too, but made of flat facets, so its lowest point need not be unique."
        }
    });
    Ok(())
}

pub async fn descent(study: &Study, out: &mut Report) -> Shown {
    let fit = needs::least_squares(study).await?;
    let (Some(basis), scene) = (fit.basis(), &study.scene) else {
        return Ok(());
    };
    let least = fit.scores().await.mse.unwrap_or(0.0);
    let run = descend(basis, least, scene.rate, scene.descent_steps, scene.scaled).await;
    let run = run.ok_or_else(|| {
        needs::obstacle(
            "These features are too extreme to descend on.",
            "Fit a straight line",
            &format!("{}&scaled=1", needs::STRAIGHT_LINE),
        )
    })?;
    let steps = run.path.len() - 1;
    let most = keys::DESCENT_STEPS.range.high;
    let weights = &run.path[steps];
    out.hint("Play. Then reset, and play with a higher rate until it overshoots. Untick the scaling and compare.");
    let converged =
        !run.diverged && run.losses[steps] - least <= 1e-4 * least + 1e-12 * run.losses[0];
    let going = !run.diverged && (steps as f64) < most;
    let motion = Motion {
        key: &keys::DESCENT_STEPS,
        start: steps as f64,
        stride: 1.0 + (steps / 100) as f64,
        end: (steps.max(50) as f64 * 4.0).min(most),
        interval: 50.0,
    };
    out.buttons(vec![
        Item::new("Play", Command::Play(motion))
            .on(true)
            .enabled(going && !converged),
        Item::setting("Step", &format!("descent_steps={}", steps + 1)).enabled(going),
        Item::setting("Reset", "descent_steps=0").enabled(steps > 0),
    ]);
    out.slider(Slider::logarithmic(
        &keys::RATE,
        scene.rate,
        Span::new(
            (run.rate_limit / 100.0).min(1e-3),
            (3.0 * run.rate_limit).max(3.0),
        ),
    ));
    out.toggle(&keys::SCALED);
    let loss = run.losses[steps];
    let sentence = format!(
        "After {}, the MSE is {}; the closed form reaches {}.",
        counted(steps, "step"),
        score(Some(loss)),
        score(Some(least))
    );
    if run.diverged {
        out.note(
            Tone::Warning,
            &format!("Diverged at step {steps}."),
            &format!(
                "Each step overshoots by more than it gains. Here the rate must stay below {}.",
                short(run.rate_limit)
            ),
        );
    } else if converged {
        out.note(Tone::Good, "Converged.", &sentence);
    } else {
        out.note(Tone::Neutral, "", &sentence);
    }
    if !scene.has_several_inputs() {
        out.overlay.over.push(Mark::labelled(
            &study.grid,
            &curve(basis, weights, Units::Raw, &study.grid).await,
            Ink::Mine.line(2.6),
            &format!("Step {steps}"),
        ));
        if study.points().len() <= SPARSE {
            let misses = difference(
                &study.points().y,
                &curve(basis, weights, Units::Raw, &study.points().x).await,
            );
            out.overlay.residuals = Some((misses, Ink::Mine));
            out.overlay.under.push(Mark::labelled(
                &study.grid,
                &fit.predict(&study.grid).await,
                Ink::Basis.line(1.8),
                "Closed form",
            ));
        }
        if needs::is_straight_line(&study.settings) {
            let mut chart = landscape(
                study,
                Loss::Squared,
                best_line(study, Loss::Squared).await?,
                &[[0.0; 2]],
            )
            .await;
            let (x, y): (Vec<f64>, Vec<f64>) = run
                .path
                .iter()
                .map(|weights| (weights[0], weights[1]))
                .unzip();
            let early = x.len().min(60);
            chart.marks.extend([
                Mark::line(&x, &y, Ink::Mine.line(1.5)),
                Mark::dots(&x[..early], &y[..early], Marker::Disc, Ink::Mine.line(2.2)),
                Mark::dot((x[steps], y[steps]), Marker::Knob, Ink::Mine.line(5.0)),
            ]);
            out.chart(
                "Descent on the contours",
                &format!(
                    "The path has reached intercept {} and slope {}.",
                    short(x[steps]),
                    short(y[steps])
                ),
                200.0,
                chart,
                None,
            );
        }
    }
    let counts: Vec<f64> = (0..=steps).map(|step| step as f64).collect();
    let marks = vec![
        Mark::horizontal(least, Ink::Basis.line(1.5).dashed(), "Closed form"),
        Mark::line(&counts, &run.losses, Ink::Mine.line(2.0)),
        Mark::dot((steps as f64, loss), Marker::Disc, Ink::Mine.line(3.5)),
    ];
    let x = Axis::new(
        Span::new(0.0, crate::plot::round_step(steps.max(10) as f64)),
        Scale::Whole,
        "Step",
    )
    .padded(0.02);
    out.chart(
        "Loss history",
        &sentence,
        150.0,
        Chart::new(
            x,
            Axis::linear(
                range_of(&[run.losses[0], loss.min(4.0 * run.losses[0])], &[0.0]),
                "MSE",
            ),
            marks,
        ),
        None,
    );
    costs(study.points().len(), weights.len(), out);
    Ok(())
}

fn costs(points: usize, weights: usize, out: &mut Report) {
    let start = out.list.len();
    let mut table = Table::new(
        "Multiply-adds",
        &["N, d", "Closed form", "One step", "Steps for the same"],
    );
    for (points, weights) in [
        (points, weights),
        (1_000_000, weights),
        (1_000_000, 1000),
        (1_000_000, 100_000),
    ] {
        let (closed, step) = operation_counts(points as f64, weights as f64);
        table.row(
            &format!("{}; {}", grouped(points), grouped(weights)),
            &[
                significant(closed, 2),
                significant(step, 2),
                significant(closed / step, 2),
            ],
        );
    }
    table.rows[0].lit = true;
    out.table(table);
    out.aside("With d weights, the closed form takes about Nd² + d³ and one step about 2Nd. Descent can pay when d is large, not merely when N is.");
    out.fold_from(start, "What each method costs");
}
