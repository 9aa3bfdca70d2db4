//! Comparing words in any letter case, and listing them.

use std::cmp::Ordering;

/// Whether `text` is one of the comma-separated `words`, in any letter case.
pub fn is_one_of(text: &str, words: &str) -> bool {
    words
        .as_bytes()
        .split(|&byte| byte == b',')
        .any(|word| word.eq_ignore_ascii_case(text.as_bytes()))
}

pub fn starts_with(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

/// Whatever the letter case. Of words that differ only in that, the capital comes first.
pub fn alphabetically(a: &str, b: &str) -> Ordering {
    let small = |text| str::chars(text).flat_map(char::to_lowercase);
    small(a).cmp(small(b)).then_with(|| a.cmp(b))
}

/// The first `most` characters, with an ellipsis if there were more.
pub fn shortened(text: &str, most: usize) -> String {
    let start: String = text.chars().take(most).collect();
    if start.len() < text.len() {
        start + "…"
    } else {
        start
    }
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, [])) => last.to_string(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
    }
}
