//! Where the data starts, and how wide it is.

use super::answers::{Answers, Header, Separator};
use super::cell::Content;
use super::findings::Findings;
use super::header::{
    are_units, commented_names, header, index_name, spaced_names, starts_with_row_names,
};
use super::notes::{Heading, Note};
use super::preview::{Preview, PreviewRow};
use super::refusal::ImportError;
use super::rows::{Place, RowReader};
use crate::limits;
use crate::text::date::MonthNames;

pub struct FileLayout {
    pub separator: Separator,
    /// The first row of data.
    pub start: Place,
    /// One for each column; empty where the header has none.
    pub names: Vec<String>,
    pub header: Header,
    /// `None` also if the header is a comment.
    pub header_place: Option<Place>,
    /// Which columns hold mostly values in the first rows.
    pub holds_values: Vec<bool>,
    /// The columns before any trailing empty ones.
    pub used: usize,
}

impl FileLayout {
    pub fn heading(&self, position: usize) -> Heading {
        Heading {
            position,
            name: self.names[position].clone(),
        }
    }

    /// Whether the row has gained or lost a cell, so that its values may be in the wrong columns.
    pub fn is_shifted(&self, rows: &RowReader, months: &MonthNames) -> bool {
        if rows.width() <= self.names.len() {
            // Between blanks an empty cell vanishes, so a short row may have lost any of its
            // values.
            return self.separator.is_blank() && self.holds_values[rows.width()..].contains(&true);
        }
        // A stray separator pushes the last value into the next cell, where none belongs. A remark
        // after the row, or working cells past an empty one, move nothing.
        let next = self
            .holds_values
            .iter()
            .rposition(|&holds| holds)
            .map_or(0, |last| last + 1);
        let is_value = |at| {
            matches!(
                Content::of(rows.cell(at), months),
                Content::Number(_) | Content::Date(_) | Content::Time(_)
            )
        };
        is_value(next) || is_value(self.used)
    }
}

pub fn find(
    text: &str,
    mut preview: Preview,
    answers: &Answers,
    findings: &mut Findings,
) -> Result<FileLayout, ImportError> {
    if let Some(gap) = gap_before_working_cells(&preview) {
        preview.rows.iter_mut().for_each(|row| row.cut(gap));
        findings.note(Note::BesideTable { columns: gap });
    }
    let filled = preview.usual(|row| row.cells.len());
    let mut holds_values = value_columns(&preview);
    let columns: Vec<usize> = (0..holds_values.len())
        .filter(|&at| holds_values[at])
        .collect();
    let found = data_start(&preview.rows, &columns, filled).ok_or(ImportError::NoNumbers)?;
    let is_told = answers.first_line.is_some() || answers.header.is_some();
    let start = match answers.header {
        Some(Header::Absent) if preview.rows[found.saturating_sub(1)].values > 0 => {
            found.saturating_sub(1)
        }
        _ if is_told && answers.header != Some(Header::Absent) && preview.rows[0].values > 0 => 0,
        _ => found,
    };
    let (above, data) = preview.rows.split_at(start);
    let told = told_header(text, preview.separator, answers)?;
    let header = match answers.header {
        Some(_) => told.as_ref(),
        None => header(above, &columns).or(told.as_ref()),
    };
    let comment = match answers.header {
        Some(said) => data[0]
            .comment
            .filter(|&(_, line)| said == Header::Line(line)),
        None => data[0].comment,
    };
    let (mut names, header_line) = match (header, comment) {
        (Some(row), _) if preview.separator.is_blank() => (
            spaced_names(row.source, preview.separator, filled)?,
            row.line,
        ),
        (Some(row), _) => (row.texts.clone(), row.line),
        (None, Some((comment, line))) => {
            (commented_names(comment, preview.separator, filled)?, line)
        }
        (None, None) => (Vec::new(), 0),
    };
    if let (Some(name), Some(first)) = (index_name(above), names.first_mut()) {
        first.clone_from(name);
    }
    let usual_width = preview.usual(|row| row.width);
    let mut width = usual_width.min(full_width(&preview)).min(limits::COLUMNS);
    match header {
        Some(row)
            if names.len() + 1 == filled && row.width < width && starts_with_row_names(data) =>
        {
            names.insert(0, String::new())
        }
        Some(row) if names.len() < filled && row.width < width => {
            findings.note(Note::FewerNames { line: row.line });
        }
        // Words that blanks cut into more names than there are columns are a title.
        Some(_)
            if preview.separator.is_blank()
                && answers.header.is_none()
                && names.len() > filled
                && data.iter().all(|row| row.width < names.len()) =>
        {
            names.clear()
        }
        _ => {}
    }
    let header_place = header.map(|row| row.place);
    // Words under the header that are no part of it are rows of data, which give no point.
    let is_row = |row: &&PreviewRow| {
        header_place.is_some_and(|header| header < row.place)
            && !is_rule(row)
            && !are_units(row)
            && index_name(above).is_none()
    };
    let first_row = above.iter().find(is_row).unwrap_or(&data[0]);
    let header = if names.is_empty() {
        Header::Absent
    } else {
        Header::Line(header_line)
    };
    let used = filled.max(names.len());
    if used > limits::COLUMNS {
        return Err(ImportError::TooManyColumns);
    }
    width = width.max(used);
    names.resize(width, String::new());
    holds_values.resize(width, false);
    Ok(FileLayout {
        separator: preview.separator,
        start: first_row.place,
        names,
        header,
        header_place,
        holds_values,
        used,
    })
}

