//! Where the data starts, and how wide it is.

use super::cell::Content;
use super::header::{are_units, commented_names, header, spaced_names, starts_with_row_names};
use super::notes::{Heading, Note};
use super::preview::{Preview, PreviewRow};
use super::refusal::ImportError;
use super::rows::{RowReader, Separator};
use crate::limits;

pub struct FileLayout {
    pub separator: Separator,
    pub first_line: usize,
    /// One for each column; empty where the header has none.
    pub names: Vec<String>,
    pub has_header: bool,
    /// Which columns hold mostly values in the first rows.
    pub holds_values: Vec<bool>,
    /// The columns before any trailing empty ones.
    used: usize,
    pub note: Option<Note>,
}

impl FileLayout {
    pub fn heading(&self, position: usize) -> Heading {
        Heading {
            position,
            name: self.names[position].clone(),
        }
    }

    /// Whether the row has gained or lost a cell, so that its values may be in the wrong columns.
    pub fn is_shifted(&self, rows: &RowReader) -> bool {
        if rows.width() > self.names.len() {
            rows.cells()
                .skip(self.used)
                .any(|text| Content::of(text).is_value())
        } else {
            // Between blanks an empty cell vanishes, so a short row may have lost any of its
            // values.
            self.separator.is_blank() && self.holds_values[rows.width()..].contains(&true)
        }
    }
}

pub async fn find(preview: &Preview<'_>) -> Result<FileLayout, ImportError> {
    let filled = preview.usual(|row| row.cells.len());
    let mut holds_values = value_columns(preview);
    let columns: Vec<usize> = (0..holds_values.len())
        .filter(|&at| holds_values[at])
        .collect();
    let start = data_start(&preview.rows, &columns, filled).ok_or(ImportError::NoNumbers)?;
    let (above, data) = preview.rows.split_at(start);
    let header = header(above, &columns);
    let mut names = match (header, data[0].comment) {
        (Some(row), _) if preview.separator.is_blank() => {
            spaced_names(row.source, preview.separator, filled).await?
        }
        (Some(row), _) => row.texts.clone(),
        (None, Some(comment)) => commented_names(comment, preview.separator, filled).await?,
        (None, None) => Vec::new(),
    };
    let mut note = None;
    let mut width = preview.usual(|row| row.width).min(limits::COLUMNS);
    match header {
        Some(row)
            if names.len() + 1 == filled && row.width < width && starts_with_row_names(data) =>
        {
            names.insert(0, String::new())
        }
        Some(row) if names.len() < filled && row.width < width => {
            note = Some(Note::FewerNames { line: row.line });
        }
        // Words that blanks cut into more names than there are columns are a title.
        Some(_)
            if preview.separator.is_blank()
                && names.len() > filled
                && data.iter().all(|row| row.width < names.len()) =>
        {
            names.clear()
        }
        _ => {}
    }
    let has_header = !names.is_empty();
    let used = filled.max(names.len());
    if used > limits::COLUMNS {
        return Err(ImportError::TooManyColumns);
    }
    width = width.max(used);
    names.resize(width, String::new());
    holds_values.resize(width, false);
    Ok(FileLayout {
        separator: preview.separator,
        first_line: data[0].line,
        names,
        has_header,
        holds_values,
        used,
        note,
    })
}

fn value_columns(preview: &Preview) -> Vec<bool> {
    let mut values = [0_usize; limits::COLUMNS + 1];
    let mut texts = values;
    // The later rows decide, since export details above a short table could outvote it.
    let count = preview.rows_with_values().count();
    for (index, row) in preview.rows_with_values().enumerate() {
        let vote = if 2 * index + 1 >= count { 3 } else { 1 };
        for (at, cell) in row.cells.iter().enumerate() {
            values[at] += vote * usize::from(cell.is_value());
            texts[at] += usize::from(cell.is_text());
        }
    }
    values
        .iter()
        .zip(texts)
        .map(|(&values, texts)| values > texts)
        .collect()
}

