//! The legends of saved figures.

use crate::picture::{SLIDE, figures, texts};
use regression_lab::link::Named;
use regression_lab::plot::{Figure, Ink, Mark, Paint, svg};
use regression_lab::scene::Panel;
use strum::VariantArray;

/// The text that is further down than the charts' axes reach.
fn legend(figure: &Figure) -> Vec<String> {
    let axes = SLIDE.height - figure.frames(&SLIDE).last().unwrap().down.high;
    let saved = figure.with_legend();
    let top = saved.frames(&SLIDE).last().unwrap().down.high + axes;
    let below = texts(&saved, &SLIDE)
        .into_iter()
        .filter(|text| text.down.low > top);
    below.map(|text| text.words).collect()
}

#[test]
fn the_main_plot_names_its_points_models_pins_and_bands_when_it_is_saved() {
    let link = "n=40&degree=4&tau=0.08&test_share=0.2&validation_share=0.2&show_test=1&show_lwr=1&show_truth=1&show_confidence=1&pin=data=same%26degree=9";
    let figure = &figures(link)[0];
    let mut names = legend(figure);
    names.sort();
    assert_eq!(
        names,
        [
            "95% confidence",
            "A: Degree 9",
            "Basis fit: Degree 4",
            "LWR, τ = 0.08",
            "Residuals",
            "Test points",
            "Training points",
            "True curve",
            "Validation points"
        ]
    );
    assert!(!svg(figure, &SLIDE).contains("Training points"));
}

#[test]
fn a_sample_has_the_shape_and_dash_of_its_marks() {
    let saved = svg(&figures("")[1].with_legend(), &SLIDE);
    // What is drawn between the last text and the entry's name.
    let sample = |name: &str| {
        let before = saved.rsplit_once(&format!(">\n{name}\n")).expect(name).0;
        before.rsplit_once("</text>").unwrap().1
    };
    let count = |name: &str, element: &str| sample(name).matches(element).count();
    assert_eq!(
        [count("Training", "<polyline"), count("Training", "<circle")],
        [1, 1]
    );
    assert_eq!(
        [
            count("Left-out points", "<polygon"),
            count("Left-out points", "<circle")
        ],
        [1, 0]
    );
    assert!(count("Noise", "<polyline") > 3);
}

/// Every ink that a figure draws a line or a dot in is explained, unless it is that of guides.
#[test]
fn no_view_has_a_colour_that_its_legend_does_not_explain() {
    let look = |mark: &Mark| -> Option<(Paint, bool)> {
        match mark {
            Mark::Line {
                paint,
                label,
                detail,
                ..
            } => Some((*paint, !label.is_empty() || !detail.is_empty())),
            Mark::Dots { paint, .. } | Mark::Polygon(_, paint) | Mark::Squares(_, paint) => {
                Some((*paint, false))
            }
            _ => None,
        }
    };
    for scene in [
        "degree=1&selected=2&descent_steps=9",
        "model=lwr&df_axis=1",
        "validation=kfold&fold=1",
    ] {
        for panel in Panel::VARIANTS {
            for figure in figures(&format!("{scene}&panel={}", panel.name())) {
                let looks: Vec<_> = figure.charts[0].marks.iter().filter_map(look).collect();
                for (paint, _) in looks.iter().filter(|look| look.0.ink != Ink::Muted) {
                    let explains = |(other, is_named): &(Paint, bool)| {
                        other.ink == paint.ink && (*is_named || !other.meaning.is_empty())
                    };
                    assert!(
                        looks.iter().any(explains),
                        "{scene}, {panel:?}, {}: {paint:?}",
                        figure.name
                    );
                }
                assert!(
                    looks.is_empty() || !legend(&figure).is_empty(),
                    "{scene}, {panel:?}"
                );
            }
        }
    }
}
