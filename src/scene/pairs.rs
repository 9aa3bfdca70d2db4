//! The syntax of a link: `key=value` pairs, percent-encoded.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use std::borrow::Cow;

pub(super) const NAME_ESCAPES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
const VALUE_ESCAPES: &AsciiSet = &NAME_ESCAPES.remove(b',').remove(b':').remove(b'=');

/// The pairs of a link. Values are still percent-encoded.
pub fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.trim()
        .trim_start_matches('#')
        .split('&')
        .filter_map(|pair| pair.split_once('='))
}

pub fn decode(value: &str) -> Cow<'_, str> {
    percent_decode_str(value).decode_utf8_lossy()
}

pub(super) fn push(link: &mut String, name: &str, value: &str) {
    link.extend(["&", name, "="]);
    link.extend(utf8_percent_encode(value, VALUE_ESCAPES));
}
