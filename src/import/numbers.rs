//! Settles what 1,234 and 10% mean: by the user's answer, the column, the file, or else by asking.

use super::answers::Separator;
use super::columns::{Source, TypedColumn};
use super::findings::{Doubt, Findings};
use super::raw_column::{RawColumn, Spelling};
use crate::text::Readings;
use crate::text::number::exact;

/// Percentages and plain numbers are on one scale if their sizes are within this factor.
const SAME_SCALE: f64 = 5.0;

pub struct NumberColumn {
    values: Vec<f64>,
    spellings: Vec<Spelling>,
    /// The rows written with a percent sign, in order.
    percentages: Vec<u32>,
    /// Whether a cell can be read only with a decimal point, and only with a decimal comma.
    has_point: bool,
    has_comma: bool,
}

impl NumberColumn {
    /// `spelled` has the numbers that are not plain, each with its row and its text.
    pub fn new(raw: RawColumn, spelled: &[(u32, Readings, &str)]) -> NumberColumn {
        let RawColumn {
            mut values,
            mut spellings,
            ..
        } = raw;
        let mut percentages = Vec::new();
        for &(row, Readings { usual, other }, text) in spelled {
            (values[row as usize], spellings[row as usize]) = match () {
                () if other.is_nan() => (usual, Spelling::Point),
                () if usual.is_nan() => (other, Spelling::Comma),
                () if usual == other => (usual, Spelling::Whole),
                () if usual.abs() < other.abs() => (usual, Spelling::PointOrThousands),
                () => (other, Spelling::CommaOrThousands),
            };
            if text.contains('%') {
                percentages.push(row);
            }
        }
        percentages.sort_unstable();
        NumberColumn {
            has_point: spellings.contains(&Spelling::Point),
            has_comma: spellings.contains(&Spelling::Comma),
            values,
            spellings,
            percentages,
        }
    }

    fn spelled(&self, spelling: Spelling) -> impl Iterator<Item = f64> + Clone {
        let cells = self.values.iter().zip(&self.spellings);
        cells
            .filter(move |(_, it)| **it == spelling)
            .map(|(value, _)| value.abs())
    }

    /// Measurements to three decimals seldom end in 0, and seldom stand beside whole hundreds.
    fn hints_at_thousands(&self) -> bool {
        let doubtful = self.spelled(Spelling::PointOrThousands);
        let padded = doubtful
            .clone()
            .filter(|&value| thousands(value) % 10.0 == 0.0)
            .count();
        let has_hundreds = self.spelled(Spelling::Whole).any(|value| value >= 100.0);
        4 * padded >= doubtful.clone().count()
            || (has_hundreds && (padded > 0 || doubtful.clone().all(|value| value < 100.0)))
    }

    fn doubt(&self, position: usize, source: &Source) -> Option<Doubt> {
        let first = |spelling| self.spellings.iter().position(|it| *it == spelling);
        let points_may_group = || match source.layout.separator {
            // Semicolons come from the countries where 1.234 is over a thousand.
            Separator::Mark(b';') => true,
            Separator::Mark(b',') => false,
            _ => source.answers.language.decimal_comma || self.hints_at_thousands(),
        };
        let row = first(Spelling::CommaOrThousands)
            .or_else(|| first(Spelling::PointOrThousands).filter(|_| points_may_group()))?;
        let decimal = self.values[row];
        let readings = match self.spellings[row] {
            Spelling::CommaOrThousands => Readings {
                usual: thousands(decimal),
                other: decimal,
            },
            _ => Readings {
                usual: decimal,
                other: thousands(decimal),
            },
        };
        Some(Doubt::Number(source.quote(row, position), readings))
    }

    /// Where percentages stand among plain numbers, puts them on those numbers' scale.
    fn scale_percentages(&mut self, position: usize, source: &Source, findings: &mut Findings) {
        let Some(&first) = self.percentages.first() else {
            return;
        };
        let size = |is_percentage: bool| {
            let cells = (0..).zip(&self.values).filter(|(row, value)| {
                value.abs() > 0.0 && self.percentages.binary_search(row).is_ok() == is_percentage
            });
            cells.clone().map(|(_, value)| value.abs()).sum::<f64>() / cells.count() as f64
        };
        let ratio = size(true) / size(false);
        if ratio.is_nan() {
            return;
        }
        let first = first as usize;
        let as_fraction = source.answers.percent_as_fraction.unwrap_or_else(|| {
            let may_be_fractions = ratio > SAME_SCALE && size(false) <= 1.0;
            if may_be_fractions && ratio < 100.0 / SAME_SCALE {
                findings.doubt(Doubt::Percent(
                    source.quote(first, position),
                    self.values[first],
                ));
            }
            may_be_fractions
        });
        if as_fraction {
            self.percentages
                .iter()
                .for_each(|&row| self.values[row as usize] /= 100.0);
            findings.note(source.read_as(
                first,
                position,
                exact((self.values[first] * 1e12).round() / 1e12),
            ));
        }
    }
}

/// 1234 from 1.234.
fn thousands(decimal: f64) -> f64 {
    (decimal * 1000.0).round()
}

/// Whether commas mark decimals. `None` if neither mark has been seen, or both.
fn verdict(has_point: bool, has_comma: bool) -> Option<bool> {
    (has_point != has_comma).then_some(has_comma)
}

pub fn settle(
    numbers: Vec<(usize, NumberColumn)>,
    columns: &mut [TypedColumn],
    source: &Source,
    findings: &mut Findings,
) {
    let answer = source.answers.decimal_comma;
    let own_verdict = |column: &NumberColumn| verdict(column.has_point, column.has_comma);
    let is_seen = |comma| {
        numbers
            .iter()
            .any(|(_, column)| own_verdict(column) == Some(comma))
    };
    let file_verdict = verdict(is_seen(false), is_seen(true));
    // Where columns differ in their marks, an answer speaks only for the doubtful ones.
    let binding = answer.filter(|_| !(is_seen(false) && is_seen(true)));
    findings.decimal_comma = answer.or(file_verdict).unwrap_or(false);
    for (position, mut column) in numbers {
        let known = binding.or(own_verdict(&column)).or(answer).or(file_verdict);
        if known.is_none()
            && let Some(doubt) = column.doubt(position, source)
        {
            findings.doubt(doubt);
        }
        let comma = known.unwrap_or(false);
        let (grouped, foreign) = if comma {
            (Spelling::PointOrThousands, Spelling::Point)
        } else {
            (Spelling::CommaOrThousands, Spelling::Comma)
        };
        let typed = &mut columns[position];
        for (row, &spelling) in column.spellings.iter().enumerate() {
            if spelling == grouped {
                column.values[row] = thousands(column.values[row]);
            } else if spelling == foreign && binding.is_some() {
                column.values[row] = f64::NAN;
                typed.unreadable.push(row as u32);
            }
        }
        column.scale_percentages(position, source, findings);
        typed.values = column.values;
        typed.decimal_comma = comma;
    }
}
