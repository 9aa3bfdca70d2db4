//! The equation above the plot, which opens to show all of its digits.

use crate::ui::controls::widgets::{
    Button, button, classes, group, live, nothing, styled, text, when,
};
use crate::ui::store::Lab;
use crate::ui::store::commands::run;
use crate::views::{Command, ShownEquation};
use leptos::prelude::*;

pub fn equation(lab: Lab) -> AnyView {
    let open = RwSignal::new(false);
    let shown = Memo::new(move |_| {
        let plot = lab.results.main_plot.get();
        plot.map(|plot| plot.equation(&lab.results.overlay.read()))
            .unwrap_or_default()
    });
    let is_empty = move || shown.read().brief.is_empty();
    let opener = live(move || {
        if is_empty() {
            return text("equation", "");
        }
        Button::new("equation", &shown.read().brief)
            .expanded(open.get())
            .view(move || open.update(|open| *open ^= true))
    });
    let owner = live(move || match &shown.read().owner {
        Some((name, ink)) => group(
            &format!("owner {}", ink.css_class()),
            vec![text("", &format!("{name}:"))],
        ),
        None => nothing(),
    });
    let full = move || {
        let copies = live(move || {
            let copy =
                |(label, command): (&str, Command)| button("", label, move || run(lab, &command));
            let ShownEquation { copies, .. } = shown.get();
            if copies.is_empty() {
                return nothing();
            }
            group("buttons", copies.into_iter().map(copy).collect())
        });
        let formula = live(move || text("formula", &shown.read().full));
        group("full-equation card stack", vec![formula, copies])
    };
    styled(
        move || classes("equations", &[("behind", lab.results.behind.get().plot)]),
        vec![
            group("equation-line", vec![owner, opener]),
            when(move || open.get() && !is_empty(), full),
        ],
    )
}
