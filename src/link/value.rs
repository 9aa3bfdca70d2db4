//! How each kind of value is written in a link, and checked when it is read.

use super::names::Named;
use crate::data::sketch::{KNOTS, Sketch};
use crate::limits;
use crate::regression::Span;
use crate::regression::formula::Guess;
use crate::scene::settings::{ANY, Centres};
use crate::scene::{StraightLine, Turn, Window};
use crate::text::number::{exact, grouped};
use enumset::{EnumSet, EnumSetType};
use std::fmt;

/// What a value should have been. It completes the words "must be".
#[derive(Clone, Debug, PartialEq)]
pub enum Expected {
    Number(Span),
    Whole(Span),
    OneOf(Vec<&'static str>),
    Text { most: usize },
    Numbers(usize),
    AtMostNumbers(usize),
    Rising,
    WideEnough,
    Sketch,
    Rows,
    Cells,
    Guesses,
    Transforms,
    Categories,
}

impl Expected {
    pub const ANY_NUMBER: Expected = Expected::Number(ANY);
}

impl fmt::Display for Expected {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Expected::Number(range) if *range == ANY => {
                write!(out, "a number, up to ±{}", exact(range.high))
            }
            Expected::Number(range) if range.low.is_subnormal() && range.high == f64::MAX => {
                write!(out, "a number above 0")
            }
            Expected::Number(range) if range.low.is_subnormal() => {
                write!(out, "a number above 0, up to {}", exact(range.high))
            }
            Expected::Number(range) => {
                write!(
                    out,
                    "a number from {} to {}",
                    exact(range.low),
                    exact(range.high)
                )
            }
            Expected::Whole(range) => write!(
                out,
                "a whole number from {} to {}",
                grouped(range.low as usize),
                grouped(range.high as usize)
            ),
            Expected::OneOf(names) => write!(out, "one of {}", names.join(", ")),
            Expected::Text { most } => write!(out, "at most {most} characters"),
            Expected::Numbers(count) => write!(out, "{count} numbers"),
            Expected::AtMostNumbers(most) => write!(out, "a list of up to {most} numbers"),
            Expected::Rising => write!(out, "a lower end, then a higher one"),
            Expected::WideEnough => write!(out, "ranges wide enough to draw"),
            Expected::Sketch => write!(out, "two ends and {KNOTS} heights"),
            Expected::Rows => write!(out, "row numbers in rising order, such as 2,5-7"),
            Expected::Transforms => write!(
                out,
                "column numbers with ln, log10 or sqrt, such as 1:ln,2:sqrt"
            ),
            Expected::Categories => write!(
                out,
                "column numbers, each with or without a level, such as 5,6:male"
            ),
            Expected::Guesses => write!(out, "weights with numbers, such as a:500,b:0.001"),
            Expected::Cells => write!(out, "cells written as row:column:value"),
        }
    }
}

pub trait Value: Sized {
    /// Numbers must lie in `range`.
    fn parse(text: &str, range: Span) -> Result<Self, Expected>;
    fn text(&self) -> String;
}

/// The items of a comma-separated list.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').filter(|_| !text.is_empty()).map(str::trim)
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(",")
}

impl<T: Named> Value for T {
    fn parse(text: &str, _: Span) -> Result<T, Expected> {
        let variants = || T::VARIANTS.iter().copied();
        let found = variants().find(|variant| variant.name() == text);
        found.ok_or_else(|| Expected::OneOf(variants().map(T::name).collect()))
    }

    fn text(&self) -> String {
        self.name().into()
    }
}

impl<T: Named + EnumSetType> Value for EnumSet<T> {
    fn parse(text: &str, range: Span) -> Result<Self, Expected> {
        items(text).map(|item| T::parse(item, range)).collect()
    }

    fn text(&self) -> String {
        list(self.iter().map(|member| member.text()))
    }
}

impl<T: Value> Value for Option<T> {
    fn parse(text: &str, range: Span) -> Result<Self, Expected> {
        (!text.is_empty())
            .then(|| T::parse(text, range))
            .transpose()
    }

    fn text(&self) -> String {
        self.as_ref().map(T::text).unwrap_or_default()
    }
}

impl<T: Value> Value for Vec<T> {
    fn parse(text: &str, range: Span) -> Result<Self, Expected> {
        items(text).map(|item| T::parse(item, range)).collect()
    }

