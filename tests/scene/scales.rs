//! Logarithms and square roots of columns. Expected values are worked by hand from powers of ten.

use crate::lab::{Lab, added, row, zoom};
use crate::support::assert_close;
use crate::support::page::{PAGE, everything_shown, scorecard};
use regression_lab::data::roles::{Role, Unseen};
use regression_lab::data::rows::RowId;
use regression_lab::data::transform::Transform;
use regression_lab::export::csv;
use regression_lab::link::{self, Audience, Named};
use regression_lab::pace::finish;
use regression_lab::plot::{Chart, Figure, Mark};
use regression_lab::scene::{DataEdit, Look, Panel, Refusal, Work};
use regression_lab::views::{AxisChoices, Command, MainPlot, Overlay, PlottedPoint};
use std::rc::Rc;
use strum::VariantArray;

/// Mass = Size², so the line on logarithms is exact.
const SQUARES: &str = "x=1,10,100&y=1,100,10000&names=Size,Mass&degree=1&show_lwr=0";
const LOGS: &str = "transform=1:log10,2:log10";

fn take(lab: &Lab, column: usize, transform: Transform) -> DataEdit {
    DataEdit::Transforms(lab.scene().data.transforms.with(column, transform))
}

fn plot(lab: &Lab) -> MainPlot {
    finish(MainPlot::new(Rc::new(lab.study())))
}

fn figure(lab: &Lab) -> Figure {
    Figure::clone(&plot(lab).drawing(&Overlay::default(), None).figure)
}

fn notes(link: &str) -> String {
    plot(&Lab::open(link)).caption.notes.join(" ")
}

fn cells(lab: &Lab, row: RowId) -> [f64; 2] {
    [0, 1].map(|column| lab.scene().data.values(column, &[row])[0])
}

/// The corners of the line with this `label`.
fn line<'a>(chart: &'a Chart, label: &str) -> (&'a [f64], &'a [f64]) {
    let found = chart.marks.iter().find_map(|mark| match mark {
        Mark::Line {
            x, y, label: own, ..
        } if own == label => Some((&x[..], &y[..])),
        _ => None,
    });
    found.unwrap()
}

#[test]
fn the_list_at_an_axis_transforms_its_column_in_one_undo_step() {
    let mut lab = Lab::open(&format!("{SQUARES}&tau=5&probe=50&view=0,9,0,9"));
    let before = lab.scene().clone();
    let choices = AxisChoices::new(&before.data).with_transforms(&before.data, false);
    let labels = Vec::from_iter(choices.x.iter().map(|item| &item.label[..]));
    assert_eq!(
        labels,
        ["Size", "Mass", "ln(Size)", "log₁₀(Size)", "√(Size)"]
    );
    let Some(Command::Change(change)) = choices.x[3].command.clone() else {
        panic!("it cannot be chosen");
    };
    lab.act(change);
    assert_eq!(lab.x(Role::Training), [0.0, 1.0, 2.0]);
    assert_eq!(cells(&lab, row(3)), [100.0, 10000.0]);
    let scene = lab.scene();
    assert_eq!(
        (scene.model.tau, scene.views.probe, scene.plot.window),
        (None, None, None)
    );
    assert_eq!(figure(&lab).charts[0].x.title, "log₁₀(Size)");
    lab.history.undo();
    assert!(*lab.scene() == before);
}

#[test]
fn dates_text_and_generated_data_cannot_be_transformed() {
    for (link, column) in [
        ("x=1,2&y=3,4&dates=1", 0),
        ("set=gapminder", 3),
        ("n=9", 1),
        (SQUARES, 2),
    ] {
        let mut lab = Lab::open(link);
        assert_eq!(
            lab.refusal(take(&lab, column, Transform::Ln)),
            Refusal::BadTransform
        );
        let opened = link::read(&format!("{link}&transform={}:ln", column + 1), &|_| None);
        assert_eq!(opened.problems.len(), 1, "{link}");
        assert!(opened.workspace.unwrap().scene().data == lab.scene().data);
    }
}

