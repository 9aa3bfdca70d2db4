//! The views of a model say what is so: its weights, their paths, the points' shares, the discarded
//! data, several inputs, and the controls that hints name.

mod support;

use regression_lab::link::{self, Named};
use regression_lab::pace::finish;
use regression_lab::plot::{Ink, Mark, Marker};
use regression_lab::regression::ModelKind;
use regression_lab::scene::{Action, DataEdit, Look, ModelEdit, Panel, Refusal, ViewEdit, Work};
use regression_lab::views::{
    Block, Caption, Command, MainPlot, Report, TextTable, Tone, layers_menu,
};
use std::rc::Rc;
use strum::VariantArray;
use support::page::{item, report, unfolded, words};
use support::{assert_close, scene, study, study_of};

/// y = 1 + 2x + 3x², exactly. On this domain u = (x − 2)/2, so it is also y = 17 + 28u + 12u².
const PARABOLA: &str = "x=0,1,2,3,4&y=1,6,17,34,57&degree=2";

fn shown(link: &str) -> Report {
    report(&study(link))
}

fn text(link: &str) -> String {
    words(&shown(link).list)
}

fn table(report: &Report) -> &TextTable {
    let tables = report.list.iter().find_map(|block| match block {
        Block::Table(table) => Some(table),
        _ => None,
    });
    tables.expect("a table")
}

fn number(text: &str) -> f64 {
    text.replace('−', "-")
        .replace(['…', ','], "")
        .parse()
        .expect(text)
}

fn column(link: &str, heading: &str) -> Vec<f64> {
    let report = shown(link);
    let table = table(&report);
    let position = table
        .head
        .iter()
        .position(|head| head == heading)
        .expect(heading);
    table
        .rows
        .iter()
        .map(|row| number(&row.cells[position]))
        .collect()
}

fn press(link: &str, label: &str) -> Action {
    match item(&shown(link).list, label).expect(label).command {
        Some(Command::Change(change)) => change.action().unwrap().clone(),
        _ => panic!("{label} changes nothing"),
    }
}

#[test]
fn weights_are_in_the_units_of_x_until_u_is_asked_for() {
    let link = format!("{PARABOLA}&panel=weights");
    assert_eq!(column(&link, "Weight"), [1.0, 2.0, 3.0]);
    assert_eq!(column(&link, "Std. error"), [0.0; 3]);
    assert_eq!(
        column(&format!("{link}&units=u"), "Weight"),
        [17.0, 28.0, 12.0]
    );
    let link = format!("{PARABOLA}&panel=paths");
    assert_eq!(column(&link, "At this λ"), [2.0, 3.0]);
    for panel in ["weights", "paths"] {
        assert!(!text(&format!("{PARABOLA}&weight=1&panel={panel}")).contains("on u"));
    }
    // The worked example, which is exactly ŷ = 0.5x.
    let link = "x=1,0,6,4&y=0.5,0,3,2&degree=3&panel=weights";
    assert_eq!(column(link, "Weight"), [0.0, 0.5, 0.0, 0.0]);
}

/// Expanded by hand: 4u² = x² − 4x + 4, and x² = 4 + 8u + 4u².
#[test]
fn the_table_shows_a_moved_weight_in_either_units() {
    for (moved, expected) in [
        ("nudge_x=1", [1.0, 2.0, 4.0]),
        ("nudge_x=1&units=u", [21.0, 36.0, 16.0]),
        ("nudge=4", [5.0, -2.0, 4.0]),
        ("nudge=4&units=u", [17.0, 28.0, 16.0]),
    ] {
        let link = format!("{PARABOLA}&panel=weights&weight=2&{moved}");
        assert_eq!(column(&link, "By hand"), expected, "{moved}");
        let back = scene(&link).after(&press(&link, "Put it back")).unwrap();
        assert!(!words(&report(&study_of(back)).list).contains("by hand, against"));
    }
    // The residuals are 4u² = 4, 1, 0, 1, 4, whose root mean square is √6.8.
    let released = text(&format!("{PARABOLA}&panel=weights&weight=2&nudge=4"));
    assert!(released.contains("RMSE 2.608 by hand"), "{released}");
}

