//! The Data tab: the table, the choice of columns, and exports.

use super::Shown;
use crate::analysis::Study;
use crate::data::dataset::Origin;
use crate::export::{Language, Notation, input_symbol};
use crate::regression::{Model, Span};
use crate::scene::{Action, Look, Named, keys};
use crate::text::number::{counted, exact};
use crate::views::block::{Block, Command, Export, Item, Style};
use crate::views::report::Report;
use crate::views::several::{along, held, look};
use crate::views::slider::Slider;

pub async fn table(study: &Study, out: &mut Report) -> Shown {
    let scene = &study.scene;
    crate::views::menus::credit(&scene.data, out);
    out.list.push(Block::Editor);
    out.buttons(vec![
        Item::new("Add a row", Action::AddRow),
        Item::new("Delete row", Action::Remove(scene.selected.unwrap_or(0)))
            .enabled(scene.selected.is_some()),
        Item::new("Open a file…", Command::Open(false)),
    ]);
    out.aside("Type in a cell and press Enter; ↑ and ↓ move between rows. You can also drop a CSV file on the page, or paste cells.");
    if study.sample.incomplete > 0 {
        out.aside(&format!(
            "Left out for an empty cell: {}.",
            counted(study.sample.incomplete, "row")
        ));
    }
    Ok(())
}

pub async fn columns(study: &Study, out: &mut Report) -> Shown {
    let scene = &study.scene;
    let data = &study.scene.data;
    let table = study.scene.data.table();
    if data.origin == Origin::Generated {
        let way_out = Some(("Load the penguins", Action::LoadSet("penguins")));
        return Err(super::needs::Obstacle {
            reason: "Generated data has one x and one y. Open a file or a built-in set to choose columns.".into(),
            way_out,
        });
    }
    let all = 0..table.columns.len();
    let item = |column: usize, on: bool, inputs: Vec<usize>, output: usize| {
        Item::new(&table.name(column), Action::Columns(inputs, output)).on(on)
    };
    if !scene.has_several_inputs() {
        let x = |column| {
            item(
                column,
                column == data.inputs[0],
                vec![column],
                if column == data.output {
                    data.inputs[0]
                } else {
                    data.output
                },
            )
        };
        out.items("x", Style::Menu, all.clone().map(x).collect());
    }
    let swapped = |output: usize| {
        data.inputs
            .iter()
            .map(|&input| if input == output { data.output } else { input })
            .collect()
    };
    out.items(
        "y",
        Style::Menu,
        all.clone()
            .map(|column| item(column, column == data.output, swapped(column), column))
            .collect(),
    );
    if table.columns.len() > 2 {
        let tick = |column: usize| {
            let on = data.inputs.contains(&column);
            let inputs = all
                .clone()
                .filter(|other| data.inputs.contains(other) != (*other == column))
                .collect();
            item(column, on, inputs, data.output)
        };
        out.items(
            "Inputs",
            Style::Ticks,
            all.clone()
                .filter(|&column| column != data.output)
                .map(tick)
                .collect(),
        );
    }
    if !scene.has_several_inputs() {
        out.hint(if table.columns.len() > 2 {
            "Tick a second input to fit a plane."
        } else {
            "Swap x and y: the line is not the same one, mirrored."
        });
        return Ok(());
    }
    out.toggle(&keys::PRODUCTS);
    let inputs = study.points().inputs;
    out.choice_among(&keys::LOOK, Style::Segments, look(study).key(), &|name| {
        name != Look::Surface.key() || inputs == 2
    });
    let name = |input: usize| {
        format!(
            "{}: {}",
            input_symbol('x', input, inputs),
            table.name(data.inputs[input])
        )
    };
    match look(study) {
        Look::Slice => {
            let choose = |input: usize| {
                Item::new(
                    &name(input),
                    Action::Set(&keys::ALONG, (input + 1).to_string()),
                )
                .on(input == along(study))
            };
            out.items(
                keys::ALONG.label,
                Style::Menu,
                (0..inputs).map(choose).collect(),
            );
            let text = |input: usize| {
                scene
                    .held
                    .get(input)
                    .copied()
                    .flatten()
                    .map(exact)
                    .unwrap_or_default()
            };
            for (input, value) in held(study)
                .into_iter()
                .enumerate()
                .filter(|&(input, _)| input != along(study))
            {
                let mut slider =
                    Slider::linear(&keys::HELD, value, Span::of(study.points().input(input)));
                slider.label = format!("Hold {}", name(input));
                slider.within = [
                    (0..input).map(|other| text(other) + ",").collect(),
                    (input + 1..inputs)
                        .map(|other| format!(",{}", text(other)))
                        .collect(),
                ];
                out.slider(slider);
            }
            out.hint(
                "Move a held value. Without products, the basis fit shifts and keeps its shape.",
            );
        }
        Look::Surface => {
            out.hint("Drag the plot, or use the arrow keys on it, to turn the surface.")
        }
        _ => out.hint(
            "Set degree 1 for a plane. The Model tab has the weights and their standard errors.",
        ),
    }
    Ok(())
}

pub async fn export(study: &Study, out: &mut Report) -> Shown {
    let fitted = study.fit(study.focus()).await.is_ok();
    let has_equation = fitted && study.focus() == Model::Basis;
    let item = |label: &str, export: Export, enabled: bool| {
        Item::new(label, Command::Export(export)).enabled(enabled)
    };
    out.items(
        "Equation",
        Style::Buttons,
        vec![
            item(
                "Copy as text",
                Export::Equation(Notation::Text),
                has_equation,
            ),
            item(
                "Copy as LaTeX",
                Export::Equation(Notation::Latex),
                has_equation,
            ),
        ],
    );
    out.items(
        "A script that reproduces this fit",
        Style::Buttons,
        vec![
            item("Copy as Python", Export::Script(Language::Python), fitted),
            item("Copy as R", Export::Script(Language::R), fitted),
        ],
    );
    out.items(
        "Files",
        Style::Buttons,
        vec![
            item("Save points and fits as CSV", Export::Csv, true),
            item("Save the scene", Export::Scene, true),
        ],
    );
    out.aside("Share saves any figure on the screen as SVG or PNG. Imported tables are kept in this browser, so that they survive a reload.");
    out.buttons(vec![Item::new(
        "Forget stored tables",
        Command::ForgetStored,
    )]);
    Ok(())
}
