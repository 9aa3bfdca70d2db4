//! Dates. 2024-01-01 is day 19723: 54 years of 365 days, and 13 leap days.

use crate::{assert_points, question, try_read};
use regression_lab::import::Answers;
use regression_lab::text::date::date_text;

#[track_caller]
fn assert_dates(pairs: &[[&str; 2]], days: [f64; 2]) {
    for [first, second] in pairs {
        for separator in [",", ";", "\t", "  "]
            .into_iter()
            .filter(|&separator| !first.contains(separator))
        {
            let text = format!("when{separator}y\n{first}{separator}5\n{second}{separator}6");
            assert!(assert_points(&text, &days, &[5.0, 6.0]).table.columns[0].is_date);
        }
    }
}

#[test]
fn every_spelling_of_a_day_gives_the_same_number() {
    assert_dates(
        &[
            ["2024-01-02", "2024-01-31"],
            ["2024/1/2", "2024/1/31"],
            ["02/01/2024", "31/01/2024"],
            ["1/2/2024", "1/31/2024"],
            ["1/2/24", "1/31/24"],
            ["02.01.2024", "31.01.2024"],
            ["2-Jan-24", "31-JAN-24"],
            ["Jan 2, 2024", "Wednesday, January 31st, 2024"],
            ["2 January 2024", "31 Jan 2024"],
        ],
        [19724.0, 19753.0],
    );
}

#[test]
fn a_month_or_a_quarter_is_its_first_day() {
    assert_dates(
        &[
            ["2024-01", "2024-04"],
            ["01/2024", "04/2024"],
            ["Jan 2024", "April 2024"],
            ["Jan-24", "Apr-24"],
            ["2024M01", "2024M04"],
            ["2024-Q1", "Q2 2024"],
        ],
        [19723.0, 19814.0],
    );
}

#[test]
fn the_time_of_day_is_a_fraction() {
    assert_dates(
        &[
            ["2024-01-31 06:00", "2024-01-31 18:00:00.000"],
            ["2024-01-31T06:00:00Z", "2024-01-31T19:30:00+01:30"],
            ["1/31/2024 6:00 AM", "1/31/2024 6:00 PM"],
        ],
        [19753.25, 19753.75],
    );
}

#[test]
fn dates_with_points_put_the_day_first() {
    assert_dates(&[["01.02.2024", "02.02.2024"]], [19754.0, 19755.0]);
}

#[test]
fn a_day_that_does_not_exist_is_skipped() {
    assert_points(
        "d,y\n2024-01-01,1\n2023-02-29,2",
        &[19723.0, f64::NAN],
        &[1.0, 2.0],
    );
}

#[test]
fn two_questions_in_turn_keep_both_answers() {
    let text = "d;y\n01/01/2024;1\n01/02/2024;1,234";
    let (asked, [(label, day_first), (_, month_first)]) = question(text, Answers::default());
    assert_eq!(asked, "Line 3 has “01/02/2024”. Which date is that?");
    assert_eq!(label, "The day comes first: 2024-02-01");
    for (answers, day) in [(day_first, 19754.0), (month_first, 19724.0)] {
        let (_, [(_, thousands), _]) = question(text, answers);
        let columns = try_read(text, thousands).unwrap().table.columns;
        assert_eq!([columns[0].values[1], columns[1].values[1]], [day, 1234.0]);
    }
}

#[test]
fn a_date_as_text_can_be_read_back() {
    for (days, text) in [
        (0.0, "1970-01-01"),
        (19753.75, "2024-01-31 18:00"),
        (-0.5, "1969-12-31 12:00"),
        (1.0 / 86400.0, "1970-01-01 00:00:01"),
        (0.5 / 86400.0, "1970-01-01 00:00:00.500"),
    ] {
        assert_eq!(date_text(days), text);
        assert_points(
            &format!("when,y\n{text},5\n{text},6"),
            &[days, days],
            &[5.0, 6.0],
        );
    }
}

#[test]
fn a_number_beyond_the_calendar_stays_a_number() {
    for (days, text) in [
        (1e7, "10000000"),
        (-1e100, "-1e100"),
        (f64::INFINITY, "inf"),
    ] {
        assert_eq!(date_text(days), text);
    }
}

#[test]
fn a_time_stays_with_its_date_in_text_split_at_spaces() {
    assert_points(
        "when y\n2024-01-31 06:00 5\n2024-01-31 18:00 6",
        &[19753.25, 19753.75],
        &[5.0, 6.0],
    );
}
