//! Finds what separates the cells: whatever turns the first rows into the most values.

use super::answers::Answers;
use super::answers::Separator::{self, Blanks, Gaps, Mark};
use super::findings::{Doubt, Findings, Quote};
use super::preview::{Preview, PreviewRow};
use super::raw_column::plain_number;
use super::refusal::ImportError;
use crate::text::spelled_number;
use crate::text::words::starts_with;

const CONVINCING_ROWS: usize = 20;

pub fn choose<'a>(
    text: &'a str,
    answers: &Answers,
    findings: &mut Findings,
) -> Result<Preview<'a>, ImportError> {
    let take = |separator| Preview::take(text, separator, answers);
    if let Some(separator) = answers.separator.or_else(|| declared(text)) {
        return take(separator);
    }
    if let Some(mark) = only_mark(text) {
        let preview = take(Mark(mark))?;
        if is_plain_table(&preview) {
            return Ok(preview);
        }
    }
    // A text with no tabs is one column under the first of these. Commas and spaces come last
    // because they also occur inside numbers.
    let mut best = take(Mark(b'\t'))?;
    if has_months_and_amounts(&best, answers) {
        return take(Blanks);
    }
    let lines: Vec<&str> = best.rows.iter().map(|row| row.source).collect();
    let whole_line_values = best.rows_with_values().count();
    let mut best_score = score(&best);
    for separator in [Mark(b';'), Mark(b'|'), Mark(b','), Blanks, Gaps] {
        let occurs = |line: &&str| match separator {
            Mark(mark) => line.as_bytes().contains(&mark),
            Blanks | Gaps => line.contains([' ', '\t']),
        };
        // Lines that start with # may be comments under one separator and rows under another.
        let may_hide_rows = best.is_whole && text.contains('#');
        if !(may_hide_rows || lines.iter().any(occurs)) {
            continue;
        }
        let preview = take(separator)?;
        // A margin, so that the numbers in a title cannot tip the balance.
        let margin = if best.separator == Blanks {
            0
        } else {
            best_score / 8
        };
        let score = score(&preview);
        if score > best_score + margin {
            best = preview;
            best_score = score;
        }
    }
    let could_be_one_column =
        best.separator == Mark(b',') && whole_line_values >= best.rows_with_values().count();
    if could_be_one_column && is_one_column(&best, answers, findings) {
        return take(Mark(b'\t'));
    }
    Ok(best)
}

/// Whether whole lines such as `January 1800` are two cells. In a column of dates, the number is a
/// year or a day, and so does not leap from each month to the next.
fn has_months_and_amounts(lines: &Preview, answers: &Answers) -> bool {
    let pair = |row: &PreviewRow| {
        let (month, number) = row
            .texts
            .first()
            .filter(|_| row.width == 1)?
            .split_once(' ')?;
        let (number, _) = plain_number(number.trim().as_bytes())?;
        Some((answers.language.months.find(month)?, number))
    };
    let pairs: Vec<(u32, f64)> = lines.rows.iter().filter_map(pair).collect();
    let leaps = |two: &&[(u32, f64)]| two[0].0 != two[1].0 && (two[0].1 - two[1].1).abs() > 1.0;
    2 * pairs.len() > lines.rows.len() && 2 * pairs.windows(2).filter(leaps).count() >= pairs.len()
}

/// The mark in the first line, if it has just one kind.
fn only_mark(text: &str) -> Option<u8> {
    let line = text.bytes().take_while(|byte| !b"\r\n".contains(byte));
    let mut marks = line.filter(|byte| b"\t;|,".contains(byte));
    marks
        .next()
        .filter(|&first| marks.all(|mark| mark == first))
}

/// Whether a heading stands over many even rows of values, so that no other separator needs a try.
fn is_plain_table(preview: &Preview) -> bool {
    preview.rows.split_first().is_some_and(|(heading, rows)| {
        let is_even = |row: &PreviewRow| row.width == heading.width && row.values >= 2;
        heading.values == 0 && rows.len() >= CONVINCING_ROWS && rows.iter().all(is_even)
    })
}

/// Excel's first line: `sep=;`.
pub fn declared(text: &str) -> Option<Separator> {
    let text = text.strip_prefix('"').unwrap_or(text);
    match *text
        .as_bytes()
        .get(4..6)
        .filter(|_| starts_with(text, "sep="))?
    {
        [b' ', _] => Some(Blanks),
        [mark @ (b',' | b';' | b'\t' | b'|' | b':' | b'^' | b'~'), _] => Some(Mark(mark)),
        _ => None,
    }
}

/// How much the preview looks like a table. Only two values a row count, since otherwise a
/// separator would gain by cutting numbers at their commas.
fn score(preview: &Preview) -> usize {
    let width = preview.usual(|row| row.width);
    // A heading that a mark cuts as it cuts the rows speaks for that mark.
    let mut above = preview.rows.iter().take_while(|row| row.values == 0);
    let is_headed =
        width > 1 && !preview.separator.is_blank() && above.any(|row| row.width == width);
    let mut score = 0;
    for row in &preview.rows {
        let mut texts = row
            .texts
            .iter()
            .zip(&row.cells)
            .filter(|(_, cell)| cell.is_text());
        let is_clean = texts.clone().next().is_none();
        // Any text has spaces, so they count only in even rows with no other separator in sight.
        if preview.separator.is_blank()
            && (row.width != width
                || texts
                    .any(|(text, _)| text.contains([',', ';', '|']) && !row.source.contains('"')))
        {
            continue;
        }
        score += match row.values {
            0 => usize::from(preview.separator.is_blank()),
            values => {
                3 * values.min(2)
                    + 2 * usize::from(is_clean || (is_headed && row.width == width))
                    + usize::from(is_headed && row.width == width)
            }
        };
    }
    score
}

/// Lines such as 1,5 are pairs, unless a lone heading or a line without a comma suggests otherwise.
fn is_one_column(preview: &Preview, answers: &Answers, findings: &mut Findings) -> bool {
    let first = preview
        .rows
        .iter()
        .position(|row| row.values > 0)
        .unwrap_or(0);
    let suggested = match first.checked_sub(1).map(|above| &preview.rows[above]) {
        Some(heading) if heading.width > 1 => false,
        Some(heading) if heading.line + 1 == preview.rows[first].line => true,
        _ => preview.rows_with_values().any(|row| row.width == 1),
    };
    let mut pairs = preview.rows_with_values().filter(|row| row.width > 1);
    let Some(pair) = pairs.clone().next().filter(|_| suggested) else {
        return false;
    };
    // Commas that all group thousands are no separators. What they mean is asked later.
    let groups_thousands = |row: &PreviewRow| {
        spelled_number::parse(row.source.trim()).is_some_and(|number| !number.usual.is_nan())
    };
    if pairs.all(groups_thousands) {
        return true;
    }
    answers.decimal_comma.unwrap_or_else(|| {
        findings.doubt(Doubt::OneOrTwo(Quote {
            line: pair.line,
            text: pair.source.into(),
        }));
        false
    })
}
