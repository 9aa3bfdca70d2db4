//! On 0/1 data: the logistic curve beside the least-squares line.

use super::needs;
use super::straight_lines::best_line;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::{USE_LINE, obstacle};
use crate::analysis::Study;
use crate::analysis::line::heights;
use crate::data::dataset::Dataset;
use crate::data::edits::EditedCell;
use crate::data::table::Table;
use crate::plot::{Ink, Mark, Paint, width};
use crate::regression::logistic::{LogOdds, Logistic, is_binary};
use crate::regression::vector::difference;
use crate::regression::{Loss, Points, Span};
use crate::scene::{Action, DataEdit};
use crate::text::number::{counted, grouped, short, significant};
use crate::views::at_hand;
use crate::views::block::{Item, Style, TextTable, Tone};
use crate::views::charts::{x_is_date, x_text, x_text_within};
use crate::views::report::{Obstacle, Report};
use crate::views::stand_in::{ScoredCurve, StandIn, what_is_kept};

pub static VIEW: View = View {
    tab: Tab::Loss,
    title: "Logistic regression",
    subtitle: "When y is 0 or 1",
    keywords: "classification binary Bernoulli cross-entropy logit log-odds separation sigmoid",
    subject: Subject::MainPlot,
    driver: Driver::Own,
    picture: Picture::MainPlot(overlapping),
    needs: &[Need::Revealed],
    show: |study, out| Box::pin(show(study, out)),
};

const LINE: &str = "Least squares";
const CURVE: &str = "Logistic";
/// If no more y than this are off 0 and 1, and they are a minority, the way out rounds them.
const MOST_ROUNDED: usize = 5;
const DIGITS: usize = 4;
/// An x is given to this share of the run over which the curve rises.
const OF_RISE: f64 = 0.01;

/// Points at x = 1, 2, …, with these classes.
fn example(classes: &[u8]) -> Action {
    let x = (1..=classes.len()).map(|x| x as f64).collect();
    let y = classes.iter().copied().map(f64::from).collect();
    Action::load(Dataset::own(Table::of_xy(x, y))).and(USE_LINE)
}

fn overlapping() -> Action {
    example(&[0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1])
}

fn separated() -> Action {
    example(&[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1])
}

async fn show(study: &Study, out: &mut Report) -> Shown {
    if is_binary(study.points()) {
        needs::one_input(study)?;
        out.hint("Read each curve as the chance that y is 1. Only the logistic one is sure to stay between 0 and 1.");
    }
    beside_the_line(study, out).await?;
    if at_hand::edits_data(&study.scene) {
        let examples = vec![
            Item::new("Example: classes that overlap", overlapping()),
            Item::new("Example: classes that separate", separated()),
        ];
        out.items("", Style::Links, examples);
    }
    Ok(())
}

/// A point that was dragged or clicked is seldom exactly at 0 or 1, so a few are offered rounding.
fn not_binary(study: &Study) -> Obstacle {
    let reason = "The logistic curve needs data whose every y is 0 or 1.";
    let data = &study.scene.data;
    let y = &study.points().y;
    let strays = Vec::from_iter((0..y.len()).filter(|&i| y[i] != 0.0 && y[i] != 1.0));
    let are_few = strays.len() <= MOST_ROUNDED && 2 * strays.len() < y.len();
    if !are_few || data.transform(data.output).is_some() {
        let mut columns = data.headings().columns.iter();
        let coding = match columns.any(|column| column.levels().len() == 2) {
            true => {
                " To be y, a column of two texts, such as yes and no, has to be coded as 0 and 1 in its file."
            }
            false => "",
        };
        return obstacle(&format!("{reason}{coding}"), "Use 0/1 data", overlapping());
    }
    let round = |&point: &usize| {
        DataEdit::Type(EditedCell {
            row: study.sample.training.rows[point],
            column: data.output,
            value: y[point].clamp(0.0, 1.0).round(),
        })
    };
    let reason = format!(
        "{reason} It is neither at {}.",
        counted(strays.len(), "point")
    );
    let action = Action::several(strays.iter().map(round));
    obstacle(&reason, "Round to 0 or 1", action)
}

