//! Comparing words in any letter case.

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
