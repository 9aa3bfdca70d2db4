//! One table, saved in many ways.

use crate::{assert_points, names, read};

const X: [f64; 3] = [0.0, 1.5, 4.0];
const Y: [f64; 3] = [1250.5, -3.25, 0.0];
const BODY: &str = "0,1250.5\n1.5,-3.25\n4,0\n";

#[track_caller]
fn assert_same(texts: &[&str], expected_names: [&str; 2]) {
    for text in texts {
        let text = text.replace("BODY", BODY);
        assert_eq!(
            names(&assert_points(&text, &X, &Y)),
            expected_names,
            "{text:?}"
        );
    }
}

#[test]
fn a_clean_file_needs_no_notes() {
    assert!(
        assert_points(&format!("x,y\n{BODY}"), &X, &Y)
            .notes
            .is_empty()
    );
}

#[test]
fn every_separator_gives_the_same_table() {
    assert_same(
        &[
            "x\ty\n0\t1250.5\n1.5\t-3.25\n4\t0",
            "x;y\n0;1250.5\n1.5;-3.25\n4;0",
            "x|y\n0|1250.5\n1.5|-3.25\n4|0",
            "x y\n0 1250.5\n1.5 -3.25\n4 0",
            "   x       y\n   0  1250.5 \n 1.5   -3.25\n   4 0",
            "x, y\n0, \"1,250.5\"\n1.5, -3.25\n4, 0",
            "| x | y |\n|---|--:|\n| 0 | 1250.5 |\n| 1.5 | -3.25 |\n| 4 | 0 |",
            "sep=;\nx;y\n0;1250,5\n1,5;-3,25\n4;0",
        ],
        ["x", "y"],
    );
}

#[test]
fn decimal_commas_and_thousands_separators_give_the_same_numbers() {
    assert_same(
        &[
            "x;y\n0;1.250,5\n1,5;-3,25\n4;0",
            "x;y\n0;1 250,5\n1,5;-3,25\n4;0",
            "x;y\n0;1\u{a0}250,5\n1,5;-3,25\n4;0",
            "x;y\n0;1'250.5\n1.5;-3.25\n4;0",
            "x\ty\n0,0\t1250,5\n1,5\t-3,25\n4,0\t0,0",
            "x y\n0,0 1250,5\n1,5 -3,25\n4,0 0,0",
            "x,y\n0,\"1250,5\"\n\"1,5\",\"-3,25\"\n4,0",
            "x\ty\n0\t1,250.5\n1.5\t-3.25\n4\t0",
        ],
        ["x", "y"],
    );
}

#[test]
fn quotes_line_ends_and_empty_cells_change_nothing() {
    assert_same(
        &[
            "\u{feff}\"x\",\"y\"\r\n\"0\",\"1250.5\"\r\n\"1.5\",\"-3.25\"\r\n\"4\",\"0\"\r\n",
            "x,y\r0,1250.5\r1.5,-3.25\r4,0\r\u{1a}",
            "\n\nx,y\n\n0,1250.5\n  \n1.5,-3.25\n,\n4,0\n\n,\n",
            "x,y,\n0,1250.5,\n1.5,-3.25,\n4,0,\n",
            "x,y\n0,1250.5,\n1.5,-3.25,\n4,0,\n",
            "\t\t\n\tx\ty\n\t0\t1250.5\n\t1.5\t-3.25\n\t4\t0\n",
            "x,note,y\n0,\"two\nlines, \"\"1\"\",2\",1250.5\n1.5,b,-3.25\n4,c,0",
            "x,note,y\n0,\"stray,1250.5\n1.5,b,-3.25\n4,\"c\",0",
        ],
        ["x", "y"],
    );
}

#[test]
fn titles_comments_and_units_are_passed_over() {
    assert_same(
        &[
            "Trial 3, spring 2024\n\nx,y\nBODY",
            "Report,\nExported,2024-01-05\nRows,3\n\nx,y\nBODY",
            "2024\nx,y\nBODY",
            "# made by a script\n# 1,2\nx,y\n0,1250.5\n# pause\n1.5,-3.25\n4,0",
            "# x y\n0 1250.5\n1.5 -3.25\n4 0",
            "x,y\n(s),(m)\nBODY",
            "x,y\ns,m/s\nBODY",
            "Input,Output\nx,y\nBODY",
            "```csv\nx,y\nBODY```",
            "x   y\n--- ------\n0   1250.5\n1.5 -3.25\n4   0",
        ],
        ["x", "y"],
    );
}

