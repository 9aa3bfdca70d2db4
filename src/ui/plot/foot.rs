//! The line under the plot, which is the one place for messages: errors and notes if there are any,
//! and otherwise how to use the plot. It grows to hold them, so it covers nothing.

use super::invitation::Invitation;
use crate::data::rows::RowId;
use crate::lessons::LESSONS;
use crate::scene::{Action, DataEdit, Look, Pen, settings};
use crate::ui::controls::inputs::{choice, switch};
use crate::ui::controls::widgets::{button, close_button, group, keyed, live, nothing, text, when};
use crate::ui::platform::browser::follow_presses;
use crate::ui::store::lesson_progress::go_to;
use crate::ui::store::{Lab, review};
use crate::views::{Style, include_all, reading, toggle_exclusion};
use leptos::html::Section;
use leptos::prelude::*;

pub fn foot(lab: Lab, invitation: Invitation) -> AnyView {
    let Lab {
        messages, results, ..
    } = lab;
    // What the plot says of itself cannot be cleared, so it is kept quiet for as long as it stays so.
    let dismissed = RwSignal::new(Vec::<String>::new());
    let on_plot = Memo::new(move |_| {
        let plot = results.main_plot.get();
        plot.map_or_else(PlotMessages::default, |plot| PlotMessages {
            problems: plot.caption.problems.clone(),
            incomplete_rows: plot.caption.incomplete_rows.clone(),
            notes: plot
                .notes(&results.overlay.read())
                .into_iter()
                .rev()
                .collect(),
        })
    });
    Effect::new(move || {
        let standing = on_plot.read().all();
        dismissed.update(|dismissed| dismissed.retain(|sentence| standing.contains(sentence)));
    });
    let joined = move |mut sentences: Vec<String>| {
        sentences.retain(|sentence| !sentence.is_empty() && !dismissed.read().contains(sentence));
        sentences.join(" ")
    };
    let alert = Memo::new(move |_| {
        let own = vec![messages.alert.get(), messages.warning.get()];
        joined([own, on_plot.get().problems].concat())
    });
    let notes = Memo::new(move |_| {
        let notice = messages.notice.get();
        let mut on_plot = on_plot.get();
        if reading::counts_incomplete_rows(&notice) {
            (on_plot.notes).retain(|note| Some(note) != on_plot.incomplete_rows.as_ref());
        }
        joined([vec![notice], on_plot.notes].concat())
    });
    let has_message = Memo::new(move |_| !alert.read().is_empty() || !notes.read().is_empty());
    let advice = Memo::new(move |_| match invitation.sentence(lab) {
        Some(sentence) if !has_message.get() => ("invitation", sentence),
        _ => ("instruction", instruction(lab, has_message.get())),
    });
    let words = vec![
        view! { <span role="alert">{Signal::<String>::from(alert)}</span> }.into_any(),
        view! { <span role="status">{Signal::<String>::from(notes)}</span> }.into_any(),
        live(move || text(advice.get().0, advice.get().1)),
    ];
    let dismiss = move || {
        if has_message.get_untracked() {
            messages.dismiss();
            dismissed.set(on_plot.get_untracked().all());
        } else {
            invitation.end();
        }
    };
    let is_crowded = move || has_message.get() && lab.chrome.narrow.get();
    // A phone shows the first lines of a long note, and the rest while it has the focus.
    let order = move || is_crowded().then_some("0");
    let message = vec![
        view! { <div class="notes" tabindex=order>{words}</div> }.into_any(),
        review_link(lab),
        when(
            move || has_message.get() || invitation.sentence(lab).is_some(),
            move || close_button("Dismiss", dismiss),
        ),
    ];
    let offers = keyed(
        move || offer(lab, invitation.offers_lesson(lab) && !is_crowded()),
        move |offer| offered(lab, offer),
    );
    let parts = vec![group("words", message), group("offers", vec![offers])];
    let element = NodeRef::new();
    hold_height_while_pressed(element);
    view! {
        <section class="foot" aria-label="Notes" node_ref=element>
            {parts}
        </section>
    }
    .into_any()
}