/// Draws both curves, and says what the logistic one is. Binary points must have one input.
pub(super) async fn beside_the_line(study: &Study, out: &mut Report) -> Shown {
    let points = study.points();
    if !is_binary(points) {
        return Err(not_binary(study));
    }
    let extreme = || {
        let reason = "These x are too extreme to fit a logistic curve to.";
        obstacle(reason, "Use 0/1 data", overlapping())
    };
    let logistic = Logistic::fit(points).await.ok_or_else(extreme)?;
    let line = best_line(study, Loss::Squared)
        .await
        .map_err(|_| extreme())?;
    let chances = |x: &[f64]| Vec::from_iter(x.iter().map(|&x| logistic.probability(x)));

    let grid = &study.grid;
    let paint = Ink::Truth.line(width::BOLD);
    let (paint, label) = match logistic {
        Logistic::Curve(_) | Logistic::OneX(_) => (paint, CURVE),
        Logistic::OneClass(_) | Logistic::Separated { .. } | Logistic::Touching { .. } => {
            (paint.dashed(), "Logistic limit")
        }
    };
    let straight = Ink::Basis.line(width::REGULAR);
    out.overlay.under.extend([
        Mark::horizontal(0.0, Paint::GUIDE, ""),
        Mark::horizontal(1.0, Paint::GUIDE, ""),
        Mark::labelled(grid, &heights(line, grid), straight, LINE),
        Mark::labelled(grid, &chances(grid), paint, label),
    ]);
    out.overlay.omits_stems = true;
    out.overlay.stand_in = Some(StandIn::of_line(study, LINE, Ink::Basis, line));
    let residuals = async |points: &Points| difference(&points.y, &chances(&points.x));
    let rival = ScoredCurve::new(study, label, Ink::Truth, study.precision(), residuals);
    out.overlay.set_rival(rival.await);

    describe(study, logistic, out);
    let predictions = heights(line, &points.x);
    let error = study.precision().error;
    let impossible = Span::new(-error, 1.0 + error).outside(&predictions).len();
    if impossible > 0 {
        out.text(&format!(
            "At {} of the {} points the line is below 0 or above 1, which no chance can be.",
            grouped(impossible),
            grouped(points.len())
        ));
    }
    out.aside("Both curves use x alone, whatever the basis fit is.");
    out.aside(&format!("{}, not the logistic curve.", what_is_kept(study)));
    Ok(())
}

fn describe(study: &Study, logistic: Logistic, out: &mut Report) {
    const NO_BEST: &str = "A steeper curve can always make the points more likely, so no weights are the most likely. The dashed step is";
    let sides = |rises: bool| if rises { (0, 1) } else { (1, 0) };
    let (lead, text) = match logistic {
        Logistic::Curve(odds) => return weights(study, odds, out),
        Logistic::OneClass(y) => (
            "There is only one class.",
            format!(
                "Every training y is {y}, so a curve nearer to {y} is always more likely, and no weights are the most likely."
            ),
        ),
        Logistic::OneX(share) => (
            "All training x are equal.",
            format!(
                "Every curve that gives a chance of {} there is as likely as any other. The level one is drawn.",
                short(share)
            ),
        ),
        Logistic::Separated { gap, rises } => {
            let (left, right) = sides(rises);
            let [low, high] = [gap.low, gap.high]
                .map(|x| x_text_within(study, x, OF_RISE * (gap.high - gap.low)));
            (
                "The classes separate completely.",
                format!(
                    "Every training y is {left} up to x = {low}, and {right} from x = {high} on. {NO_BEST} one limit; it could stand anywhere in the gap."
                ),
            )
        }
        Logistic::Touching { at, rises, .. } => {
            let (left, right) = sides(rises);
            let at = x_text(study, at);
            (
                "The classes separate quasi-completely.",
                format!(
                    "In the training points they meet only at x = {at}: no {right} lies to its left, and no {left} to its right. {NO_BEST} the limit."
                ),
            )
        }
    };
    out.note(Tone::Warning, lead, &text);
}

fn weights(study: &Study, odds: LogOdds, out: &mut Report) {
    let points = study.points();
    let mut table = TextTable::new(
        "The most likely curve, 1 / (1 + exp(−w₀ − w₁x))",
        &["", "Value"],
    );
    let slope = if x_is_date(study) {
        "w₁, per day"
    } else {
        "w₁"
    };
    // Log-odds are of the order of 1, as y is.
    let precision = study.precision();
    let is_level = precision.hides(odds.slope * Span::of(&points.x).length());
    let odds = LogOdds {
        slope: if is_level { 0.0 } else { odds.slope },
        ..odds
    };
    let loss = odds.cross_entropy(&points.x, &points.y);
    table.row("w₀", &[significant(precision.clean(odds.at(0.0)), DIGITS)]);
    table.row(slope, &[significant(odds.slope, DIGITS)]);
    table.row("Log-likelihood", &[significant(-loss, DIGITS)]);
    let even = odds.centre - odds.level / odds.slope;
    if study.window.x.contains(even) {
        let even = x_text_within(study, even, OF_RISE / odds.slope.abs());
        table.row("The chance is ½ at x =", &[even]);
    }
    out.table(table);
}