#[test]
fn totals_and_footers_are_not_points() {
    assert_same(
        &[
            "x,y\nBODYTotal,1247.25\n",
            "x,y\nBODY\nSource: the lab, room 12\nAll rights reserved\nPrinted today\nPage one",
            "name,x,y\nMax,0,1250.5\nTotal,1.5,-3.25\nAnn,4,0\nTotal,5.5,1247.25\nMax,4,1250.5",
        ],
        ["x", "y"],
    );
}

#[test]
fn columns_without_a_header_have_no_names() {
    assert_same(
        &[
            "BODY",
            "My data\nBODY",
            "0\t1250.5\r\n1.5\t-3.25\r\n4\t0\r\n",
            "My very own data\n0 1250.5\n1.5 -3.25\n4 0",
        ],
        ["", ""],
    );
}

#[test]
fn names_are_kept_as_written() {
    assert_same(
        &[" <img src=x onerror=alert(1)> , =1+1\nBODY"],
        ["<img src=x onerror=alert(1)>", "=1+1"],
    );
    assert_same(
        &["t (s) d (m)\n0 1250.5\n1.5 -3.25\n4 0"],
        ["t (s)", "d (m)"],
    );
    assert_same(
        &["Air flow  Net loss\n0  1250.5\n1.5  -3.25\n4  0"],
        ["Air flow", "Net loss"],
    );
    assert_same(
        &["Country,2020,2021\nA,0,1250.5\nB,1.5,-3.25\nC,4,0"],
        ["2020", "2021"],
    );
    assert_same(&["dose,2020\nBODY"], ["dose", "2020"]);
}

#[test]
fn skipped_rows_are_counted_with_their_reasons_and_lines() {
    let text = "x,y\r1,2\r\r2,NA\r3,oops\r,5\r4,1,234\r5,0\r6,7\rTotal,14";
    let nan = f64::NAN;
    let imported = assert_points(
        text,
        &[1.0, 2.0, 3.0, nan, 5.0, 6.0],
        &[2.0, nan, nan, 5.0, 0.0, 7.0],
    );
    assert_eq!(
        imported.notes,
        [
            "2 rows skipped because x or y is missing: lines 4 (“NA”), 6.",
            "1 row skipped because x or y is not a number or a date: line 5 (“oops”).",
            "1 row skipped because the number of cells does not match the columns: line 7.",
            "1 row skipped because totals and footers are not data: line 10.",
        ]
    );
}

#[test]
fn a_note_lists_only_the_first_lines() {
    let notes = read(&format!("x,y\n1,2\n{}", "3,\n".repeat(7))).notes;
    assert_eq!(
        notes,
        ["7 rows skipped because x or y is missing: lines 3, 4, 5, 6, 7 and 2 more."]
    );
}

#[test]
fn a_slip_in_the_first_row_does_not_make_it_the_header() {
    for slip in ["about 3", "NA", "#N/A", "none yet"] {
        let imported = assert_points(
            &format!("x,y\n{slip},9\n1,2\n3,4"),
            &[f64::NAN, 1.0, 3.0],
            &[9.0, 2.0, 4.0],
        );
        assert_eq!(names(&imported), ["x", "y"]);
    }
}

#[test]
fn a_short_row_of_aligned_text_is_not_shifted_left() {
    let imported = assert_points("a b c\n1 2 3\n  5 6\n7 8 9", &[1.0, 7.0], &[3.0, 9.0]);
    assert!(imported.notes[0].ends_with("line 3."));
}

#[test]
fn one_column_keeps_its_name_above_a_slip_or_a_unit() {
    let imported = assert_points(
        "name,mass\nAnn,about 3\nBo,5\nCy,6",
        &[2.0, 3.0],
        &[5.0, 6.0],
    );
    assert_eq!(names(&imported), ["Row", "mass"]);
    assert_points("name,mass\n,-\nBo,5\nCy,6", &[1.0, 2.0], &[5.0, 6.0]);
    assert_points(
        "land,code,1960,1961\nA,a,1,2\nB,b,4,5",
        &[1.0, 4.0],
        &[2.0, 5.0],
    );
}
