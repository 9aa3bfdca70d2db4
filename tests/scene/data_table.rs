//! The editable table: sorting it, and pasting into it.

use crate::lab::{Lab, added, row, typed};
use regression_lab::data::table::{Column, Table};
use regression_lab::link::Audience;
use regression_lab::scene::{DataEdit, Refusal};
use regression_lab::views::{ColumnWidths, DataTable, PasteError, Reading, RowOrder, read_block};

const ABC: &str = "x=1,2,3&y=30,10,20&c3=5100,NA,4900&names=a,b,c";

fn lines(lab: &Lab, order: Option<&RowOrder>) -> Vec<String> {
    let table = DataTable::new(lab.scene(), order);
    let line = |position| {
        let line = table.line(position).unwrap();
        let cells = (0..table.data.column_count())
            .map(|column| table.cell(&line, column).unwrap_or("?".into()));
        format!("{}: {}", line.number, Vec::from_iter(cells).join("|"))
    };
    (0..table.line_count()).map(line).collect()
}

fn pressed(lab: &Lab, order: Option<&RowOrder>, column: usize) -> Option<RowOrder> {
    DataTable::new(lab.scene(), order).next_order(column)
}

fn read(lab: &Lab, position: usize, column: usize, text: &str) -> Result<Reading, PasteError> {
    read_block(&DataTable::new(lab.scene(), None), position, column, text)
        .map(|block| block.reading)
}

