//! The syntax of a link: `key=value` pairs, percent-encoded.

use crate::data::roles::Unseen;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::borrow::Cow;
use strum::VariantArray;

pub const VERSION: u32 = 1;

const NAME_ESCAPES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
const VALUE_ESCAPES: &AsciiSet = &NAME_ESCAPES.remove(b',').remove(b':').remove(b'=');

/// The pieces between the ampersands.
pub fn pieces(text: &str) -> impl Iterator<Item = &str> {
    text.trim().trim_start_matches('#').split('&')
}

/// The pairs of a link. Values are still percent-encoded.
pub struct Pairs<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Pairs<'a> {
    pub fn new(text: &'a str) -> Pairs<'a> {
        Pairs(
            pieces(text)
                .filter_map(|pair| pair.split_once('='))
                .collect(),
        )
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&'a str, &'a str)> {
        self.0.iter().copied()
    }

    pub fn all(&self, name: &str) -> impl DoubleEndedIterator<Item = &'a str> {
        let named = self.iter().filter(move |(other, _)| *other == name);
        named.map(|(_, value)| value)
    }

    /// Of several values, the last counts.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.all(name).next_back()
    }
}

pub fn decode(value: &str) -> Cow<'_, str> {
    percent_decode_str(value).decode_utf8_lossy()
}

pub fn push(link: &mut String, name: &str, value: &str) {
    push_encoded(link, name, "");
    link.extend(utf8_percent_encode(value, VALUE_ESCAPES));
}

pub fn push_encoded(link: &mut String, name: &str, encoded: &str) {
    link.extend([if link.is_empty() { "" } else { "&" }, name, "=", encoded]);
}

/// A column's name, or a cell's text, as one item of a list.
pub fn encode_name(name: &str) -> String {
    utf8_percent_encode(name, NAME_ESCAPES).to_string()
}

/// The key of a table's column, from 0.
pub fn column_key(column: usize) -> String {
    match column {
        0 => "x".into(),
        1 => "y".into(),
        _ => format!("c{}", column + 1),
    }
}

/// The keys of the file of an unseen role: as a table in the link, and as a stored one.
pub struct FileKeys {
    pub inline: &'static str,
    pub stored: &'static str,
}

impl FileKeys {
    pub fn of(role: Unseen) -> FileKeys {
        match role {
            Unseen::Validation => FileKeys {
                inline: "validation_table",
                stored: "validation_stored",
            },
            Unseen::Test => FileKeys {
                inline: "test_table",
                stored: "test_stored",
            },
        }
    }
}

/// Whether `name` is one of the keys that are not settings: those of tables, nesting and lessons.
pub fn is_structural(name: &str) -> bool {
    const NAMES: [&str; 19] = [
        "v",
        "x",
        "y",
        "names",
        "dates",
        "commas",
        "texts",
        "inputs",
        "output",
        "set",
        "stored",
        "data",
        "pin",
        "letter",
        "slide",
        "at",
        "lesson",
        "lesson_step",
        "own",
    ];
    let is_of_file = |&role: &Unseen| {
        let keys = FileKeys::of(role);
        name == keys.inline || name == keys.stored
    };
    let column = name
        .strip_prefix('c')
        .and_then(|digits| digits.parse::<usize>().ok());
    NAMES.contains(&name)
        || Unseen::VARIANTS.iter().any(is_of_file)
        || column.is_some_and(|number| number > 2)
}
