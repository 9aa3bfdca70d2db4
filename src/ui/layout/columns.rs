//! What stands beside the plot: the cards and the inspector, or a lesson.

use super::inspector::{inspector, open_view};
use super::lesson::lesson_panel;
use super::models::model_card;
use super::scores::scores;
use crate::lessons::Lesson;
use crate::regression::ModelKind;
use crate::scene::Part;
use crate::ui::controls::widgets::{group, keyed, nothing, region, when};
use crate::ui::store::Lab;
use crate::views::phone;
use leptos::prelude::*;

pub fn columns(lab: Lab) -> AnyView {
    let unless_hidden = move |part: Part, render: fn(Lab) -> AnyView| {
        when(
            move || !lab.scene().hidden.contains(part),
            move || render(lab),
        )
    };
    // The cards scroll by themselves, so that an open fold cannot push the scores off the screen.
    let cards = vec![
        unless_hidden(Part::BasisCard, |lab| model_card(lab, ModelKind::Basis)),
        unless_hidden(Part::LocalCard, |lab| model_card(lab, ModelKind::Local)),
    ];
    let side = vec![group("models", cards), unless_hidden(Part::Scores, scores)];
    group(
        "panels",
        vec![
            group("side", side),
            unless_hidden(Part::Inspector, inspector),
        ],
    )
}

/// The lesson's step and, once its question is answered, its view.
pub fn lesson_columns(lab: Lab) -> AnyView {
    let trying = RwSignal::new(false);
    let shown = move || {
        let (lesson, number) = Lesson::open_in(&lab.document.workspace())?;
        (lesson.steps[number - 1].shows_inspector() && trying.get()).then(|| lab.scene().views.open)
    };
    let arrange = move |panel, blocks| {
        if lab.chrome.narrow.get() {
            phone::arranged(panel, blocks, None)
        } else {
            blocks
        }
    };
    let inspected = keyed(shown, move |panel| {
        panel.map_or_else(nothing, |panel| {
            region(
                "card inspector",
                "Inspector",
                vec![open_view(lab, panel, arrange)],
            )
        })
    });
    group(
        "panels",
        vec![group("side", vec![lesson_panel(lab, trying)]), inspected],
    )
}