#[test]
fn the_thin_curves_are_on_the_plot_and_add_up_as_the_sentence_says() {
    for link in [
        "",
        "set=co2&degree=2",
        "set=co2&degree=2&units=u",
        "set=co2&basis=gauss&count=5",
        "set=co2&basis=sigmoid&count=4&intercept=0",
        "set=engel&basis=terms&terms=x,ln&ridge=1",
        "x=1,2,3,4&y=1000001,1000003,1000002,1000005&degree=2",
        "x=1,2,3&y=2,3,7&degree=2&intercept=0",
        "x=5&y=7",
        "x=1,2,3&y=4,4,4",
    ] {
        let study = study(&format!("{link}&panel=weights"));
        let report = report(&study);
        let sentence = words(&report.list);
        let factor = match sentence.split_once("They are drawn ") {
            Some((_, rest)) => number(rest.split(' ').next().unwrap()),
            None => 1.0,
        };
        let mut lines = report.overlay.under.iter().filter_map(|mark| match mark {
            Mark::Line { x, y, .. } => Some((x, y)),
            _ => None,
        });
        let baseline = lines.next().expect(link).1[0];
        let mut sum = Vec::new();
        let mut grid = Vec::new();
        for (x, y) in lines {
            let in_sight = y.iter().filter(|&&y| study.window.y.contains(y)).count();
            assert!(2 * in_sight > y.len(), "{link}: {in_sight}");
            sum.resize(y.len(), baseline);
            for (sum, y) in sum.iter_mut().zip(y) {
                *sum += factor * (y - baseline);
            }
            grid.clone_from(x);
        }
        let fit = finish(study.fit(ModelKind::Basis)).unwrap();
        let curve = finish(fit.predict(&grid));
        // ln x has no value left of 0.
        let defined = curve.iter().position(|y| y.is_finite()).expect(link);
        assert_close(&sum[defined..], &curve[defined..], 1e-8, link);
    }
}

/// y rises by 1 in every 10 days, and a year has 365.25.
#[test]
fn a_slope_on_dates_says_per_what() {
    for panel in ["weights", "window"] {
        let text = text(&format!(
            "x=19000,19010,19020&y=1,2,3&dates=1&degree=1&panel={panel}"
        ));
        assert!(text.contains("0.1 per day, or 36.5"), "{text}");
    }
}

#[test]
fn every_coloured_ridge_path_has_its_own_look_and_a_label() {
    for (link, paths, labelled) in [
        ("degree=3", 3, 3),
        ("degree=9", 9, 9),
        ("basis=gauss&count=40", 40, 5),
    ] {
        let report = shown(&format!("{link}&panel=paths"));
        let mut looks = Vec::new();
        let mut labels = Vec::new();
        let mut crowd = 0;
        for mark in &report.figures[0].charts[0].marks {
            match mark {
                Mark::Line { paint, .. } if paint.ink == Ink::Muted => crowd += 1,
                Mark::Line { paint, label, .. } => {
                    assert!(!looks.contains(&(paint.ink, paint.dash)), "{link}");
                    looks.push((paint.ink, paint.dash));
                    assert!(!label.is_empty() && !labels.contains(label), "{link}");
                    labels.push(label.clone());
                }
                _ => {}
            }
        }

        assert_eq!((crowd + looks.len(), labels.len()), (paths, labelled));
    }
}