#[test]
fn values_that_cannot_be_transformed_are_counted_by_role() {
    let data = "x=-1,0,0,1,2,3,NA,-5&y=1,2,3,4,5,7,8,9&degree=1&test_rows=3&excluded=8";
    let logged = notes(&format!("{data}&transform=1:ln"));
    assert!(
        logged.contains("No point for 1 row with a missing x or y."),
        "{logged}"
    );
    assert!(
        logged.contains("3 rows (2 training and 1 test) where “x” is 0 or negative"),
        "{logged}"
    );
    let rooted = notes(&format!("{data}&transform=1:sqrt"));
    assert!(
        rooted.contains("1 row where “x” is negative, which has no square root."),
        "{rooted}"
    );
    assert!(notes("x=1,2&y=0,-3&transform=2:ln").contains("Every value of “y” is 0 or negative"));
}

#[test]
fn a_shared_table_keeps_each_transform_on_its_column() {
    let mut lab = Lab::importing("a,b,c,d\n1,5,4,10\n2,6,9,100\n3,8,25,1000\n");
    lab.choose(&[3], 2);
    for (column, transform) in [
        (0, Transform::Ln),
        (2, Transform::Sqrt),
        (3, Transform::Log10),
    ] {
        lab.act(take(&lab, column, transform));
    }
    lab.load_file(Unseen::Test, "c,d\n49,10000\n-1,10\n");
    for audience in [
        Audience::AddressBar,
        Audience::Shared,
        Audience::File,
        Audience::FileWithAllColumns,
    ] {
        let [training, _, test] = lab.reopened(audience).points_by_role();
        assert_eq!(
            [&training.x, &training.y],
            [&[1.0, 2.0, 3.0], &[2.0, 3.0, 5.0]]
        );
        assert_eq!([&test.x, &test.y], [&[4.0], &[7.0]]);
    }
}

#[test]
fn a_place_on_the_plot_is_stored_in_the_original_units() {
    let mut lab = Lab::open("x=1,12.3456789,100&y=1,100,10000&transform=1:ln,2:log10");
    lab.act(DataEdit::Add((1000.0_f64.ln(), 3.0)));
    assert_eq!(cells(&lab, added(1)), [1000.0, 1000.0]);
    let x = lab.x(Role::Training)[1];
    lab.act(DataEdit::Move(row(2), (x, 2.5)));
    assert_eq!(cells(&lab, row(2)), [12.3456789, 316.0]);
    lab.act(DataEdit::Move(row(2), (5000.0, -5000.0)));
    assert_eq!(cells(&lab, row(2)), [1e100, 1e-100]);
}

#[test]
fn the_original_scale_puts_points_and_curves_where_plain_axes_would() {
    let lab = Lab::open(&format!("{SQUARES}&{LOGS}&original_scale=1"));
    let drawn = figure(&lab);
    let frame = drawn.frames(&PAGE)[0];
    let plain = figure(&Lab::open(SQUARES)).frames(&PAGE)[0];
    let (here, there) = (frame.pixel((1.0, 2.0)), plain.pixel((10.0, 100.0)));
    assert_close(&[here.0, here.1], &[there.0, there.1], 1e-9, "a point");
    let (x, y) = line(&drawn.charts[0], "");
    let shown = |i: usize| frame.data(frame.pixel((x[i], y[i])));
    for i in 1..x.len() {
        assert_close(&[shown(i).1], &[shown(i).0.powi(2)], 1e-8, "the curve");
        assert!(shown(i).0 - shown(i - 1).0 < 1.0, "a coarse piece");
    }
    let titles = [
        &drawn.charts[0].x.title,
        &drawn.charts[0].y.title,
        &drawn.charts[1].y.title,
    ];
    assert_eq!(titles, ["Size", "Mass", "Residuals of log₁₀ y"]);
    // A press left of 0 is taken to the nearest place that has a logarithm.
    let (x, y) = lab.study().plane().snapped((-3.0, 1000.0));
    assert_eq!([x, y], [-1.0, 3.0]);
}

#[test]
fn a_readout_gives_the_cell_on_either_scale() {
    let read = |settings: &str| {
        let plot = plot(&Lab::open(&format!("{SQUARES}&{LOGS}{settings}")));
        let point = PlottedPoint::of_row(&plot.study, row(2)).unwrap();
        plot.readout(&Overlay::default(), point).unwrap().spoken()
    };
    let start = "Row 2, training.";
    let end = "Residual of log₁₀ y: 0.";
    assert_eq!(
        read(""),
        format!(
            "{start} log₁₀(Size): 1, from 10. log₁₀(Mass): 2, from 100. ŷ, Basis fit: 2. {end}"
        )
    );
    assert_eq!(
        read("&original_scale=1"),
        format!("{start} Size: 10. Mass: 100. ŷ, Basis fit: 100. {end}")
    );
}

