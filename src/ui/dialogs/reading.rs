//! "How this was read", and the way to stop a reading.

use super::reading_rows::file_rows;
use crate::ui::controls::blocks::blocks;
use crate::ui::controls::inputs::choices;
use crate::ui::controls::widgets::{
    button, classes, group, keyed, live, nothing, styled, text, when,
};
use crate::ui::store::review::{self, Review};
use crate::ui::store::{Lab, Menu, files, set_if_changed};
use crate::views::reading::{self, Field};
use crate::views::{Choices, Style};
use leptos::prelude::*;
use strum::VariantArray;
use web_sys::Event;

pub fn review_dialog(lab: Lab) -> AnyView {
    let shown = lab.imports.review;
    let result = blocks(lab, move || {
        let outcome = |review: Review| reading::result(&lab.scene_now(), &review.reply.outcome);
        shown.get().map(outcome).unwrap_or_default()
    });
    let result = view! {
        <div class="reading-result" aria-live="polite">
            {result}
        </div>
    }
    .into_any();
    let rows = following(lab, |review| {
        let outline = review.reply.outline.as_ref();
        outline.map_or_else(nothing, |outline| file_rows(&review.incoming.name, outline))
    });
    let closing = following(lab, move |Review { incoming, reply }| {
        let buttons = Choices {
            name: "",
            label: String::new(),
            style: Style::Buttons,
            items: reading::closing_buttons(&incoming.options, &reply.outcome, incoming.is_pasted),
        };
        let name = text("aside", &incoming.name);
        group("reading-foot", vec![name, choices(lab, buttons)])
    });
    let class = move || classes("reading", &[("behind", lab.imports.busy.read().is_some())]);
    styled(class, vec![result, rows, controls(lab), closing])
}

/// A view of the review, kept up to date in place.
fn following(lab: Lab, render: impl Fn(&Review) -> AnyView + Send + Sync + 'static) -> AnyView {
    live(move || {
        lab.imports
            .review
            .get()
            .as_ref()
            .map_or_else(nothing, &render)
    })
}

fn controls(lab: Lab) -> AnyView {
    let menus = following(lab, move |Review { incoming, reply }| {
        let menus = reading::menus(&incoming.options, reply, incoming.is_pasted);
        Vec::from_iter(menus.into_iter().map(|menu| choices(lab, menu))).into_any()
    });
    let complaint = RwSignal::new(String::new());
    let has_rows = move || {
        let review = lab.imports.review.get();
        review.is_some_and(|review| review.reply.outline.is_some())
    };
    let fields = when(has_rows, move || {
        let boxes = Field::VARIANTS
            .iter()
            .map(|&field| text_field(lab, field, complaint));
        Vec::from_iter(boxes).into_any()
    });
    let complaint = view! { <p role="alert">{Signal::<String>::from(complaint)}</p> }.into_any();
    let ticks = following(lab, move |Review { incoming, reply }| {
        let ticks = reading::text_ticks(&incoming.options, reply);
        ticks.map_or_else(nothing, |ticks| choices(lab, ticks))
    });
    group("reading-controls", vec![menus, fields, complaint, ticks])
}

fn text_field(lab: Lab, field: Field, complaint: RwSignal<String>) -> AnyView {
    // The box is written only when its own value changes, so that a reply cannot wipe what is being typed.
    let value = Memo::new(move |_| {
        let Review { incoming, reply } = lab.imports.review.get()?;
        Some(field.text(&incoming.options.answers, &reply.outline.as_ref()?.choices))
    });
    let commit = move |event: Event| {
        let Some(Review { incoming, .. }) = lab.imports.review.get_untracked() else {
            return;
        };
        let mut options = incoming.options;
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        let outcome = field.read(&input.value(), &mut options.answers);
        input.set_value(&value.get_untracked().unwrap_or_default());
        if outcome.is_ok() {
            review::adjust(lab, options);
        }
        set_if_changed(complaint, outcome.err().unwrap_or_default());
    };
    view! {
        <label class="entry">
            {text("label", field.label())}
            <input
                type="text"
                autocomplete="off"
                spellcheck="false"
                prop:value=move || value.get().unwrap_or_default()
                on:change=commit
            />
        </label>
    }
    .into_any()
}

/// For the data menu, while the file behind the scene's table is at hand.
pub fn review_offer(lab: Lab) -> AnyView {
    let open = move || {
        if let Some(file) = untrack(|| review::scene_file(lab)) {
            review::preview(lab, file);
        }
    };
    when(
        move || review::scene_file(lab).is_some(),
        move || group("buttons", vec![button("", reading::TITLE, open)]),
    )
}

/// Names the file that is being read. In the dialog, closing does the work of Cancel.
pub fn cancel_bar(lab: Lab) -> AnyView {
    let name = move || {
        let is_in_dialog = lab.chrome.menu.get() == Some(Menu::Reading);
        lab.imports.busy.get().filter(|_| !is_in_dialog)
    };
    keyed(name, move |name| {
        name.map_or_else(nothing, |name| {
            view! {
                <section class="cancel-bar card" aria-label="Reading a file">
                    {text("", &format!("Reading “{name}”…"))}
                    {button("", "Cancel", move || files::cancel(lab))}
                </section>
            }
            .into_any()
        })
    })
}
