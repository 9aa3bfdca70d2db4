//! Each choice of the user's is honoured, and the outline shows what was in force.

use crate::{names, points, try_read};
use regression_lab::import::RowRole::{Data, Skipped};
use regression_lab::import::{
    self, Answers, ColumnKind, DateOrder, Header, Outline, RowRole, Separator, SkipReason,
};
use regression_lab::pace;

fn told(change: impl FnOnce(&mut Answers)) -> Answers {
    Answers::default().with(change)
}

#[track_caller]
fn assert_told(
    text: &str,
    change: impl FnOnce(&mut Answers),
    heads: [&str; 2],
    expected: &[(f64, f64)],
) {
    let imported = try_read(text, told(change)).unwrap();
    assert_eq!(names(&imported), heads);
    assert_eq!(points(&imported), expected);
}

fn outline(text: &str, answers: Answers) -> Outline {
    pace::finish(import::examine(text, &answers))
        .outline
        .unwrap()
}

#[test]
fn the_separator_and_the_decimal_mark_are_honoured() {
    assert_told(
        "a:b\n1:20\n3:40",
        |it| it.separator = Some(Separator::Mark(b':')),
        ["a", "b"],
        &[(1.0, 20.0), (3.0, 40.0)],
    );
    assert_told(
        "a,b\n1,2.500\n3,4.5\n5,6",
        |it| it.decimal_comma = Some(true),
        ["a", "b"],
        &[(1.0, 2500.0), (5.0, 6.0)],
    );
}

#[test]
fn the_header_is_honoured() {
    assert_told(
        "10,20\n1,2\n3,4",
        |it| it.header = Some(Header::Line(1)),
        ["10", "20"],
        &[(1.0, 2.0), (3.0, 4.0)],
    );
    assert_told(
        "A,B\nx,y\n1,2\n3,4",
        |it| it.header = Some(Header::Line(1)),
        ["A", "B"],
        &[(1.0, 2.0), (3.0, 4.0)],
    );
    assert_told(
        "x,y\n1,2\n3,4",
        |it| it.header = Some(Header::Absent),
        ["", ""],
        &[(1.0, 2.0), (3.0, 4.0)],
    );
    assert_told(
        "A,2001,2002\nB,3,4\nC,5,7",
        |it| it.header = Some(Header::Absent),
        ["", ""],
        &[(2001.0, 2002.0), (3.0, 4.0), (5.0, 7.0)],
    );
}

#[test]
fn the_range_of_rows_is_honoured() {
    let text = "x,y\n1,2\n3,4\n5,6\n7,9\n\np,q,r\n10,0,20\n30,1,50";
    assert_told(
        text,
        |it| (it.first_line, it.last_line) = (Some(3), Some(4)),
        ["x", "y"],
        &[(3.0, 4.0), (5.0, 6.0)],
    );
    assert_told(
        text,
        |it| it.first_line = Some(7),
        ["p", "r"],
        &[(10.0, 20.0), (30.0, 50.0)],
    );
    assert_told(
        text,
        |it| it.first_line = Some(8),
        ["p", "r"],
        &[(10.0, 20.0), (30.0, 50.0)],
    );
    assert_told(
        text,
        |it| it.header = Some(Header::Line(7)),
        ["p", "r"],
        &[(10.0, 20.0), (30.0, 50.0)],
    );
    let long = format!("x,y\n{}", "1,2\n".repeat(200_100));
    let cut = try_read(&long, told(|it| it.last_line = Some(1001)));
    assert_eq!(cut.unwrap().table.rows(), 1000);
}

#[test]
fn the_date_order_the_codes_and_turning_are_honoured() {
    // 2001-02-03 is day 11356: 31 years of 365 days, 8 leap days, and 33 more.
    assert_told(
        "d,y\n01/02/03,5\n01/02/04,6",
        |it| it.date_order = Some(DateOrder::YearFirst),
        ["d", "y"],
        &[(11356.0, 5.0), (11357.0, 6.0)],
    );
    let codes = vec!["0".to_string(), "gone".to_string()];
    assert_told(
        "x,y\n1,gone\n2,gone\n3,gone\n4,0\n5,7\n6,8",
        |it| it.missing_codes = Some(codes),
        ["x", "y"],
        &[(5.0, 7.0), (6.0, 8.0)],
    );
    assert_told(
        "Title\na,1,2\nb,5,7",
        |it| it.rows_as_columns = Some(true),
        ["a", "b"],
        &[(1.0, 5.0), (2.0, 7.0)],
    );
    assert_told(
        "a,1,2,3,4\nb,5,7,8,6",
        |it| it.rows_as_columns = Some(false),
        ["", ""],
        &[(1.0, 4.0), (5.0, 6.0)],
    );
}

#[test]
fn the_outline_marks_every_row_and_column() {
    let text = "Report\n# note\nwho;day;mass\nA;30.01.2024;1,5\nB;31.01.2024;NA\nC;01.02.2024;2;5\nD;02.02.2024;3\nTotal;;4,5\n\np;q;r\nE;1;2";
    let outline = outline(text, Answers::default());
    let roles = Vec::from_iter(outline.rows.iter().map(|row| (row.line, row.role)));
    assert_eq!(
        roles,
        [
            (1, Skipped(SkipReason::AboveTable)),
            (2, Skipped(SkipReason::Comment)),
            (3, RowRole::Header),
            (4, Data),
            (5, Skipped(SkipReason::Missing)),
            (6, Skipped(SkipReason::Shifted)),
            (7, Data),
            (8, Skipped(SkipReason::Total)),
            (10, Skipped(SkipReason::BelowTable)),
            (11, Skipped(SkipReason::BelowTable)),
        ]
    );
    assert_eq!(outline.rows[3].cells, ["A", "30.01.2024", "1,5"]);
    let kinds = Vec::from_iter(outline.columns.iter().map(|column| column.kind));
    assert_eq!(
        kinds,
        [ColumnKind::Text, ColumnKind::Date, ColumnKind::Number]
    );
    let choices = outline.choices;
    assert_eq!(choices.separator, Separator::Mark(b';'));
    assert_eq!(choices.header, Header::Line(3));
    assert_eq!([choices.first_line, choices.last_line], [4, 7]);
    assert_eq!(choices.date_order, Some(DateOrder::DayFirst));
    assert!(choices.decimal_comma);
}

#[test]
fn a_long_text_is_outlined_by_its_ends_and_its_skipped_rows() {
    let half = "1,2\n".repeat(500);
    let outline = outline(
        &format!("x,y\n{half}3,{}\n{half}", "é".repeat(900)),
        Answers::default(),
    );
    let lines = Vec::from_iter(outline.rows.iter().map(|row| row.line));
    assert_eq!(
        lines,
        Vec::from_iter((1..=20).chain(501..=503).chain(995..=1002))
    );
    let gaps = outline.rows.iter().filter(|row| row.follows_gap);
    assert_eq!(Vec::from_iter(gaps.map(|row| row.line)), [501, 995]);
    assert_eq!(outline.rows[21].cells[1], "é".repeat(30) + "…");
}

#[test]
fn a_question_and_a_failure_have_outlines_too() {
    let asked = outline("d,y\n01/02/2024,5\n01/03/2024,6", Answers::default());
    assert_eq!(asked.columns[0].kind, ColumnKind::Date);
    let failed = outline("a~b\n1~2", Answers::default());
    assert_eq!(failed.rows[1].cells, ["1~2"]);
    assert_eq!(failed.rows[1].role, Skipped(SkipReason::NotRead));
}