    fn text(&self) -> String {
        list(self.iter().map(T::text))
    }
}

impl Value for bool {
    fn parse(text: &str, _: Span) -> Result<bool, Expected> {
        match text {
            "0" => Ok(false),
            "1" => Ok(true),
            _ => Err(Expected::OneOf(vec!["0", "1"])),
        }
    }

    fn text(&self) -> String {
        u8::from(*self).to_string()
    }
}

impl Value for f64 {
    fn parse(text: &str, range: Span) -> Result<f64, Expected> {
        let value = text.parse().ok().filter(|&value| range.contains(value));
        value.ok_or(Expected::Number(range))
    }

    fn text(&self) -> String {
        exact(*self)
    }
}

impl Value for usize {
    fn parse(text: &str, range: Span) -> Result<usize, Expected> {
        match f64::parse(text, range) {
            Ok(value) if value.fract() == 0.0 => Ok(value as usize),
            _ => Err(Expected::Whole(range)),
        }
    }

    fn text(&self) -> String {
        self.to_string()
    }
}

impl Value for String {
    fn parse(text: &str, range: Span) -> Result<String, Expected> {
        let most = range.high as usize;
        let fits = text.chars().count() <= most;
        fits.then(|| text.into()).ok_or(Expected::Text { most })
    }

    fn text(&self) -> String {
        self.clone()
    }
}

fn numbers<const N: usize>(text: &str, range: Span) -> Result<[f64; N], Expected> {
    let all = Vec::<f64>::parse(text, range)?;
    all.try_into().map_err(|_| Expected::Numbers(N))
}

fn rising(low: f64, high: f64) -> Result<Span, Expected> {
    (low < high)
        .then_some(Span::new(low, high))
        .ok_or(Expected::Rising)
}

impl Value for Span {
    fn parse(text: &str, range: Span) -> Result<Span, Expected> {
        let [low, high] = numbers(text, range)?;
        rising(low, high)
    }

    fn text(&self) -> String {
        list([self.low, self.high].map(exact))
    }
}

impl Value for Guess {
    fn parse(text: &str, range: Span) -> Result<Guess, Expected> {
        let (weight, value) = text.split_once([':', '=']).ok_or(Expected::Guesses)?;
        Ok(Guess {
            weight: weight.trim().into(),
            value: f64::parse(value.trim(), range).map_err(|_| Expected::Guesses)?,
        })
    }

    fn text(&self) -> String {
        format!("{}:{}", self.weight, exact(self.value))
    }
}

impl Value for StraightLine {
    fn parse(text: &str, range: Span) -> Result<StraightLine, Expected> {
        let [intercept, slope] = numbers(text, range)?;
        Ok(StraightLine { intercept, slope })
    }

    fn text(&self) -> String {
        list([self.intercept, self.slope].map(exact))
    }
}

impl Value for Centres {
    fn parse(text: &str, range: Span) -> Result<Centres, Expected> {
        let most = limits::BASIS_FUNCTIONS;
        let all = Vec::<f64>::parse(text, range)
            .ok()
            .filter(|all| all.len() <= most);
        all.map(Centres).ok_or(Expected::AtMostNumbers(most))
    }

    fn text(&self) -> String {
        self.0.text()
    }
}

impl Value for Turn {
    fn parse(text: &str, range: Span) -> Result<Turn, Expected> {
        let [yaw, pitch] = numbers(text, range)?;
        Ok(Turn { yaw, pitch })
    }

    fn text(&self) -> String {
        list([self.yaw, self.pitch].map(exact))
    }
}

impl Value for Window {
    fn parse(text: &str, range: Span) -> Result<Window, Expected> {
        let [left, right, bottom, top] = numbers(text, range)?;
        Window::new(rising(left, right)?, rising(bottom, top)?).ok_or(Expected::WideEnough)
    }

    fn text(&self) -> String {
        list([self.x.text(), self.y.text()])
    }
}

impl Value for Sketch {
    fn parse(text: &str, range: Span) -> Result<Sketch, Expected> {
        match Vec::<Option<f64>>::parse(text, range)?.as_slice() {
            [Some(low), Some(high), heights @ ..] if heights.len() == KNOTS => Ok(Sketch {
                span: rising(*low, *high)?,
                heights: heights.to_vec(),
            }),
            _ => Err(Expected::Sketch),
        }
    }

    fn text(&self) -> String {
        list([self.span.text(), self.heights.text()])
    }
}
