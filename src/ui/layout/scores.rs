//! The scores card.

use crate::plot::Ink;
use crate::regression::ModelKind;
use crate::scene::settings;
use crate::ui::controls::blocks::blocks;
use crate::ui::controls::figure::FigureCanvas;
use crate::ui::controls::table::table;
use crate::ui::controls::widgets::{classes, fold, group, keyed, live, region, styled, text};
use crate::ui::store::Lab;
use crate::views::{Block, Blocks, Scorecard, Style};
use leptos::prelude::*;

pub fn scores(lab: Lab) -> AnyView {
    let content = keyed(
        move || lab.scene().conceals_scores(),
        move |concealed| {
            if concealed {
                text("aside", "The scores are hidden.")
            } else {
                numbers(lab)
            }
        },
    );
    region("card scores", "Scores", vec![content])
}

fn numbers(lab: Lab) -> AnyView {
    let scores = lab.results.scores;
    let behind = lab.results.behind;
    let title = group(
        "r2-title",
        vec![text("big", "R²"), text("aside", "training")],
    );
    let further = move || {
        let measure = blocks(lab, move || {
            let mut out = Blocks::new(&lab.scene());
            out.choice(&settings::ERROR_MEASURE, Style::Segments);
            out.list
        });
        group(
            "stack",
            vec![
                live(move || table(lab, scores.read().further_table())),
                measure,
            ],
        )
    };
    let tables = vec![
        group(
            "r2s",
            vec![
                title,
                r2(lab, ModelKind::Basis, "Basis"),
                r2(lab, ModelKind::Local, "LWR"),
            ],
        ),
        live(move || table(lab, scores.read().main_table())),
        live(move || text("aside", &scores.read().reasons())),
        fold("MSE, MAE, degrees of freedom", further),
    ];
    let pins = blocks(lab, move || {
        Vec::from_iter(scores.read().pins.clone().map(Block::Table))
    });
    let pins = styled(
        move || classes("pins", &[("behind", behind.get().scores)]),
        vec![pins],
    );
    styled(
        move || classes("", &[("behind", behind.get().plot)]),
        vec![group("score-tables", tables), pins],
    )
}

fn r2(lab: Lab, kind: ModelKind, name: &str) -> AnyView {
    let scores = lab.results.scores;
    // The bar is drawn again only when the number beside it changes.
    let length = Memo::new(move |_| {
        let r2 = scores.read().of(kind).training?.r2?;
        Some((r2 * 1e3).round() / 1e3)
    });
    let bar = FigureCanvas::new(
        lab,
        Signal::derive(move || Scorecard::bar(length.get(), kind)),
    );
    let number = live(move || text("big", &scores.read().r2_text(kind)));
    group(
        &format!("r2 {}", Ink::of(kind).css_class()),
        vec![text("name", name), number, bar.view()],
    )
}
