//! Text boxes and choices.

use super::drop_down::drop_down;
use super::widgets::{Button, group, live, nothing, text, tick};
use crate::scene::Setting;

use crate::ui::store::Lab;
use crate::ui::store::commands::run;
use crate::views::{Choices, Command, Entry, Item, Reading, Style};
use leptos::prelude::*;
use std::sync::Arc;
use web_sys::Event;

/// A text box that applies its value on Enter, or on leaving it.
pub(super) fn text_box(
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

pub fn entry(lab: Lab, entry: Entry) -> AnyView {
    let label = entry.label.clone();
    let value = entry.text.clone();
    let input = text_box(
        lab,
        label.clone(),
        "",
        value,
        Box::new(move |text| entry.read(text)),
    );
    group("entry", vec![text("label", &label), input])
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
        Style::Menu => return drop_down(lab, name, &label, items),
        Style::Buttons => "buttons",
        Style::Links => "links",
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

pub fn choice(lab: Lab, style: Style, Item { label, on, command }: Item) -> AnyView {
    let enabled = command.is_some();
    let is_playing =
        matches!(command, Some(Command::Play(motion)) if lab.playing.get() == Some(motion.moves));
    let is_sounding = match command {
        Some(Command::Sound(traced)) => Some(lab.chrome.sounding.get() == Some(traced)),
        _ => None,
    };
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
        Style::Links => Button::new("link", &label).enabled(enabled).view(press),
        Style::Buttons if let Some(on) = is_sounding => {
            Button::new("switch", &label).pressed(on).view(press)
        }
        Style::Buttons | Style::Menu => {
            let class = if on { "main" } else { "" };
            let label = if is_playing { "Pause" } else { &label };
            Button::new(class, label).enabled(enabled).view(press)
        }
    }
}
