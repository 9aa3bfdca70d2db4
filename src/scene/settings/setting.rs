//! The description of one setting.

use crate::limits;
use crate::regression::Span;
use crate::scene::action::Action;
use crate::scene::state::Scene;
use crate::scene::window::REACH;

pub const ANY: Span = Span::new(-limits::MAGNITUDE, limits::MAGNITUDE);
pub(super) const FAR: Span = Span::new(-REACH, REACH);
pub const POSITIVE: Span = Span::new(5e-324, REACH);

pub struct Setting<T> {
    pub label: &'static str,
    /// Of each number in the value, or of the length of a text.
    pub range: Span,
    get: fn(&Scene) -> T,
    set: fn(T) -> Action,
}

impl<T> Setting<T> {
    pub(super) const fn new(
        label: &'static str,
        get: fn(&Scene) -> T,
        set: fn(T) -> Action,
    ) -> Setting<T> {
        Setting {
            label,
            range: ANY,
            get,
            set,
        }
    }

    pub(super) const fn within(self, range: Span) -> Setting<T> {
        Setting { range, ..self }
    }

    pub(super) const fn between(self, low: usize, high: usize) -> Setting<T> {
        self.within(Span::new(low as f64, high as f64))
    }

    pub fn get(&self, scene: &Scene) -> T {
        (self.get)(scene)
    }

    /// The action that gives it `value`, which the caller has checked against the range.
    pub fn set(&self, value: T) -> Action {
        (self.set)(value)
    }
}

impl Setting<bool> {
    pub fn toggled(&self, scene: &Scene) -> Action {
        self.set(!self.get(scene))
    }
}
