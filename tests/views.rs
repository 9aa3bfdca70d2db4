//! Every view on ordinary and awkward scenes, and the figures and text that leave the app.

mod support;

use regression_lab::export::{Equation, Language, Notation, csv, script};
use regression_lab::link::Named;
use regression_lab::pace::finish;
use regression_lab::plot::{Axis, Chart, FINE, Figure, Ink, Mark, svg};
use regression_lab::regression::{ModelKind, Span};
use regression_lab::scene::{Panel, Workspace};
use regression_lab::views::{Caption, MainPlot, Tab, view_of};
use std::rc::Rc;
use strum::VariantArray;
use support::page::{PAGE, everything_shown, report, words};
use support::{study, study_of};

const SCENES: &[&str] = &[
    "",
    "model=lwr",
    "basis=spline&order=1&centres=0.5,0.5,0.5,0.501,7&weight=2&nudge=0.2&show_confidence=1&validation=kfold",
    "set=mtcars&categories=1&basis=spline&count=2&own_slopes=1&ridge=0.1",
    "set=stackloss&inputs=1,2&basis=spline&count=1&natural=1&products=1&look=slice",
    "set=co2&basis=sigmoid&centres=5000,9000&loss=absolute",
    "model=lwr&local=knn&k=1&selected=2&fold=1&validation=kfold&pin=data=same%26model=lwr%26local=knn",
    "x=2,2,2,5&y=1,2,6,3&local=knn&k=99&df_axis=1&show_probe=1",
    "set=mtcars&categories=1&model=lwr&local=knn&k=3",
    "degree=1&weight=1&nudge=0.3&descent_steps=30&line=1,2",
    "test_share=0.3&validation_share=0.3&error=mse&pin=set=engel",
    "x=&y=",
    "x=5&y=7",
    "x=2,2,2&y=1,2,6&degree=1",
    "x=1,2,3,4&y=1,1,1,1",
    "n=6&degree=20&show_inverse=1&descent_steps=900&rate=9",
    "n=8&basis=gauss&count=12&width=3&show_confidence=1",
    "n=7&loss=absolute&intercept=0&degree=2",
    "basis=terms&terms=ln,inv&show_probe=1&probe=-1",
    "degree=0&intercept=0",
    "set=stackloss&inputs=1,2&degree=1&products=1&look=surface",
    "set=stackloss&inputs=1,2,3&model=lwr&look=slice",
    "x=1e100,-1e100,5,1e99&y=-1e100,1e100,0,3&show_prediction=1&degree=1",
    "x=5e-324,0,1e-320,1e-310&y=1e-320,0,5e-324,0&degree=1",
    "x=19000,19001,19700&y=1,2,4&dates=1&model=lwr&tau=5e-324&df_axis=1",
    "x=1,2,3,4,5,6,7,8,9,10&y=3,1,4,1,5,9,2,6,5,3&c3=a,b,a,b,a,b,a,b,c,c&c4=2,7,1,8,2,8,1,8,2,8&texts=3&categories=3&own_slopes=1&degree=1&show_prediction=1&label=3&weight=4&nudge=0.2&descent_steps=9",
    "x=1,2,3,4,5,6,7,8,9,10&y=3,1,4,1,5,9,2,6,5,3&c3=a,b,a,b,a,b,a,b,c,c&c4=2,7,1,8,2,8,1,8,2,8&texts=3&categories=3,4&own_slopes=1&basis=gauss&count=3&ridge=0.1&test_share=0.3&pin=data=same%26categories=3",
    "x=1,2,3,4,5,6,7,8,9,10&y=3,1,4,1,5,9,2,6,5,3&c3=a,b,a,b,a,b,a,b,c,c&c4=2,7,1,8,2,8,1,8,2,8&texts=3&inputs=1,4,3&degree=2&own_slopes=1&look=slice&units=u&excluded=9-10",
    "x=1,2,3,4,5,6,7,8,9,10&y=3,1,4,1,5,9,2,6,5,3&c3=a,b,a,b,a,b,a,b,c,c&c4=2,7,1,8,2,8,1,8,2,8&texts=3&categories=3&model=lwr&hide_fit=1",
    "x=1,2,3&y=1,2,4&c3=a,a,a&texts=3&categories=3&own_slopes=1&degree=1&show_confidence=1",
    "x=1,2,3&y=1,2,4&c3=,,,&texts=3&categories=3&label=3",
    "n=8&basis=formula&formula=a*sin(b*x%2Bc)&weight=1&nudge=2&show_prediction=1&test_share=0.3",
    "basis=formula&formula=a*ln(b*x)&start=b:-1&ridge=1",
    "basis=formula&formula=a*(x",
    "basis=formula&formula=sqrt(x)&show_confidence=1",
    "set=stackloss&inputs=1,2&look=surface&basis=formula&formula=a*x1^b%2Bc*x2",
    "set=mtcars&categories=1&basis=formula&formula=b/x%2Ba&weight=3&nudge=1",
    "degree=1&entered=0&distribution=laplace&loss_step=6",
    "set=penguins&degree=1&categories=5&entered=2&prior_intercept=1&prior_sd=1e9&noise_sd=1e-9",
    "x=1,2,2,3&y=0,0,1,1&degree=1&entered=3&distribution=bernoulli",
];

