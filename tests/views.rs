//! Every view on ordinary and awkward scenes, and the figures and text that leave the app.

mod support;

use regression_lab::export::{Equation, Language, Notation, csv, script};
use regression_lab::pace::finish;
use regression_lab::plot::{Axis, Chart, FINE, Figure, Ink, Mark, Page, svg};
use regression_lab::regression::{Model, Span};
use regression_lab::scene::{Named, Panel};
use regression_lab::views::{Block, Command, Stage, Tone, basis_card, data_menu, inspect};
use std::rc::Rc;
use support::{complete, study, study_of};

const PAGE: Page = Page {
    width: 400.0,
    height: 300.0,
    density: 1.0,
    zoom: 1.0,
    dark: false,
};

const SCENES: [&str; 17] = [
    "",
    "model=lwr",
    "degree=1&weight=1&nudge=0.3&descent_steps=30&line=1,2",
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
];

fn words(blocks: &[Block]) -> String {
    let of = |block: &Block| match block {
        Block::Text { lead, text, .. } => format!("{lead} {text}"),
        Block::Drawing(drawing) => drawing.figure.summary.clone() + &svg(&drawing.figure, &PAGE),
        Block::Table(table) => table
            .rows
            .iter()
            .map(|row| row.cells.join(" "))
            .collect::<Vec<_>>()
            .join(" "),
        Block::Slider(slider) => format!(
            "{} {:?} {}",
            slider.text(),
            slider.positions,
            slider.position()
        ),
        Block::Entry { text, .. } => text.clone(),
        Block::Fold(_, inner) => words(inner),
        _ => String::new(),
    };
    blocks.iter().map(of).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_view_of_every_awkward_scene_has_words_and_never_nan() {
    for link in SCENES {
        for panel in Panel::ALL {
            let study = Rc::new(study(&format!("{link}&panel={}", panel.key())));
            let report = complete(&study, async || inspect(&study).await);
            let stage = finish(Stage::new(study.clone()));
            let blocks = [
                report.list.clone(),
                basis_card(&study),
                data_menu(&study),
                vec![Block::Drawing(stage.drawing(&report.overlay, None))],
            ]
            .concat();
            let text = [
                words(&blocks),
                stage.equation.join(" "),
                stage.notes.join(" "),
            ]
            .join(" ");
            let fault = text
                .split(|letter: char| !letter.is_alphabetic())
                .find(|word| ["NaN", "inf"].contains(word));
            assert!(
                !report.list.is_empty() && fault.is_none(),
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
        "set=stackloss&inputs=1,2",
        "hide_fit=1",
        "ridge=1",
    ] {
        for panel in &Panel::ALL[..Panel::Table as usize] {
            let mut study = study(&format!("{link}&panel={}", panel.key()));
            for presses in 0.. {
                let blocks = complete(&study, async || inspect(&study).await).blocks.list;
                let [
                    ..,
                    Block::Text {
                        tone: Tone::Neutral,
                        ..
                    },
                    Block::Choices(way_out),
                ] = blocks.as_slice()
                else {
                    assert!(words(&blocks).len() > 40, "{link}, {panel:?}");
                    break;
                };
                let (Some(Command::Do(action)), true) =
                    (&way_out.items[0].command, way_out.items[0].on)
                else {
                    break;
                };
                assert!(presses < 3, "{link}, {panel:?}: {}", words(&blocks));
                study = study_of(study.scene.after(action).unwrap());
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
        let notes = finish(Stage::new(Rc::new(study(link)))).notes.join(" ");
        assert!(notes.contains(sentence), "{link}: {notes}");
    }
    assert!(finish(Stage::new(Rc::new(study("")))).notes.is_empty());
}

#[test]
fn equations_are_tidy() {
    let written = |link: &str, notation| {
        finish(Equation::of(
            finish(study(link).fit(Model::Basis))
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
fn column_names_stay_text_in_every_export() {
    let names = "%3Cimg%20src%3Dx%20onerror%3Dalert(1)%3E,%3D1%2B1%22)%3B%0Aimport%20os";
    let study = Rc::new(study(&format!("x=1,2,3&y=2,4,7&degree=1&names={names}")));
    let image = svg(
        &finish(Stage::new(study.clone()))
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
        let code = script(&study, &finish(study.fit(Model::Basis)).unwrap(), language);
        assert_eq!(
            code.lines()
                .filter(|line| line.contains("import os"))
                .collect::<Vec<_>>(),
            ["# Column: =1+1\"); import os"]
        );
    }
}
