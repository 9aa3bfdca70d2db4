//! The cards of the two models.

use crate::plot::Ink;
use crate::regression::ModelKind;
use crate::scene::{Choice, LocalKind, ModelEdit, settings};
use crate::ui::controls::blocks::blocks;
use crate::ui::controls::inputs::switch;
use crate::ui::controls::widgets::{Button, classes, group, live, nothing, region, styled, when};
use crate::ui::store::Lab;
use crate::views::{basis_card, local_methods, local_title, lwr_card};
use leptos::prelude::*;

pub fn model_card(lab: Lab, kind: ModelKind) -> AnyView {
    let title = Memo::new(move |_| match kind {
        ModelKind::Basis => "Basis fit",
        ModelKind::Local => local_title(lab.scene().model.local),
    });
    let is_choosing = RwSignal::new(false);
    let (chooser, show, controls) = match kind {
        ModelKind::Basis => (
            nothing(),
            nothing(),
            blocks(lab, move || basis_card(&lab.study())),
        ),
        ModelKind::Local => (
            live(move || {
                Button::symbol("quiet card-chooser", "▾", "Choose the local model")
                    .expanded(is_choosing.get())
                    .view(move || is_choosing.update(|open| *open ^= true))
            }),
            switch(lab, "show", &settings::SHOW_LWR),
            blocks(lab, move || lwr_card(&lab.study())),
        ),
    };
    let focused = Memo::new(move |_| lab.scene().model.focus == kind);
    let name = live(move || {
        Button::new("card-title", title.get())
            .pressed(focused.get())
            .view(move || lab.act(ModelEdit::Focus(kind)))
    });
    let methods = when(
        move || is_choosing.get(),
        move || blocks(lab, move || local_methods(&lab.study())),
    );
    let is_stepped = Memo::new(move |_| lab.scene().model.local == LocalKind::Neighbours);
    let base = format!("card model {}", Ink::of(kind).css_class());
    styled(
        move || {
            classes(
                &base,
                &[("focused", focused.get()), ("stepped", is_stepped.get())],
            )
        },
        vec![region(
            "stack",
            kind.label(),
            vec![
                group("card-head", vec![name, chooser, show]),
                methods,
                controls,
            ],
        )],
    )
}
