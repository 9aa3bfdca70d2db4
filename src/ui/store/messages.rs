//! What the page is telling the user, and for how long. Looking at a scene never clears a message.

use super::signals::set_if_changed;
use crate::ui::platform::browser::after;
use leptos::prelude::*;

/// For how many milliseconds a confirmation shows.
const CONFIRMATION: f64 = 3000.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Lasts {
    #[default]
    UntilNextEdit,
    /// As the notes on an import do.
    UntilDataChanges,
}

#[derive(Clone, Copy, Default)]
pub struct Messages {
    /// Why something was refused. It lasts until the next edit.
    pub alert: RwSignal<String>,
    /// Why a reload would lose work. It lasts until that is no longer so, or it is dismissed.
    pub warning: RwSignal<String>,
    pub notice: RwSignal<String>,
    notice_lasts: StoredValue<Lasts>,
    /// The notice again, for a moment, to be shown over an open menu.
    pub confirmation: RwSignal<&'static str>,
    /// Fires when a control's value was not taken, so that it can return to the scene's.
    pub controls_reset: Trigger,
}

impl Messages {
    pub fn refuse(self, reason: &dyn ToString) {
        set_if_changed(self.alert, reason.to_string());
        self.controls_reset.notify();
    }

    pub fn notify(self, text: &str, lasts: Lasts) {
        self.notice_lasts.set_value(lasts);
        set_if_changed(self.notice, text.into());
    }

    /// Puts `text` before what the notice already says.
    pub fn notify_first(self, text: &str, lasts: Lasts) {
        self.notify(
            format!("{text} {}", self.notice.get_untracked()).trim(),
            lasts,
        );
    }

    /// Says that a button has done its work, where a menu cannot hide it.
    pub fn confirm(self, text: &'static str) {
        self.notify(text, Lasts::UntilNextEdit);
        self.confirmation.set(text);
        after(CONFIRMATION, move || {
            self.confirmation.set("");
            if *self.notice.read_untracked() == text {
                self.notice.set(String::new());
            }
        });
    }

    pub fn dismiss(self) {
        for message in [self.alert, self.warning, self.notice] {
            set_if_changed(message, String::new());
        }
    }

    pub(super) fn clear_after_edit(self, data_changed: bool) {
        set_if_changed(self.alert, String::new());
        if data_changed || self.notice_lasts.get_value() == Lasts::UntilNextEdit {
            set_if_changed(self.notice, String::new());
        }
    }
}