/// The way to correct a reading, after the message about its file.
fn review_link(lab: Lab) -> AnyView {
    let open = move || {
        if let Some(file) = untrack(|| review::noted_file(lab)) {
            review::preview(lab, file);
        }
    };
    when(
        move || review::noted_file(lab).is_some(),
        move || button("link review-link", reading::TITLE, open),
    )
}

#[derive(Clone, Default, PartialEq)]
struct PlotMessages {
    problems: Vec<String>,
    notes: Vec<String>,
    incomplete_rows: Option<String>,
}

impl PlotMessages {
    fn all(&self) -> Vec<String> {
        [&self.problems[..], &self.notes].concat()
    }
}

/// A foot that grew in the middle of a drag would move the axes under the hand.
fn hold_height_while_pressed(foot: NodeRef<Section>) {
    follow_presses(move |is_down| match foot.get_untracked() {
        Some(foot) if is_down => {
            let height = foot.get_bounding_client_rect().height();
            foot.set_attribute("style", &format!("height:{height}px"))
                .ok();
        }
        Some(foot) => drop(foot.remove_attribute("style")),
        None => {}
    });
}

fn instruction(lab: Lab, has_notes: bool) -> &'static str {
    let study = lab.study();
    let scene = &study.scene;
    match study.pen() {
        Some(Pen::Guess) => "Drag across the plot to draw your guess.",
        Some(Pen::Truth) => "Drag across the plot to draw the true curve. The points follow it.",
        None if lab.in_lesson() || scene.is_discarded() => "",
        None if scene.is_projected() && !lab.chrome.narrow.get() => {
            "Layers chooses what this plot shows. Edit points in the Data tab."
        }
        None if scene.locked && !lab.chrome.narrow.get() => "The data is locked.",
        None if scene.locked || scene.is_projected() => "",
        None if !lab.document.workspace().adds_by_click() => "",
        None if study.points().is_empty() => "Click or tap to add a point.",
        None if has_notes || lab.chrome.narrow.get() => "",
        None => "Click or tap to add a point. Drag it to move it, or select it to delete it.",
    }
}

/// The one control that the moment calls for.
#[derive(Clone, Copy, PartialEq)]
enum Offer {
    DoneDrawing,
    Reveal,
    Delete(RowId),
    IncludeAll,
    ClickAdds,
    FirstLesson,
    Nothing,
}

fn offer(lab: Lab, offers_lesson: bool) -> Offer {
    let study = lab.study();
    let scene = &study.scene;
    let takes_clicks = !scene.is_projected() && !lab.in_lesson() && study.pen().is_none();
    match scene.plot.selected {
        _ if study.pen() == Some(Pen::Truth) => Offer::DoneDrawing,
        _ if scene.plot.hide_fit || scene.plot.hide_scores => Offer::Reveal,
        _ if scene.locked => Offer::Nothing,
        Some(row) => Offer::Delete(row),
        None if study.sample.excluded_count > 0 => Offer::IncludeAll,
        // A phone has no room to keep this on show, and has it in the data menu.
        None if scene.data.is_observed() && takes_clicks && !lab.chrome.narrow.get() => {
            Offer::ClickAdds
        }
        None if offers_lesson => Offer::FirstLesson,
        None => Offer::Nothing,
    }
}

fn offered(lab: Lab, offer: Offer) -> AnyView {
    match offer {
        Offer::DoneDrawing => button("main", "Done drawing", move || {
            lab.act(Look::Drawing(false))
        }),
        Offer::Reveal => button("main", "Reveal", move || lab.act(Action::conceal(false))),
        Offer::Delete(row) => vec![
            when(
                move || !lab.in_lesson(),
                move || {
                    live(move || choice(lab, Style::Buttons, toggle_exclusion(&lab.scene(), row)))
                },
            ),
            button("", "Delete point", move || lab.act(DataEdit::Remove(row))),
        ]
        .into_any(),
        Offer::IncludeAll => choice(lab, Style::Buttons, include_all()),
        Offer::ClickAdds => switch(lab, settings::CLICK_ADDS.label, &settings::CLICK_ADDS),
        Offer::FirstLesson => button("main", "Start lesson 1", move || go_to(lab, &LESSONS[0], 1)),
        Offer::Nothing => nothing(),
    }
}
