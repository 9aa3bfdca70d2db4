//! Blocks as elements.

use super::commands::run;
use super::editor::editor;
use super::figure::Surface;
use super::lab::Lab;
use super::widgets::{Button, fold, group, list, live, markup, nothing, text};
use crate::import::typed_cell;
use crate::scene::{Action, Key, keys};
use crate::text::number::exact;
use crate::views::{Block, Choices, Command, Item, Slider, Style, Table, TableRow, Tone};
use leptos::prelude::*;
use std::sync::Arc;
use web_sys::KeyboardEvent;

/// A name that stays the same while the block's values change, so that it keeps its element.
fn names(blocks: &[Block]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for block in blocks {
        let kind = match block {
            Block::Text { .. } | Block::Markup(_) | Block::Code(_) => "text".into(),
            Block::Drawing(drawing) => format!("figure {}", drawing.figure.name),
            Block::Table(_) => "table".into(),
            Block::Slider(Slider { key, .. }) => format!("slider {}", key.name),
            Block::Entry { key, .. } => format!("entry {}", key.name),
            Block::Choices(choices) => format!(
                "choices {} {} {}",
                choices.style as u8, choices.name, choices.label
            ),
            Block::Fold(title, _) => format!("fold {title}"),
            Block::Editor => "editor".into(),
        } + "#";
        names.push(format!(
            "{kind}{}",
            names.iter().filter(|name| name.starts_with(&kind)).count()
        ));
    }
    names
}

pub fn blocks(lab: Lab, source: impl Fn() -> Vec<Block> + Send + Sync + 'static) -> AnyView {
    erased(lab, Box::new(source))
}

fn erased(lab: Lab, source: Box<dyn Fn() -> Vec<Block> + Send + Sync>) -> AnyView {
    let named = Memo::new(move |_| {
        let blocks = source();
        (names(&blocks), blocks)
    });
    let order = Memo::new(move |_| named.with(|(names, _)| names.clone()));
    let render = move |name: String| {
        let find = move |last: Option<&Block>| {
            let found = named.with(|(names, blocks)| {
                names
                    .iter()
                    .position(|other| *other == name)
                    .map(|position| blocks[position].clone())
            });
            found.or(last.cloned()).unwrap_or(Block::Markup(""))
        };
        block(lab, Memo::new(find))
    };
    list(order.into(), Arc::new(render))
}

fn block(lab: Lab, block: Memo<Block>) -> AnyView {
    match block.get_untracked() {
        Block::Drawing(_) => Surface::new(
            lab,
            Signal::derive(move || {
                if let Block::Drawing(drawing) = block.get() {
                    drawing
                } else {
                    Default::default()
                }
            }),
        )
        .view(),
        Block::Fold(title, _) => fold(title, move || {
            blocks(lab, move || {
                if let Block::Fold(_, inner) = block.get() {
                    inner
                } else {
                    Vec::new()
                }
            })
        }),
        Block::Editor => editor(lab),
        _ => live(move || {
            lab.refusals.track();
            match block.get() {
                Block::Text { tone, lead, text } => paragraph(tone, lead, text),
                Block::Markup(html) => markup(html),
                Block::Code(code) => {
                    view! { <textarea readonly aria-label="Text to copy" prop:value=code></textarea> }.into_any()
                }
                Block::Table(content) => table(lab, content),
                Block::Slider(content) => slider(lab, content),
                Block::Entry { key, text } => entry(lab, key, text),
                Block::Choices(content) => choices(lab, content),
                _ => nothing(),
            }
        }),
    }
}

pub fn paragraph(tone: Tone, lead: String, text: String) -> AnyView {
    let class = [
        "plain",
        "hint",
        "aside",
        "verdict good",
        "verdict warning",
        "verdict",
    ][tone as usize];
    view! { <p class=class><strong>{lead}</strong>" "{text}</p> }.into_any()
}

/// A text box that applies its value on Enter, or on leaving it.
pub fn text_box(
    label: String,
    class: &'static str,
    value: String,
    commit: Arc<dyn Fn(String) + Send + Sync>,
) -> AnyView {
    view! {
        <input
            type="text"
            class=class
            aria-label=label
            autocomplete="off"
            spellcheck="false"
            prop:value=value
            on:change=move |event| commit(event_target_value(&event))
        />
    }
    .into_any()
}

fn slider(lab: Lab, slider: Slider) -> AnyView {
    let slider = Arc::new(slider);
    let typed = slider.clone();
    let dragged = slider.clone();
    let keyed = slider.clone();
    let key = slider.key;
    let commit = move |text: String| match typed_cell(&text, false) {
        Some(value) => lab.act(&typed.set(value)),
        None if text.trim().is_empty() => lab.act(&Action::Set(key, typed.within.concat())),
        None => lab.refuse_as_number(&typed.label),
    };
    let step = move |event: KeyboardEvent| {
        let direction = ["ArrowLeft", "ArrowRight", "ArrowDown", "ArrowUp"]
            .iter()
            .position(|name| *name == event.key());
        if let Some(action) =
            direction.and_then(|direction| keyed.nudged([-1.0, 1.0][direction % 2]))
        {
            event.prevent_default();
            lab.act(&action);
        }
    };
    let positions = slider.positions;
    let position = slider.position();
    let range = view! {
        <input
            type="range"
            name=key.name
            aria-label=slider.label.clone()
            aria-valuetext=slider.text()
            min=exact(positions.low)
            max=exact(positions.high)
            step=exact(slider.step)
            style=format!("--filled:{}%", (100.0 * positions.fraction(position)) as u32)
            prop:value=exact(position)
            on:input=move |event| event_target_value(&event).parse().into_iter().for_each(|position| lab.drag(key.name, &dragged.at(position)))
            on:change=move |_| lab.end_gesture()
            on:keydown=step
        />
    };
    let ends = if slider.ends[0].is_empty() {
        nothing()
    } else {
        group("ends", slider.ends.map(|end| text("", end)).into())
    };
    let typed = text_box(
        format!("{}, typed", slider.label),
        "number",
        slider.text(),
        Arc::new(commit),
    );
    group(
        "slider",
        vec![text("label", &slider.label), typed, range.into_any(), ends],
    )
}

