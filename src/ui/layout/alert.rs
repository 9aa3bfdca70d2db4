//! Errors and warnings, in one toast.

use crate::ui::controls::widgets::{classes, close_button, styled, when};
use crate::ui::store::Lab;
use leptos::prelude::*;

pub fn alert(lab: Lab) -> AnyView {
    let messages = lab.messages;
    let sentences = Memo::new(move |_| {
        let mut sentences = vec![messages.alert.get(), messages.warning.get()];
        if let Some(plot) = lab.results.main_plot.get() {
            sentences.extend(plot.caption.problems.iter().cloned());
        }
        sentences.retain(|sentence| !sentence.is_empty());
        sentences.join(" ")
    });
    let can_dismiss =
        move || !messages.alert.with(String::is_empty) || !messages.warning.with(String::is_empty);
    let dismiss = move || {
        messages.alert.set(String::new());
        messages.warning.set(String::new());
    };
    let text = view! { <span role="alert">{Signal::<String>::from(sentences)}</span> }.into_any();
    styled(
        move || classes("", &[("toast", !sentences.with(String::is_empty))]),
        vec![
            text,
            when(can_dismiss, move || close_button("Dismiss", dismiss)),
        ],
    )
}
