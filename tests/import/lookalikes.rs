//! Rows that look like something else: comments, dates, units, headings, or more of the same table.

use crate::{assert_points, names, points, question, read, try_read};
use regression_lab::import::Answers;

#[test]
fn a_label_may_start_with_a_hash() {
    for text in [
        "tag,x,y\n#rust,5,6\n# paused,1,2\n#Me too,7,8\n#go,9,3",
        "#made in May, 2024\ntag,x,y\nnone,5,6\n# of cats,7,8\n#été,$9,3",
        "#trial 2\ntag x y\n#rust 5 6\n#c 7 8\n#go 9 3",
        "#tag;x;y\n#rust;5;6\n#c;7;8\n#go;9;3",
    ] {
        let imported = assert_points(text, &[5.0, 7.0, 9.0], &[6.0, 8.0, 3.0]);
        assert_eq!(names(&imported), ["x", "y"]);
    }
}

#[test]
fn rows_after_a_blank_line_may_be_a_second_table() {
    for blank in ["", ","] {
        let text = format!("x,y\n1,5\n2,7\n4,8\n{blank}\n1,50\n2,71");
        let (asked, [(_, apart), (_, joined)]) = question(&text, Answers::default());
        assert!(asked.starts_with("Line 6 follows a blank line"), "{asked}");
        let first = try_read(&text, apart).unwrap();
        assert_eq!(points(&first), [(1.0, 5.0), (2.0, 7.0), (4.0, 8.0)]);
        assert!(first.notes[0].contains("from line 6"));
        assert_eq!(points(&try_read(&text, joined).unwrap()).len(), 5);
    }
    for text in [
        "x,y\n1,5\n2,7\n4,8\n\n5,50\n6,71",
        "x,y\n\n3,5\n\n2,7\n\n4,8\n\n1,50\n\n2,71",
        "y\n5\n7\n2\n\n50\n4",
    ] {
        assert_eq!(points(&read(text)).len(), 5, "{text:?}");
    }
}

#[test]
fn a_month_and_an_amount_between_spaces_are_no_date() {
    for header in ["", "month sales\n"] {
        for amounts in [[1800.0, 1950.0, 2100.0], [18.0, 25.0, 12.0]] {
            let [a, b, c] = amounts;
            let text = format!("{header}January {a}\nFebruary {b}\nMarch {c}");
            assert_points(&text, &[1.0, 2.0, 3.0], &amounts);
        }
    }
    let dates = read("Nov 1999\nDec 1999\nJan 2000");
    assert!(dates.table.columns[dates.output].is_date);
}

#[test]
fn plural_names_are_not_units() {
    for (above, expected) in [
        ("Input,Output\nvisits,sales", ["visits", "sales"]),
        ("School,2024 survey\nhours,marks", ["hours", "marks"]),
        ("Time,Price\nweeks,dollars", ["Time", "Price"]),
    ] {
        let imported = read(&format!("{above}\n1,5\n2,7\n4,8"));
        assert_eq!(names(&imported), expected);
        assert_eq!(imported.notes, [""; 0]);
    }
}

#[test]
fn a_first_row_of_words_is_counted_as_skipped() {
    for first in [
        "Ann,absent,absent",
        "Ann,absent,",
        "Ann,absent,NA",
        "Ann,N/A,N/A",
        "Ann,,",
    ] {
        let imported = read(&format!("name,x,y\n{first}\nBo,1,5\nCy,2,7\nDi,4,8"));
        assert_eq!(names(&imported), ["x", "y"], "{first}");
        let note = &imported.notes[0];
        assert!(
            note.starts_with("1 row skipped") && note.contains("line 2"),
            "{first}: {note}"
        );
    }
}
