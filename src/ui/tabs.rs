//! The inspector: its tabs, and in each the list of views, of which one is open.

use super::blocks::blocks;
use super::browser::focus_soon;
use super::lab::Lab;
use super::widgets::{Button, heading, keyed, live, region, styled};
use crate::regression::Model;
use crate::scene::{Action, Named, Panel, Tab, keys};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

pub fn open_tab(lab: Lab, tab: Tab) {
    let scene = lab.now();
    if scene.panel.tab() != tab {
        let local =
            tab == Tab::Model && scene.settings.model == Model::Lwr && !scene.has_several_inputs();
        open(
            lab,
            if local {
                Panel::Window
            } else {
                tab.panels()[0]
            },
        );
    }
}

fn open(lab: Lab, panel: Panel) {
    lab.act(&Action::Set(&keys::PANEL, panel.key().into()));
}

/// The open view alone.
pub fn open_view(lab: Lab, panel: Panel) -> AnyView {
    let content = blocks(lab, move || {
        lab.report.with(|(shown, blocks)| {
            if *shown == panel {
                blocks.clone()
            } else {
                Vec::new()
            }
        })
    });
    let behind = Memo::new(move |_| lab.behind.get().report);
    styled(
        move || {
            if behind.get() {
                "view stack behind"
            } else {
                "view stack"
            }
            .into()
        },
        vec![heading(panel.label()), content],
    )
}

pub fn inspector(lab: Lab) -> AnyView {
    let current = Memo::new(move |_| lab.scene().panel as usize);
    let tab = move |&tab: &Tab| {
        let step = move |event: KeyboardEvent| {
            if let Some(stride) = ["ArrowRight", "ArrowLeft"]
                .iter()
                .position(|name| *name == event.key())
            {
                open_tab(
                    lab,
                    Tab::ALL[(tab as usize + [1, Tab::ALL.len() - 1][stride]) % Tab::ALL.len()],
                );
                focus_soon("[role=tab][aria-selected=true]".into());
            }
        };
        let chosen = Panel::ALL[current.get()].tab() == tab;
        let (selected, order) = if chosen {
            ("true", "0")
        } else {
            ("false", "-1")
        };
        view! { <button role="tab" aria-selected=selected tabindex=order on:click=move |_| open_tab(lab, tab) on:keydown=step>{tab.label()}</button> }.into_any()
    };
    let tabs = live(move || {
        view! { <div role="tablist" aria-label="Inspector">{Tab::ALL.iter().map(tab).collect::<Vec<_>>()}</div> }
            .into_any()
    });
    let views = move |chosen: usize| {
        let entry = |&panel: &Panel| match panel as usize == chosen {
            true => open_view(lab, panel),
            false => Button {
                expanded: Some(false),
                ..Button::new("fold-title", panel.label())
            }
            .view(move || {
                open(lab, panel);
                focus_soon(".view h2".into());
            }),
        };
        let tab = Panel::ALL[chosen].tab();
        view! { <div role="tabpanel" aria-label=tab.label()>{tab.panels().iter().map(entry).collect::<Vec<_>>()}</div> }
            .into_any()
    };
    region(
        "card inspector",
        "Inspector",
        vec![tabs, keyed(move || current.get(), views)],
    )
}
