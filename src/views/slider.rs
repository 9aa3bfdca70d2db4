//! A slider's range, and the map between its position and its setting.

use super::input::{Reading, meanings, read_date};
use crate::link::{Expected, name_of};
use crate::plot::round_step;
use crate::regression::Span;
use crate::scene::settings::HELD;
use crate::scene::{Action, Scene, Setting};
use crate::text::date;
use crate::text::number::{exact, rounded, rounded_to};
use crate::text::typed::{self, Typed};
use std::sync::Arc;

/// Positions per power of ten.
const LOG_STEPS: f64 = 50.0;

/// How many positions are tried for the longest text.
const MEASURED_POSITIONS: usize = 38;

/// The type of a setting that a slider can hold.
pub trait Number: Sized + 'static {
    const IS_COUNT: bool;

    /// `None` stands for an empty box, which only an optional setting takes.
    fn from_number(number: Option<f64>) -> Option<Self>;
}

impl Number for usize {
    const IS_COUNT: bool = true;

    fn from_number(number: Option<f64>) -> Option<usize> {
        number.map(|number| number as usize)
    }
}

impl Number for f64 {
    const IS_COUNT: bool = false;

    fn from_number(number: Option<f64>) -> Option<f64> {
        number
    }
}

impl Number for Option<f64> {
    const IS_COUNT: bool = false;

    fn from_number(number: Option<f64>) -> Option<Option<f64>> {
        Some(number)
    }
}

/// The action that gives the setting a number, in the scene as it is by then.
type Setter = Arc<dyn Fn(Option<f64>, &Scene) -> Option<Action> + Send + Sync>;

#[derive(Clone)]
pub struct Slider {
    /// The name of the control on the page.
    pub name: &'static str,
    pub label: String,
    pub value: f64,
    /// In the slider's own units: the value, or its logarithm.
    pub positions: Span,
    pub step: f64,
    /// What its two ends mean.
    pub ends: Option<[&'static str; 2]>,
    logarithmic: bool,
    is_count: bool,
    /// Whether the value is days since 1970-01-01.
    is_date: bool,
    /// What may be typed, which is often more than can be dragged to.
    allowed: Span,
    setter: Setter,
}

impl PartialEq for Slider {
    fn eq(&self, other: &Slider) -> bool {
        self.name == other.name
            && self.label == other.label
            && self.value == other.value
            && self.positions == other.positions
            && self.step == other.step
            && self.ends == other.ends
            && self.is_date == other.is_date
    }
}

impl Slider {
    pub fn whole(setting: &'static Setting<usize>, value: usize, range: Span) -> Slider {
        Slider {
            step: 1.0,
            positions: range,
            ..Slider::linear(setting, value as f64, Span::UNIT)
        }
    }

    pub fn linear<T: Number>(setting: &'static Setting<T>, value: f64, range: Span) -> Slider {
        let setter = |number, _: &Scene| Some(setting.set(T::from_number(number)?));
        Slider {
            is_count: T::IS_COUNT,
            ..Slider::new(setting, value, range, Arc::new(setter))
        }
    }

    /// Some of `total` things. Its last position unsets the setting, which stands for all of them.
    pub fn up_to_all(
        setting: &'static Setting<Option<usize>>,
        value: Option<usize>,
        total: usize,
    ) -> Slider {
        let setter = move |number: Option<f64>, _: &Scene| {
            let count = number.map(|number| number as usize);
            Some(setting.set(count.filter(|&count| count < total)))
        };
        let value = value.unwrap_or(total) as f64;
        Slider {
            step: 1.0,
            positions: Span::new(0.0, total as f64),
            is_count: true,
            ..Slider::new(setting, value, Span::UNIT, Arc::new(setter))
        }
    }

    /// Where a slice holds one `input`.
    pub fn held(input: usize, value: f64, range: Span) -> Slider {
        let setter = move |number, scene: &Scene| {
            let mut held = HELD.get(scene);
            held.resize(held.len().max(input + 1), None);
            held[input] = number;
            Some(HELD.set(held))
        };
        Slider::new(&HELD, value, range, Arc::new(setter))
    }

    fn new<T>(setting: &Setting<T>, value: f64, range: Span, setter: Setter) -> Slider {
        let step = round_step(range.length() / 200.0);
        Slider {
            name: name_of(setting),
            label: setting.label.into(),
            value,
            positions: Span::new(
                (range.low / step).floor() * step,
                (range.high / step).ceil() * step,
            ),
            step,
            ends: None,
            logarithmic: false,
            is_count: false,
            is_date: false,
            allowed: setting.range,
            setter,
        }
    }

