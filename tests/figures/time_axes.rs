//! Ticks on axes of dates. Expected dates are from chrono, and day numbers from Python's datetime.

use crate::picture::{Text, collisions, page, texts};
use crate::support::random;
use chrono::{Datelike, NaiveDate, NaiveDateTime, TimeDelta, Timelike};
use regression_lab::plot::{Axis, Chart, Figure, Page, Scale};
use regression_lab::regression::Span;

const SECOND: f64 = 1.0 / 86_400.0;
/// (date(2022, 5, 1) - date(1970, 1, 1)).days
const MAY_DAY: f64 = 19_113.0;
/// 2022-01-01.
const NEW_YEAR: f64 = 18_993.0;

#[derive(Clone, Copy, Debug)]
enum Side {
    Bottom,
    Left,
}

/// The ticks' labels and then the title, on a chart whose other axis is bare.
fn drawn(span: Span, side: Side, page: &Page) -> (Figure, Vec<Text>) {
    let time = Axis::new(span, Scale::Date, "when");
    let bare = Axis::new(Span::UNIT, Scale::Bare, "");
    let chart = match side {
        Side::Bottom => Chart::new(time, Axis::linear(Span::UNIT, ""), vec![]),
        Side::Left => Chart::new(bare, time, vec![]),
    };
    let figure = Figure {
        charts: vec![chart],
        ..Figure::default()
    };
    let foot = figure.frames(page)[0].down.high;
    let mut texts = texts(&figure, page);
    texts.retain(|text| matches!(side, Side::Left) || text.down.low > foot);
    (figure, texts)
}

#[test]
fn labels_give_what_changes_and_the_title_gives_the_rest() {
    let ten_o_clock = MAY_DAY + 36_000.0 * SECOND;
    for (low, length, expected) in [
        (
            ten_o_clock + 29.9 * SECOND,
            1.2 * SECOND,
            ":30.0|:30.5|:31.0|when (1 May 2022, 10:00)",
        ),
        (
            ten_o_clock - SECOND,
            42.0 * SECOND,
            "10:00:00|10:00:10|10:00:20|10:00:30|10:00:40|when (1 May 2022)",
        ),
        (
            ten_o_clock + 50.0 * SECOND,
            240.0 * SECOND,
            "10:01|10:02|10:03|10:04|when (1 May 2022)",
        ),
        (
            MAY_DAY + 0.7,
            0.9,
            "18:00|2 May|06:00|12:00|when (from 1 May 2022)",
        ),
        (
            MAY_DAY + 0.4,
            2.0,
            "1 May 12:00|2 May|2 May 12:00|3 May|when (2022)",
        ),
        (
            NEW_YEAR - 2.5,
            4.0,
            "30 Dec|31 Dec|2022|2 Jan|when (from 2021)",
        ),
        (MAY_DAY - 1.0, 130.0, "May|Jun|Jul|Aug|Sep|when (2022)"),
        (
            NEW_YEAR - 1.0,
            700.0,
            "Jan 2022|Jul 2022|Jan 2023|Jul 2023|when",
        ),
        (-63_000.0, 150_000.0, "1800|1900|2000|2100|2200|when"),
    ] {
        let (_, texts) = drawn(
            Span::new(low, low + length),
            Side::Bottom,
            &page(400.0, 200.0, 1.0),
        );
        let words: Vec<String> = texts.into_iter().map(|text| text.words).collect();
        assert_eq!(words.join("|"), expected);
    }
}