/// The row that the user named as the header, or else the heading above the range that they chose.
fn told_header<'a>(
    text: &'a str,
    separator: Separator,
    answers: &Answers,
) -> Result<Option<PreviewRow<'a>>, ImportError> {
    let row_above = |line: usize| {
        let mut reader = RowReader::new(text, separator);
        let mut last = None;
        while reader.advance()? && reader.line() < line {
            last = Some(reader.place);
        }
        let Some(place) = last else { return Ok(None) };
        reader.seek(place);
        Ok(reader.advance()?.then(|| PreviewRow::of(&reader, answers)))
    };
    let row_at =
        |line: usize| Ok(row_above(line.saturating_add(1))?.filter(|row| row.line == line));
    match (answers.header, answers.first_line) {
        (Some(Header::Line(line)), _) => row_at(line),
        (None, Some(first_line)) => {
            let whole = answers.with(|it| (it.first_line, it.last_line) = (None, None));
            let preview = Preview::take(text, separator, &whole)?;
            let first_table = find(text, preview, &whole, &mut Findings::default()).ok();
            let is_later_heading = |row: &PreviewRow| {
                let is_later = first_table.as_ref().is_none_or(|it| it.start < row.place);
                is_later && row.cells.len() > 1 && row.cells.iter().all(|cell| cell.is_text())
            };
            match (
                row_above(first_line)?.filter(is_later_heading),
                first_table.map(|it| it.header),
            ) {
                (None, Some(Header::Line(line))) if line < first_line => row_at(line),
                (heading, _) => Ok(heading),
            }
        }
        _ => Ok(None),
    }
}

/// An empty column with the table on its left, and on its right values under no name: a few,
/// or with labels beside them.
fn gap_before_working_cells(preview: &Preview) -> Option<usize> {
    let rows = &preview.rows;
    let values_in = |at: usize| rows.iter().filter(|row| row.cell(at).is_value()).count();
    let top = |at: usize| rows.iter().find(|row| !row.text(at).is_empty());
    let widest = preview.widest();
    let gap = (2..widest).find(|&at| {
        top(at).is_none() && (0..at).filter(|&left| values_in(left) > 0).count() >= 2
    })?;
    let height = (0..gap).map(values_in).max()?;
    let is_working = |at: usize| {
        let is_unnamed = |row: &PreviewRow| {
            row.cell(at).is_value() && (values_in(at) < height || row.cell(at - 1).is_text())
        };
        values_in(at) == 0 || top(at).is_some_and(is_unnamed)
    };
    ((gap..widest).all(is_working) && (gap..widest).any(|at| values_in(at) > 0)).then_some(gap)
}

/// The width of the header if half the rows share it, and otherwise at least the usual one.
fn full_width(preview: &Preview) -> usize {
    let above = preview.rows.iter().take_while(|row| row.values == 0);
    let is_common = |width: &usize| {
        let alike = preview.rows_with_values().filter(|row| row.width == *width);
        2 * alike.count() >= preview.rows_with_values().count()
    };
    match above.map(|row| row.width).max() {
        Some(width) if is_common(&width) => width,
        heading => preview.usual(|row| row.width).max(heading.unwrap_or(0)),
    }
}

fn value_columns(preview: &Preview) -> Vec<bool> {
    let mut values = vec![0_usize; preview.widest()];
    let mut texts = values.clone();
    // A row with a cell too many may have its values in the wrong columns.
    let width = full_width(preview);
    let voters = preview.rows_with_values().filter(|row| row.width <= width);
    let count = voters.clone().count();
    for (index, row) in voters.enumerate() {
        // The later rows decide, since export details above a short table could outvote it.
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

/// Units, a lone name, or a rule such as `---`, between the header and the data.
fn is_decoration(row: &PreviewRow) -> bool {
    is_rule(row)
        || are_units(row)
        || (row.texts.len() == 1 && row.width > 1 && row.cell(0).is_text())
}

fn is_rule(row: &PreviewRow) -> bool {
    row.source.contains("--") || row.source.contains("==")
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
