//! Which texts in a column mean nothing, and which mean the same.

/// Fewer than among numbers, and in these spellings only: None is a level, Na an element, ND a state.
const MISSING: [&str; 21] = [
    "NA", "na", "N/A", "n/a", "N/a", "n.a.", "N.A.", "<NA>", "NaN", "nan", "NaT", "NULL", "null",
    "missing", "n.d.", "\\N", "-", "–", "—", ".", "?",
];

pub fn is_missing_mark(text: &str) -> bool {
    MISSING.contains(&text)
}

/// Whether its case is only spelling, as in male, Male or MALE, and not as in M or the genotype Aa.
pub fn is_ordinary_word(text: &str) -> bool {
    let small = text.chars().flat_map(char::to_lowercase);
    let mut letters = small.filter(|mark| mark.is_alphabetic());
    let first = letters.next();
    let has_ordinary_case = |word: &str| {
        !word.chars().skip(1).any(char::is_uppercase) || !word.chars().any(char::is_lowercase)
    };
    letters.any(|letter| Some(letter) != first)
        && text
            .split(|mark: char| !mark.is_alphabetic())
            .all(has_ordinary_case)
}

/// What `text` comes to in a column that has the `known` texts: one of those if it differs only in
/// case, and nothing if it marks a missing cell.
pub fn as_spelled<'a>(text: &'a str, known: &'a [String]) -> &'a str {
    if known.iter().any(|other| other == text) {
        return text;
    }
    if is_missing_mark(text) {
        return "";
    }
    let small = text.to_lowercase();
    let is_same = |other: &&String| other.to_lowercase() == small && is_ordinary_word(other);
    let same = known
        .iter()
        .find(is_same)
        .filter(|_| is_ordinary_word(text));
    same.map_or(text, String::as_str)
}

/// A name's letters and digits, in lower case.
pub fn essence(name: &str) -> String {
    let letters = name.chars().filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}