/// A line's shares at q are 1/N + (q − x̄)(x − x̄)/Σ(x − x̄)², here 1/8 + (x − 4.5)/12 at q = 8.
/// The five largest are at x = 4 to 8, and the rest are −1/6, −1/12 and 0.
#[test]
fn the_contributions_add_up_to_the_prediction() {
    let link = "x=1,2,3,4,5,6,7,8&y=12,24,36,48,60,72,84,96&degree=1&probe=8&panel=shares";
    let contributions = column(link, "Contribution");
    let (total, parts) = contributions.split_last().unwrap();
    assert_eq!((*total, parts.iter().sum(), parts.len()), (96.0, 96.0, 6));
    assert_eq!(column(link, "Share").last(), Some(&1.0));
    assert!(text(link).contains("3 other points"));
    assert!(!text("x=1,2,3&y=1,2,4&panel=shares").contains("other point"));
    let nothing = shown("degree=0&intercept=0&panel=shares");
    assert!(nothing.overlay.fades.iter().all(|fade| fade.is_finite()));
    assert!(text("basis=terms&terms=ln&probe=-1&panel=shares").contains("no value at x = −1"));
}

#[test]
fn nothing_is_fitted_to_discarded_data() {
    let discarded = scene("panel=discard&discarded=1&model=lwr");
    for action in [
        Action::from(ModelEdit::Degree(5)),
        ModelEdit::Tau(Some(0.3)).into(),
        DataEdit::NewSample.into(),
        DataEdit::Add((0.5, 0.5)).into(),
        Work::Pin.into(),
    ] {
        assert_eq!(discarded.after(&action), Err(Refusal::DataDiscarded));
        let back = discarded.after(&ViewEdit::Discarded(false).into()).unwrap();
        assert!(back.after(&action).is_ok());
        // Another view shows the points again, and a fit made there keeps them.
        let elsewhere = Action::from(Look::Open(Panel::Errors)).and(action);
        let returned = elsewhere.and(Look::Open(Panel::Discard));
        assert!(!discarded.after(&returned).unwrap().is_discarded());
    }
    let focused = discarded.after(&ModelEdit::Focus(ModelKind::Basis).into());
    assert!(focused.unwrap().is_discarded());
    let other_data = Action::load(scene("set=co2").data);
    assert!(!discarded.after(&other_data).unwrap().is_discarded());
    let both = link::read_action("degree=4&discarded=1").unwrap();
    assert!(scene("panel=discard").after(&both).unwrap().is_discarded());

    let link = "basis=terms&terms=ln&x=-1,1&y=1,2&panel=discard&discarded=1";
    let way_out = shown(link).obstacle.unwrap().action;
    assert!(scene(link).after(&way_out).is_ok());
}

#[test]
fn a_surface_is_offered_for_two_inputs_only() {
    for (inputs, is_offered) in [("1,2", true), ("1,2,3", false)] {
        let study = study(&format!(
            "set=stackloss&inputs={inputs}&look=surface&panel=columns"
        ));
        for blocks in [layers_menu(&study), report(&study).list.clone()] {
            assert_eq!(item(&blocks, "Surface").is_some(), is_offered);
            assert_eq!(item(&blocks, "Slice").unwrap().on, !is_offered);
        }
    }
}

#[test]
fn every_plot_of_several_inputs_has_the_unsealed_points() {
    for look in ["observed", "residuals", "slice", "surface"] {
        for show_test in [0, 1] {
            let study = Rc::new(study(&format!(
                "set=stackloss&inputs=1,2&degree=1&test_share=0.3&validation_share=0.2&look={look}&show_test={show_test}"
            )));
            let drawing = finish(MainPlot::new(study.clone())).drawing(&Default::default(), None);
            let count = |marker: Marker| -> usize {
                let dots = |mark: &Mark| match mark {
                    Mark::Dots { x, shape, .. } if *shape == marker => x.len(),
                    _ => 0,
                };
                drawing.figure.charts[0].marks.iter().map(dots).sum()
            };
            // 30% and 20% of 21 rows.
            assert_eq!(
                (count(Marker::Square), count(Marker::Knob)),
                (6 * show_test, 4),
                "{look}"
            );
        }
    }
}

