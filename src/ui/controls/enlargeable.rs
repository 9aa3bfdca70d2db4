//! A view's figure in its frame, with the button that gives it the whole stage.

use super::chart::chart;
use super::matrices::matrices;
use super::widgets::{Button, classes, live, styled};
use crate::ui::platform::browser::scroll_to_top;
use crate::ui::store::{Enlarged, Lab};
use crate::views::{Drawing, MatrixEquations};
use leptos::prelude::*;

pub fn enlargeable(lab: Lab, drawing: Signal<Drawing>) -> AnyView {
    let name = drawing.with_untracked(|drawing| drawing.figure.name.clone());
    let button = enlarge_button(lab, &format!("“{name}”"), Enlarged::Figure(name.clone()));
    let this = Some(Enlarged::Figure(name));
    let class = Memo::new(move |_| {
        let states = [
            ("leading", drawing.with(|drawing| drawing.leads)),
            ("enlarged", *lab.chrome.enlarged.read() == this),
        ];
        classes("figure", &states)
    });
    styled(move || class.get(), vec![chart(lab, drawing), button])
}

pub fn enlargeable_matrices(lab: Lab, content: Memo<MatrixEquations>) -> AnyView {
    let is_enlarged = move || *lab.chrome.enlarged.read() == Some(Enlarged::Matrices);
    styled(
        move || classes("matrices-frame", &[("enlarged", is_enlarged())]),
        vec![
            matrices(lab, content),
            enlarge_button(lab, "the matrices", Enlarged::Matrices),
        ],
    )
}

/// `name` is what screen readers hear of `what`.
pub fn enlarge_button(lab: Lab, name: &str, what: Enlarged) -> AnyView {
    let name = name.to_string();
    live(move || {
        let what = what.clone();
        let (symbol, verb) = if lab.chrome.enlarged.read().as_ref() == Some(&what) {
            ("✕", "Shrink")
        } else {
            ("⤢", "Enlarge")
        };
        Button::symbol("quiet symbol enlarge", symbol, &format!("{verb} {name}")).view(move || {
            lab.chrome.toggle_enlarged(what.clone());
            scroll_to_top(".view");
        })
    })
}
