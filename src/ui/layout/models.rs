//! The cards of the two models.

use crate::plot::Ink;
use crate::regression::ModelKind;
use crate::scene::{ModelEdit, settings};
use crate::ui::controls::blocks::blocks;
use crate::ui::controls::inputs::switch;
use crate::ui::controls::widgets::{Button, classes, group, live, nothing, region, styled};
use crate::ui::store::Lab;
use crate::views::{basis_card, lwr_card};
use leptos::prelude::*;

pub fn model_card(lab: Lab, kind: ModelKind) -> AnyView {
    let (title, show, controls) = match kind {
        ModelKind::Basis => (
            "Basis fit",
            nothing(),
            blocks(lab, move || basis_card(&lab.study())),
        ),
        ModelKind::Local => (
            "Locally weighted (LWR)",
            switch(lab, "show", &settings::SHOW_LWR),
            blocks(lab, move || lwr_card(&lab.study())),
        ),
    };
    let focused = Memo::new(move |_| lab.scene().model.focus == kind);
    let name = live(move || {
        Button::new("card-title", title)
            .pressed(focused.get())
            .view(move || lab.act(ModelEdit::Focus(kind)))
    });
    let base = format!("card model {}", Ink::of(kind).css_class());
    styled(
        move || classes(&base, &[("focused", focused.get())]),
        vec![region(
            "stack",
            title,
            vec![group("card-head", vec![name, show]), controls],
        )],
    )
}
