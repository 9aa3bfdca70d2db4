//! How each kind of value is written in a link, and checked when it is read.

use super::choices::{Named, Part, Parts};
use super::window::Window;
use crate::data::edits::{Cell, FIRST_ADDED, Row, Rows};
use crate::data::sketch::{KNOTS, Sketch};
use crate::limits;
use crate::regression::{Outcome, Span, TERMS, Terms};
use crate::text::number::exact;

pub type Names = Vec<(&'static str, &'static str)>;

pub trait Field {
    /// An error says what was expected, and leaves the value alone. Numbers must lie in `range`.
    fn read(&mut self, text: &str, range: Span) -> Outcome<()>;
    fn write(&self) -> String;
    /// The values to choose from, as (name in links, label).
    fn names(&self) -> Names {
        Vec::new()
    }
}

/// A value that can be made from text alone.
pub trait Value: Sized {
    fn parse(text: &str, range: Span) -> Outcome<Self>;
    fn text(&self) -> String;
    fn names() -> Names {
        Vec::new()
    }
}

impl<T: Value> Field for T {
    fn read(&mut self, text: &str, range: Span) -> Outcome<()> {
        T::parse(text, range).map(|value| *self = value)
    }
    fn write(&self) -> String {
        self.text()
    }
    fn names(&self) -> Names {
        T::names()
    }
}

fn position(names: &[(&str, &str)], text: &str) -> Outcome<usize> {
    let expected = || format!("one of {}", join(names, ", ", |(key, _)| key.to_string()));
    names
        .iter()
        .position(|(key, _)| *key == text)
        .ok_or_else(expected)
}

pub fn join<T>(items: &[T], separator: &str, text: impl Fn(&T) -> String) -> String {
    items.iter().map(text).collect::<Vec<_>>().join(separator)
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',')
        .take(if text.is_empty() { 0 } else { usize::MAX })
        .map(str::trim)
}

pub const ANY: Span = Span::new(-limits::MAGNITUDE, limits::MAGNITUDE);

impl<T: Named> Value for T {
    fn parse(text: &str, _: Span) -> Outcome<T> {
        Ok(T::ALL[position(T::NAMES, text)?])
    }
    fn text(&self) -> String {
        self.key().into()
    }
    fn names() -> Names {
        T::NAMES.to_vec()
    }
}

impl<T: Value> Value for Option<T> {
    fn parse(text: &str, range: Span) -> Outcome<Self> {
        if text.is_empty() {
            Ok(None)
        } else {
            T::parse(text, range).map(Some)
        }
    }
    fn text(&self) -> String {
        self.as_ref().map(T::text).unwrap_or_default()
    }
    fn names() -> Names {
        T::names()
    }
}

impl<T: Value> Value for Vec<T> {
    fn parse(text: &str, range: Span) -> Outcome<Self> {
        items(text).map(|item| T::parse(item, range)).collect()
    }
    fn text(&self) -> String {
        join(self, ",", T::text)
    }
}

impl Value for bool {
    fn parse(text: &str, _: Span) -> Outcome<bool> {
        Ok(position(&[("0", ""), ("1", "")], text)? == 1)
    }
    fn text(&self) -> String {
        u8::from(*self).to_string()
    }
}

impl Value for f64 {
    fn parse(text: &str, range: Span) -> Outcome<f64> {
        text.parse()
            .ok()
            .filter(|&value| range.contains(value))
            .ok_or_else(|| match range.low {
                low if low > 0.0 && low < 1e-300 => {
                    format!("a number above 0, up to {}", exact(range.high))
                }
                low => format!("a number from {} to {}", exact(low), exact(range.high)),
            })
    }
    fn text(&self) -> String {
        exact(*self)
    }
}

impl Value for usize {
    fn parse(text: &str, range: Span) -> Outcome<usize> {
        let whole = f64::parse(text, range)
            .ok()
            .filter(|value| value.fract() == 0.0);
        whole
            .map(|value| value as usize)
            .ok_or_else(|| format!("a whole number from {} to {}", range.low, range.high))
    }
    fn text(&self) -> String {
        self.to_string()
    }
}

impl Value for String {
    fn parse(text: &str, range: Span) -> Outcome<String> {
        let fits = text.chars().count() as f64 <= range.high;
        fits.then(|| text.into())
            .ok_or_else(|| format!("at most {} characters", range.high))
    }
    fn text(&self) -> String {
        self.clone()
    }
}

impl<const N: usize> Value for [f64; N] {
    fn parse(text: &str, range: Span) -> Outcome<Self> {
        Vec::<f64>::parse(text, range)?
            .try_into()
            .map_err(|_| format!("{N} numbers"))
    }
    fn text(&self) -> String {
        self.to_vec().text()
    }
}