    /// If the setting may be zero, that is the lowest position.
    pub fn logarithmic<T: Number>(setting: &'static Setting<T>, value: f64, range: Span) -> Slider {
        let low = libm::log10(range.low) * LOG_STEPS;
        let high = libm::log10(range.high) * LOG_STEPS;
        let stride = if high - low > 8.0 * LOG_STEPS {
            5.0
        } else {
            1.0
        };
        Slider {
            positions: Span::new(
                (low / stride).floor() * stride / LOG_STEPS,
                (high / stride).ceil() * stride / LOG_STEPS,
            ),
            step: stride / LOG_STEPS,
            logarithmic: true,
            ..Slider::linear(setting, value, Span::UNIT)
        }
    }

    pub fn ends(self, low: &'static str, high: &'static str) -> Slider {
        Slider {
            ends: Some([low, high]),
            ..self
        }
    }

    /// Its box shows and takes dates.
    pub fn of_dates(self) -> Slider {
        Slider {
            is_date: true,
            ..self
        }
    }

    /// Every value that it sets brings `next` with it.
    pub fn and(self, next: Action) -> Slider {
        let first = self.setter.clone();
        let setter = move |number, scene: &Scene| Some(first(number, scene)?.and(next.clone()));
        Slider {
            setter: Arc::new(setter),
            ..self
        }
    }

    pub fn labelled(self, label: &str) -> Slider {
        Slider {
            label: label.into(),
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

    /// The action of a drag to `position`.
    pub fn at(&self, position: f64, scene: &Scene) -> Option<Action> {
        (self.setter)(Some(self.value_at(position)), scene)
    }

    fn value_at(&self, position: f64) -> f64 {
        let is_lowest = position < self.positions.low + self.step / 2.0;
        let value = if !self.logarithmic {
            rounded_to(position, self.step)
        } else if is_lowest && self.allowed.low == 0.0 {
            0.0
        } else if self.is_count {
            libm::pow(10.0, position).round()
        } else {
            rounded(libm::pow(10.0, position), 3)
        };
        self.allowed.clamp(value)
    }

    /// One arrow-key step, or `None` where the browser's own step is right. Rounding would hold a
    /// small count still on a logarithmic slider.
    pub fn nudged(&self, direction: f64, scene: &Scene) -> Option<Action> {
        let counts = self.logarithmic && self.is_count && self.value < 50.0;
        let value = self.allowed.clamp(self.value + direction);
        (self.setter)(Some(value), scene).filter(|_| counts)
    }

    /// For its text box.
    pub fn text(&self) -> String {
        self.text_of(self.value)
    }

    fn text_of(&self, value: f64) -> String {
        if self.is_date {
            return date::date_text(if self.step >= 0.5 {
                value.round()
            } else {
                value
            });
        }
        exact(if self.is_count {
            value
        } else if self.logarithmic {
            rounded(value, 3)
        } else {
            rounded_to(value, self.step / 10.0)
        })
    }

    /// How many characters its text box must hold. A drag does not change that, so the track holds still.
    pub fn longest_text(&self) -> usize {
        let positions = self.positions.grid(MEASURED_POSITIONS);
        let values = positions.iter().map(|&position| self.value_at(position));
        let lengths = values
            .chain([self.value])
            .map(|value| self.text_of(value).len());
        lengths.max().unwrap_or_default()
    }

    /// What `text` means when typed into its box.
    pub fn read(&self, text: &str, scene: &Scene) -> Reading {
        if self.is_date && !text.trim().is_empty() {
            return read_date(text, &self.label, |days| (self.setter)(Some(days), scene));
        }
        let numbers: Vec<Option<f64>> = match typed::number(text) {
            // A share or a chance may be typed as a percentage.
            Some(Typed::Plain(percent))
                if text.trim().ends_with('%') && self.allowed.high <= 1.0 =>
            {
                Vec::from_iter(
                    self.allowed
                        .contains(percent / 100.0)
                        .then_some(Some(percent / 100.0)),
                )
            }
            Some(typed) => meanings(typed, self.allowed, self.is_count)
                .into_iter()
                .map(Some)
                .collect(),
            None if text.trim().is_empty() => vec![None],
            None => Vec::new(),
        };
        let meaning = |number: Option<f64>| {
            Some((
                number.map(exact).unwrap_or_default(),
                (self.setter)(number, scene)?,
            ))
        };
        let expected = if self.is_count {
            Expected::Whole(self.allowed)
        } else {
            Expected::Number(self.allowed)
        };
        Reading::of(
            numbers.into_iter().filter_map(meaning).collect(),
            &self.label,
            expected,
        )
    }
}
