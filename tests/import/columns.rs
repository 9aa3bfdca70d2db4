//! Which columns become x and y.

use crate::{assert_points, names, read};

#[test]
fn x_is_the_first_column_of_numbers_and_y_the_last() {
    let imported = assert_points(
        "name,a,b,c,note\nAnn,5,6,7,ok\nBo,8,9,10,",
        &[5.0, 8.0],
        &[7.0, 10.0],
    );
    assert_eq!(imported.table.columns.len(), 5);
    assert_eq!(imported.notes, ["Columns “name”, “note” are kept as text."]);
}

#[test]
fn a_row_index_is_passed_over() {
    for text in [
        ",x,y\n0,5,6\n1,7,8\n2,9,3",
        ",x,y\n4,5,6\n17,7,8\n2,9,3",
        ",0,1\n0,5,6\n1,7,8\n2,9,3",
        "Index,x,y\n1,5,6\n2,7,8\n3,9,3",
        "#,x,y\n1,5,6\n2,7,8\n3,9,3",
        "student_id,x,y\n101,5,6\n230,7,8\n117,9,3",
        "x,y,id\n5,6,1\n7,8,2\n9,3,3",
        "1,5,6\n2,7,8\n3,9,3",
    ] {
        assert_points(text, &[5.0, 7.0, 9.0], &[6.0, 8.0, 3.0]);
    }
}

#[test]
fn a_header_from_r_is_one_name_short() {
    for text in [
        "\"x\" \"y\"\n\"1\" 5 6\n\"2\" 7 8",
        "x\ty\nMazda RX4\t5\t6\nFiat 128\t7\t8",
        "  x y\n1 5 6\n2 7 8",
    ] {
        assert_eq!(
            names(&assert_points(text, &[5.0, 7.0], &[6.0, 8.0])),
            ["x", "y"]
        );
    }
}

#[test]
fn counting_numbers_can_be_data() {
    for text in [
        "x,y,z\n0,5,6\n1,7,8\n2,9,3",
        "day,y,z\n0,5,6\n1,7,8\n2,9,3",
        "0,6\n1,8\n2,3",
        "id,y\n0,6\n1,8\n2,3",
        "y,id\n6,0\n8,1\n3,2",
    ] {
        assert_points(text, &[0.0, 1.0, 2.0], &[6.0, 8.0, 3.0]);
    }
}

#[test]
fn years_are_not_a_row_index() {
    for header in ["", ",a,b\n", "index,a,b\n"] {
        assert_points(
            &format!("{header}1990,5,6\n1991,7,8"),
            &[1990.0, 1991.0],
            &[6.0, 8.0],
        );
    }
}

#[test]
fn one_column_is_plotted_against_its_row_number() {
    for text in [
        "5\n7.5\n9",
        "mass\n5\n7.5\n9",
        "name,mass\nAnn,5\nBo,7.5\nCy,9",
        "name;mass\nAnn;5\nBo;7,5\nCy;9",
    ] {
        let imported = assert_points(text, &[1.0, 2.0, 3.0], &[5.0, 7.5, 9.0]);
        assert!(imported.notes.last().unwrap().contains("row number"));
    }
    assert_points("y\n5\nNA\n9", &[1.0, 3.0], &[5.0, 9.0]);
}

#[test]
fn a_result_beside_the_table_is_not_y() {
    assert_points(
        "x,y,,\n1,2,slope,2\n2,4,,\n3,6,,",
        &[1.0, 2.0, 3.0],
        &[2.0, 4.0, 6.0],
    );
}

#[test]
fn numbers_inside_text_cells_do_not_change_the_separator() {
    assert_points(
        "12 Main St 90210 US,3,4\n7 High St 10001 US,5,6",
        &[3.0, 5.0],
        &[4.0, 6.0],
    );
    assert_points("1,2,3,4\t3\t4\n5,6,7,8\t5\t6", &[3.0, 5.0], &[4.0, 6.0]);
    assert_points(
        "city  x  y\nNew York  3  4\nParis  5  6",
        &[3.0, 5.0],
        &[4.0, 6.0],
    );
}

#[test]
fn a_gap_in_another_column_is_nan_and_needs_no_note() {
    let imported = read("a,b,c\n1,,3\n4,5,6");
    assert!(imported.table.columns[1].values[0].is_nan() && imported.notes.is_empty());
}
