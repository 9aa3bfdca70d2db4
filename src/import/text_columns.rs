//! Columns of text: which cells are missing, and which spellings are one level.

use super::answers::Answers;
use super::cell::is_spreadsheet_error;
use super::columns::{Source, TypedColumn};
use super::notes::{Heading, Note};
use super::outline::ColumnKind;
use super::raw_column::Texts;
use super::rows::RowReader;
use crate::data::table::Column;
use crate::text::levels::{is_missing_mark, is_ordinary_word};
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

/// Sales regions, beside which NA is North America.
const REGIONS: [&str; 3] = ["EMEA", "APAC", "LATAM"];
/// A column with more different texts holds labels, whose case is left alone.
const MOST_LEVELS: usize = 1_000;

/// The pass kept plain numbers as values. In a text column they are read again, so that 007 stays 007.
pub fn restore_spellings(columns: &mut [TypedColumn], source: &Source) {
    let mut mixed: Vec<(usize, &mut Texts)> = (columns.iter_mut().enumerate())
        .filter(|(_, column)| column.kind == ColumnKind::Text && column.has_values)
        .map(|(position, column)| (position, &mut column.cells))
        .collect();
    if mixed.is_empty() {
        return;
    }
    for (_, cells) in &mut mixed {
        **cells = Texts::default();
    }
    let mut reader = RowReader::new(source.text, source.layout.separator);
    for (row, data) in source.rows.iter().enumerate() {
        reader.seek(data.place);
        if reader.advance() == Ok(true) {
            for (position, cells) in &mut mixed {
                cells.push(row, reader.cell(*position));
            }
        }
    }
}

/// Blanks the user's codes and the marks of a missing value, and joins levels that differ in case.
pub fn tidy(column: &mut Column, answers: &Answers, heading: &Heading) -> Vec<Note> {
    let codes = answers.missing_codes.as_deref().unwrap_or_default();
    let known = answers.known_levels(&column.name).unwrap_or_default();
    join_lookalikes(column);
    let levels = column.texts.take().unwrap_or_default();
    let mut notes = Vec::new();
    let is_level = |text: &str| match text {
        _ if known.iter().any(|level| level == text) => true,
        "NA" => has_codes_like_na(&levels),
        "-" | "–" => levels.iter().any(|level| level == "+"),
        _ => !is_missing_text(text),
    };
    // The level that each one becomes, if it stays.
    let mut targets: Vec<Option<usize>> = (levels.iter().enumerate())
        .map(|(at, text)| (is_level(text) && !codes.contains(text)).then_some(at))
        .collect();
    if targets.iter().flatten().any(|&at| levels[at] == "NA") {
        notes.push(Note::ReadAs {
            column: heading.clone(),
            text: "NA".into(),
            meaning: "a code like the others, not as a missing value".into(),
        });
    }
    for spellings in case_variants(&levels, &targets) {
        let count = |at: usize| column.values.iter().filter(|&&it| it == at as f64).count();
        let commonest = spellings.iter().rev().max_by_key(|&&at| count(at)).copied();
        for &at in &spellings {
            targets[at] = commonest;
        }
        let other = spellings.iter().find(|&&at| Some(at) != commonest);
        if let (Some(kept), Some(&other)) = (commonest, other)
            && !matches!(notes.last(), Some(Note::CaseIgnored { .. }))
        {
            notes.push(Note::CaseIgnored {
                column: heading.clone(),
                text: levels[other].clone(),
                kept: levels[kept].clone(),
            });
        }
    }
    let mut kept = Vec::new();
    let mut positions = vec![f64::NAN; levels.len()];
    for (at, level) in levels.into_iter().enumerate() {
        if targets[at] == Some(at) {
            positions[at] = kept.len() as f64;
            kept.push(level);
        }
    }
    for value in column.values.iter_mut().filter(|value| !value.is_nan()) {
        *value = targets[*value as usize].map_or(f64::NAN, |at| positions[at]);
    }
    column.texts = Some(kept);
    notes
}

/// Makes one level of texts that look the same, whatever their spaces and the coding of their accents.
fn join_lookalikes(column: &mut Column) {
    let levels = column.texts.as_deref().unwrap_or_default();
    let is_plain =
        |text: &String| text.bytes().all(|it| matches!(it, b' '..=b'~')) && !text.contains("  ");
    if levels.iter().all(is_plain) {
        return;
    }
    let plain = |text: &String| {
        let words = text.split(|it: char| it.is_whitespace() || it.is_control());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        words.join(" ").nfc().collect()
    };
    let levels: Vec<String> = levels.iter().map(plain).collect();
    let cell = |value: &f64| {
        if value.is_nan() {
            ""
        } else {
            &levels[*value as usize]
        }
    };
    *column = Column::of_texts(column.name.clone(), column.values.iter().map(cell));
}

pub fn is_missing_text(text: &str) -> bool {
    is_missing_mark(text) || is_spreadsheet_error(text)
}

/// Whether NA stands among codes of two capitals, as Namibia does among countries.
fn has_codes_like_na(levels: &[String]) -> bool {
    let is_code = |text: &&String| {
        matches!(text.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z']) || REGIONS.contains(&text.as_str())
    };
    let others = levels.iter().filter(|level| *level != "NA");
    let codes = others.clone().filter(is_code).count();
    codes >= 2 && 2 * codes > others.count()
}

/// The groups of levels that differ only in case. None, if case means something in the column, as in
/// the genotypes Aa and AaBb.
fn case_variants(levels: &[String], targets: &[Option<usize>]) -> Vec<Vec<usize>> {
    if levels.len() > MOST_LEVELS {
        return Vec::new();
    }
    let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for &at in targets.iter().flatten() {
        groups
            .entry(levels[at].to_lowercase())
            .or_default()
            .push(at);
    }
    groups.retain(|_, spellings| spellings.len() > 1);
    let are_words = groups
        .values()
        .flatten()
        .all(|&at| is_ordinary_word(&levels[at]));
    groups.into_values().filter(|_| are_words).collect()
}
