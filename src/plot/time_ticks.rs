//! Ticks for an axis of days since 1970-01-01, from microseconds to millennia.
//!
//! A label gives only the unit that the ticks count, or the larger unit that begins there: 18:00,
//! 2 May, 06:00. The rest of the date is said once, in the axis's title.

use super::axis::{Ticks, round_step};
use crate::regression::Span;
use crate::text::date::{EPOCH, month_abbreviation};
use crate::text::number::typeset;
use chrono::{Datelike, NaiveDate};

// Times are in microseconds.
const SECOND: i64 = 1_000_000;
const MINUTE: i64 = 60 * SECOND;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
const DAYS_A_MONTH: f64 = 30.44;
/// The calendar ends a little further from 1970 than this many days.
const CALENDAR_REACH: f64 = 9e7;

/// The steps that divide a minute, an hour and a day evenly.
const CLOCK_STEPS: [(i64, &[i64]); 3] = [
    (SECOND, &[1, 2, 5, 10, 15, 30]),
    (MINUTE, &[1, 2, 5, 10, 15, 30]),
    (HOUR, &[1, 2, 3, 6, 12]),
];

#[derive(Clone, Copy)]
enum Step {
    /// In microseconds, and less than a day.
    Clock(i64),
    /// Counted afresh in each month.
    Days(u32),
    Months(i32),
}

impl Step {
    /// The least round step of at least so many days.
    fn at_least(days: f64) -> Step {
        let time = days * DAY as f64;
        if time <= SECOND as f64 {
            return Step::Clock(round_step(time.max(1.0)).round() as i64);
        }
        let mut clock = (CLOCK_STEPS.iter())
            .flat_map(|(unit, counts)| counts.iter().map(move |count| count * unit));
        if let Some(step) = clock.find(|&step| step as f64 >= time) {
            return Step::Clock(step);
        }
        if let Some(step) = [1, 2, 5, 10, 15]
            .into_iter()
            .find(|&step| f64::from(step) >= days)
        {
            return Step::Days(step);
        }
        let months = days / DAYS_A_MONTH;
        let step = [1, 2, 3, 6, 12]
            .into_iter()
            .find(|&step| f64::from(step) >= months);
        Step::Months(step.unwrap_or_else(|| 12 * round_step(months / 12.0).round() as i32))
    }

    /// Its ticks from `first` to `last`, and perhaps one before them.
    fn moments(self, first: Moment, last: Moment) -> Vec<Moment> {
        let multiples = |from: i64, to: i64, step: i64| {
            (from.div_euclid(step)..=to.div_euclid(step)).map(move |count| count * step)
        };
        match self {
            Step::Clock(step) => multiples(first.since_1970(), last.since_1970(), step)
                .filter_map(Moment::at)
                .collect(),
            Step::Days(step) => multiples(first.since_1970(), last.since_1970(), DAY)
                .filter_map(Moment::at)
                .filter(|moment| is_round_day(moment.date.day(), step))
                .collect(),
            Step::Months(step) => {
                let month = |at: Moment| i64::from(at.date.year() * 12 + at.date.month0() as i32);
                let start = |month: i64| {
                    let year = month.div_euclid(12) as i32;
                    let date = NaiveDate::from_ymd_opt(year, month.rem_euclid(12) as u32 + 1, 1)?;
                    Some(Moment { date, time: 0 })
                };
                multiples(month(first), month(last), step.into())
                    .filter_map(start)
                    .collect()
            }
        }
    }
}

/// A day too near to the next month's first is passed over.
fn is_round_day(day: u32, step: u32) -> bool {
    match step {
        1 => true,
        2 => day % 2 == 1 && day < 31,
        _ => day == 1 || day.is_multiple_of(step) && day < 30,
    }
}

#[derive(Clone, Copy)]
struct Moment {
    date: NaiveDate,
    /// Since midnight.
    time: i64,
}

impl Moment {
    fn at(since_1970: i64) -> Option<Moment> {
        Some(Moment {
            date: NaiveDate::from_num_days_from_ce_opt(since_1970.div_euclid(DAY) as i32 + EPOCH)?,
            time: since_1970.rem_euclid(DAY),
        })
    }

