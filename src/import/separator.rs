//! Finds what separates the cells: whatever turns the first rows into the most values.

use super::answers::Answers;
use super::cell::Content;
use super::messages::ask_one_or_two;
use super::preview::{Preview, PreviewRow};
use super::refusal::Refusal;
use super::rows::Separator::{self, Blanks, Gaps, Mark};
use crate::text::words::starts_with;

pub async fn choose(text: &str, answers: Answers) -> Result<Preview<'_>, Refusal> {
    if let Some(separator) = declared(text) {
        let mut preview = Preview::take(text, separator).await?;
        preview.rows.retain(|row| row.line > 1);
        return Ok(preview);
    }
    // A text with no tabs is one column under the first of these. Commas and spaces come last
    // because they also occur inside numbers.
    let mut best = Preview::take(text, Mark(b'\t')).await?;
    let whole_line_values = best.rows_with_values().count();
    let mut best_score = score(&best);
    for separator in [Mark(b';'), Mark(b'|'), Mark(b','), Blanks, Gaps] {
        let preview = Preview::take(text, separator).await?;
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
    if could_be_one_column && is_one_column(&best, answers)? {
        return Ok(Preview::take(text, Mark(b'\t')).await?);
    }
    Ok(best)
}

/// Excel's first line: `sep=;`.
fn declared(text: &str) -> Option<Separator> {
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
            values => 3 * values.min(2) + 2 * usize::from(is_clean),
        };
    }
    score
}

/// Lines such as 1,5 are pairs, unless a lone heading or a line without a comma suggests otherwise.
fn is_one_column(preview: &Preview, answers: Answers) -> Result<bool, Refusal> {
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
        return Ok(false);
    };
    // Commas that all group thousands are no separators. What they mean is asked later.
    let groups_thousands = |row: &PreviewRow| {
        let content = Content::of(row.source.trim());
        matches!(content, Content::Number(number) if !number.usual.is_nan())
    };
    if pairs.all(groups_thousands) {
        return Ok(true);
    }
    answers
        .decimal_comma
        .ok_or_else(|| ask_one_or_two(pair.line, pair.source, answers))
}
