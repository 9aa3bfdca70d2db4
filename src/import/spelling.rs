//! Settles what 1,234 and 03/04/2024 mean: by the column, else by the file, else by asking.

use super::rows::Separator;
use super::survey::{Doubt, Survey};
use super::{Answers, Refusal, notes};
use crate::text::date::date_text;

/// A usable column of the file, and how to read it.
pub struct UsableColumn {
    pub position: usize,
    pub is_date: bool,
    /// Whether it has decimal commas, or the day first.
    pub other_spelling: bool,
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
    let [file_numbers, file_dates] = [false, true].map(|is_date| {
        let mut alike = usable()
            .filter(|(_, tally)| tally.is_date() == is_date)
            .map(|(_, tally)| tally.values());
        verdict(
            alike.clone().any(|values| values.only_usual),
            alike.any(|values| values.only_other),
        )
    });
    let mut sources = Vec::new();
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
        sources.push(UsableColumn {
            position,
            is_date,
            other_spelling,
        });
    }
    Ok(sources)
}

fn verdict(usual_seen: bool, other_seen: bool) -> Option<bool> {
    (usual_seen != other_seen).then_some(other_seen)
}

fn ask_number(doubt: &Doubt, answers: Answers) -> Refusal {
    let has_comma = doubt.text.contains(',');
    let mark = if has_comma { "comma" } else { "point" };
    let choice = |comma| {
        let value = doubt.readings.pick(comma);
        let role = if has_comma == comma {
            "marks decimals"
        } else {
            "groups thousands"
        };
        (
            format!("{value}: the {mark} {role}"),
            Answers {
                decimal_comma: Some(comma),
                ..answers
            },
        )
    };
    ask(doubt, "number", [choice(false), choice(true)])
}

fn ask_date(doubt: &Doubt, answers: Answers) -> Refusal {
    let choice = |day_first| {
        let first = if day_first { "day" } else { "month" };
        let date = date_text(doubt.readings.pick(day_first));
        (
            format!("The {first} comes first: {date}"),
            Answers {
                day_first: Some(day_first),
                ..answers
            },
        )
    };
    ask(doubt, "date", [choice(true), choice(false)])
}

fn ask(doubt: &Doubt, kind: &str, choices: [(String, Answers); 2]) -> Refusal {
    let question = format!(
        "Line {} has {}. Which {kind} is that?",
        doubt.line,
        notes::quoted(&doubt.text)
    );
    Refusal::Ambiguous { question, choices }
}
