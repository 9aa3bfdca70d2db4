//! Straight lines and squares on the main plot: slope = cov/var, "My line", and R².

use super::{Shown, needs};
use crate::analysis::Study;
use crate::analysis::line::{Line, Moments, heights, misses};
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Paint, Scale};
use crate::regression::basis::Units;
use crate::regression::vector::mean;
use crate::regression::{Loss, Scores, Settings, Span};
use crate::scene::keys;
use crate::text::number::{rounded_to, score, share, short, significant};
use crate::views::block::{Table, Tone};
use crate::views::charts::{SPARSE, squares, x_text, y_text};
use crate::views::report::{Grip, Handle, Report};

pub async fn best_line(study: &Study, loss: Loss) -> Result<Line, needs::Obstacle> {
    let fit = study
        .fit_with(Settings {
            loss,
            ..Settings::LINE
        })
        .await?;
    let weights = fit
        .basis()
        .map_or(vec![0.0; 2], |basis| basis.weights(Units::Raw));
    Ok([weights[0], weights[1]])
}

pub fn line_mark(study: &Study, line: Line, paint: Paint, label: &str) -> Mark {
    let ends = [study.window.x.low, study.window.x.high];
    Mark::labelled(&ends, &heights(line, &ends), paint, label)
}

/// Puts the student's line on the plot in place of the models, with its two handles.
pub fn show_my_line(study: &Study, out: &mut Report) -> Line {
    let points = study.points();
    let window = study.window;
    let line = study
        .scene
        .line
        .unwrap_or([rounded_to(mean(&points.y), window.y.length() / 1e4), 0.0]);
    // The handles stay inside the plot, however steep the line is.
    let inside = window.y.padded(-0.03);
    let [a, b] = [inside.low, inside.high].map(|y| (y - line[0]) / line[1]);
    let visible = Span::new(
        window.x.at(0.12).max(a.min(b)),
        window.x.at(0.88).min(a.max(b)),
    );
    let span = if visible.length() > 0.0 {
        visible
    } else {
        window.x.padded(-0.12)
    };
    let x = [span.low, span.high];
    let y = heights(line, &x);
    out.overlay.over.extend([
        line_mark(study, line, Ink::Mine.line(2.6), "My line"),
        Mark::dots(&x, &y, Marker::Knob, Ink::Mine.line(8.0)),
    ]);
    out.overlay.handles.extend([0, 1].map(|end| Handle {
        at: (x[end], y[end]),
        grip: Grip::Line((x[1 - end], y[1 - end])),
    }));
    out.overlay.residuals = Some((misses(line, points), Ink::Mine));
    line
}

pub fn line_entry(study: &Study, line: Line, out: &mut Report) {
    let intercept = rounded_to(line[0], study.window.y.length() / 1e3);
    let digits =
        4 + crate::text::number::decade(study.domain.middle().abs() / study.domain.length() + 1.0)
            as usize;
    out.entry(
        &keys::LINE,
        [intercept, crate::text::number::rounded(line[1], digits)]
            .map(crate::text::number::exact)
            .join(", "),
    );
}

pub async fn my_line(study: &Study, out: &mut Report) -> Shown {
    needs::one_input(study)?;
    needs::points(study, 2)?;
    let scene = &study.scene;
    let points = study.points();
    let line = show_my_line(study, out);
    out.overlay
        .under
        .push(squares(study, &misses(line, points), Ink::Mine));
    out.hint("Drag the two handles to make the squares’ total area as small as you can. Then show the best line.");
    let mut table = Table::new("", &["", "Sum of squares", "R²"]);
    let mut add = |name: &str, line: Line, ink: Ink| {
        let scores = Scores::new(&points.y, &misses(line, points));
        table
            .row(
                name,
                &[
                    score(scores.mse.map(|mse| mse * points.len() as f64)),
                    share(scores.r2),
                ],
            )
            .ink = Some(ink);
        scores.mse.unwrap_or(f64::INFINITY)
    };
    let mine = add("My line", line, Ink::Mine);
    let best = best_line(study, Loss::Squared).await?;
    let least = scene.show_best.then(|| add("Best line", best, Ink::Basis));
    out.overlay
        .under
        .extend(least.map(|_| line_mark(study, best, Ink::Basis.line(2.2), "Best line")));
    let perpendicular = Moments::of(points)
        .perpendicular()
        .filter(|_| scene.show_perpendicular);
    if let Some(line) = perpendicular {
        add("Perpendicular", line, Ink::Truth);
        out.overlay.under.push(line_mark(
            study,
            line,
            Ink::Truth.line(2.0).dashed(),
            "Perpendicular",
        ));
    }
    out.table(table);
    match least
        .filter(|&least| least > 1e-18 * study.y_scale().powi(2))
        .map(|least| mine / least)
    {
        Some(ratio) if ratio < 1.01 => out.note(
            Tone::Good,
            "Within 1% of the best.",
            "No line has a smaller total than the best one.",
        ),
        Some(ratio) => out.note(
            Tone::Neutral,
            "",
            &format!(
                "Your squares have {} times the least possible area.",
                short(ratio)
            ),
        ),
        None => {}
    }
    out.toggle(&keys::SHOW_BEST);
    out.toggle(&keys::SHOW_PERPENDICULAR);
    if scene.show_perpendicular {
        out.aside(match perpendicular {
            Some(_) => "The perpendicular fit measures misses at right angles, in the axes’ units, so rescaling one axis changes it. To predict y from x, the vertical miss is the one that counts.",
            None => "For these points the perpendicular fit is vertical, or not unique, so it predicts nothing.",
        });
    }
    line_entry(study, line, out);
    if points.len() > 60 {
        out.aside("Only some of the squares are drawn; the sums count every point.");
    }
    Ok(())
}