#[test]
fn a_zoom_never_outlives_the_units_that_it_is_in() {
    let mut lab = Lab::open(&format!("{SQUARES}&{LOGS}"));
    lab.act(zoom(0.0, 1.0, 0.0, 1.0));
    lab.act(take(&lab, 0, Transform::Ln));
    lab.act(Look::OriginalScale(true));
    lab.history.undo();
    assert_eq!(lab.scene().plot.window, None);
    lab.act(zoom(0.0, 50.0, 0.0, 50.0));
    lab.act(Look::OriginalScale(false));
    assert_eq!(lab.scene().plot.window, None);
}

#[test]
fn a_pin_on_another_scale_is_drawn_and_its_scores_are_set_apart() {
    let mut lab = Lab::open(&format!("{SQUARES}&{LOGS}"));
    lab.act(Work::Pin);
    let card = scorecard(&lab.study());
    assert!(card.reasons().contains("These scores are of log₁₀ y."));
    assert!(card.headline().r2.starts_with("R² of log₁₀ y"));
    assert!(!card.pins.unwrap().caption.contains("cannot be compared"));
    lab.act(DataEdit::Transforms(Default::default()));
    let pins = scorecard(&lab.study()).pins.unwrap();
    assert!(pins.caption.contains("cannot be compared"));
    assert!(pins.rows[0].cells[0].ends_with("log₁₀ y from log₁₀ x"));
    let drawn = figure(&lab);
    let (x, y) = line(&drawn.charts[0], "A");
    assert!(x.len() > 100);
    assert_close(y, &Vec::from_iter(x.iter().map(|x| x * x)), 1e-9, "the pin");
}

#[test]
fn the_csv_has_both_scales() {
    let text = finish(csv(&Lab::open(&format!("{SQUARES}&{LOGS}")).study()));
    let lines = Vec::from_iter(text.lines());
    assert_eq!(
        lines[0],
        "\u{feff}\"log₁₀(Size)\",\"log₁₀(Mass)\",set,basis_fitted,basis_residual,lwr_fitted,lwr_residual,\"Size\",\"Mass\",basis_fitted_original,lwr_fitted_original"
    );
    let numbers = Vec::from_iter(lines[2].split(',').filter_map(|cell| cell.parse().ok()));
    let expected = [1.0, 2.0, 2.0, 0.0, 2.0, 0.0, 10.0, 100.0, 100.0, 100.0];
    assert_close(&numbers, &expected, 1e-12, "the second row");
}

/// The formatters panic on NaN in a debug build.
#[test]
fn no_view_shows_nan_on_either_scale() {
    let layers = "show_probe=1&show_confidence=1&show_prediction=1&show_outside=1&pin=data=same%26transform=";
    for data in [
        "x=&y=&transform=1:ln,2:ln",
        "x=0,-1&y=2,3&transform=1:ln",
        "x=5&y=7&transform=1:log10,2:sqrt",
        "x=1,2,3,4&y=0,0,0,9&transform=1:sqrt,2:sqrt&probe=-5",
        "x=1,2,3,4,5&y=1e100,5e-324,1,1e-300,1e99&transform=2:ln&probe=1e100",
        "x=5e-324,1e-320,1e100,3&y=1,2,4,3&transform=1:ln,2:log10&probe=1e100",
        "x=1,2,3,4&y=1,3,2,9&transform=1:ln,2:ln&view=-9,-1,-9,-1",
        "x=19000,19001,19700,19900&y=1,2,4,3&dates=1&transform=2:ln",
        "set=stackloss&inputs=1,2&transform=1:ln,4:sqrt&look=slice&held=,-1e100",
        "set=stackloss&inputs=1,2&transform=1:ln,4:ln",
    ] {
        for model in ["degree=1", "degree=9", "model=lwr"] {
            for scale in [0, 1] {
                for panel in Panel::VARIANTS.iter().map(|panel| panel.name()) {
                    let link =
                        format!("{data}&{model}&{layers}&original_scale={scale}&panel={panel}");
                    let shown = std::panic::catch_unwind(|| {
                        everything_shown(&Rc::new(Lab::open(&link).study()))
                    });
                    assert!(shown.is_ok_and(|text| !text.contains("NaN")), "{link}");
                }
            }
        }
    }
}
