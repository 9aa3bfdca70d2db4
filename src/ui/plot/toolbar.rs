//! The equation and the plot's tools.

use crate::export::Notation;
use crate::regression::ModelKind;
use crate::scene::{Action, DataEdit, Look, Work};
use crate::ui::controls::widgets::{
    Button, button, classes, group, keyed, live, styled, text, when,
};
use crate::ui::store::commands::run;
use crate::ui::store::{Lab, Menu};
use crate::views::{Caption, Command, Export};
use leptos::prelude::*;

pub fn toolbar(lab: Lab) -> AnyView {
    group("toolbar", vec![equation(lab), tools(lab)])
}

fn equation(lab: Lab) -> AnyView {
    let open = RwSignal::new(false);
    let written = move |part: fn(&Caption) -> &String| {
        let plot = lab.results.main_plot.get();
        plot.map(|plot| part(&plot.caption).clone())
            .unwrap_or_default()
    };
    let brief = move || written(|caption| &caption.brief_equation);
    let opener = live(move || match brief() {
        brief if brief.is_empty() => text("equation", ""),
        brief => Button::new("equation", &brief)
            .expanded(open.get())
            .view(move || open.update(|open| *open ^= true)),
    });
    let full = move || {
        let copy = move |label: &str, notation| {
            button("", label, move || {
                run(lab, &Command::Export(Export::Equation(notation)))
            })
        };
        let copies = when(
            move || lab.scene().model.focus == ModelKind::Basis,
            move || {
                group(
                    "buttons",
                    vec![
                        copy("Copy as text", Notation::Text),
                        copy("Copy as LaTeX", Notation::Latex),
                    ],
                )
            },
        );
        let formula = live(move || text("formula", &written(|caption| &caption.full_equation)));
        group("full-equation card stack", vec![formula, copies])
    };
    styled(
        move || classes("equations", &[("behind", lab.results.behind.get().plot)]),
        vec![
            opener,
            when(move || open.get() && !brief().is_empty(), full),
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