#[test]
fn every_view_of_every_awkward_scene_has_words_and_never_nan() {
    for link in SCENES {
        for panel in Panel::VARIANTS {
            let study = Rc::new(study(&format!("{link}&panel={}", panel.name())));
            let text = everything_shown(&study);
            let fault = text
                .split(|letter: char| !letter.is_alphabetic())
                .find(|word| ["NaN", "inf"].contains(word));
            assert!(
                !report(&study).list.is_empty() && fault.is_none(),
                "{link}, {panel:?}: {fault:?} in {}",
                &text[..text.floor_char_boundary(600)]
            );
        }
    }
}

#[test]
fn a_view_that_does_not_apply_has_a_button_that_leads_to_where_it_does() {
    for link in [
        "model=lwr",
        "degree=4&loss=absolute",
        "x=&y=",
        "removed=1-15",
        "n=2&test_share=0.9",
        "set=stackloss&inputs=1,2",
        "set=mtcars&categories=1",
        "hide_fit=1",
        "basis=formula&formula=a*exp(b*x)",
        "basis=formula&formula=a*exp(b*x)&ridge=1",
        "basis=formula&formula=a*x-x^2",
        "basis=formula&formula=a*(",
        "ridge=1",
        "lasso=0.1",
        "lasso=0.1&loss=absolute",
        "degree=2&lasso=0.1&ridge=1&penalise=standard",
        "validation=validation",
        "validation=test&fresh=9&show_test=0",
    ] {
        for &panel in Panel::VARIANTS
            .iter()
            .filter(|&&panel| view_of(panel).tab != Tab::Data)
        {
            let mut study = study(&format!("{link}&panel={}", panel.name()));
            for presses in 0.. {
                let report = report(&study);
                let text = words(&report.list);
                let Some(obstacle) = report.obstacle else {
                    assert!(text.len() > 40, "{link}, {panel:?}");
                    break;
                };
                assert!(text.contains(&obstacle.reason) && text.contains(obstacle.way_out));
                assert!(presses < 3, "{link}, {panel:?}: {text}");
                let before = Workspace::sequence(vec![study.scene.clone()], 0);
                let after = before.after(&obstacle.action.into()).unwrap();
                study = study_of(after.scene().as_ref().clone());
            }
        }
    }
}

#[test]
fn each_degenerate_fit_gets_its_sentence() {
    for (link, sentence) in [
        ("x=&y=", "no points"),
        ("x=5&y=7", "One point"),
        ("x=2,2&y=1,3", "All x are equal"),
        ("x=1,2&y=3,3", "All y are equal"),
        (
            "n=10&degree=10",
            "11 weights, 10 points: many curves fit exactly",
        ),
        ("model=lwr&tau=1e-6", "two nearest"),
        (
            "n=40&basis=gauss&count=24&width=1",
            "Too ill-conditioned to trust",
        ),
    ] {
        let notes = finish(Caption::new(&study(link))).notes.join(" ");
        assert!(notes.contains(sentence), "{link}: {notes}");
    }
    assert!(finish(Caption::new(&study(""))).notes.is_empty());
}

