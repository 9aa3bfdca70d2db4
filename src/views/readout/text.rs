//! A readout's words, and its place on a figure.

use crate::plot::Point;
use crate::regression::Span;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Readout {
    pub title: String,
    /// Each after its name.
    pub values: Vec<(String, String)>,
}

impl Readout {
    pub fn new(title: &str) -> Readout {
        Readout {
            title: title.into(),
            values: Vec::new(),
        }
    }

    pub fn with(mut self, name: &str, value: String) -> Readout {
        self.values.push((name.into(), value));
        self
    }

    /// For a screen reader.
    pub fn spoken(&self) -> String {
        let mut text = format!("{}.", self.title);
        for (name, value) in &self.values {
            let colon = if value.is_empty() { "" } else { ": " };
            text += &format!(" {name}{colon}{value}.");
        }
        text
    }
}

/// How a readout shows what it is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    Ring,
    /// A vertical line over these pixels.
    Rule(Span),
}

/// A readout at a pixel of its figure.
#[derive(Clone, Debug, PartialEq)]
pub struct Callout {
    pub readout: Readout,
    pub pixel: Point,
    pub pointer: Pointer,
}
