//! Columns of text.

use crate::{assert_points, names, read, try_read};
use regression_lab::import::{Answers, Imported};
use regression_lab::limits;

/// A missing cell is empty.
fn cells(imported: &Imported, at: usize) -> Vec<&str> {
    let column = &imported.table.columns[at];
    assert!(column.is_text(), "{}", column.name);
    let rows = 0..column.values.len();
    rows.map(|row| column.text(row).unwrap_or("")).collect()
}

/// A file with these cells between x and y.
fn file(texts: &[&str]) -> String {
    let row = |(row, text)| format!("{row},{text},{}\n", 7 - row as i32 % 2);
    let rows: String = texts.iter().enumerate().map(row).collect();
    format!("x,kind,y\n{rows}")
}

#[test]
fn text_stays_in_its_place_and_in_step_with_the_rows() {
    let imported = assert_points(
        "name,x,kind,y,blank\nAnn,1, a ,5,\nGone,NA,z,NA,\nBo,2,007,6,\nCy,4,a,9,\nTotal,7,,20,",
        &[1.0, 2.0, 4.0],
        &[5.0, 6.0, 9.0],
    );
    assert_eq!(cells(&imported, 0), ["Ann", "Bo", "Cy"]);
    assert_eq!(cells(&imported, 2), ["a", "007", "a"]);
    let levels = imported.table.columns[2].texts.as_ref();
    assert_eq!(levels.unwrap(), &["a", "007"]);
    assert_eq!(imported.table.columns.len(), 4);
    assert!(imported.notes.ends_with(&[
        "Columns “name”, “kind” are kept as text.".into(),
        "Column “blank” is left out: it has no values.".into()
    ]));
}

#[test]
fn marks_of_a_missing_value_are_told_from_levels() {
    for (written, expected) in [
        (["None", "Mild", "NA", "#N/A"], ["None", "Mild", "", ""]),
        (["ZA", "NA", "FR", "n/a"], ["ZA", "NA", "FR", ""]),
        (["MALE", "NA", "FEMALE", "."], ["MALE", "", "FEMALE", ""]),
        (["Na", "K", "ND", "-"], ["Na", "K", "ND", ""]),
        (["+", "-", "+", ""], ["+", "-", "+", ""]),
    ] {
        assert_eq!(cells(&read(&file(&written)), 1), expected);
    }
    let coded = Answers::default().with(|it| it.missing_codes = Some(vec!["NA".into()]));
    let imported = try_read(&file(&["ZA", "NA", "FR"]), coded).unwrap();
    assert_eq!(cells(&imported, 1), ["ZA", "", "FR"]);
}

#[test]
fn case_is_ignored_in_words_and_kept_in_codes() {
    let imported = read(&file(&["male", "Male", "Female", "Male", "FEMALE"]));
    assert_eq!(
        cells(&imported, 1),
        ["Male", "Male", "Female", "Male", "Female"]
    );
    assert_eq!(
        imported.notes[0],
        "In column “kind”, case is ignored: “FEMALE” counts as “Female”."
    );
    for codes in [["AA", "Aa", "aa"], ["AABB", "AaBb", "aabb"]] {
        assert_eq!(cells(&read(&file(&codes)), 1), codes);
    }
}

#[test]
fn texts_that_look_the_same_are_one_level() {
    let spellings = [
        "San José",
        "San Jose\u{301}",
        "San\u{a0} José",
        "San José\0",
    ];
    assert_eq!(cells(&read(&file(&spellings)), 1), ["San José"; 4]);
}

#[test]
fn most_cells_decide_the_type_unless_the_user_does() {
    let told = |texts: &[&str], is_text| {
        let answers = Answers::default().with(|it| it.is_text = [(1, is_text)].into());
        try_read(&file(texts), answers).unwrap()
    };
    let numbers = ["4", "06", "oops", "8.0"];
    assert!(!read(&file(&numbers)).table.columns[1].is_text());
    assert_eq!(cells(&told(&numbers, true), 1), numbers);
    let values = &told(&["low", "3", "low"], false).table.columns[1].values;
    assert_eq!(format!("{values:?}"), "[NaN, 3.0, NaN]");
}

#[test]
fn row_numbers_fit_in_a_table_that_is_full_of_text() {
    let headings: String = (1..limits::COLUMNS).map(|at| format!("t{at},")).collect();
    let row = "a,".repeat(limits::COLUMNS - 1);
    let imported = read(&format!("{headings}y\n{row}5\n{row}7\n"));
    assert_eq!(imported.table.columns.len(), limits::COLUMNS);
    assert_eq!(names(&imported), ["Row", "y"]);
}