fn span(low: f64, high: f64) -> Outcome<Span> {
    (low < high)
        .then_some(Span::new(low, high))
        .ok_or_else(|| "a lower end, then a higher one".into())
}

impl Value for Span {
    fn parse(text: &str, range: Span) -> Outcome<Span> {
        Value::parse(text, range).and_then(|[low, high]: [f64; 2]| span(low, high))
    }
    fn text(&self) -> String {
        [self.low, self.high].text()
    }
}

impl Value for Window {
    fn parse(text: &str, range: Span) -> Outcome<Window> {
        let [left, right, bottom, top] = Value::parse(text, range)?;
        Window::new(span(left, right)?, span(bottom, top)?)
            .ok_or_else(|| "ranges wide enough to draw".into())
    }
    fn text(&self) -> String {
        [self.x.low, self.x.high, self.y.low, self.y.high].text()
    }
}

impl Value for Sketch {
    fn parse(text: &str, range: Span) -> Outcome<Sketch> {
        match Vec::<Option<f64>>::parse(text, range)?.as_slice() {
            [Some(low), Some(high), heights @ ..] if heights.len() == KNOTS => Ok(Sketch {
                span: span(*low, *high)?,
                heights: heights.to_vec(),
            }),
            _ => Err(format!("two ends and {KNOTS} heights")),
        }
    }
    fn text(&self) -> String {
        format!("{},{}", self.span.text(), self.heights.text())
    }
}

fn read_bits(text: &str, names: &Names) -> Outcome<u16> {
    items(text).try_fold(0, |bits, item| Ok(bits | 1 << position(names, item)?))
}

fn write_bits(bits: u16, names: Names) -> String {
    names
        .iter()
        .enumerate()
        .filter(|(bit, _)| bits >> bit & 1 == 1)
        .map(|(_, name)| name.0)
        .collect::<Vec<_>>()
        .join(",")
}

macro_rules! bit_set {
    ($set:ident, $names:expr) => {
        impl Value for $set {
            fn parse(text: &str, _: Span) -> Outcome<$set> {
                read_bits(text, &$names).map($set)
            }
            fn text(&self) -> String {
                write_bits(self.0, $names)
            }
            fn names() -> Names {
                $names
            }
        }
    };
}

bit_set!(
    Terms,
    TERMS.iter().map(|term| (term.key, term.label)).collect()
);
bit_set!(Parts, Part::NAMES.to_vec());

/// Rows count from 1; added ones are a1, a2, ….
fn read_row(text: &str) -> Option<Row> {
    let (first, digits) = text
        .strip_prefix('a')
        .map_or((0, text), |digits| (FIRST_ADDED, digits));
    digits
        .parse()
        .ok()
        .filter(|number| (1..=limits::ROWS as Row).contains(number))
        .map(|number| first + number - 1)
}

fn write_row(row: Row) -> String {
    if row < FIRST_ADDED {
        (row + 1).to_string()
    } else {
        format!("a{}", row - FIRST_ADDED + 1)
    }
}

impl Value for Rows {
    fn parse(text: &str, _: Span) -> Outcome<Rows> {
        let mut rows: Vec<Row> = Vec::new();
        for item in items(text) {
            let (first, last) = item.split_once('-').unwrap_or((item, item));
            let run = read_row(first)
                .zip(read_row(last))
                .filter(|&(first, last)| {
                    first <= last
                        && (first < FIRST_ADDED) == (last < FIRST_ADDED)
                        && rows.last() < Some(&first)
                });
            let (first, last) = run.ok_or("row numbers in rising order, such as 2,5-7")?;
            rows.extend(first..=last);
        }
        Ok(Rows::from_ascending(rows))
    }
    fn text(&self) -> String {
        let runs: Vec<&[Row]> = self.as_slice().chunk_by(|a, b| a + 1 == *b).collect();
        join(&runs, ",", |run| match run {
            [first, .., last] => format!("{}-{}", write_row(*first), write_row(*last)),
            _ => write_row(run[0]),
        })
    }
}

impl Value for Cell {
    fn parse(text: &str, range: Span) -> Outcome<Cell> {
        let mut parts = text.splitn(3, ':');
        let mut cell = || {
            let row = read_row(parts.next()?)?;
            let column =
                usize::parse(parts.next()?, Span::new(1.0, limits::COLUMNS as f64)).ok()? - 1;
            Some(Cell {
                row,
                column,
                value: f64::parse(parts.next()?, range).ok()?,
            })
        };
        cell().ok_or_else(|| "cells written as row:column:value".into())
    }
    fn text(&self) -> String {
        format!(
            "{}:{}:{}",
            write_row(self.row),
            self.column + 1,
            exact(self.value)
        )
    }
}
