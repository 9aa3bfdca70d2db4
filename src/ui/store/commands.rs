//! Carries out what a control asks for.

use super::chrome::Menu;
use super::lab::Lab;
use super::{exports, files, forget, player, review, tracer};
use crate::scene::{DataEdit, Pen};
use crate::ui::platform::browser::{focus_soon, spawn};
use crate::views::Command;
use leptos::prelude::*;

pub fn run(lab: Lab, command: &Command) {
    // Any button of a question answers it.
    if lab.chrome.is_asking() {
        lab.chrome.menu.set(None);
    }
    match command.clone() {
        Command::Change(change) => {
            lab.make(&change, None);
            // The next click or drag is meant for the plot, which the menu is in the way of.
            let is_clear = change == DataEdit::Clear.into();
            let is_for_plot = is_clear || lab.study_now().pen() == Some(Pen::Truth);
            if is_for_plot && lab.chrome.menu.get_untracked() == Some(Menu::Data) {
                lab.chrome.menu.set(None);
            }
        }
        Command::Show(panel) => {
            lab.show(panel);
            focus_soon(".view h2".into());
        }
        Command::Play(motion) => spawn(player::toggle(lab, motion)),
        Command::Sound(traced) => tracer::toggle(lab, traced),
        Command::Export(what) => spawn(exports::export(lab, what)),
        Command::SaveFigure(figure, format) => {
            exports::save_figure(lab, &figure, format).unwrap_or_default()
        }
        Command::CopyText(text) => spawn(exports::copy(lab, text)),
        Command::ChooseFile(role) => files::choose(role),
        Command::Answer(answers) => review::answer(lab, answers),
        Command::AdjustReading(options) => review::adjust(lab, options),
        Command::AcceptReading => review::accept(lab),
        Command::Pair(pairing) => files::pair(lab, pairing),
        Command::Forget(what) => forget::ask_first(lab, &what),
        Command::ConfirmForget(what) => spawn(forget::forget(lab, what)),
        Command::Cancel => {}
    }
}
