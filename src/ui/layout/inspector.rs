//! The inspector: its tabs, and in each the list of views, of which one is open.

use crate::link::Named;
use crate::regression::ModelKind;
use crate::scene::{Look, Panel};
use crate::ui::controls::blocks::blocks;
use crate::ui::controls::widgets::{Button, classes, heading, keyed, live, region};
use crate::ui::platform::browser::focus_soon;
use crate::ui::store::Lab;
use crate::views::{Tab, view_of};
use leptos::prelude::*;
use strum::VariantArray;
use web_sys::KeyboardEvent;

pub fn open_tab(lab: Lab, tab: Tab) {
    let scene = lab.scene_now();
    if view_of(scene.views.open).tab == tab {
        return;
    }
    let is_about_lwr =
        tab == Tab::Model && scene.model.focus == ModelKind::Local && !scene.has_several_inputs();
    lab.act(Look::Open(if is_about_lwr {
        Panel::Window
    } else {
        tab.panels()[0]
    }));
}

/// The open view alone.
pub fn open_view(lab: Lab, panel: Panel) -> AnyView {
    let content = blocks(lab, move || match &*lab.results.inspected.read() {
        Some(view) if view.panel == panel => view.blocks.clone(),
        _ => Vec::new(),
    });
    let behind = Memo::new(move |_| lab.results.behind.get().inspector);
    let class = Signal::derive(move || classes("view stack", &[("behind", behind.get())]));
    view! {
        <div class=class data-view=panel.name()>
            {heading(view_of(panel).title)}
            {content}
        </div>
    }
    .into_any()
}

pub fn inspector(lab: Lab) -> AnyView {
    let open = Memo::new(move |_| lab.scene().views.open);
    let tabs = live(move || {
        let chosen = view_of(open.get()).tab;
        let tabs = Tab::VARIANTS.iter().enumerate();
        let buttons: Vec<AnyView> = tabs
            .map(|(position, &tab)| tab_button(lab, position, tab == chosen))
            .collect();
        view! {
            <div role="tablist" aria-label="Inspector">
                {buttons}
            </div>
        }
        .into_any()
    });
    region(
        "card inspector",
        "Inspector",
        vec![
            tabs,
            keyed(move || open.get(), move |open| views(lab, open)),
        ],
    )
}

fn tab_button(lab: Lab, position: usize, is_chosen: bool) -> AnyView {
    let tab = Tab::VARIANTS[position];
    let count = Tab::VARIANTS.len();
    let step = move |event: KeyboardEvent| {
        let next = match event.key().as_str() {
            "ArrowRight" => position + 1,
            "ArrowLeft" => position + count - 1,
            _ => return,
        };
        open_tab(lab, Tab::VARIANTS[next % count]);
        focus_soon("[role=tab][aria-selected=true]".into());
    };
    let selected = if is_chosen { "true" } else { "false" };
    let order = if is_chosen { "0" } else { "-1" };
    view! {
        <button
            role="tab"
            aria-selected=selected
            tabindex=order
            on:click=move |_| open_tab(lab, tab)
            on:keydown=step
        >
            {tab.label()}
        </button>
    }
    .into_any()
}

/// The views of the tab that `open` is in.
fn views(lab: Lab, open: Panel) -> AnyView {
    let entry = |panel: Panel| {
        if panel == open {
            return open_view(lab, panel);
        }
        Button::new("fold-title", view_of(panel).title)
            .expanded(false)
            .view(move || {
                lab.act(Look::Open(panel));
                focus_soon(".view h2".into());
            })
    };
    let tab = view_of(open).tab;
    let entries: Vec<AnyView> = tab.panels().into_iter().map(entry).collect();
    view! {
        <div role="tabpanel" aria-label=tab.label()>
            {entries}
        </div>
    }
    .into_any()
}
