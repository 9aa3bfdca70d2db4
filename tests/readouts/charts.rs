//! The charts of the inspector's views.

use crate::FOUR;
use crate::support::page::{PAGE, report, unfolded};
use crate::support::study;
use regression_lab::data::rows::RowId;
use regression_lab::link::Named;
use regression_lab::plot::{Frame, Point};
use regression_lab::scene::{Knob, Look, Panel};
use regression_lab::views::{Block, Drawing, Readouts, Spot, Stride, Touch};
use strum::VariantArray;

fn drawings(link: &str) -> Vec<Drawing> {
    let drawing = |block| match block {
        Block::Drawing(drawing) => Some(drawing),
        _ => None,
    };
    let blocks = unfolded(&report(&study(link)).list);
    blocks.into_iter().filter_map(drawing).collect()
}

struct Chart {
    readouts: Readouts,
    frame: Frame,
}

impl Chart {
    fn of(drawing: &Drawing) -> Chart {
        Chart {
            readouts: drawing.readouts.clone().unwrap(),
            frame: drawing.figure.frames(&PAGE)[0],
        }
    }

    fn named(settings: &str, name: &str) -> Chart {
        let all = drawings(&format!("{FOUR}&{settings}"));
        Chart::of(all.iter().find(|one| one.figure.name == name).unwrap())
    }

    fn read(&self, spot: Spot) -> String {
        let callout = self.readouts.callout(&self.frame, spot).unwrap();
        assert!(self.frame.holds(callout.pixel, 0.0));
        callout.readout.spoken()
    }

    fn hover(&self, at: Point) -> String {
        let pixel = self.frame.pixel(at);
        self.read(self.readouts.spot_at(&self.frame, pixel).unwrap())
    }

    /// The stops that Home and then the right arrow reach.
    fn tour(&self) -> Vec<Spot> {
        let first = self.readouts.first_spot().unwrap();
        let home = self.readouts.step(first, false, Stride::ToEnd);
        let next = |&spot: &Spot| {
            let next = self.readouts.step(spot, true, Stride::Short);
            next.filter(|&next| next != spot)
        };
        std::iter::successors(home, next).collect()
    }
}

#[test]
fn the_error_curve_gives_the_setting_and_each_error() {
    // The RMSE is √(4.2/4). The left-out residuals are r/(1 − leverage): 1/3, 1, −17/7 and 3.
    let expected = "Degree 1. RMSE, training: 1.025. RMSE, left out: 2.001. df: 2.";
    for settings in ["", "df_axis=1"] {
        let chart = Chart::named(settings, "Error curve");
        assert_eq!(chart.read(chart.readouts.first_spot().unwrap()), expected);
    }
    let chart = Chart::named("error=mse", "Error curve");
    // The mean of y is 3, and its SST is 14.
    assert!(
        chart
            .hover((0.2, 3.0))
            .starts_with("Degree 0. MSE, training: 3.5.")
    );
    let choice = chart.readouts.choice(chart.tour()[2]);
    assert_eq!(choice, Some(Knob::Degree.set(2.0).into()));
}

#[test]
fn charts_of_points_give_the_row_and_its_value() {
    let leverage = Chart::named("panel=leverage", "Leverage");
    assert_eq!(
        leverage.hover((4.0, 0.7)),
        "Row 4, training. x: 4. Leverage: 0.7."
    );
    // At x = 4 a point's share is 1/4 + 1.5(x − 2.5)/5.
    let shares = Chart::named("panel=shares&probe=4", "Shares in the prediction");
    assert_eq!(
        shares.hover((1.0, -0.2)),
        "Row 1, training. x: 1. Share: −0.2."
    );
    // The standard normal's quantile of 1/8 is −1.1503, from tables.
    let quantiles = Chart::named("panel=residuals", "Q–Q plot");
    assert_eq!(
        quantiles.read(quantiles.tour()[0]),
        "Row 3, training. Gaussian quantile: −1.15. Residual: −1.7."
    );
    // −ln(2π)/2 − 0.7²/2.
    let densities = Chart::named("panel=likelihood&sigma=1", "Log-density of each point");
    assert!(
        densities
            .hover((2.0, -1.2))
            .ends_with("Log-density: −1.164.")
    );
}

#[test]
fn the_keyboard_tells_apart_points_that_share_a_dot() {
    let all = drawings("x=5,1,1,2&y=1,2,3,4&degree=1&panel=leverage");
    let chart = Chart::of(&all[0]);
    let chosen = chart
        .tour()
        .into_iter()
        .map(|spot| chart.readouts.choice(spot));
    let rows = [1, 2, 3, 0].map(|row| Some(Look::Select(Some(RowId::in_table(row))).into()));
    assert_eq!(Vec::from_iter(chosen), rows);
}

