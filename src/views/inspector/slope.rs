//! The least-squares slope as cov(x, y) / var(x), with the covariance as signed areas.

use super::examples;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::{USE_LINE, load_generated, obstacle};
use crate::analysis::Study;
use crate::analysis::line::{Moments, SlopeTerms};
use crate::data::recipe::{Curve, Recipe};
use crate::plot::{Ink, Mark, Marker, Paint, Point, opacity, radius};
use crate::regression::Model;
use crate::views::at_hand;
use crate::views::block::TextTable;
use crate::views::charts::{SPARSE, x_is_date, x_text};
use crate::views::report::Report;

pub static VIEW: View = View {
    tab: Tab::Algebra,
    title: "Slope = cov / var",
    subtitle: "Signed rectangles",
    keywords: "covariance variance correlation mean point simple regression",
    subject: Subject::MainPlot,
    driver: Driver::Own,
    picture: Picture::MainPlot(examples::noisy_line),
    needs: &[Need::OneInput, Need::Fit],
    show: |study, out| Box::pin(show(study, out)),
};

const MOST_RECTANGLES: usize = SPARSE / 8;

async fn show(study: &Study, out: &mut Report) -> Shown {
    let is_plain_line = match study.model() {
        Model::Basis(model) => model.is_straight_line() && model.is_ordinary_least_squares(),
        Model::Local(_) => false,
    };
    if !is_plain_line {
        let reason = "This view is about the least-squares straight line.";
        return Err(obstacle(reason, "Fit a straight line", USE_LINE));
    }
    let moments = Moments::of(study.points());
    let (x_variance, _) = moments.variance;
    if x_variance <= 0.0 {
        return Err(obstacle(
            "All x are equal, so var(x) is 0 and there is no slope.",
            "Use sample data",
            load_generated(Recipe {
                curve: Curve::Line,
                ..Recipe::DEFAULT
            }),
        ));
    }
    let centre = moments.mean;
    overlay_rectangles(study, centre, out);
    out.overlay.under.extend([
        Mark::vertical(centre.0, Paint::GUIDE.meaning("Mean of x")),
        Mark::horizontal(centre.1, Paint::GUIDE.meaning("Mean of y"), ""),
    ]);
    out.overlay.over.extend([
        Mark::dot(
            centre,
            Marker::Knob,
            Ink::Text.dot(radius::LANDMARK).meaning("Mean point"),
        ),
        Mark::label(centre, 18.0, "Mean point", Ink::Text),
    ]);

    out.hint(if at_hand::drags_points(&study.scene) {
        "Drag a point across the mean lines. Its rectangle changes sign, and the line still passes through the mean point."
    } else {
        "A rectangle’s sign depends on its side of the mean lines. The line passes through the mean point."
    });
    let mut table = TextTable::new("", &[]);
    let points = study.points();
    let terms = SlopeTerms::of(points, &moments);
    let (mean_x, slope_title) = if x_is_date(study) {
        (x_text(study, centre.0).into(), "Slope = cov / var, per day")
    } else {
        (terms.mean_x.numeral(), "Slope = cov / var")
    };
    table.numerals("Mean of x", vec![mean_x]);
    table.numerals("Mean of y", vec![terms.mean_y.numeral()]);
    table.numerals(
        "cov: the mean signed area",
        vec![terms.covariance.numeral()],
    );
    table.numerals(
        "var: the mean squared width",
        vec![terms.variance.numeral()],
    );
    table.numerals(slope_title, vec![terms.slope.numeral()]).ink = Some(Ink::Basis);
    if let Some(point) = study.selected() {
        let area = terms.area(points.x[point], points.y[point]);
        table
            .numerals("Selected point’s area", vec![area.numeral()])
            .lit = true;
    }
    out.numeral_tables(vec![table]);
    if x_is_date(study) {
        out.aside("Widths are measured in days.");
    }
    Ok(())
}

/// From the mean point to a training point.
fn rectangle(study: &Study, centre: Point, point: usize) -> [Point; 2] {
    let points = study.points();
    [centre, (points.x[point], points.y[point])]
}

fn signed_area([from, to]: &[Point; 2]) -> f64 {
    (to.0 - from.0) * (to.1 - from.1)
}

fn overlay_rectangles(study: &Study, centre: Point, out: &mut Report) {
    let count = study.points().len();
    let drawn = (0..count).step_by(count.div_ceil(MOST_RECTANGLES));
    // The more of them overlap, the fainter each one is.
    let faintness = (1.2 / drawn.len() as f64).clamp(opacity::TRACE, opacity::LIGHT);
    let (positive, negative) = drawn
        .map(|point| rectangle(study, centre, point))
        .partition(|corners| signed_area(corners) > 0.0);
    let selected = study
        .selected()
        .map(|point| rectangle(study, centre, point));
    out.overlay.under.extend([
        Mark::Boxes(
            positive,
            Ink::Basis.fill(faintness).meaning("Positive products"),
        ),
        Mark::Boxes(
            negative,
            Ink::Unseen.fill(faintness).meaning("Negative products"),
        ),
        Mark::Boxes(
            Vec::from_iter(selected),
            Ink::Mine
                .fill(opacity::SOFT)
                .meaning("Selected point’s product"),
        ),
    ]);
    let x = study.window.x;
    let y = study.window.y;
    let plus = |corner| Mark::label(corner, 0.0, "area counts +", Ink::Basis);
    let minus = |corner| Mark::label(corner, 0.0, "area counts −", Ink::Unseen);
    out.overlay.over.extend([
        plus((x.high, y.high)),
        plus((x.low, y.low)),
        minus((x.low, y.high)),
        minus((x.high, y.low)),
    ]);
}