#[test]
fn equations_are_tidy() {
    let written = |link: &str, notation| {
        finish(Equation::of(
            finish(study(link).fit(ModelKind::Basis))
                .unwrap()
                .basis()
                .unwrap(),
        ))
        .write(notation)
    };
    assert_eq!(
        written("x=1,0,6,4&y=0.5,0,3,2&degree=1", Notation::Brief),
        "ŷ = 0.5x"
    );
    assert_eq!(
        written("x=0,1,2,3&y=-2,-4,-4,-2&degree=3", Notation::Full),
        "ŷ = −2 − 3x + x²"
    );
    assert_eq!(
        written("x=0,1,2,3&y=-2,-4,-4,-2&degree=2", Notation::Latex),
        r"\hat{y} = -2 - 3\,x + x^{2}"
    );
    assert_eq!(
        written("x=1,2,4&y=5,3,2&basis=terms&terms=inv", Notation::Text),
        "y = 1 + 4*(1/x)"
    );
    assert!(written("set=co2&degree=8", Notation::Text).contains(", where u = (x - 19"));
}

#[test]
fn a_wild_line_is_clipped_where_it_crosses_the_edge_and_breaks_at_nan() {
    let line = Mark::line(
        &[0.0, 0.2, 0.4, 0.5, 0.6, 1.0],
        &[0.5, 1e300, 0.5, f64::NAN, 0.0, 2.0],
        Ink::Basis.line(2.0),
    );
    let figure = Figure {
        charts: vec![Chart::new(
            Axis::linear(Span::UNIT, ""),
            Axis::linear(Span::UNIT, ""),
            vec![line],
        )],
        ..Figure::default()
    };
    let frame = figure.frames(&PAGE)[0];
    let text = svg(&figure, &PAGE);
    let place = |at| {
        format!(
            "{},{} ",
            (frame.pixel(at).0 * FINE).round(),
            (frame.pixel(at).1 * FINE).round()
        )
    };
    let paths: Vec<&str> = text
        .lines()
        .filter(|line| line.contains("#0B62C9"))
        .map(|line| line.split('"').nth_back(1).unwrap())
        .collect();
    assert_eq!(
        paths,
        [
            place((0.0, 0.5)) + &place((0.0, 1.0)),
            place((0.4, 1.0)) + &place((0.4, 0.5)),
            place((0.6, 0.0)) + &place((0.8, 1.0))
        ]
    );
}

#[test]
fn the_csv_export_reopens_with_its_x_and_y() {
    use regression_lab::import::{Answers, read};
    let exported = finish(csv(&study(
        "x=1,2,3,6&y=2.125,4,7,-999&degree=1&names=dose,%3Dgain",
    )));
    let imported = finish(read(&exported, Answers::default())).unwrap();
    let [x, y] = [imported.input, imported.output].map(|at| &imported.table.columns[at]);
    assert_eq!([&x.name, &y.name], ["dose", "=gain"]);
    assert_eq!(x.values, [1.0, 2.0, 3.0, 6.0]);
    assert_eq!(y.values, [2.125, 4.0, 7.0, -999.0]);
}

#[test]
fn column_names_stay_text_in_every_export() {
    let names = "%3Cimg%20src%3Dx%20onerror%3Dalert(1)%3E,%3D1%2B1%22)%3B%0Aimport%20os";
    let study = Rc::new(study(&format!("x=1,2,3&y=2,4,7&degree=1&names={names}")));
    let image = svg(
        &finish(MainPlot::new(study.clone()))
            .drawing(&Default::default(), None)
            .figure,
        &PAGE,
    );
    assert!(image.contains("&lt;img src=x") && !image.contains("<img"));
    assert!(
        finish(csv(&study)).starts_with(
            "\u{feff}\"<img src=x onerror=alert(1)>\",\"'=1+1\"\");\nimport os\",set,"
        )
    );
    for language in [Language::Python, Language::R] {
        let code = script(
            &study,
            &finish(study.fit(ModelKind::Basis)).unwrap(),
            language,
        );
        assert_eq!(
            code.lines()
                .filter(|line| line.contains("import os"))
                .collect::<Vec<_>>(),
            ["# Column: =1+1\"); import os"]
        );
    }
}

#[test]
fn the_menu_starts_a_spline_with_three_knots_unless_a_count_was_chosen() {
    for (link, count) in [
        ("", 3),
        ("count=5", 5),
        ("basis=spline", 8),
        ("basis=gauss&centres=1,2,3,4,5,6,7,8", 8),
    ] {
        let before = support::scene(link);
        let switch = before
            .model
            .switch_to(regression_lab::scene::BasisKind::Spline);
        assert_eq!(before.after(&switch).unwrap().model.count, count, "{link}");
    }
}