/// Whether a round moment that `label` could name lies within `slack` days of `days`.
fn names(label: &str, days: f64, slack: f64) -> bool {
    let epoch = NaiveDate::from_ymd_opt(1970, 1, 1)
        .unwrap()
        .and_hms_opt(0, 0, 0)
        .unwrap();
    let latest = epoch + TimeDelta::microseconds(((days + slack) * 86_400e6) as i64);
    let before = |moment: NaiveDateTime| (latest - moment).as_seconds_f64() * SECOND;
    let is_near = |gap: f64| (0.0..=2.0 * slack).contains(&gap);
    let seconds =
        f64::from(latest.num_seconds_from_midnight()) + f64::from(latest.nanosecond()) / 1e9;
    if let Some(second) = label.strip_prefix(':') {
        return is_near((seconds - second.parse::<f64>().unwrap()).rem_euclid(60.0) * SECOND);
    }
    const MONTHS: [&str; 12] = [
        "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
    ];
    let words: Vec<&str> = label.split(' ').collect();
    let clock = words.iter().find(|word| word.contains(':')).map(|word| {
        let parts = word.split(':').zip([3600, 60, 1]);
        parts
            .map(|(part, unit)| part.parse::<i64>().unwrap() * unit)
            .sum::<i64>()
    });
    let month = |name: &str| {
        MONTHS
            .iter()
            .position(|&month| month == name)
            .map(|index| index as u32 + 1)
    };
    let year = |text: &str| text.replace('−', "-").parse::<i32>().unwrap();
    let this_year = [latest.year() - 1, latest.year()];
    let (years, month, day) = match words[..] {
        [_] if clock.is_some() => {
            return is_near((seconds - clock.unwrap() as f64).rem_euclid(86_400.0) * SECOND);
        }
        [name] if month(name).is_some() => (this_year, month(name), 1),
        [number] => ([year(number); 2], Some(1), 1),
        [name, number] if month(name).is_some() => ([year(number); 2], month(name), 1),
        [day, name, ..] => (this_year, month(name), day.parse().unwrap()),
        [] => return false,
    };
    let dates = years
        .into_iter()
        .filter_map(|year| NaiveDate::from_ymd_opt(year, month?, day));
    let mut moments = dates
        .map(|date| date.and_hms_opt(0, 0, 0).unwrap() + TimeDelta::seconds(clock.unwrap_or(0)));
    moments.any(|moment| is_near(before(moment)))
}

#[test]
fn any_span_at_any_size_has_ticks_that_are_round_true_distinct_and_apart() {
    let mut random = random(1);
    for trial in 0..6000 {
        // From a millisecond to 30,000 years.
        let length = 1e-3 * SECOND * 1e15_f64.powf(random.uniform());
        // Half of the spans contain a New Year's midnight, where every unit changes.
        let inside = if trial % 2 == 0 {
            NEW_YEAR
        } else {
            80_000.0 * (random.uniform() - 0.5)
        };
        let low = inside - length * random.uniform();
        let span = Span::new(low, low + length);
        let width = (300.0 * 6.4_f64.powf(random.uniform())).round();
        let zoom = if trial % 3 == 0 {
            (width / 300.0).clamp(1.25, 1.6)
        } else {
            1.0
        };
        let page = page(width, 130.0 + (870.0 * random.uniform()).round(), zoom);
        for side in [Side::Bottom, Side::Left] {
            let (figure, texts) = drawn(span, side, &page);
            let words: Vec<&str> = texts.iter().map(|text| &text.words[..]).collect();
            let case = format!("{span:?} {side:?} {page:?}: {words:?}");
            let ticks = &texts[..texts.len() - 1];
            assert!((2..=20).contains(&ticks.len()), "{case}");
            assert!(collisions(&texts, &page).is_empty(), "{case}");
            let has_year =
                |word: &str| word.parse::<u32>().is_ok_and(|year| year == 0 || year > 31);
            assert!(
                words
                    .join(" ")
                    .split([' ', '(', ')', ',', '−'])
                    .any(has_year),
                "{case}"
            );
            let frame = figure.frames(&page)[0];
            for (position, tick) in ticks.iter().enumerate() {
                assert!(!words[..position].contains(&words[position]), "{case}");
                let (x, y) = frame.data(tick.centre());
                let (days, pixels) = match side {
                    // A label at the edge of the page is moved in from its tick.
                    Side::Bottom if tick.across.high > width - 8.0 || tick.across.low < 8.0 => {
                        continue;
                    }
                    Side::Bottom => (x, frame.across.length()),
                    Side::Left => (y, frame.down.length()),
                };
                let slack = 3.0 * length / pixels + 2e-6 * SECOND;
                assert!(names(&tick.words, days, slack), "{} in {case}", tick.words);
            }
        }
    }
}
