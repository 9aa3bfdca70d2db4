//! The equation and the plot's tools.

use super::equation::equation;
use crate::scene::{Action, DataEdit, Look, Work};
use crate::ui::controls::enlargeable::enlarge_button;
use crate::ui::controls::widgets::{Button, button, group, keyed, live};
use crate::ui::store::{Enlarged, Lab, Menu};
use leptos::prelude::*;

pub fn toolbar(lab: Lab) -> AnyView {
    group("toolbar", vec![equation(lab), tools(lab)])
}

#[derive(Clone, Copy, PartialEq)]
enum Tools {
    All,
    ForSeveralInputs,
    ForLesson,
}

fn tools(lab: Lab) -> AnyView {
    let which = move || match (lab.in_lesson(), lab.scene().is_projected()) {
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
        let mut tools = match which {
            Tools::All => vec![layers, pin, fit_view, tool("Clear", DataEdit::Clear.into())],
            Tools::ForSeveralInputs => vec![layers, pin],
            Tools::ForLesson => vec![fit_view],
        };
        tools.push(enlarge_button(lab, "the plot", Enlarged::MainPlot));
        group("tools", tools)
    })
}