fn entry(lab: Lab, key: &'static Key, value: String) -> AnyView {
    let commit = move |text: String| {
        lab.act(&Action::Set(
            key,
            if *key == keys::TITLE {
                text
            } else {
                text.replace('−', "-").trim().into()
            },
        ))
    };
    group(
        "entry",
        vec![
            text("label", key.label),
            text_box(key.label.into(), "", value, Arc::new(commit)),
        ],
    )
}

fn choices(
    lab: Lab,
    Choices {
        name,
        label,
        style,
        items,
    }: Choices,
) -> AnyView {
    if style == Style::Menu {
        let option =
            |item: &Item| view! { <option prop:selected=item.on>{item.label.clone()}</option> };
        let options: Vec<_> = items.iter().map(option).collect();
        let choose = move |event: web_sys::Event| {
            let position = event_target::<web_sys::HtmlSelectElement>(&event).selected_index();
            items
                .get(position as usize)
                .and_then(|item| item.command.as_ref())
                .inspect(|command| run(lab, command));
        };
        return view! { <label class="entry">{text("label", &label)}<select name=name on:change=choose>{options}</select></label> }.into_any();
    }
    let item = |Item { label, on, command }: Item| {
        let disabled = command.is_none();
        let moving =
            matches!(command, Some(Command::Play(motion)) if lab.playing.get() == Some(motion.key));
        let press = move || command.iter().for_each(|command| run(lab, command));
        match style {
            Style::Ticks => tick(label, on, Arc::new(press)),
            Style::Segments => Button {
                pressed: Some(on),
                ..Button::new("", &label)
            }
            .view(press),
            _ => Button {
                disabled,
                ..Button::new(
                    if on { "main" } else { "" },
                    if moving { "Pause" } else { &label },
                )
            }
            .view(press),
        }
    };
    let class = ["buttons", "segments", "", "ticks"][style as usize];
    let title = if style == Style::Segments || label.is_empty() {
        nothing()
    } else {
        text("label", &label)
    };
    let items: Vec<AnyView> = items.into_iter().map(item).collect();
    view! { <div class=class role=(!label.is_empty()).then_some("group") aria-label=(!label.is_empty()).then_some(label)>{title}{items}</div> }.into_any()
}

pub fn tick(label: String, on: bool, change: super::widgets::Handler) -> AnyView {
    view! { <label class="tick"><input type="checkbox" prop:checked=on on:change=move |_| change() />{label}</label> }
        .into_any()
}

pub fn table(
    lab: Lab,
    Table {
        caption,
        head,
        rows,
        lit_column,
    }: Table,
) -> AnyView {
    let lit = move |column: usize| {
        if Some(column) == lit_column {
            "lit"
        } else {
            ""
        }
    };
    let cell =
        |class: &'static str, content: String| view! { <td class=class>{content}</td> }.into_any();
    let title = |class: &'static str, scope: &'static str, content: AnyView| {
        view! { <th class=class scope=scope>{content}</th> }.into_any()
    };
    let line = |class: &'static str, cells: Vec<AnyView>| view! { <tr class=class>{cells}</tr> };
    let row = |TableRow {
                   cells,
                   lit: chosen,
                   ink,
                   action,
               }: TableRow| {
        let name = match action {
            Some(action) => Button {
                pressed: Some(chosen),
                ..Button::new("row-title", &cells[0])
            }
            .view(move || lab.act(&action)),
            None => text("", &cells[0]),
        };
        let ink = ink.map_or("", |ink| ink.css_class());
        let rest = cells
            .into_iter()
            .enumerate()
            .skip(1)
            .map(|(column, content)| cell(lit(column), content));
        line(
            if chosen { "lit" } else { "" },
            std::iter::once(title(ink, "row", name))
                .chain(rest)
                .collect(),
        )
    };
    let column = |(column, name): (usize, &String)| {
        if name.is_empty() {
            cell("", String::new())
        } else {
            title(lit(column), "col", text("", name))
        }
    };
    let mut lines: Vec<_> = (!head.is_empty())
        .then(|| line("head", head.iter().enumerate().map(column).collect()))
        .into_iter()
        .collect();
    lines.extend(rows.into_iter().map(row));
    // It may scroll sideways, so the keyboard must be able to reach it.
    view! { <div class="table" tabindex=(head.len() > 3).then_some("0")><table><caption>{caption}</caption><tbody>{lines}</tbody></table></div> }.into_any()
}
