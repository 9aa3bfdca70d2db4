//! Numbers as people and spreadsheets write them.

use super::readings::Readings;

/// Room for the magnitude limit written out in full, with separators.
const LONGEST: usize = 160;
const MINUS: [char; 5] = ['-', '−', '–', '‐', '－'];
const CURRENCY_CODES: [&str; 12] = [
    "US$", "R$", "A$", "C$", "USD", "EUR", "GBP", "CHF", "kr.", "kr", "zł", "Kč",
];

/// A number too large for `f64` comes back infinite, for the caller to refuse.
pub fn parse(text: &str) -> Option<Readings> {
    if let Some(readings) = plain(text) {
        return Some(readings);
    }
    // Programs write "5.", but "5," is a row with an empty cell.
    if text.len() > LONGEST || text.ends_with(',') {
        return None;
    }
    let (digits, sign) = without_sign(text)?;
    let reading = |decimal| unsigned(digits, decimal).map(|value| sign * value);
    Readings::new(reading('.'), reading(','))
}

/// The zero of a spreadsheet's accounting format: a currency sign and a dash.
pub fn accountants_zero(text: &str) -> Option<Readings> {
    if text.bytes().all(|byte| byte != b'-' && byte.is_ascii()) {
        return None;
    }
    let dash = without_unit(text).strip_prefix(MINUS)?;
    let zero = (dash.is_empty() && text.chars().count() > 1 && !text.contains('%')).then_some(0.0);
    Readings::new(zero, zero)
}

/// The fast path, for what programs write.
fn plain(text: &str) -> Option<Readings> {
    // Rust would also read "inf" and "nan".
    text.bytes().last().filter(u8::is_ascii_digit)?;
    let value = text.parse().ok()?;
    match text.bytes().position(|byte| byte == b'.') {
        None => Readings::new(Some(value), Some(value)),
        // The point may group thousands.
        Some(point) if text.len() - point == 4 && point <= 4 => None,
        Some(_) => Readings::new(Some(value), None),
    }
}

/// Takes off signs, brackets and units in any order, as in -$5, $-5, ($5) and 5- €.
fn without_sign(text: &str) -> Option<(&str, f64)> {
    let text = without_unit(text);
    let negative = text
        .strip_prefix('(')
        .and_then(|inner| inner.strip_suffix(')'))
        .or_else(|| text.strip_prefix(MINUS))
        .or_else(|| text.strip_suffix(MINUS));
    let digits = without_unit(negative.or_else(|| text.strip_prefix('+')).unwrap_or(text));
    (!digits.is_empty()).then_some((digits, if negative.is_some() { -1.0 } else { 1.0 }))
}

fn without_unit(mut text: &str) -> &str {
    let is_digit = |mark: char| mark.is_ascii_digit();
    if text.starts_with(is_digit) && text.ends_with(is_digit) {
        return text;
    }
    for code in CURRENCY_CODES {
        text = text
            .strip_prefix(code)
            .or_else(|| text.strip_suffix(code))
            .unwrap_or(text);
    }
    text.trim_matches(|mark: char| {
        mark.is_whitespace() || matches!(mark, '%' | '$' | '£' | '¥' | '₠'..='₿')
    })
}

/// Reads digits with the given decimal mark. Any other separator must group them properly.
fn unsigned(text: &str, decimal: char) -> Option<f64> {
    let mut ascii = [0; LONGEST];
    let mut length = 0;
    let mut groups = Groups::default();
    let mut in_whole_part = true;
    for mark in text.chars() {
        let byte = match mark {
            '0'..='9' => mark as u8,
            '０'..='９' => b'0' + (mark as u32 - '０' as u32) as u8,
            'e' | 'E' => b'e',
            '+' if length > 0 => b'+',
            _ if MINUS.contains(&mark) && length > 0 => b'-',
            _ if mark == decimal || mark == '．' => b'.',
            '.' | ',' | ' ' | '\u{a0}' | '\u{2009}' | '\u{202f}' | '\'' | '’'
                if in_whole_part && ascii[0] != b'0' =>
            {
                groups.separate(mark)?;
                continue;
            }
            _ => return None,
        };
        in_whole_part &= byte.is_ascii_digit();
        groups.digits += usize::from(in_whole_part);
        *ascii.get_mut(length)? = byte;
        length += 1;
    }
    if groups.separator.is_some() && groups.digits != 3 {
        return None;
    }
    str::from_utf8(&ascii[..length]).ok()?.parse().ok()
}

#[derive(Default)]
struct Groups {
    separator: Option<char>,
    /// Since the last separator.
    digits: usize,
}

impl Groups {
    fn separate(&mut self, mark: char) -> Option<()> {
        let fits = match self.separator {
            None => (1..=3).contains(&self.digits),
            // India groups in twos above the thousands: 12,34,567.
            Some(earlier) => {
                earlier == mark && (self.digits == 3 || (self.digits == 2 && mark == ','))
            }
        };
        *self = Self {
            separator: Some(mark),
            digits: 0,
        };
        fits.then_some(())
    }
}
