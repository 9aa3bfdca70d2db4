//! A slider's range, and the map between its position and its setting.

use crate::plot::round_step;
use crate::regression::Span;
use crate::scene::{Action, Key};
use crate::text::number::{exact, rounded, rounded_to};

/// Positions per power of ten.
const LOG_STEPS: f64 = 50.0;

#[derive(Clone, PartialEq)]
pub struct Slider {
    pub key: &'static Key,
    pub label: String,
    pub value: f64,
    /// In the slider's own units: the value, or its logarithm.
    pub positions: Span,
    pub step: f64,
    logarithmic: bool,
    /// What its two ends mean.
    pub ends: [&'static str; 2],
    /// For one entry of a list, the link text before and after it.
    pub within: [String; 2],
}

impl Slider {
    pub fn whole(key: &'static Key, value: usize, range: Span) -> Slider {
        Slider {
            step: 1.0,
            positions: range,
            ..Slider::linear(key, value as f64, Span::UNIT)
        }
    }

    pub fn linear(key: &'static Key, value: f64, range: Span) -> Slider {
        let step = round_step(range.length() / 200.0);
        let positions = Span::new(
            (range.low / step).floor() * step,
            (range.high / step).ceil() * step,
        );
        Slider {
            key,
            label: key.label.into(),
            value,
            positions,
            step,
            logarithmic: false,
            ends: [""; 2],
            within: Default::default(),
        }
    }

    /// If the setting may be zero, that is the lowest position.
    pub fn logarithmic(key: &'static Key, value: f64, range: Span) -> Slider {
        let [low, high] = [range.low, range.high].map(|end| libm::log10(end) * LOG_STEPS);
        let stride = if high - low > 8.0 * LOG_STEPS {
            5.0
        } else {
            1.0
        };
        let positions = Span::new(
            (low / stride).floor() * stride / LOG_STEPS,
            (high / stride).ceil() * stride / LOG_STEPS,
        );
        Slider {
            positions,
            step: stride / LOG_STEPS,
            logarithmic: true,
            ..Slider::linear(key, value, Span::UNIT)
        }
    }

    pub fn ends(self, low: &'static str, high: &'static str) -> Slider {
        Slider {
            ends: [low, high],
            ..self
        }
    }

    pub fn position(&self) -> f64 {
        self.positions.clamp(if self.logarithmic {
            libm::log10(self.value)
        } else {
            self.value
        })
    }

    pub fn at(&self, position: f64) -> Action {
        self.set(match self.logarithmic {
            true if self.key.range.low == 0.0
                && position < self.positions.low + self.step / 2.0 =>
            {
                0.0
            }
            true if self.key.range.low == 1.0 => {
                libm::pow(10.0, position).round().min(self.key.range.high)
            }
            true => rounded(libm::pow(10.0, position), 3),
            false => rounded_to(position, self.step),
        })
    }

    pub fn set(&self, value: f64) -> Action {
        Action::Set(
            self.key,
            format!("{}{}{}", self.within[0], exact(value), self.within[1]),
        )
    }

    /// One arrow-key step, or `None` where the browser's own step is right. Rounding would hold a
    /// small count still on a logarithmic slider.
    pub fn nudged(&self, direction: f64) -> Option<Action> {
        let counts = self.logarithmic && self.key.range.low == 1.0 && self.value < 50.0;
        counts.then(|| self.set((self.value + direction).max(1.0)))
    }

    /// For its text box.
    pub fn text(&self) -> String {
        let digits = if self.logarithmic && self.key.range.low != 1.0 {
            3
        } else {
            7
        };
        let shown = if self.logarithmic {
            rounded(self.value, digits)
        } else {
            rounded_to(self.value, self.step / 10.0)
        };
        exact(shown)
    }
}
