//! The line under the plot: notes if there are any, and otherwise how to use the plot.

use crate::data::rows::RowId;
use crate::scene::{Action, DataEdit, Look, Pen, settings};
use crate::ui::controls::inputs::switch;
use crate::ui::controls::widgets::{
    button, close_button, group, keyed, live, nothing, region, text, when,
};
use crate::ui::store::Lab;
use leptos::prelude::*;

pub fn foot(lab: Lab) -> AnyView {
    let notes = Memo::new(move |_| {
        let mut notes = vec![lab.messages.notice.get()];
        if let Some(plot) = lab.results.main_plot.get() {
            notes.extend(plot.notes(&lab.results.overlay.read()).into_iter().rev());
        }
        notes.join(" ").trim().to_string()
    });
    let instruction = Memo::new(move |_| instruction(lab, !notes.with(String::is_empty)));
    let status = view! { <span role="status">{Signal::<String>::from(notes)}</span> }.into_any();
    let words = group(
        "notes",
        vec![status, live(move || text("instruction", instruction.get()))],
    );
    let dismiss = when(
        move || lab.messages.has_lasting_notice(),
        move || {
            close_button("Dismiss the notes", move || {
                lab.messages.notice.set(String::new())
            })
        },
    );
    let offered = keyed(move || offer(lab), move |offer| offered(lab, offer));
    region("foot", "Notes", vec![words, dismiss, offered])
}

fn instruction(lab: Lab, has_notes: bool) -> &'static str {
    let study = lab.study();
    let scene = &study.scene;
    match study.pen() {
        Some(Pen::Guess) => "Drag across the plot to draw your guess.",
        Some(Pen::Truth) => "Drag across the plot to draw the true curve. The points follow it.",
        None if lab.in_lesson() || scene.is_discarded() => "",
        None if scene.has_several_inputs() => {
            "Layers chooses what this plot shows. Edit points in the Data tab."
        }
        None if scene.locked => "The data is locked.",
        None if !lab.document.workspace().adds_by_click() => "",
        None if study.points().is_empty() => "Click or tap to add a point.",
        None if has_notes => "",
        None => "Click or tap to add a point. Drag it to move it, or select it to delete it.",
    }
}

/// The one control that the moment calls for.
#[derive(Clone, Copy, PartialEq)]
enum Offer {
    DoneDrawing,
    Reveal,
    Delete(RowId),
    ClickAdds,
    Nothing,
}

fn offer(lab: Lab) -> Offer {
    let study = lab.study();
    let scene = &study.scene;
    let takes_clicks = !scene.has_several_inputs() && !lab.in_lesson() && study.pen().is_none();
    match scene.plot.selected {
        _ if study.pen() == Some(Pen::Truth) => Offer::DoneDrawing,
        _ if scene.plot.hide_fit || scene.plot.hide_scores => Offer::Reveal,
        _ if scene.locked => Offer::Nothing,
        Some(row) => Offer::Delete(row),
        None if scene.data.is_observed() && takes_clicks => Offer::ClickAdds,
        None => Offer::Nothing,
    }
}

fn offered(lab: Lab, offer: Offer) -> AnyView {
    match offer {
        Offer::DoneDrawing => button("main", "Done drawing", move || {
            lab.act(Look::Drawing(false))
        }),
        Offer::Reveal => button("main", "Reveal", move || lab.act(Action::conceal(false))),
        Offer::Delete(row) => button("", "Delete point", move || lab.act(DataEdit::Remove(row))),
        Offer::ClickAdds => switch(lab, settings::CLICK_ADDS.label, &settings::CLICK_ADDS),
        Offer::Nothing => nothing(),
    }
}
