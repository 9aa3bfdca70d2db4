//! The inspector: its tabs, and under each a chip for each of its views, of which one is open.

use crate::link::Named;
use crate::regression::ModelKind;
use crate::scene::LocalKind;
use crate::scene::Panel;
use crate::ui::controls::blocks::blocks;
use crate::ui::controls::widgets::{Button, classes, group, heading, keyed, live, region, text};
use crate::ui::platform::browser::focus_soon;
use crate::ui::store::Lab;
use crate::views::{Block, Tab, chip_label, view_in, view_of};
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
    lab.show(if is_about_lwr {
        Panel::Window
    } else {
        tab.panels()[0]
    });
}

/// The open view alone, with its blocks as `arrange` leaves them.
pub fn open_view(
    lab: Lab,
    panel: Panel,
    arrange: impl Fn(Panel, Vec<Block>) -> Vec<Block> + Send + Sync + 'static,
) -> AnyView {
    let content = blocks(lab, move || {
        let shown = match &*lab.results.inspected.read() {
            Some(view) if view.panel == panel => view.blocks.clone(),
            _ => Vec::new(),
        };
        arrange(panel, shown)
    });
    let local = local_kind(lab);
    let behind = Memo::new(move |_| lab.results.behind.get().inspector);
    let class = Signal::derive(move || classes("view stack", &[("behind", behind.get())]));
    view! {
        <div class=class data-view=panel.name()>
            {live(move || heading(view_in(panel, local.get()).title))}
            {content}
        </div>
    }
    .into_any()
}

pub fn local_kind(lab: Lab) -> Memo<LocalKind> {
    Memo::new(move |_| lab.scene().model.local)
}

pub fn inspector(lab: Lab) -> AnyView {
    let open = Memo::new(move |_| lab.scene().views.open);
    let chosen = Memo::new(move |_| view_of(open.get()).tab);
    let local = local_kind(lab);
    let tabs = live(move || {
        let tabs = Tab::VARIANTS.iter().enumerate();
        let buttons: Vec<AnyView> = tabs
            .map(|(position, &tab)| tab_button(lab, position, tab == chosen.get()))
            .collect();
        view! {
            <div role="tablist" aria-label="Inspector">
                {buttons}
            </div>
        }
        .into_any()
    });
    // It repeats the view's own heading, in the room that a wide inspector has beside its tabs.
    let banner = live(move || {
        let view = view_in(open.get(), local.get());
        view! {
            <div class="banner" aria-hidden="true">
                {text("lead", view.title)}
                {text("aside", view.subtitle)}
            </div>
        }
        .into_any()
    });
    let chips = keyed(move || chosen.get(), move |tab| chips(lab, tab));
    let view = keyed(
        move || open.get(),
        move |panel| open_view(lab, panel, |_, blocks| blocks),
    );
    let tab_panel = view! {
        <div role="tabpanel" aria-label=move || chosen.get().label()>
            {chips}
            {view}
        </div>
    };
    region(
        "card inspector",
        "Inspector",
        vec![banner, tabs, tab_panel.into_any()],
    )
}

/// A button for each view of a tab.
pub fn chips(lab: Lab, tab: Tab) -> AnyView {
    let open = Memo::new(move |_| lab.scene().views.open);
    let local = local_kind(lab);
    let chip = move |panel: Panel| {
        live(move || {
            let title = view_in(panel, local.get()).title;
            Button::symbol("chip", chip_label(panel).unwrap_or(title), title)
                .pressed(open.get() == panel)
                .view(move || lab.show(panel))
        })
    };
    group("chips", tab.panels().into_iter().map(chip).collect())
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
