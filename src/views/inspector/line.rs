//! "My line": the student's own straight line, with its squared residuals as squares.

use super::examples;
use super::straight_lines::{best_line, line_entry, line_mark, show_my_line};
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use crate::analysis::Study;
use crate::analysis::line::{Moments, residuals_of};
use crate::plot::{Ink, width};
use crate::regression::{Loss, Scores};
use crate::scene::{StraightLine, settings};
use crate::text::number::{r_squared, score, short};
use crate::views::block::{TextTable, Tone};
use crate::views::charts::squares;
use crate::views::report::Report;
use crate::views::stand_in::{ScoredCurve, line_scores};

pub static VIEW: View = View {
    tab: Tab::Loss,
    title: "My line",
    subtitle: "Least squares by hand",
    keywords: "residuals sum of squared errors SSE best fit perpendicular orthogonal total",
    subject: Subject::MainPlot,
    driver: Driver::Own,
    picture: Picture::MainPlot(examples::tilted_line),
    needs: &[Need::OneInput, Need::Points(2)],
    show: |study, out| Box::pin(show(study, out)),
};

/// [`squares`] draws no more than this many.
const MOST_SQUARES: usize = 60;

async fn show(study: &Study, out: &mut Report) -> Shown {
    let state = &study.scene.views.line;
    let points = study.points();
    let mine = show_my_line(study, out);
    out.overlay.under.push(squares(
        study,
        &residuals_of(mine, points),
        Ink::Mine,
        "Squared residuals",
    ));
    out.hint("Drag the two handles to make the squares’ total area as small as you can. Then show the best line.");

    let mut table = TextTable::new("", &["", "Sum of squares", "R²"]);
    let mut add_row = |name: &str, line: StraightLine, ink: Ink| {
        let scores = scores_of(study, line);
        let sum = scores.mse.map(|mse| mse * points.len() as f64);
        table.row(name, &[score(sum), r_squared(scores.r2)]).ink = Some(ink);
    };
    add_row("My line", mine, Ink::Mine);
    let best = best_line(study, Loss::Squared).await?;
    if state.show_best {
        add_row("Best line", best, Ink::Basis);
        out.overlay
            .set_rival(ScoredCurve::of_line(study, "Best line", Ink::Basis, best));
        let paint = Ink::Basis.line(width::MEDIUM);
        out.overlay
            .under
            .push(line_mark(study, best, paint, "Best line"));
    }
    // Orthogonal regression, or total least squares.
    let perpendicular = Moments::of(points).perpendicular();
    if let Some(line) = perpendicular.filter(|_| state.show_perpendicular) {
        add_row("Perpendicular", line, Ink::Truth);
        let paint = Ink::Truth.line(width::MEDIUM).dashed();
        out.overlay
            .under
            .push(line_mark(study, line, paint, "Perpendicular"));
    }
    out.table(table);
    if state.show_best {
        compare(study, mine, best, out);
    }
    out.toggle(&settings::SHOW_BEST);
    out.toggle(&settings::SHOW_PERPENDICULAR);
    if state.show_perpendicular {
        out.aside(match perpendicular {
            Some(_) => "The perpendicular fit measures misses at right angles, in the axes’ units, so rescaling one axis changes it. To predict y from x, the vertical miss is the one that counts.",
            None => "For these points the perpendicular fit is vertical, or not unique, so it predicts nothing.",
        });
    }
    line_entry(study, mine, out);
    if points.len() > MOST_SQUARES {
        out.aside("Only some of the squares are drawn; the sums count every point.");
    }
    Ok(())
}

fn scores_of(study: &Study, line: StraightLine) -> Scores {
    line_scores(study, line, study.points())
}

/// Says nothing if the best line is exact or a sum overflows, since there is then no ratio.
fn compare(study: &Study, mine: StraightLine, best: StraightLine, out: &mut Report) {
    let mse = |line| scores_of(study, line).mse.unwrap_or(f64::INFINITY);
    let least = mse(best);
    if least == 0.0 || !least.is_finite() || !mse(mine).is_finite() {
        return;
    }
    let ratio = mse(mine) / least;
    if ratio < 1.01 {
        out.note(
            Tone::Good,
            "Within 1% of the best.",
            "No line has a smaller total than the best one.",
        );
    } else {
        let sentence = format!(
            "Your squares have {} times the least possible area.",
            short(ratio)
        );
        out.note(Tone::Neutral, "", &sentence);
    }
}
