//! The scores card, and the headline scores that stay in sight on a phone or a projector.

use super::blocks::{blocks, table};
use super::figure::Surface;
use super::lab::Lab;
use super::widgets::{fold, group, live, region, styled, text, when};
use crate::plot::Ink;
use crate::regression::{Model, Scores};
use crate::text::number::{exact, share, significant};
use crate::views::{Column, Scorecard, Table};
use leptos::prelude::*;

const PENDING: &str = "…";

/// A row's name, and its text for one model.
type Row = (&'static str, fn(&Column) -> String);

fn focus(lab: Lab) -> Model {
    lab.stage
        .get()
        .map_or(Model::Basis, |stage| stage.study.focus())
}

fn concealed(lab: Lab) -> bool {
    lab.scene().conceals_scores()
}

fn training(column: &Column, write: impl Fn(Scores) -> String) -> String {
    column.training.map_or(PENDING.into(), write)
}

fn unseen(column: &Column, write: fn(&Column) -> String) -> String {
    if column.left_out.is_some() {
        write(column)
    } else {
        PENDING.into()
    }
}

fn left_out(column: &Column) -> Option<f64> {
    column.left_out.clone()?.ok()
}

fn rows(lab: Lab, rows: &[Row]) -> AnyView {
    let mut content = Table::new("", &["", "Basis", "LWR"]);
    for (name, write) in rows {
        let ink = (name.contains("left out") || name.contains("test")).then_some(Ink::Unseen);
        content
            .row(
                name,
                &lab.scores
                    .with(|scores| scores.columns.each_ref().map(write)),
            )
            .ink = ink;
    }
    table(lab, content)
}

pub fn scores(lab: Lab) -> AnyView {
    let r2 = move |model: Model| {
        let value = Memo::new(move |_| {
            lab.scores.with(|scores| {
                scores.columns[model as usize]
                    .training
                    .map(|scores| scores.r2.map(|r2| (r2 * 1e3).round() / 1e3))
            })
        });
        let bar = Surface::new(
            lab,
            Signal::derive(move || Scorecard::bar(value.get().flatten(), model)),
        )
        .view();
        let number = live(move || text("big", &value.get().map_or(PENDING.into(), share)));
        group(
            ["r2 basis", "r2 lwr"][model as usize],
            vec![text("name", ["Basis", "LWR"][model as usize]), number, bar],
        )
    };
    let main = move || {
        let all: [Row; 4] = [
            ("RMSE, training", |column| {
                training(column, |scores| column.error(scores.rmse))
            }),
            ("RMSE, left out", |column| {
                unseen(column, |column| column.error(left_out(column)))
            }),
            ("RMSE, test", |column| {
                unseen(column, |column| column.error(column.test.rmse))
            }),
            ("R², test", |column| {
                unseen(column, |column| share(column.test.r2))
            }),
        ];
        rows(
            lab,
            &all[..if lab.scores.with(|scores| scores.has_test) {
                4
            } else {
                2
            }],
        )
    };
    let more = move || {
        rows(
            lab,
            &[
                ("MSE", |column| {
                    training(column, |scores| column.squared_error(scores.mse))
                }),
                ("MAE", |column| {
                    training(column, |scores| column.error(scores.mae))
                }),
                ("Degrees of freedom", |column| {
                    unseen(column, |column| {
                        significant(column.df.unwrap_or(f64::NAN), 3)
                    })
                }),
            ],
        )
    };
    let shown = move || {
        let reasons = live(move || {
            text(
                "aside",
                &lab.scores.with(|scores| scores.reasons(focus(lab))),
            )
        });
        let numbers = vec![
            group(
                "r2s",
                vec![text("big", "R²"), r2(Model::Basis), r2(Model::Lwr)],
            ),
            live(main),
            reasons,
            fold("MSE, MAE, degrees of freedom", move || live(more)),
        ];
        let pins = styled(
            move || {
                if lab.behind.get().scores {
                    "pins behind"
                } else {
                    "pins"
                }
                .into()
            },
            vec![blocks(lab, move || {
                lab.scores.with(|scores| scores.pins.clone())
            })],
        );
        styled(
            move || if lab.behind.get().stage { "behind" } else { "" }.into(),
            vec![group("score-tables", numbers), pins],
        )
    };
    region(
        "card scores",
        "Scores",
        vec![
            when(move || !concealed(lab), shown),
            when(
                move || concealed(lab),
                || text("aside", "The scores are hidden."),
            ),
        ],
    )
}

/// These also carry the page's `data-metric` hooks.
pub fn headline(lab: Lab) -> AnyView {
    let render = move || {
        let scores = lab.scores.get();
        let model = focus(lab);
        let hidden = concealed(lab);
        let column = &scores.columns[model as usize];
        let metric = |name: &'static str, value: Option<f64>, shown: String| {
            let value = value.map(exact).unwrap_or_default();
            view! { <span data-metric=name data-value=value>{if hidden { String::new() } else { shown }}</span> }
                .into_any()
        };
        // In a lesson, the left-out error would give away what hidden test points are about to show.
        let teasing = !lab.scene().lesson.is_empty() && !lab.scene().show_test;
        let last = match scores.has_test {
            _ if teasing => String::new(),
            true => format!(
                "test {}",
                unseen(column, |column| column.error(column.test.rmse))
            ),
            false => format!(
                "left out {}",
                unseen(column, |column| column.error(left_out(column)))
            ),
        };
        let class = format!(
            "headline {} {}",
            ["basis", "lwr"][model as usize],
            if lab.behind.get().stage { "behind" } else { "" }
        );
        group(
            &class,
            vec![
                metric("n", Some(scores.count as f64), String::new()),
                metric(
                    "r2",
                    column.training.and_then(|scores| scores.r2),
                    format!("R² {}", training(column, |scores| share(scores.r2))),
                ),
                metric(
                    "rmse",
                    column.training.and_then(|scores| scores.rmse),
                    format!(
                        "RMSE {}",
                        training(column, |scores| column.error(scores.rmse))
                    ),
                ),
                metric("loo_rmse", left_out(column), last),
            ],
        )
    };
    live(render)
}
