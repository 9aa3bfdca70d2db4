//! The equation and the plot's tools.

use crate::scene::{Action, DataEdit, Look, Work};
use crate::ui::controls::widgets::{
    Button, button, classes, group, keyed, live, nothing, styled, text, when,
};
use crate::ui::store::commands::run;
use crate::ui::store::{Lab, Menu};
use crate::views::{Command, ShownEquation};
use leptos::prelude::*;

pub fn toolbar(lab: Lab) -> AnyView {
    group("toolbar", vec![equation(lab), tools(lab)])
}

fn equation(lab: Lab) -> AnyView {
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

#[derive(Clone, Copy, PartialEq)]
enum Tools {
    All,
    ForSeveralInputs,
    ForLesson,
}

fn tools(lab: Lab) -> AnyView {
    let which = move || match (lab.in_lesson(), lab.scene().has_several_inputs()) {
        (true, _) => Tools::ForLesson,
        (false, true) => Tools::ForSeveralInputs,
        (false, false) => Tools::All,
    };
    let tool =
        move |label: &str, action: Action| button("quiet", label, move || lab.act(action.clone()));
    keyed(which, move |which| {
        let layers = live(move || {
            Button::new("quiet opens", "Layers")
                .expanded(lab.chrome.menu.get() == Some(Menu::Layers))
                .view(move || lab.chrome.toggle(Menu::Layers))
        });
        let pin = tool("Pin fit", Work::Pin.into());
        let fit_view = tool("Fit view", Look::Window(None).into());
        let tools = match which {
            Tools::All => vec![layers, pin, fit_view, tool("Clear", DataEdit::Clear.into())],
            Tools::ForSeveralInputs => vec![layers, pin],
            Tools::ForLesson => vec![fit_view],
        };
        group("tools", tools)
    })
}
