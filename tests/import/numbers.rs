//! The spellings of a number.

use crate::{assert_points, question, try_read};
use regression_lab::import::Answers;

#[test]
fn signs_currencies_and_percentages_are_read() {
    for (cell, value) in [
        ("12%", 12.0),
        ("12,5 %", 12.5),
        ("$1,234.50", 1234.5),
        ("1.234,50 €", 1234.5),
        ("-$5", -5.0),
        ("£-5", -5.0),
        ("($1,200.00)", -1200.0),
        ("−2.5", -2.5),
        ("2.5-", -2.5),
        ("+.5", 0.5),
        ("1,5E−3", 0.0015),
        ("CHF 1’000", 1000.0),
        ("12,34,567", 1234567.0),
        ("0,123", 0.123),
        ("１２", 12.0),
        ("-.125", -0.125),
        ("1e100", 1e100),
    ] {
        assert_points(
            &format!("x\ty\n1\t7\n2\t{cell}"),
            &[1.0, 2.0],
            &[7.0, value],
        );
    }
}

#[test]
fn near_misses_are_not_numbers() {
    for cell in [
        "1,2,3", "1.2.3", "12 34", "1-2", "--5", "(-5)", "<5", "1e", "0x10", "inf", "NaN", "$",
        "12:30",
    ] {
        assert_points(
            &format!("x\ty\n1\t7\n2\t{cell}\n3\t8"),
            &[1.0, 2.0, 3.0],
            &[7.0, f64::NAN, 8.0],
        );
    }
}

#[test]
fn a_number_that_could_be_either_is_asked_about() {
    let text = "x\ty\n1\t950\n2\t1,234";
    let (asked, choices) = question(text, Answers::default());
    assert_eq!(asked, "Line 3 has “1,234”. Which number is that?");
    let expected = [
        ("1234: the comma groups thousands", 1234.0),
        ("1.234: the comma marks decimals", 1.234),
    ];
    for ((label, answers), (expected_label, value)) in choices.into_iter().zip(expected) {
        assert_eq!(label, expected_label);
        assert_eq!(
            try_read(text, answers).unwrap().table.columns[1].values,
            [950.0, value]
        );
    }
    question("x;y\n1;1.234\n2;2.345", Answers::default());
    question("x,y\n1,\"1,234\"\n2,\"2,345\"", Answers::default());
}

#[test]
fn three_decimals_after_a_point_are_ordinary() {
    for separator in [",", "\t", " "] {
        assert_points(
            &"1.234,2.345\n3.456,4.567".replace(',', separator),
            &[1.234, 3.456],
            &[2.345, 4.567],
        );
    }
}

#[test]
fn any_other_cell_can_settle_the_spelling() {
    assert_points("1;1,234\n2;2,5", &[1.0, 2.0], &[1.234, 2.5]);
    assert_points("1;1.234\n2,5;2.345", &[1.0, 2.5], &[1234.0, 2345.0]);
    assert_points("1\t1,234\n2.5\t2,345", &[1.0, 2.5], &[1234.0, 2345.0]);
    let long = format!("{}2;1,234,567", "1;1,234\n".repeat(5000));
    assert_eq!(crate::read(&long).table.columns[1].values[0], 1234.0);
}

#[test]
fn one_column_of_decimal_commas_is_not_taken_for_pairs() {
    let text = "mass\n1,5\n2,25";
    let (asked, [(_, two), (_, one)]) = question(text, Answers::default());
    assert_eq!(asked, "Line 2 has “1,5”. Is that one number or two?");
    assert_eq!(
        try_read(text, one).unwrap().table.columns[1].values,
        [1.5, 2.25]
    );
    assert_eq!(
        try_read(text, two).unwrap().table.columns[1].values,
        [5.0, 25.0]
    );
    assert_points("1,5\n2,25", &[1.0, 2.0], &[5.0, 25.0]);
}

#[test]
fn a_column_remembers_that_it_was_read_with_decimal_commas() {
    let commas = |text: &str, answers: Answers| -> Vec<bool> {
        let columns = try_read(text, answers).unwrap().table.columns;
        columns.iter().map(|column| column.decimal_comma).collect()
    };
    let unasked = Answers::default;
    assert_eq!(commas("1.5,2\n2.5,3", unasked()), [false, false]);
    // Whole numbers follow the rest of their file.
    assert_eq!(commas("1;2,5\n2;3,5", unasked()), [true, true]);
    assert_eq!(commas("1.5;2,5\n2.5;3,5", unasked()), [false, true]);
    // Neither a date with its day first nor the added row number has a decimal mark.
    assert_eq!(
        commas("30.01.2024;2,5\n31.01.2024;3,5", unasked()),
        [false, true]
    );
    assert_eq!(commas("a;2,5\nb;3,5", unasked()), [false, false, true]);
    for comma in [false, true] {
        let answers = Answers {
            decimal_comma: Some(comma),
            ..unasked()
        };
        assert_eq!(commas("1;1,234\n2;2,345", answers), [comma, comma]);
    }
}

#[test]
fn padded_points_beside_whole_hundreds_are_asked_about() {
    question("1\t1.200\n2\t990", Answers::default());
    question("1\t5.200\n2\t6.150\n3\t7.325", Answers::default());
    assert_points("1\t1.200\n2\t0.990", &[1.0, 2.0], &[1.2, 0.99]);
    assert_points("1,1.200\n2,990", &[1.0, 2.0], &[1.2, 990.0]);
}
