//! The scores card.

use crate::plot::Ink;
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
    let visible = Memo::new(move |_| lab.results.visible_scores());
    let r2s = keyed(
        move || Vec::from_iter(visible.read().columns().iter().map(|column| column.ink)),
        move |inks| {
            let title = vec![text("big", "R²"), text("aside", "training")];
            let mut cells = vec![group("r2-title", title)];
            let class = if inks.len() == 1 { "r2s alone" } else { "r2s" };
            let columns = inks.into_iter().enumerate();
            cells.extend(columns.map(|(position, ink)| r2(lab, visible, position, ink)));
            group(class, cells)
        },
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
                live(move || table(lab, visible.read().further_table())),
                measure,
            ],
        )
    };
    let tables = vec![
        r2s,
        live(move || table(lab, visible.read().main_table())),
        live(move || text("aside", &visible.read().reasons())),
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

fn r2(lab: Lab, visible: Memo<Scorecard>, position: usize, ink: Ink) -> AnyView {
    let column = Memo::new(move |_| visible.read().columns().into_iter().nth(position));
    let name = Memo::new(move |_| column.get().map(|column| column.name).unwrap_or_default());
    // The bar is drawn again only when the number beside it changes.
    let length = Memo::new(move |_| {
        let r2 = column.get()?.scores.training?.r2?;
        Some((r2 * 1e3).round() / 1e3)
    });
    let bar = FigureCanvas::new(
        lab,
        Signal::derive(move || Scorecard::bar(length.get(), &name.get(), ink)),
    );
    let number = move || {
        column
            .get()
            .map(|column| column.r2_text())
            .unwrap_or_default()
    };
    group(
        &format!("r2 {}", ink.css_class()),
        vec![
            live(move || text("name", &name.get())),
            live(move || {
                let number = number();
                // A long number gets smaller type, to fit its column.
                let style = format!("--characters:{}", number.chars().count());
                view! { <span class="big" style=style>{number}</span> }.into_any()
            }),
            bar.view(),
        ],
    )
}