/// R: coef(lm(stack.loss ~ Air.Flow + Water.Temp, stackloss))
#[test]
fn fit_a_plane_gives_a_plane() {
    for start in [
        "inputs=1",
        "inputs=1&model=lwr",
        "inputs=1,2&products=1&basis=gauss",
    ] {
        let link = format!("set=stackloss&{start}&panel=columns");
        assert!(!text(&link).contains("input to fit a plane"));
        let study = study_of(scene(&link).after(&press(&link, "Fit a plane")).unwrap());
        let fit = finish(study.fit(study.focus())).unwrap();
        let weights = fit
            .basis()
            .unwrap()
            .weights(study.scene.views.matrices.units);
        assert_close(&weights, &[-50.3588, 0.6712, 1.2954], 1e-4, start);
    }
    assert!(text("set=stackloss&inputs=1&degree=1&panel=columns").contains("input to fit a plane"));
}

/// A Laplace density with scale b has variance 2b².
#[test]
fn the_sigma_of_laplace_noise_is_said_to_be_a_standard_deviation() {
    let text = text("panel=likelihood&density=laplace&sigma=1");
    assert!(text.contains("standard deviation") && text.contains("b = σ/√2 = 0.707"));
}

/// What every view suggests, in lower case.
fn hints(link: &str) -> String {
    let mut all = String::new();
    for panel in Panel::VARIANTS {
        for block in unfolded(&shown(&format!("{link}&panel={}", panel.name())).list) {
            if let Block::Text {
                tone: Tone::Hint | Tone::Aside,
                text,
                ..
            } = block
            {
                all += &format!("{}: {}\n", panel.name(), text.to_lowercase());
            }
        }
    }
    all
}

#[test]
fn hints_name_only_controls_that_are_there() {
    let generator = [
        "raise n",
        "switch the noise",
        "add outliers",
        "more real noise",
    ];
    let dragging = ["drag a point", "drag one point"];
    let degree = ["try it at degree", "set degree"];
    let opening = hints("degree=1");
    for phrase in generator.iter().chain(&dragging).chain(&degree[..1]) {
        assert!(opening.contains(phrase), "{phrase}");
    }
    let editing = [
        "type in a cell",
        "swap x and y",
        "tick a second",
        "drop a csv",
    ];
    for (link, absent) in [
        ("set=co2&degree=1", generator.to_vec()),
        ("x=1,2,3,4,5&y=1,3,2,5,4&degree=1", generator.to_vec()),
        (
            "degree=1&locked=1",
            [&generator[..], &dragging, &editing].concat(),
        ),
        (
            "set=stackloss&degree=1&locked=1",
            [&dragging[..], &editing].concat(),
        ),
        (
            "set=stackloss&inputs=1,2",
            [&generator[..], &dragging, &degree].concat(),
        ),
        (
            "set=stackloss&inputs=1,2&model=lwr",
            vec!["degree 1", "has the weights"],
        ),
        ("basis=gauss", degree.to_vec()),
        ("model=lwr", degree.to_vec()),
        ("hide=basis", [&degree[..], &["switch models"]].concat()),
        ("hide=header", [&generator[..], &["share saves"]].concat()),
    ] {
        for hint in hints(link).lines() {
            assert!(
                !absent.iter().any(|phrase| hint.contains(phrase)),
                "{link}, {hint}"
            );
        }
    }
}

#[test]
fn sentences_hold_on_awkward_data() {
    let notes = |link: &str| finish(Caption::new(&study(link))).notes.join(" ");
    // 3x − x² passes through both points, and is not flat.
    let bent = notes("x=1,2&y=2,2&degree=2&intercept=0");
    assert!(bent.contains("All y are equal") && !bent.contains("flat"));
    let ridge = "n=40&basis=gauss&count=24&width=1";
    assert!(notes(ridge).contains("or ridge"));
    assert!(!notes(&format!("{ridge}&loss=absolute")).contains("ridge"));
    // The model predicts 0, so every residual is 2.
    let missed = text("x=1,2,3&y=2,2,2&degree=0&intercept=0&panel=residuals");
    assert!(missed.contains("all equal") && !missed.contains("exact"));
    assert!(text("x=2,2,2&y=1,2,6&panel=window").contains("Local slope none"));
    assert!(!text("degree=0&panel=weights").contains("thin curve"));
}