pub async fn r2_squares(study: &Study, out: &mut Report) -> Shown {
    needs::one_input(study)?;
    let fit = needs::fit(study).await?;
    let points = study.points();
    let ink = Ink::of(study.focus());
    let scores = fit.scores().await;
    let level = mean(&points.y);
    let count = points.len() as f64;
    needs::require(
        scores.r2.is_some(),
        "All y are equal, so there are no squares about the mean to compare with.",
        "Use sample data",
        "curve=sine&n=15",
    )?;
    let deviations: Vec<f64> = points.y.iter().map(|y| y - level).collect();
    out.overlay.under.extend([
        squares(study, &deviations, Ink::Muted),
        squares(study, fit.residuals().await, ink),
        Mark::horizontal(level, Ink::Muted.line(1.6).dashed(), "Mean of y"),
    ]);
    let total = crate::regression::vector::dot(&deviations, &deviations);
    let left = scores.mse.unwrap_or(f64::NAN) * count;
    let mut marks = Vec::new();
    for (level, sum, name, ink) in [
        (1.0, total, "About the mean, SST", Ink::Muted),
        (0.0, left, "About the fit, SSE", ink),
    ] {
        marks.push(Mark::Boxes(
            vec![[(0.0, level + 0.1), (sum, level + 0.5)]],
            ink.fill(0.8),
        ));
        marks.push(Mark::label(
            (0.0, level + 0.72),
            0.0,
            &format!("{name} = {}", short(sum)),
            ink,
        ));
    }
    let axis = |high: f64| Axis::new(Span::new(0.0, high), Scale::Bare, "");
    let sentence = format!(
        "R² = 1 − {} / {} = {}",
        short(left),
        short(total),
        share(scores.r2)
    );
    out.hint("Change the model. R² is the share of the grey area that the fit gets rid of.");
    out.chart(
        "Sums of squares",
        &sentence,
        96.0,
        Chart::new(axis(total.max(left)), axis(2.0), marks),
        None,
    );
    out.note(Tone::Neutral, &sentence, "");
    out.aside("For least squares with an intercept, on its own training points, R² lies between 0 and 1. Any other curve can do worse than the mean, and then R² is negative.");
    Ok(())
}

pub async fn slope(study: &Study, out: &mut Report) -> Shown {
    needs::one_input(study)?;
    let plain =
        needs::is_straight_line(&study.settings) && needs::least_squares(study).await.is_ok();
    needs::fit(study).await?;
    needs::require(
        plain,
        "This view is about the least-squares straight line.",
        "Fit a straight line",
        needs::STRAIGHT_LINE,
    )?;
    let points = study.points();
    let moments = Moments::of(study.points());
    needs::require(
        moments.variance.0 > 0.0,
        "All x are equal, so var(x) is 0 and there is no slope.",
        "Use sample data",
        "curve=line&n=15",
    )?;
    let centre = moments.mean;
    let area = |i: usize| (points.x[i] - centre.0) * (points.y[i] - centre.1);
    let rectangle = |i: usize| [centre, (points.x[i], points.y[i])];
    let drawn = (0..points.len()).step_by(points.len().div_ceil(SPARSE / 8));
    let alpha = (1.2 / drawn.len() as f64).clamp(0.03, 0.14);
    for (positive, ink) in [(true, Ink::Basis), (false, Ink::Unseen)] {
        let members: Vec<usize> = drawn
            .clone()
            .filter(|&i| (area(i) > 0.0) == positive)
            .collect();
        out.overlay.under.push(Mark::Boxes(
            members.iter().map(|&i| rectangle(i)).collect(),
            ink.fill(alpha),
        ));
        let x = study.window.x;
        let y = study.window.y;
        let corners = if positive {
            [(x.high, y.high), (x.low, y.low)]
        } else {
            [(x.low, y.high), (x.high, y.low)]
        };
        out.overlay.over.extend(corners.map(|at| {
            Mark::label(
                at,
                0.0,
                if positive {
                    "area counts +"
                } else {
                    "area counts −"
                },
                ink,
            )
        }));
    }
    out.overlay.under.push(Mark::Boxes(
        study.selected().map(rectangle).into_iter().collect(),
        Ink::Mine.fill(0.3),
    ));
    out.overlay.under.extend([
        Mark::vertical(centre.0, Ink::Muted.fill(0.7)),
        Mark::horizontal(centre.1, Ink::Muted.fill(0.7), ""),
    ]);
    out.overlay.over.extend([
        Mark::dot(centre, Marker::Knob, Ink::Text.line(6.0)),
        Mark::label(centre, 18.0, "Mean point", Ink::Text),
    ]);
    out.hint("Drag a point across the mean lines. Its rectangle changes sign, and the line still passes through the mean point.");
    let mut table = Table::new("", &[]);
    table.row(
        "Mean point",
        &[format!(
            "({}, {})",
            x_text(study, centre.0),
            y_text(study, centre.1)
        )],
    );
    table.row(
        "cov: the mean signed area",
        &[significant(moments.covariance, 4)],
    );
    table.row(
        "var: the mean squared width",
        &[significant(moments.variance.0, 4)],
    );
    table
        .row(
            "Slope = cov / var",
            &[significant(moments.covariance / moments.variance.0, 4)],
        )
        .ink = Some(Ink::Basis);
    if let Some(point) = study.selected() {
        table
            .row("Selected point’s area", &[significant(area(point), 4)])
            .lit = true;
    }
    out.table(table);
    Ok(())
}