#[test]
fn bars_give_their_heights() {
    let weights = Chart::named("panel=weights", "Weights");
    assert_eq!(weights.hover((1.3, 0.0)), "w₁. Term: x. Weight: 1.4.");
    let squares = Chart::named("panel=squares", "Sums of squares");
    assert_eq!(squares.hover((1.0, 1.4)), "About the mean. SST: 14.");
    assert_eq!(squares.hover((13.0, 0.2)), "About the fit. SSE: 4.2.");
    // Seven bins over ±3σ, with σ = √1.05, are 0.879 wide.
    let histogram = Chart::named("panel=residuals", "Residual histogram");
    let count = |spot| {
        let callout = histogram.readouts.callout(&histogram.frame, spot).unwrap();
        callout.readout.values[0].1.clone()
    };
    let counts: Vec<String> = histogram.tour().into_iter().map(count).collect();
    assert_eq!(counts, ["0", "1", "0", "1", "2", "0", "0"]);
}

#[test]
fn maps_give_the_weights_and_the_loss() {
    // The residuals of ŷ = x are 0, 1, −1 and 2.
    let contours = Chart::named("panel=contours&line=0,1", "Loss contours");
    assert_eq!(
        contours.read(Spot::Handle),
        "My line. Intercept: 0. Slope: 1. MSE: 1.5."
    );
    assert_eq!(
        contours.hover((3.0, 0.0)),
        "The line here. Intercept: 3. Slope: 0. MSE: 3.5."
    );
    let absolute = Chart::named(
        "panel=contours&line=0,1&landscape=absolute",
        "Loss contours",
    );
    assert!(absolute.read(Spot::Handle).ends_with("MAE: 1."));
    // At weights of 0 the MSE is the mean of y², 50/4.
    let path = Chart::named("panel=descent&descent_steps=5", "Descent on the contours");
    assert_eq!(
        path.hover((0.0, 0.0)),
        "Step 0. Intercept: 0. Slope: 0. MSE: 12.5."
    );
    let history = Chart::named("panel=descent&descent_steps=5", "Loss history");
    assert_eq!(
        history.hover((0.0, 1.0)),
        "Step 0. MSE: 12.5. Closed form: 1.05."
    );
    assert_eq!(history.tour().len(), 6);
    // −2 ln(2π) − 4.2/2.
    let likelihood = Chart::named("panel=likelihood&sigma=1", "Likelihood against σ");
    assert_eq!(
        likelihood.read(Spot::Handle),
        "σ = 1. Log-likelihood: −5.776."
    );
}

#[test]
fn an_arrow_moves_the_contour_dot_in_its_own_direction() {
    let settings = "panel=contours&line=0,1";
    let chart = Chart::named(settings, "Loss contours");
    let line_after = |direction: Point| {
        let action = chart.readouts.nudge(chart.frame, direction, Stride::Short);
        let scene = study(&format!("{FOUR}&{settings}"))
            .scene
            .after(&action.unwrap());
        scene.unwrap().views.line.mine.unwrap()
    };
    let up = line_after((0.0, 1.0));
    assert!(up.slope > 1.0 && up.intercept == 0.0, "{up:?}");
    let left = line_after((-1.0, 0.0));
    assert!(left.slope == 1.0 && left.intercept < 0.0, "{left:?}");
}

#[test]
fn every_chart_reads_out_and_a_press_does_what_enter_does() {
    let mut charts = 0;
    for panel in Panel::VARIANTS {
        for drawing in drawings(&format!("n=12&panel={}", panel.name())) {
            charts += 1;
            let chart = Chart::of(&drawing);
            let Chart { readouts, frame } = &chart;
            for spot in chart.tour().into_iter().chain(readouts.first_spot()) {
                let callout = readouts.callout(frame, spot).unwrap();
                assert!(!callout.readout.values.is_empty(), "{:?}", callout.readout);
                if let (Spot::Stop(_), Some(pick)) = (spot, &drawing.pick) {
                    let touch = Touch {
                        frame: *frame,
                        start: callout.pixel,
                        now: callout.pixel,
                    };
                    assert_eq!(pick(&touch), readouts.choice(spot), "{panel:?}");
                }
            }
        }
    }
    assert!(charts >= 14, "{charts}");
}
