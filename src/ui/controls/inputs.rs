//! Sliders, text boxes and choices.

use super::widgets::{Button, group, live, nothing, text, tick};
use crate::scene::Setting;
use crate::text::number::exact;
use crate::ui::store::commands::run;
use crate::ui::store::{Drag, Lab};
use crate::views::{Choices, Command, Entry, Item, Reading, Slider, Style};
use leptos::prelude::*;
use std::sync::Arc;
use web_sys::{Event, HtmlSelectElement, KeyboardEvent};

/// A text box that applies its value on Enter, or on leaving it.
fn text_box(
    lab: Lab,
    label: String,
    class: &'static str,
    value: String,
    read: Box<dyn Fn(&str) -> Reading + Send>,
) -> AnyView {
    let commit = move |event: Event| {
        let text = event_target_value(&event);
        lab.take_typed(&text, read(&text));
    };
    view! {
        <input
            type="text"
            class=class
            aria-label=label
            autocomplete="off"
            spellcheck="false"
            prop:value=value
            on:change=commit
        />
    }
    .into_any()
}

pub fn slider(lab: Lab, slider: Slider) -> AnyView {
    let slider = Arc::new(slider);
    let ends = slider.ends.map_or_else(nothing, |ends| {
        group("ends", ends.map(|end| text("", end)).into())
    });
    let typed = slider.clone();
    let number = text_box(
        lab,
        format!("{}, typed", slider.label),
        "number",
        slider.text(),
        Box::new(move |text| typed.read(text, &lab.scene_now())),
    );
    group(
        "slider",
        vec![
            text("label", &slider.label),
            number,
            range(lab, slider),
            ends,
        ],
    )
}

fn range(lab: Lab, slider: Arc<Slider>) -> AnyView {
    let dragged = slider.clone();
    let drag = move |event: Event| {
        let position = event_target_value(&event).parse().ok();
        if let Some(action) = position.and_then(|position| dragged.at(position, &lab.scene_now())) {
            lab.drag(Drag::Slider(dragged.name), action);
        }
    };
    let stepped = slider.clone();
    let step = move |event: KeyboardEvent| {
        let direction = match event.key().as_str() {
            "ArrowLeft" | "ArrowDown" => -1.0,
            "ArrowRight" | "ArrowUp" => 1.0,
            _ => return,
        };
        if let Some(action) = stepped.nudged(direction, &lab.scene_now()) {
            event.prevent_default();
            lab.act(action);
        }
    };
    let positions = slider.positions;
    let filled = (100.0 * positions.fraction(slider.position())) as u32;
    view! {
        <input
            type="range"
            name=slider.name
            aria-label=slider.label.clone()
            aria-valuetext=slider.text()
            min=exact(positions.low)
            max=exact(positions.high)
            step=exact(slider.step)
            style=format!("--filled:{filled}%")
            prop:value=exact(slider.position())
            on:input=drag
            on:change=move |_| lab.document.end_drag()
            on:keydown=step
        />
    }
    .into_any()
}

pub fn entry(lab: Lab, entry: Entry) -> AnyView {
    let label = entry.label;
    let value = entry.text.clone();
    let input = text_box(
        lab,
        label.into(),
        "",
        value,
        Box::new(move |text| entry.read(text)),
    );
    group("entry", vec![text("label", label), input])
}

/// A tick for a setting of the scene, under a `label` of its own.
pub fn switch(lab: Lab, label: &'static str, setting: &'static Setting<bool>) -> AnyView {
    let on = Memo::new(move |_| setting.get(&lab.scene()));
    live(move || {
        tick(
            label,
            on.get(),
            Arc::new(move || lab.act(setting.toggled(&lab.scene_now()))),
        )
    })
}

pub fn choices(lab: Lab, choices: Choices) -> AnyView {
    let Choices {
        name,
        label,
        style,
        items,
    } = choices;
    let class = match style {
        Style::Menu => return menu(lab, name, &label, items),
        Style::Buttons => "buttons",
        Style::Segments => "segments",
        Style::Ticks => "ticks",
    };
    let label = Some(label).filter(|label| !label.is_empty());
    let title = label.as_ref().filter(|_| style != Style::Segments);
    let title = title.map_or_else(nothing, |title| text("label", title));
    let items: Vec<AnyView> = items
        .into_iter()
        .map(|item| choice(lab, style, item))
        .collect();
    let role = label.is_some().then_some("group");
    view! {
        <div class=class role=role aria-label=label>
            {title}
            {items}
        </div>
    }
    .into_any()
}

fn choice(lab: Lab, style: Style, Item { label, on, command }: Item) -> AnyView {
    let enabled = command.is_some();
    let is_playing =
        matches!(command, Some(Command::Play(motion)) if lab.playing.get() == Some(motion.moves));
    let press = move || match &command {
        Some(command) => run(lab, command),
        None => lab.messages.controls_reset.notify(),
    };
    match style {
        Style::Ticks => tick(&label, on, Arc::new(press)),
        Style::Segments => Button::new("", &label)
            .pressed(on)
            .enabled(enabled)
            .view(press),
        Style::Buttons | Style::Menu => {
            let class = if on { "main" } else { "" };
            let label = if is_playing { "Pause" } else { &label };
            Button::new(class, label).enabled(enabled).view(press)
        }
    }
}

fn menu(lab: Lab, name: &'static str, label: &str, items: Vec<Item>) -> AnyView {
    let option =
        |item: &Item| view! { <option prop:selected=item.on>{item.label.clone()}</option> };
    let options: Vec<_> = items.iter().map(option).collect();
    let choose = move |event: Event| {
        let position = event_target::<HtmlSelectElement>(&event).selected_index();
        if let Some(command) = items
            .get(position as usize)
            .and_then(|item| item.command.as_ref())
        {
            run(lab, command);
        }
    };
    view! {
        <label class="entry">
            {text("label", label)}<select name=name on:change=choose>
                {options}
            </select>
        </label>
    }
    .into_any()
}