#[track_caller]
fn paste(lab: &mut Lab, position: usize, column: usize, text: &str) {
    match read(lab, position, column, text) {
        Ok(Reading::Sure(action)) => lab.act(action),
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn answers(lab: &Lab, column: usize, text: &str) -> Vec<String> {
    match read(lab, 0, column, text) {
        Ok(Reading::Doubtful(meanings)) => meanings.into_iter().map(|(label, _)| label).collect(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn sorting_keeps_row_numbers_and_puts_missing_values_last() {
    let mut lab = Lab::open(ABC);
    let rising = pressed(&lab, None, 2);
    assert_eq!(
        lines(&lab, rising.as_ref()),
        ["3: 3|20|4900", "1: 1|30|5100", "2: 2|10|"]
    );
    let falling = pressed(&lab, rising.as_ref(), 2);
    assert_eq!(
        lines(&lab, falling.as_ref()),
        ["1: 1|30|5100", "3: 3|20|4900", "2: 2|10|"]
    );
    assert!(pressed(&lab, falling.as_ref(), 2).is_none());

    lab.act(typed(row(3), 2, 9000.0));
    assert_eq!(lines(&lab, rising.as_ref())[0], "3: 3|20|9000");
    assert_eq!(DataTable::new(lab.scene(), rising.as_ref()).sorted_by, None);
}

#[test]
fn a_sealed_row_is_neither_ranked_nor_pasted_over() {
    let lab = Lab::open(&format!("{ABC}&test_rows=2&show_test=0"));
    assert_eq!(lines(&lab, pressed(&lab, None, 1).as_ref())[2], "2: ?|?|?");
    assert_eq!(
        read(&lab, 0, 0, "7\n8"),
        Err(PasteError::Sealed { number: 2 })
    );
}

#[test]
fn a_block_lands_at_the_cursor_grows_the_table_and_is_one_step() {
    let mut lab = Lab::open(ABC);
    let before = lines(&lab, None);
    paste(&mut lab, 1, 1, "11\t\r\n21\t5,000\r\n41\t6,000\r\n");
    let after = ["1: 1|30|5100", "2: 2|11|", "3: 3|21|5000", "4: |41|6000"];
    assert_eq!(lines(&lab, None), after);
    assert_eq!(lines(&lab.reopened(Audience::AddressBar), None), after);
    lab.history.undo();
    assert_eq!(lines(&lab, None), before);
    assert!(!lab.history.can_undo());
    paste(&mut lab, 0, 0, "a\tb\n7\t8");
    assert_eq!(lines(&lab, None)[0], "1: 7|8|5100");
}

#[test]
fn a_block_follows_the_lines_as_they_are_sorted() {
    let mut lab = Lab::open(ABC);
    let table = DataTable::new(lab.scene(), pressed(&lab, None, 1).as_ref());
    let Reading::Sure(action) = read_block(&table, 0, 0, "7\n8").unwrap().reading else {
        panic!("it was in doubt");
    };
    lab.act(action);
    assert_eq!(lab.study().points().x, [1.0, 7.0, 8.0]);
}

#[test]
fn a_doubt_is_a_question() {
    let lab = Lab::open(ABC);
    assert_eq!(answers(&lab, 2, "5.200\n4.800"), ["5.2", "5200"]);
    assert_eq!(
        answers(&lab, 0, "1,5\n2,5"),
        ["One column", "Separate columns: 1 and 5"]
    );
    assert_eq!(answers(&lab, 2, "5.200"), ["5.2", "5200"]);
    let mut dated = Lab::open("x=19000,19001&y=1,2&dates=1");
    assert_eq!(
        answers(&dated, 0, "03/04/2024\n05/04/2024"),
        ["2024-03-04", "2024-04-03"]
    );
    paste(&mut dated, 0, 0, "03/04/2024\n25/04/2024");
    assert_eq!(lines(&dated, None), ["1: 2024-04-03|1", "2: 2024-04-25|2"]);
    let mut commas = Lab::open("x=1.5,2.5&y=1,2&commas=1");
    paste(&mut commas, 0, 0, "1,250\n2,5");
    assert_eq!(commas.study().points().x, [1.25, 2.5]);
}

#[test]
fn a_bad_block_is_refused_with_its_reason() {
    let lab = Lab::open(ABC);
    for (column, text, reason) in [
        (
            1,
            "1\t2\t3",
            "has 3 columns, and the table has 2 columns from “b” on",
        ),
        (
            0,
            "1\t2\n3\tabc",
            "“abc”, in line 2 of the block, is not a number that “b”",
        ),
        (0, "1\t1e200", "“1e200”"),
        (0, "\t\n\t", "no values"),
        (0, &"1\n".repeat(200_002), "200,000 rows"),
    ] {
        let message = read(&lab, 0, column, text).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
    let mut full = Lab::open("n=200000");
    let Ok(Reading::Sure(action)) = read(&full, 199_999, 0, "1\t2\n3\t4") else {
        panic!("it was not read");
    };
    assert_eq!(full.refusal(action), Refusal::TooManyRows);
}

#[test]
fn an_empty_cell_in_a_block_empties_the_one_it_lands_on() {
    let mut lab = Lab::open(ABC);
    paste(&mut lab, 0, 0, "7\t8\n\t9");
    assert_eq!(lines(&lab, None)[..2], ["1: 7|8|5100", "2: |9|"]);
    assert_eq!(lab.counts(), [2, 0, 0]);
    let mut lab = Lab::open("n=5");
    paste(&mut lab, 1, 0, "\t0.5");
    assert_eq!(lab.counts(), [4, 0, 0]);
    let link = lab.link(Audience::Shared);
    assert!(link.contains("2:1:NA"), "{link}");
    assert!(Lab::open(&link).scene().data == lab.scene().data);
}

#[test]
fn pasted_rows_are_dealt_as_if_added_one_by_one() {
    let mut pasted = Lab::open("n=10&test_share=0.3&validation_share=0.2");
    let mut clicked = Lab::of(pasted.workspace().clone());
    paste(&mut pasted, 10, 0, &"0.5\t0.5\n".repeat(20));
    (0..20).for_each(|_| clicked.act(DataEdit::Add((0.5, 0.5))));
    assert_eq!(pasted.counts(), [15, 6, 9]);
    assert!(pasted.scene().data == clicked.scene().data && pasted.scene().data.has_row(added(20)));
}

#[test]
fn few_of_many_columns_are_in_sight() {
    let columns = vec![Column::default(); 500];
    let widths = ColumnWidths::new(&Table { columns });
    let middle = widths.of(0..250);
    let in_sight = widths.between(middle, middle + 40.0);
    assert!(
        in_sight.contains(&250) && in_sight.len() < 12,
        "{in_sight:?}"
    );
    assert_eq!(
        widths.between(widths.total() - 40.0, widths.total()).end,
        500
    );
}