/// How many cells of a row hold a value, and how many hold text.
struct Counts {
    values: usize,
    texts: usize,
}

fn count(row: &PreviewRow, columns: &[usize]) -> Counts {
    let cells = columns
        .iter()
        .take_while(|&&at| at < row.cells.len())
        .map(|&at| row.cells[at]);
    Counts {
        values: cells.clone().filter(|cell| cell.is_value()).count(),
        texts: cells.filter(|cell| cell.is_text()).count(),
    }
}

fn data_start(rows: &[PreviewRow], columns: &[usize], filled: usize) -> Option<usize> {
    let has_values = |row: &PreviewRow| count(row, columns).values > 0;
    let is_clean = |row: &PreviewRow| has_values(row) && count(row, columns).texts == 0;
    let is_heading = |row: &PreviewRow| {
        let counts = count(row, columns);
        counts.values == 0 && 2 * counts.texts > columns.len()
    };
    let mut first = rows
        .iter()
        .position(|row| is_clean(row) && row.cells.len() >= filled)
        .or_else(|| rows.iter().position(has_values))?;
    if rows
        .get(first + 1)
        .is_some_and(|next| is_numbered_header(&rows[first], next))
        && !rows[..first].iter().any(is_heading)
    {
        return Some(first + 1);
    }
    // Rows with gaps or slips belong to the data if a header stands above them.
    if let Some(mut heading) = rows[..first].iter().rposition(is_heading) {
        while heading > 0
            && is_heading(&rows[heading - 1])
            && rows[heading - 1].line + 1 == rows[heading].line
            && has_slips(&rows[heading], columns)
        {
            heading -= 1;
        }
        first = heading + 1;
        while count(&rows[first], columns).values == 0 && is_decoration(&rows[first]) {
            first += 1;
        }
        return Some(first);
    }
    while first > 0 && is_headless_data(&rows[first - 1], columns, filled) {
        first -= 1;
    }
    Some(first)
}

/// Whether every value was typed with something extra, such as `about 3` or `<5`.
fn has_slips(row: &PreviewRow, columns: &[usize]) -> bool {
    let is_slip = |text: &String| {
        text.split([' ', '<', '>', '~'])
            .any(|word| word.starts_with(|mark: char| mark.is_ascii_digit()))
    };
    columns
        .iter()
        .filter_map(|&at| row.texts.get(at))
        .all(is_slip)
}

/// Units, or a rule such as `---`, between the header and the data.
fn is_decoration(row: &PreviewRow) -> bool {
    let is_rule = row.source.contains("--") || row.source.contains("==");
    is_rule || are_units(row)
}

/// With no header above it, a row with a word among its values is itself the header: `dose,1,2`.
fn is_headless_data(row: &PreviewRow, columns: &[usize], filled: usize) -> bool {
    let is_word = |&at: &usize| {
        row.cell(at).is_text() && !row.texts[at].contains(|mark: char| mark.is_ascii_digit())
    };
    row.values > 0 && 2 * row.width > filled && !columns.iter().any(is_word)
}

/// Years over values that are not years (`Country,2020,2021`), or pandas' default names (`,0,1`).
fn is_numbered_header(row: &PreviewRow, next: &PreviewRow) -> bool {
    let is_year = |text: &String| text.len() == 4 && matches!(text.parse(), Ok(1900..=2100_u32));
    let labels = 1 + row.cells[1..]
        .iter()
        .take_while(|cell| cell.is_text())
        .count();
    let names = &row.texts[labels..];
    let are_years = names.iter().all(is_year)
        && !next.texts.iter().skip(labels).any(is_year)
        && names.windows(2).all(|pair| pair[0] != pair[1]);
    let are_positions = row.texts[0].is_empty()
        && names
            .iter()
            .enumerate()
            .all(|(at, text)| text.parse() == Ok(at));
    names.len() >= 2 && !row.cell(0).is_value() && (are_years || are_positions)
}