    fn of_days(days: f64) -> Option<Moment> {
        let time = ((days - days.floor()) * DAY as f64).round() as i64;
        (days.abs() < CALENDAR_REACH).then(|| Moment::at(days.floor() as i64 * DAY + time))?
    }

    fn whole_days(self) -> i32 {
        self.date.num_days_from_ce() - EPOCH
    }

    fn since_1970(self) -> i64 {
        i64::from(self.whole_days()) * DAY + self.time
    }

    fn days(self) -> f64 {
        f64::from(self.whole_days()) + self.time as f64 / DAY as f64
    }

    fn year(self) -> String {
        typeset(&self.date.year().to_string())
    }

    fn month(self) -> String {
        month_abbreviation(self.date.month0())
    }

    fn day(self) -> String {
        format!("{} {}", self.date.day(), self.month())
    }

    fn minute(self) -> String {
        format!("{:02}:{:02}", self.time / HOUR, self.time % HOUR / MINUTE)
    }

    /// With as many decimals as `step` needs.
    fn second(self, step: i64) -> String {
        let within = self.time % MINUTE;
        let mut text = format!(":{:02}.{:06}", within / SECOND, within % SECOND);
        text.truncate(text.len() - step.min(SECOND).ilog10() as usize);
        text.trim_end_matches('.').into()
    }

    fn brief(self, step: Step) -> String {
        match step {
            Step::Clock(step) if step < SECOND && self.time % MINUTE != 0 => self.second(step),
            Step::Clock(_) if self.time == 0 => self.day(),
            Step::Clock(step @ SECOND..MINUTE) => self.minute() + &self.second(step),
            Step::Clock(_) => self.minute(),
            Step::Days(_) | Step::Months(_) if self.date.ordinal() == 1 => self.year(),
            Step::Days(_) => self.day(),
            Step::Months(_) => self.month(),
        }
    }

    /// What [`Moment::brief`] leaves unsaid.
    fn context(self, step: Step) -> String {
        match step {
            Step::Clock(..SECOND) => format!("{} {}, {}", self.day(), self.year(), self.minute()),
            Step::Clock(_) => format!("{} {}", self.day(), self.year()),
            Step::Days(_) | Step::Months(..12) => self.year(),
            Step::Months(_) => String::new(),
        }
    }

    /// For ticks whose brief labels would repeat, such as noon on two days.
    fn full(self, step: Step) -> String {
        match step {
            Step::Clock(_) if self.time == 0 => self.day(),
            Step::Clock(_) => format!("{} {}", self.day(), self.brief(step)),
            Step::Days(_) => format!("{} {}", self.day(), self.year()),
            Step::Months(_) => format!("{} {}", self.month(), self.year()),
        }
    }

    /// What [`Moment::full`] leaves unsaid.
    fn full_context(self, step: Step) -> String {
        match step {
            Step::Clock(_) => self.year(),
            Step::Days(_) | Step::Months(_) => String::new(),
        }
    }
}

/// About `most` ticks. None outside the calendar, or for a span too short for two microseconds.
pub fn time_ticks(span: Span, most: f64) -> Option<Ticks> {
    if span.length() * (DAY as f64) < 2.0 {
        return None;
    }
    let first = Moment::of_days(span.low)?;
    let last = Moment::of_days(span.high)?;
    let step = Step::at_least(span.length() / most);
    let mut moments = step.moments(first, last);
    moments.retain(|moment| span.contains(moment.days()));
    moments.dedup_by_key(|moment| moment.days());

    type Wording = fn(Moment, Step) -> String;
    let worded = |label: Wording, context: Wording| {
        let start = context(first, step);
        Ticks {
            list: Vec::from_iter(moments.iter().map(|&at| (at.days(), label(at, step)))),
            note: if start == context(last, step) {
                start
            } else {
                format!("from {start}")
            },
        }
    };
    let brief = worded(Moment::brief, Moment::context);
    let labels = &brief.list;
    let repeats = (0..labels.len()).any(|i| labels[..i].iter().any(|tick| tick.1 == labels[i].1));
    Some(if repeats {
        worded(Moment::full, Moment::full_context)
    } else {
        brief
    })
}
