//! Every view's figures, and the main plot beside them, at every size.

use crate::picture::{SLIDE, Text, collisions, figures, page, texts, texts_of};
use regression_lab::link::Named;
use regression_lab::plot::{Figure, Mark, Marker, Page, radius, svg};
use regression_lab::scene::Panel;
use strum::VariantArray;

const PAGES: [Page; 6] = [
    page(300.0, 130.0, 1.25),
    page(330.0, 150.0, 1.0),
    page(520.0, 380.0, 1.0),
    page(520.0, 380.0, 1.6),
    page(1300.0, 700.0, 1.0),
    page(1300.0, 700.0, 1.6),
];

const SCENES: [&str; 12] = [
    "",
    "degree=1&weight=1&nudge=0.3&descent_steps=30&line=1,-2&show_best=1&show_perpendicular=1&selected=2",
    "degree=9&new_x=1&show_inverse=1&weight=3&nudge=0.5&pin=data=same%26degree=2&pin=data=same%26degree=3&pin=data=same%26model=lwr",
    "model=lwr&df_axis=1&show_probe=1",
    "test_share=0.3&validation_share=0.3&n=60&error=mse&show_confidence=1&show_prediction=1&show_probe=1&probe=1",
    "set=co2&degree=2&validation=kfold&fold=2&descent_steps=200&rate=9",
    "n=900&basis=gauss&count=12&show_probe=1",
    "set=stackloss&inputs=1,2&degree=1&look=surface",
    "x=19113.4175,19113.418,19113.4191,19113.42&y=1,2,4,3&dates=1&degree=1&show_probe=1",
    "x=1,2,3,4&y=1,2.00001,3,4.00002&degree=1&names=Mean%20width%20of%20the%20WIDEST%20MEMBER%20in%20millimetres%20as%20measured,Maximum%20momentum%20of%20the%20MOVING%20MEMBER%20when%20measured%20warm",
    "x=1e100,-1e100,5,1e99&y=-1e100,1e100,0,3&show_prediction=1&degree=1",
    "x=1,2,3,4,5,6&y=0,0,1,0,1,1&degree=1&entered=2&prior_intercept=1",
];

fn covered_handles(figure: &Figure, page: &Page, texts: &[Text]) -> Vec<String> {
    let mut faults = Vec::new();
    for (chart, frame) in figure.charts.iter().zip(figure.frames(page)) {
        for mark in &chart.marks {
            let Mark::Dots {
                x,
                y,
                shape: Marker::Knob,
                paint,
                ..
            } = mark
            else {
                continue;
            };
            let places = x.iter().zip(y).map(|(&x, &y)| frame.pixel((x, y)));
            for at in places.filter(|&at| paint.size >= radius::LANDMARK && frame.holds(at, 0.0)) {
                let covers = |text: &&Text| text.is_bold && text.distance(at) < paint.size;
                let labels = texts.iter().filter(covers);
                faults.extend(labels.map(|text| format!("{:?} covers a handle", text.words)));
            }
        }
    }
    faults
}

/// Labels may be left out of a small chart, but a roomy one has them all.
fn missing_labels(figure: &Figure, page: &Page, texts: &[Text]) -> Vec<String> {
    let frame = figure.frames(page)[0];
    let wanted = figure.charts[0].marks.iter().filter_map(|mark| match mark {
        Mark::Label { text, .. } => Some(text),
        Mark::Line { x, y, label, .. } if !label.is_empty() => {
            let is_visible = |(&x, &y): (&f64, &f64)| frame.holds(frame.pixel((x, y)), -1.0);
            (x.iter().zip(y).filter(|&at| is_visible(at)).count() > 2).then_some(label)
        }
        _ => None,
    });
    let is_shown = |label: &&String| {
        let is_it = |text: &Text| label.starts_with(text.words.trim_end_matches('…'));
        texts.iter().any(|text| text.is_bold && is_it(text))
    };
    let is_roomy = page.height / page.zoom > 300.0;
    let missing = wanted.filter(|label| is_roomy && !is_shown(label));
    missing
        .map(|label| format!("{label:?} is missing"))
        .collect()
}

/// With `FIGURES_DIR` set, the pictures are also written there, to be looked at.
#[test]
fn text_stays_on_the_page_and_off_other_text_and_handles() {
    let folder = std::env::var("FIGURES_DIR").ok();
    let guess = format!("guess=0,1{}&guess_revealed=1", ",0.3".repeat(41));
    let mut faults = Vec::new();
    for (number, scene) in SCENES.iter().enumerate() {
        for panel in Panel::VARIANTS.iter().map(|panel| panel.name()) {
            for (position, figure) in figures(&format!("{scene}&{guess}&panel={panel}"))
                .iter()
                .enumerate()
            {
                let saved = figure.with_legend();
                let pages = PAGES.iter().map(|page| (figure, page));
                for (figure, page) in pages.chain([(&saved, &SLIDE)]) {
                    let name = format!("{number}-{panel}-{position}-{}x{}", page.width, page.zoom);
                    let picture = svg(figure, page);
                    let texts = texts_of(&picture);
                    let found = [
                        collisions(&texts, page),
                        covered_handles(figure, page, &texts),
                        missing_labels(figure, page, &texts),
                    ];
                    faults.extend(
                        found
                            .concat()
                            .iter()
                            .map(|fault| format!("{name}: {fault}")),
                    );
                    if let Some(folder) = &folder {
                        std::fs::write(format!("{folder}/{name}.svg"), picture).unwrap();
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_thumbnail_has_no_text_and_fills_its_page() {
    let page = page(170.0, 90.0, 1.0);
    for panel in Panel::VARIANTS {
        for figure in figures(&format!("degree=1&panel={}", panel.name())) {
            let thumbnail = figure.thumbnail();
            let frames = thumbnail.frames(&page);
            assert!(texts(&thumbnail, &page).is_empty() && frames.len() == 1);
            assert!(frames[0].across.length() >= 160.0 && frames[0].down.length() >= 80.0);
        }
    }
}

#[test]
fn tiny_residuals_are_scaled_in_the_strips_title_and_do_not_move_the_plot() {
    let page = page(520.0, 380.0, 1.0);
    // Residuals of ±0.0001 about y = x.
    let tiny = &figures("x=1,1,3,3&y=0.9999,1.0001,2.9999,3.0001&degree=1")[0];
    let frames = tiny.frames(&page);
    let strip: Vec<Text> = (texts(tiny, &page).into_iter())
        .filter(|text| text.down.low > frames[0].down.high && text.down.low < frames[1].down.high)
        .collect();
    let words: Vec<&str> = strip.iter().map(|text| &text.words[..]).collect();
    assert_eq!(words, ["−1", "0", "1", "Residuals (×10⁻⁴)"]);
    assert!(
        strip[..3]
            .iter()
            .all(|tick| tick.across.high < frames[1].across.low)
    );
    let exact = &figures("x=1,1,3,3&y=1,1,3,3&degree=1")[0];
    assert_eq!(exact.frames(&page)[0].across, frames[0].across);
}
