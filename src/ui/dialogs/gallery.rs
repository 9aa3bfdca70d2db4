//! All views, by picture and by name.

use crate::scene::Panel;
use crate::ui::controls::figure::FigureCanvas;
use crate::ui::controls::widgets::{group, text, when};
use crate::ui::platform::browser::{focus_soon, in_slices, next_frame, sleep, spawn};
use crate::ui::store::Lab;
use crate::ui::store::commands::run;
use crate::views::{Command, Drawing, Tab, picture_of, view_in, view_of, views_matching};
use leptos::prelude::*;
use strum::VariantArray;
use web_sys::KeyboardEvent;

pub fn gallery(lab: Lab) -> AnyView {
    let query = RwSignal::new(String::new());
    let found = Memo::new(move |_| views_matching(&query.read()));
    let pictures: Vec<(Panel, RwSignal<Drawing>)> = Panel::VARIANTS
        .iter()
        .map(|&panel| (panel, RwSignal::default()))
        .collect();
    spawn(draw(pictures.clone()));

    let section = |&tab: &Tab| {
        let of_tab = pictures
            .iter()
            .filter(|(panel, _)| view_of(*panel).tab == tab);
        let cards: Vec<AnyView> = of_tab
            .map(|&(panel, picture)| card(lab, panel, picture, found))
            .collect();
        let is_empty = move || !found.read().iter().any(|&panel| view_of(panel).tab == tab);
        view! {
            <section hidden=is_empty>
                <h3>{tab.label()}</h3>
                {group("view-cards", cards)}
            </section>
        }
        .into_any()
    };
    let open_first = move |event: KeyboardEvent| {
        let first = found.read_untracked().first().copied();
        if let Some(panel) = first.filter(|_| event.key() == "Enter") {
            event.prevent_default();
            run(lab, &Command::Show(panel));
        }
    };
    let search = view! {
        <input
            type="text"
            role="searchbox"
            aria-label="Search the views"
            placeholder="Search: leverage, Q–Q, ridge…"
            autocomplete="off"
            spellcheck="false"
            on:input=move |event| query.set(event_target_value(&event))
            on:keydown=open_first
        />
    };
    // On a phone the keyboard would cover the pictures.
    if !lab.chrome.narrow.get_untracked() {
        next_frame(|| focus_soon(".gallery input".into()));
    }
    let none_found = when(
        move || found.read().is_empty(),
        || text("aside", "No view has that name. Try fewer words."),
    );
    let mut parts = vec![
        search.into_any(),
        view! { <div aria-live="polite">{none_found}</div> }.into_any(),
    ];
    parts.extend(Tab::VARIANTS.iter().map(section));
    group("gallery stack", parts)
}

/// One picture after another, until the gallery is closed.
async fn draw(pictures: Vec<(Panel, RwSignal<Drawing>)>) {
    for (panel, picture) in pictures {
        sleep(0.0).await;
        let is_wanted = |_| !picture.is_disposed();
        match in_slices(Box::pin(picture_of(panel)), &is_wanted).await {
            Some(drawing) if !picture.is_disposed() => picture.set(drawing),
            _ => return,
        }
    }
}

fn card(lab: Lab, panel: Panel, picture: RwSignal<Drawing>, found: Memo<Vec<Panel>>) -> AnyView {
    let view = view_in(panel, lab.scene_now().model.local);
    let is_open = lab.scene_now().views.open == panel;
    view! {
        <button
            class="view-card"
            aria-current=is_open.then_some("true")
            hidden=move || !found.read().contains(&panel)
            on:click=move |_| run(lab, &Command::Show(panel))
        >
            <span aria-hidden="true">{FigureCanvas::new(lab, picture.into()).view()}</span>
            {text("lead", view.title)}
            " "
            {text("aside", view.subtitle)}
        </button>
    }
    .into_any()
}
