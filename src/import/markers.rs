//! Numbers that stand for a missing value, such as −99.99.

use super::columns::{Source, TypedColumn};
use super::findings::{Doubt, Findings};
use super::notes::Note;
use super::outline::ColumnKind;
use super::series;
use crate::text::spelled_number;

/// A marker lies this many times the range of the other values away from them.
const FAR: f64 = 3.0;
/// Fewer other values than this do not show what is usual.
const FEWEST_OTHERS: usize = 3;
const PREAMBLE_LINES: usize = 200;
/// Beginnings of the words with which a file declares its code.
const DECLARING: [&str; 9] = [
    "missing",
    "gap",
    "nodata",
    "no data",
    "not available",
    "fill",
    "fehl",
    "manquant",
    "falta",
];

enum Verdict {
    Data,
    Doubtful,
    Marker,
}

/// Blanks the user's codes, or else those that the file declares or that cannot be data.
pub fn clear(columns: &mut [TypedColumn], source: &Source, findings: &mut Findings) {
    let declared = declared(source);
    let mut doubtful = None;
    for (position, column) in columns.iter_mut().enumerate() {
        if column.kind != ColumnKind::Number {
            continue;
        }
        let mut blank = |values: &mut [f64], code: f64| {
            let cells = values.iter_mut().filter(|value| **value == code);
            let count = cells.map(|value| *value = f64::NAN).count();
            if count > 0 {
                findings.note(Note::MissingCode {
                    column: source.layout.heading(position),
                    code,
                    count,
                });
                if !findings.missing_codes.contains(&code.to_string()) {
                    findings.missing_codes.push(code.to_string());
                }
            }
        };
        if let Some(codes) = &source.answers.missing_codes {
            for code in codes
                .iter()
                .filter_map(|code| spelled_number::parse(code.trim()))
            {
                blank(&mut column.values, code.pick(column.decimal_comma));
            }
            continue;
        }
        // A code may hide another, as −999 does −99.
        let mut is_cleared = true;
        while std::mem::take(&mut is_cleared) {
            let (low, high) = series::bounds(&column.values);
            for code in [low, high] {
                match judge(code, &column.values, declared.contains(&code)) {
                    Verdict::Data => {}
                    Verdict::Doubtful => {
                        let row = column.values.iter().position(|&value| value == code);
                        doubtful = doubtful.or(row.map(|row| (row, position, code)));
                    }
                    Verdict::Marker => {
                        blank(&mut column.values, code);
                        is_cleared = true;
                    }
                }
            }
        }
    }
    if let Some((row, position, code)) = doubtful {
        let codes = [findings.missing_codes.clone(), vec![code.to_string()]].concat();
        findings.doubt(Doubt::Marker(source.quote(row, position), codes));
    }
}

/// The numbers on those lines above the data that speak of missing values.
fn declared(source: &Source) -> Vec<f64> {
    let lines = source
        .text
        .split(['\n', '\r'])
        .filter(|line| !line.is_empty());
    let above = lines
        .take(PREAMBLE_LINES.min(source.layout.start.line() - 1))
        .map(str::to_lowercase);
    let mut numbers = Vec::new();
    for line in above.filter(|line| DECLARING.iter().any(|word| line.contains(word))) {
        let words = line.split(|mark: char| !mark.is_ascii_digit() && !"-−.".contains(mark));
        let readings = words.filter_map(|word| spelled_number::parse(word.trim_end_matches('.')));
        numbers.extend(readings.map(|number| number.usual));
    }
    numbers
}

/// `code` is the least or the greatest of `values`.
fn judge(code: f64, values: &[f64], is_declared: bool) -> Verdict {
    let nines = nines(code);
    if !code.is_finite() || !(is_declared || nines >= 2 || code == -1.0 || code == -9.0) {
        return Verdict::Data;
    }
    if is_declared && (nines >= 2 || code < 0.0) {
        return Verdict::Marker;
    }
    let others: Vec<f64> = series::present(values)
        .filter(|&value| value != code)
        .collect();
    let (low, high) = series::bounds(&others);
    if others.len() < FEWEST_OTHERS || low == high {
        return Verdict::Data;
    }
    let is_far = (low - code).max(code - high) > FAR * (high - low);
    let is_only_negative = code < 0.0 && low >= 0.0;
    let is_repeated = series::present(values).count() > others.len() + 1;
    // Prices end in nines too.
    let is_price = code > 0.0
        && 2 * others
            .iter()
            .filter(|value| value.to_string().ends_with('9'))
            .count()
            > others.len();
    match nines {
        3.. if code < 0.0 && is_far => Verdict::Marker,
        2.. if is_only_negative => Verdict::Doubtful,
        _ if !is_far || is_price => Verdict::Data,
        3.. => Verdict::Doubtful,
        _ if is_repeated || is_declared || code < -9.0 => Verdict::Doubtful,
        _ => Verdict::Data,
    }
}

/// How many digits a number such as −99.9 has, if all are nines and two stand before the point.
fn nines(value: f64) -> usize {
    let text = value.abs().to_string();
    let is_all_nines =
        text.starts_with("99") && text.bytes().all(|byte| byte == b'9' || byte == b'.');
    if is_all_nines {
        text.matches('9').count()
    } else {
        0
    }
}
