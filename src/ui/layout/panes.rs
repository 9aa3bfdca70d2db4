//! What stands under a phone's plot: one pane at a time, and the bar that chooses it.

use super::header::opener;
use super::inspector::{chips, local_kind, open_view};
use super::scores::scores;
use crate::plot::Ink;
use crate::regression::ModelKind;
use crate::scene::{Look, Panel, Part};
use crate::ui::controls::blocks::{blocks, verdict_class};
use crate::ui::controls::widgets::{
    Button, classes, group, keyed, live, nothing, region, styled, when,
};
use crate::ui::plot::equation::equation;
use crate::ui::store::{Lab, Menu, set_if_changed};
use crate::views::phone::{self, Pane};
use crate::views::{Block, Finding, Tab, view_in};
use leptos::prelude::*;
use strum::VariantArray;

/// The pane in sight, and the slider that it borrows from the Fit pane.
#[derive(Clone, Copy)]
struct Panes {
    lab: Lab,
    shown: Memo<Pane>,
    driver: Memo<Option<(Block, ModelKind)>>,
}

pub fn panes(lab: Lab) -> AnyView {
    let shown = Memo::new(move |_| Pane::of(&lab.scene(), lab.chrome.explores_errors.get()));
    let driver = Memo::new(move |_| {
        let is_exploring = shown.get() == Pane::Explore;
        is_exploring.then(|| phone::driver(&lab.study())).flatten()
    });
    let panes = Panes { lab, shown, driver };
    let has_inspector = move || panes.shows(Part::Inspector);
    // The pane out of sight stays in the page, and its hooks with it.
    let parts = vec![
        when(has_inspector, move || panes.views()),
        panes.fit(),
        when(has_inspector, move || panes.bar()),
    ];
    let class = move || match shown.get() {
        Pane::Fit => "panes fitting".into(),
        Pane::Explore | Pane::Data => "panes viewing".into(),
    };
    styled(class, parts)
}

impl Panes {
    fn shows(self, part: Part) -> bool {
        !self.lab.scene().hidden.contains(part)
    }

    fn fit(self) -> AnyView {
        let lab = self.lab;
        let controls = move |kind: ModelKind| {
            let content = blocks(lab, move || {
                let mut controls = phone::main_controls(&lab.study(), kind);
                let driver = self.driver.get().map(|(block, _)| block);
                controls.retain(|block| Some(block) != driver.as_ref());
                controls
            });
            group(
                &format!("stack {}", Ink::of(kind).css_class()),
                vec![content],
            )
        };
        let parts = vec![
            controls(ModelKind::Basis),
            controls(ModelKind::Local),
            when(move || self.shows(Part::Inspector), move || self.verdict()),
            when(
                move || self.shows(Part::Toolbar),
                move || group("toolbar", vec![equation(lab)]),
            ),
            blocks(lab, move || phone::further_controls(&lab.study())),
            when(move || self.shows(Part::Scores), move || scores(lab)),
        ];
        region("pane fit stack", "Fit", parts)
    }

    /// The verdict's opening words, which lead to its reasons.
    fn verdict(self) -> AnyView {
        let lab = self.lab;
        let verdict = Memo::new(move |_| {
            let inspected = lab.results.inspected.read();
            inspected
                .as_ref()
                .and_then(|view| phone::verdict_in(&view.blocks))
        });
        let button = live(move || {
            let (finding, lead) = verdict.get().unwrap_or((Finding::Unsure, ""));
            let label = format!("{lead} See the error curve");
            Button::new(verdict_class(finding), label.trim()).view(move || lab.show(Panel::Errors))
        });
        let is_behind = move || lab.results.behind.get().inspector;
        styled(
            move || classes("to-verdict", &[("behind", is_behind())]),
            vec![button],
        )
    }

    fn views(self) -> AnyView {
        let lab = self.lab;
        let chooser = keyed(
            move || self.shown.get(),
            move |pane| match pane {
                Pane::Fit => nothing(),
                Pane::Explore => self.picker(),
                Pane::Data => chips(lab, Tab::Data),
            },
        );
        let arrange = move |panel, blocks| {
            phone::arranged(panel, blocks, self.driver.get().map(|(block, _)| block))
        };
        let view = keyed(
            move || lab.scene().views.open,
            move |panel| open_view(lab, panel, arrange),
        );
        let ink = Memo::new(move |_| self.driver.read().as_ref().map(|&(_, kind)| Ink::of(kind)));
        let tinted = styled(
            move || format!("view-frame {}", ink.get().map_or("", Ink::css_class)),
            vec![view],
        );
        region("pane inspector", "Inspector", vec![chooser, tinted])
    }

    /// The open view's name, which opens the gallery, between the ways to its neighbours.
    fn picker(self) -> AnyView {
        let lab = self.lab;
        let step = move |symbol: &str, name: &str, forward: bool| {
            Button::symbol("symbol", symbol, name)
                .view(move || lab.show(phone::neighbour(lab.scene_now().views.open, forward)))
        };
        let open = Memo::new(move |_| lab.scene().views.open);
        let local = local_kind(lab);
        let name = opener(lab, Menu::Views, move || {
            Button::new("opens", view_in(open.get(), local.get()).title)
        });
        group(
            "picker",
            vec![
                step("‹", "Previous view", false),
                name,
                step("›", "Next view", true),
            ],
        )
    }

    fn bar(self) -> AnyView {
        let lab = self.lab;
        // Each pane returns to the view that it last showed.
        let explored = StoredValue::new(Panel::Errors);
        let data = StoredValue::new(Panel::Table);
        Effect::new(move || match self.shown.get() {
            Pane::Fit => {}
            Pane::Explore => explored.set_value(lab.scene().views.open),
            Pane::Data => data.set_value(lab.scene().views.open),
        });
        let enter = move |pane: Pane| match pane {
            Pane::Fit => {
                lab.act(Look::Open(Panel::Errors));
                set_if_changed(lab.chrome.explores_errors, false);
                set_if_changed(lab.chrome.enlarged, None);
            }
            Pane::Explore => lab.show(explored.get_value()),
            Pane::Data => lab.show(data.get_value()),
        };
        let button = move |&pane: &Pane| {
            let render = move || {
                live(move || {
                    Button::new("", pane.label())
                        .pressed(self.shown.get() == pane)
                        .view(move || enter(pane))
                })
            };
            when(
                move || pane != Pane::Fit || phone::has_a_card(&lab.scene()),
                render,
            )
        };
        let mut buttons: Vec<AnyView> = Pane::VARIANTS.iter().map(button).collect();
        buttons.push(when(
            move || self.shows(Part::Header),
            move || opener(lab, Menu::Lessons, || Button::new("", "Lessons")),
        ));
        view! { <nav aria-label="Panes">{buttons}</nav> }.into_any()
    }
}
