//! The cards of the two models.

use super::blocks::{blocks, tick};
use super::lab::Lab;
use super::widgets::{Button, group, live, region, styled};
use crate::regression::Model;
use crate::scene::{Action, Named, keys};
use crate::views::{basis_card, lwr_card};
use leptos::prelude::*;
use std::sync::Arc;

pub fn model_card(lab: Lab, model: Model) -> AnyView {
    let title = ["Basis fit", "Locally weighted (LWR)"][model as usize];
    let focused = Memo::new(move |_| lab.scene().settings.model == model);
    let name = live(move || {
        Button {
            pressed: Some(focused.get()),
            ..Button::new("card-title", title)
        }
        .view(move || lab.act(&Action::Set(&keys::MODEL, model.key().into())))
    });
    let mut head = vec![name];
    if model == Model::Lwr {
        let shown = Memo::new(move |_| lab.scene().show_lwr);
        head.push(live(move || {
            tick(
                "show".into(),
                shown.get(),
                Arc::new(move || lab.toggle(&keys::SHOW_LWR)),
            )
        }));
    }
    let controls = blocks(lab, move || {
        [basis_card, lwr_card][model as usize](&lab.study.get())
    });
    let class = move || {
        format!(
            "card model {} {}",
            model.key(),
            if focused.get() { "focused" } else { "" }
        )
    };
    styled(
        class,
        vec![region(
            "stack",
            title,
            vec![group("card-head", head), controls],
        )],
    )
}
