//! The one line that a first-time visitor gets: raise the degree, and then take the first lesson.

use crate::scene::{BasisKind, Panel, Scene};
use crate::ui::platform::web_storage::WebStorage;
use crate::ui::store::{Lab, set_if_changed};
use leptos::prelude::*;

/// Stored once the invitation has been taken up or dismissed.
const INVITED: &str = "invited";

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    RaiseTheDegree,
    TakeTheLesson,
    Over,
}

#[derive(Clone, Copy)]
pub struct Invitation(RwSignal<Stage>);

impl Invitation {
    /// Whoever follows a link, so that the address is not bare, has come to see something else.
    pub fn new(lab: Lab, is_bare: bool) -> Invitation {
        let is_due = is_bare && WebStorage::Lasting.get(INVITED).is_none();
        let stage = RwSignal::new(if is_due {
            Stage::RaiseTheDegree
        } else {
            Stage::Over
        });
        let invitation = Invitation(stage);
        let opening = Scene::default();
        Effect::new(move || {
            if stage.get() == Stage::Over {
                return;
            }
            let scene = lab.scene();
            let has_own_plans = lab.in_lesson()
                || lab.chrome.presenting.get()
                || lab.document.workspace().is_sequence()
                || !scene.data.has_source_of(&opening.data);
            if has_own_plans {
                invitation.end();
            } else if scene.model.degree > opening.model.degree {
                WebStorage::Lasting.set(INVITED, "1");
                set_if_changed(stage, Stage::TakeTheLesson);
            }
        });
        invitation
    }

    pub fn end(self) {
        WebStorage::Lasting.set(INVITED, "1");
        self.0.set(Stage::Over);
    }

    /// The invitation keeps out of the way of a view, and of a selected point's button.
    fn stage(self, lab: Lab) -> Stage {
        let scene = lab.scene();
        let is_elsewhere = scene.views.open != Panel::Errors
            || (lab.chrome.narrow.get() && lab.chrome.explores_errors.get());
        if is_elsewhere || scene.plot.selected.is_some() {
            return Stage::Over;
        }
        self.0.get()
    }

    pub fn sentence(self, lab: Lab) -> Option<&'static str> {
        match self.stage(lab) {
            Stage::RaiseTheDegree if lab.scene().model.basis == BasisKind::Polynomial => {
                Some("New here? Raise the degree, and watch the curve.")
            }
            Stage::TakeTheLesson => Some("A closer fit is not always a better one."),
            Stage::RaiseTheDegree | Stage::Over => None,
        }
    }

    pub fn offers_lesson(self, lab: Lab) -> bool {
        self.stage(lab) == Stage::TakeTheLesson
    }
}
