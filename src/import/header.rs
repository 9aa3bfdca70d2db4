//! The column names, among the titles, comments and units above the data.

use super::answers::Separator;
use super::preview::PreviewRow;
use super::refusal::ImportError;
use super::rows::RowReader;
use super::text_columns::is_missing_text;
use crate::limits;
use crate::text::words::is_one_of;
use std::collections::BTreeSet;

const UNITS: &str = "s,ms,sec,min,h,hr,d,days,yr,years,m,cm,mm,km,in,ft,g,kg,mg,lb,l,ml,n,v,mv,a,ma,w,kw,j,k,c,pa,kpa,hz,ppm,usd,eur,$,€,£,%,-,unit,units,metre,meter,gram,kilogram,litre,liter,second,minute,hour,newton,volt,amp,ampere,ohm,watt,joule,kelvin,celsius,fahrenheit,pascal,hertz,percent,feet,inch,mph,rpm,psi,bar,mol,db,deg,degc,rad,nm,kn,mpa,hpa,kj,kwh,day,week,month,year,millisecond,centimetre,centimeter,millimetre,millimeter,kilometre,kilometer,mile,yard,inches,acre,hectare,milligram,tonne,ton,pound,ounce,millilitre,milliliter,gallon,degree,radian,mole,calorie,dollar,euro,cent,thousand,million,billion";

/// The lowest of the rows that tell the most columns apart, unless that one holds their units.
pub fn header<'r, 'a>(
    above: &'r [PreviewRow<'a>],
    columns: &[usize],
) -> Option<&'r PreviewRow<'a>> {
    let names = |row: &PreviewRow| -> Vec<String> {
        let texts = columns.iter().map(|&at| row.text(at).to_string());
        texts.filter(|text| !text.is_empty()).collect()
    };
    let distinct = |row: &PreviewRow| BTreeSet::from_iter(names(row)).len();
    // Like `Ann,absent,`, which is a row of data.
    let is_labelled = |row: &PreviewRow| columns.first() != Some(&0) && row.cell(0).is_text();
    let has_gap_mark = |row: &PreviewRow| columns.iter().any(|&at| is_missing_text(row.text(at)));
    let is_as_good = |row: &PreviewRow, earlier: &PreviewRow| {
        // One name may be missing, as over an index, but none may be repeated in its place.
        let allowance = usize::from(distinct(row) == names(row).len() && !is_labelled(row));
        distinct(row) + allowance >= distinct(earlier)
    };
    let mut best: Option<&PreviewRow> = None;
    for row in above {
        let is_rule = row.values == 0 && !row.cells.iter().any(|cell| cell.is_text());
        let is_title = row.texts.len() == 1 && columns != [0];
        let follows = |earlier: &PreviewRow| {
            earlier.line + 1 == row.line
                && (are_units(row) || (has_gap_mark(row) && distinct(earlier) >= distinct(row)))
        };
        if !is_rule
            && !is_title
            && best.is_none_or(|earlier| is_as_good(row, earlier) && !follows(earlier))
        {
            best = Some(row);
        }
    }
    best
}

pub fn are_units(row: &PreviewRow) -> bool {
    let is_unit = |text: &&String| {
        text.is_empty()
            || text.starts_with(['(', '[', '°', 'µ'])
            || (text.contains('/') && !is_missing_text(text))
            || is_one_of(text, UNITS)
            || text
                .strip_suffix('s')
                .is_some_and(|stem| is_one_of(stem, UNITS))
    };
    2 * row.texts.iter().filter(is_unit).count() > row.texts.len()
}

/// Under a header of several rows, pandas gives the first column's name a row of its own.
pub fn index_name<'r>(above: &'r [PreviewRow]) -> Option<&'r String> {
    match above {
        [.., upper, lower, last]
            if last.texts.len() == 1
                && upper.texts.len() > 1
                && upper.texts.len() == lower.texts.len()
                && upper.line + 2 == last.line =>
        {
            last.texts.first()
        }
        _ => None,
    }
}

/// R's `write.table` gives its row names no heading.
pub fn starts_with_row_names(data: &[PreviewRow]) -> bool {
    data.iter()
        .filter(|row| row.values > 0)
        .all(|row| row.cell(0).is_text() || row.texts[0].bytes().all(|byte| byte.is_ascii_digit()))
}

fn split(line: &str, separator: Separator) -> Result<Vec<String>, ImportError> {
    let mut rows = RowReader::new(line, separator);
    Ok(if rows.advance()? {
        rows.cells()
            .take(limits::COLUMNS + 1)
            .map(String::from)
            .collect()
    } else {
        Vec::new()
    })
}

/// Names over space-aligned columns may hold spaces: `Air flow   Loss`, `t (s) d (m)`.
pub fn spaced_names(
    line: &str,
    separator: Separator,
    columns: usize,
) -> Result<Vec<String>, ImportError> {
    let words = split(line, separator)?;
    if words.len() <= columns {
        return Ok(words);
    }
    let mut names = split(line, Separator::Gaps)?;
    if names.len() != columns {
        names.clear();
        for word in words {
            match names.last_mut() {
                Some(name) if word.starts_with(['(', '[']) => *name = format!("{name} {word}"),
                _ => names.push(word),
            }
        }
    }
    Ok(names)
}

/// NumPy and gnuplot write the header as a comment: `# x y`.
pub fn commented_names(
    comment: &str,
    separator: Separator,
    columns: usize,
) -> Result<Vec<String>, ImportError> {
    let is_name = comment.starts_with("# of ") || comment.starts_with('%') && !separator.is_blank();
    // The leading space keeps a name from being taken for a comment again.
    let line = format!(
        " {}",
        if is_name {
            comment
        } else {
            comment.trim_start_matches(['#', '%', '/'])
        }
    );
    let names = if separator.is_blank() {
        spaced_names(&line, separator, columns)?
    } else {
        split(&line, separator)?
    };
    Ok(if names.len() == columns && !comment.starts_with('`') {
        names
    } else {
        Vec::new()
    })
}
