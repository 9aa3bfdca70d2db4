//! The question for each doubt, and the answers on offer.

use super::answers::Answers;
use super::findings::{Doubt, Quote};
use super::messages::quoted;
use super::refusal::Refusal;
use crate::text::date::{DateOrder, date_text};

pub fn ask(doubt: &Doubt, answers: &Answers) -> Refusal {
    let about = |cell: &Quote, question: &str| {
        format!("Line {} has {}. {question}", cell.line, quoted(&cell.text))
    };
    let choice =
        |label: &str, change: &dyn Fn(&mut Answers)| (label.to_string(), answers.with(change));
    let total_or_data = |line: usize, last_line: usize| {
        vec![
            choice("It is a total: leave it out", &|it| {
                it.last_line = Some(line - 1)
            }),
            choice("It is data", &|it| it.last_line = Some(last_line)),
        ]
    };
    let (question, choices) = match doubt {
        Doubt::OneOrTwo(line) => (
            about(line, "Is that one number or two?"),
            vec![
                choice("Two numbers, x and y", &|it| it.decimal_comma = Some(false)),
                choice("One number with a decimal comma", &|it| {
                    it.decimal_comma = Some(true)
                }),
            ],
        ),
        Doubt::Number(cell, readings) => {
            let has_comma = cell.text.contains(',');
            let mark = if has_comma { "comma" } else { "point" };
            let reading = |comma| {
                let job = if has_comma == comma {
                    "marks decimals"
                } else {
                    "groups thousands"
                };
                let label = format!("{}: the {mark} {job}", readings.pick(comma));
                choice(&label, &|it| it.decimal_comma = Some(comma))
            };
            (
                about(cell, "Which number is that?"),
                vec![reading(false), reading(true)],
            )
        }
        Doubt::Date {
            cell,
            readings,
            may_lack_year,
        } => {
            let reading = |&(order, days): &(DateOrder, f64)| {
                let date = date_text(days);
                let label = match order {
                    DateOrder::YearFirst if *may_lack_year => {
                        format!("The number is the year: {date}")
                    }
                    _ if *may_lack_year => "The number is the day of the month".into(),
                    DateOrder::DayFirst => format!("The day comes first: {date}"),
                    DateOrder::MonthFirst => format!("The month comes first: {date}"),
                    DateOrder::YearFirst => format!("The year comes first: {date}"),
                };
                choice(&label, &|it| it.date_order = Some(order))
            };
            (
                about(cell, "Which date is that?"),
                readings.iter().map(reading).collect(),
            )
        }
        Doubt::Percent(cell, value) => (
            about(
                cell,
                "Its column also has numbers with no percent sign. Which number is that?",
            ),
            vec![
                choice(
                    &format!("{value} hundredths: the others are fractions"),
                    &|it| it.percent_as_fraction = Some(true),
                ),
                choice(&format!("{value}: the others are percentages too"), &|it| {
                    it.percent_as_fraction = Some(false)
                }),
            ],
        ),
        Doubt::Marker(cell, codes) => (
            about(
                cell,
                "That is unlike the rest of its column. Does it mark a missing value?",
            ),
            vec![
                choice("It marks a missing value", &|it| {
                    it.missing_codes = Some(codes.clone())
                }),
                choice("It is data", &|it| {
                    it.missing_codes = Some(codes[..codes.len() - 1].to_vec())
                }),
            ],
        ),
        Doubt::ShortTime(cell) => (
            about(
                cell,
                "Other times in its column have three parts. Which two are these?",
            ),
            vec![
                choice("Minutes and seconds: count in minutes", &|it| {
                    it.short_times_are_minutes = Some(true)
                }),
                choice("Hours and minutes: count in hours", &|it| {
                    it.short_times_are_minutes = Some(false)
                }),
            ],
        ),
        &Doubt::Total { line, last_line } => (
            format!("Line {line} matches the sums or means of the rows above it. Is it a total?"),
            total_or_data(line, last_line),
        ),
        &Doubt::LabelledTotal { line, last_line } => (
            format!(
                "Line {line} is labelled like a total, but has no sum or mean of the rows above it. Is it a total?"
            ),
            total_or_data(line, last_line),
        ),
        &Doubt::LeadingTotal(line) => (
            format!("Line {line} matches the sums of the rows below it. Is it a total?"),
            vec![
                choice("It is a total: leave it out", &|it| {
                    it.first_line = Some(line + 1)
                }),
                choice("It is data", &|it| it.first_line = Some(line)),
            ],
        ),
        Doubt::SecondTable(heading) => (
            about(heading, "Does that heading start a second table?"),
            vec![
                choice("Yes: read the first table only", &|it| {
                    it.joins_tables = Some(false)
                }),
                choice("No: read all the rows", &|it| it.joins_tables = Some(true)),
            ],
        ),
        Doubt::SecondBlock(line) => (
            format!("Line {line} follows a blank line. Does a second table start there?"),
            vec![
                choice("Yes: read the first table only", &|it| {
                    it.ends_at_blank_line = Some(true)
                }),
                choice("No: read all the rows", &|it| {
                    it.ends_at_blank_line = Some(false)
                }),
            ],
        ),
        Doubt::RowsAsColumns => (
            "This table is wider than it is long. Does each row hold one variable?".into(),
            vec![
                choice("Yes: read the rows as columns", &|it| {
                    it.rows_as_columns = Some(true)
                }),
                choice("No: each row is one point", &|it| {
                    it.rows_as_columns = Some(false)
                }),
            ],
        ),
    };
    Refusal::Ambiguous { question, choices }
}
