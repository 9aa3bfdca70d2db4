//! Settles what 1,234 and 03/04/2024 mean: by the column, else by the file, else by asking.

use super::answers::Answers;
use super::messages::{ask_date, ask_number};
use super::refusal::Refusal;
use super::rows::Separator;
use super::survey::Survey;

/// A usable column of the file, and how to read it.
pub struct UsableColumn {
    pub position: usize,
    pub is_date: bool,
    /// Whether it has decimal commas, or the day first.
    pub other_spelling: bool,
}

impl UsableColumn {
    pub fn has_decimal_comma(&self) -> bool {
        self.other_spelling && !self.is_date
    }
}

pub fn settle(
    survey: &Survey,
    separator: Separator,
    answers: Answers,
) -> Result<Vec<UsableColumn>, Refusal> {
    let usable = || {
        survey
            .tallies
            .iter()
            .enumerate()
            .filter(|(_, tally)| tally.is_usable())
    };
    let file_verdict = |is_date: bool| {
        let mut alike = usable()
            .filter(|(_, tally)| tally.is_date() == is_date)
            .map(|(_, tally)| tally.values());
        verdict(
            alike.clone().any(|values| values.only_usual),
            alike.any(|values| values.only_other),
        )
    };
    let file_numbers = file_verdict(false);
    let file_dates = file_verdict(true);
    let mut columns = Vec::new();
    for (position, tally) in usable() {
        let is_date = tally.is_date();
        let values = tally.values();
        let known = verdict(values.only_usual, values.only_other).or(if is_date {
            file_dates.or(answers.day_first)
        } else {
            file_numbers.or(answers.decimal_comma)
        });
        let points_may_group = match separator {
            // Semicolons come from the countries where 1.234 is over a thousand.
            Separator::Mark(b';') => true,
            Separator::Mark(b',') => false,
            _ => values.hints_at_thousands(),
        };
        let other_spelling = match (known, &values.doubt) {
            (Some(known), _) => known,
            (None, Some(doubt)) if is_date => return Err(ask_date(doubt, answers)),
            (None, Some(doubt)) if doubt.text.contains(',') || points_may_group => {
                return Err(ask_number(doubt, answers));
            }
            (None, _) => false,
        };
        columns.push(UsableColumn {
            position,
            is_date,
            other_spelling,
        });
    }
    Ok(columns)
}

/// Whether the other spelling is in use. `None` if neither or both have been seen.
fn verdict(usual_seen: bool, other_seen: bool) -> Option<bool> {
    (usual_seen != other_seen).then_some(other_seen)
}
