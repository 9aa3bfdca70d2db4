//! Transformed columns in a link: `1:ln,3:sqrt`.

use super::names::Named;
use super::value::{Expected, Value, items, list};
use crate::data::transform::{Transform, Transforms};
use crate::regression::Span;

impl Named for Transform {
    fn name(self) -> &'static str {
        match self {
            Transform::None => "none",
            Transform::Ln => "ln",
            Transform::Log10 => "log10",
            Transform::Sqrt => "sqrt",
        }
    }
}

impl Value for Transforms {
    fn parse(text: &str, range: Span) -> Result<Transforms, Expected> {
        let pair = |item: &str| {
            let (column, name) = item.split_once(':')?;
            let column = usize::parse(column, range).ok()?;
            Some((column - 1, Transform::parse(name, range).ok()?))
        };
        let pairs: Option<Transforms> = items(text).map(pair).collect();
        pairs.ok_or(Expected::Transforms)
    }

    fn text(&self) -> String {
        let pairs = self.iter();
        list(pairs.map(|(column, transform)| format!("{}:{}", column + 1, transform.name())))
    }
}
