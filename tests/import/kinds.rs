//! The kinds of file that go wrong, each with near misses that must load as they stand.

use crate::{assert_points, names, points, question, read, try_read};
use regression_lab::import::{Answers, Language, MonthNames};
use regression_lab::text::date::date_text;

/// The column under `name`, beside a count from 1.
fn beside_count(name: &str, cells: &str) -> String {
    let rows = cells
        .split('|')
        .zip(1..)
        .map(|(cell, x)| format!("{x}\t{cell}\n"));
    format!("x\t{name}\n{}", String::from_iter(rows))
}

#[track_caller]
fn assert_values(cells: &str, expected: &[f64]) {
    let imported = read(&beside_count("y", cells));
    let values = &imported.table.columns[1].values;
    assert_eq!(format!("{values:?}"), format!("{expected:?}"), "{cells}");
}

#[track_caller]
fn assert_dates_in(language: Language, cells: &str, expected: &str) {
    let answers = Answers {
        language,
        ..Answers::default()
    };
    let imported = try_read(&beside_count("date", cells), answers).unwrap();
    let dates = imported.table.columns[1].values.iter();
    assert_eq!(
        Vec::from_iter(dates.map(|&days| date_text(days))).join(" "),
        expected
    );
}

#[track_caller]
fn assert_dates(cells: &str, expected: &str) {
    assert_dates_in(Language::default(), cells, expected);
}

/// How many points each answer to the question gives.
#[track_caller]
fn counts_by_answer(text: &str) -> [usize; 2] {
    let (_, choices) = question(text, Answers::default());
    choices.map(|(_, answers)| points(&try_read(text, answers).unwrap()).len())
}

const GAP: f64 = f64::NAN;

#[test]
fn a_missing_value_code_gives_no_point() {
    assert_values("12|-999|14|-9999|11", &[12.0, GAP, 14.0, GAP, 11.0]);
    let declared = read("Missing data: -1\nx,y\n1,5\n2,-1\n3,0");
    assert_eq!(points(&declared), [(1.0, 5.0), (3.0, 0.0)]);
    assert!(declared.notes[1].contains("-1 is taken to mark a missing value (1 cell)"));
    assert_eq!(
        counts_by_answer(&beside_count("age", "31|999|45|28|52")),
        [4, 5]
    );
    assert_eq!(
        counts_by_answer(&beside_count("rain", "0|310|-99.9|45|120")),
        [4, 5]
    );
}

#[test]
fn nines_among_their_like_are_data() {
    assert_values("850|999|920|700", &[850.0, 999.0, 920.0, 700.0]);
    assert_values("-400|-999|300|-20", &[-400.0, -999.0, 300.0, -20.0]);
    assert_values("71|74|99|72", &[71.0, 74.0, 99.0, 72.0]);
    assert_values("9.99|12.99|14.99|99.99", &[9.99, 12.99, 14.99, 99.99]);
    assert_values("-1|0|-1|1|3", &[-1.0, 0.0, -1.0, 1.0, 3.0]);
}

#[test]
fn a_second_table_is_not_merged_in() {
    let imported = assert_points("a,b\n1,2\n3,5\n,\nc,d\n7,8", &[1.0, 3.0], &[2.0, 5.0]);
    assert!(imported.notes[0].contains("line 5 starts a second table"));
    assert_eq!(counts_by_answer("a,b\n1,2\n3,5\na,b\n7,8"), [2, 3]);
    assert_eq!(counts_by_answer("a,b\n1,2\n3,5\n\nRun two\n7,8"), [2, 3]);
    for between in ["", "NA,NA\n", "\nNA,NA\n", "absent,absent\n"] {
        assert_eq!(
            points(&read(&format!("a,b\n1,2\n3,5\n{between}\n7,8"))).len(),
            3
        );
    }
}

#[test]
fn short_years_stay_together() {
    assert_dates(
        "1/15/55|1/15/68|1/15/69",
        "1955-01-15 1968-01-15 1969-01-15",
    );
    assert_dates(
        "31.12.98|31.12.99|31.12.00",
        "1998-12-31 1999-12-31 2000-12-31",
    );
    assert_dates("Nov-59|Dec-59|Jan-60", "1959-11-01 1959-12-01 1960-01-01");
    assert_dates(
        "1/15/25|1/15/30|1/15/40",
        "2025-01-15 2030-01-15 2040-01-15",
    );
}

#[test]
fn the_reading_that_puts_dates_in_order_wins() {
    assert_dates(
        "10/01/2024|02/02/2024|11/02/2024|03/03/2024|01/04/2024",
        "2024-01-10 2024-02-02 2024-02-11 2024-03-03 2024-04-01",
    );
    assert_dates(
        "23/11/28|23/12/14|24/01/02|24/01/20|24/02/07",
        "2023-11-28 2023-12-14 2024-01-02 2024-01-20 2024-02-07",
    );
    assert_dates(
        "15/01/24|16/01/24|17/01/24",
        "2024-01-15 2024-01-16 2024-01-17",
    );
    assert_dates("30-Dec|31-Dec|2-Jan", "2001-12-30 2001-12-31 2002-01-02");
    for cells in [
        "24/01/15|24/01/16|24/01/17",
        "Jan-20|Jan-21|Jan-22",
        "10/01/2024|02/02/2024|11/02/2024",
    ] {
        question(&beside_count("date", cells), Answers::default());
    }
}

#[test]
fn compact_dates_need_a_heading_or_a_calendar_s_order() {
    assert_dates("202311|202312|202401", "2023-11-01 2023-12-01 2024-01-01");
    assert_dates(
        "20240131T0600|20240201T180000Z",
        "2024-01-31 06:00 2024-02-01 18:00",
    );
    let ordered = read(&beside_count(
        "t",
        "20240129|20240130|20240131|20240201|20240202",
    ));
    assert!(ordered.table.columns[1].is_date);
    assert_values("202311|202312|202401", &[202311.0, 202312.0, 202401.0]);
    assert!(
        !read(&beside_count("date", "20240131|20240132"))
            .table
            .columns[1]
            .is_date
    );
}

#[test]
fn a_fiscal_year_is_its_first_year() {
    assert_values("2010/11|2011/12|2012/13", &[2010.0, 2011.0, 2012.0]);
    assert_values("FY2008/09|FY2009/10", &[2008.0, 2009.0]);
    assert_values("1998-1999|1999-2000", &[1998.0, 1999.0]);
    assert_dates(
        "2010/10|2010/11|2010/12",
        "2010-10-01 2010-11-01 2010-12-01",
    );
}

#[test]
fn months_are_read_in_the_browser_s_language() {
    let names =
        "janvier février mars avril mai juin juillet août septembre octobre novembre décembre";
    let french = Language {
        months: MonthNames(names.split(' ').map(|name| vec![name.into()]).collect()),
        ..Language::default()
    };
    assert_dates_in(
        french,
        "3 févr. 2024|1er Août 2024|5 Dec 2024",
        "2024-02-03 2024-08-01 2024-12-05",
    );
}

#[test]
fn months_in_order_count_on_past_december() {
    let x = [11.0, 12.0, 13.0];
    assert_points(
        "Nov,2000\nDec,1950\nJan,2100",
        &x,
        &[2000.0, 1950.0, 2100.0],
    );
    assert_points(
        "m, y\nNov, 2000\nDec, 1950\nJan, 2100",
        &x,
        &[2000.0, 1950.0, 2100.0],
    );
    assert_eq!(
        names(&read("who,a,b\nJune,1,2\nApril,2,5\nMay,4,4")),
        ["a", "b"]
    );
}

#[test]
fn a_closing_row_of_sums_or_means_is_no_point() {
    let rows = "g,a,b\nA,1,10\nB,2,30\nC,6,20\n";
    for totals in ["Yhteensä,9,60", ",9,60", "Σ,9,60\nØ,3,20"] {
        let text = format!("{rows}{totals}");
        let imported = try_read(&text, Answers::default()).unwrap_or_else(|_| {
            let (_, [(_, total), _]) = question(&text, Answers::default());
            try_read(&text, total).unwrap()
        });
        assert_eq!(points(&imported).len(), 3, "{totals}");
    }
    assert_eq!(counts_by_answer("a,b\n1,10\n2,30\n6,20\n9,60"), [3, 4]);
    assert_eq!(
        counts_by_answer("g,a,b\nWorld,9,60\nA,1,10\nB,2,30\nC,6,20"),
        [3, 4]
    );
    for last in ["D,9,61", "D,3,25", "D,8,60"] {
        assert_eq!(points(&read(&format!("{rows}{last}"))).len(), 4, "{last}");
    }
    assert_eq!(points(&read("x,y\n1,1\n2,2\n3,3")).len(), 3);
}

#[test]
fn names_come_from_the_row_that_tells_the_columns_apart() {
    for above in [
        "Length,Mass\nRun 1,Run 1",
        "Run 1,Run 1\nLength,Mass",
        "Length,Mass\ninches,pounds",
        "Length,Mass\nMetres,Kilograms",
    ] {
        assert_eq!(
            names(&read(&format!("{above}\n1,2\n3,5"))),
            ["Length", "Mass"]
        );
    }
    assert_eq!(
        names(&read("Input,Output\nhours,points\n1,2\n3,5")),
        ["hours", "points"]
    );
}

#[test]
fn series_in_rows_are_turned() {
    assert_points("x,1,2,3\ny,2,4,7", &[1.0, 2.0, 3.0], &[2.0, 4.0, 7.0]);
    let imported = assert_points(
        "Year;2001;2002;2003;2004\nSales;5,5;6;8;7",
        &[2001.0, 2002.0, 2003.0, 2004.0],
        &[5.5, 6.0, 8.0, 7.0],
    );
    assert_eq!(names(&imported), ["Year", "Sales"]);
    assert_eq!(
        counts_by_answer("t,1,2,3,4,5\na,3,1,4,1,5\nb,2,7,1,8,3"),
        [5, 3]
    );
    assert_eq!(
        points(&read("who,a,b,c,d\nAnn,1,2,3,4\nBo,5,7,6,9")).len(),
        2
    );
}

#[test]
fn working_cells_beside_the_table_are_left_out() {
    for text in [
        "x,y,,Slope,2\n1,2,,Mean,4\n2,4,,Max,6\n3,7",
        "x,y\n1,2,,Slope,2\n2,4,,Mean,4\n3,7",
    ] {
        let imported = assert_points(text, &[1.0, 2.0, 3.0], &[2.0, 4.0, 7.0]);
        assert_eq!(names(&imported), ["x", "y"]);
    }
    assert_eq!(names(&read("x,y,,z\n1,2,,5\n2,4,,\n3,7,,9")), ["x", "z"]);
}

#[test]
fn a_stray_separator_spoils_its_row_only_if_it_moves_a_value() {
    assert_points(
        "x,y,note\n1,2,ok\n2,3,5,\n3,4,fine, really\n4,6,ok",
        &[1.0, 3.0, 4.0],
        &[2.0, 4.0, 6.0],
    );
    assert_points(
        "x,y\n1,2\n2,3,check\n3,5",
        &[1.0, 2.0, 3.0],
        &[2.0, 3.0, 5.0],
    );
}

#[test]
fn flags_units_and_accountants_zeros_are_read() {
    assert_values("1.5†|2 p|3[a]|4 (e)|5**", &[1.5, 2.0, 3.0, 4.0, 5.0]);
    assert_values("12 kg|13.5kg|900 g|15 kg", &[12.0, 13.5, GAP, 15.0]);
    assert_values("1 day|2 days|-3 days", &[1.0, 2.0, -3.0]);
    assert_values("20 °C|21 °C", &[20.0, 21.0]);
    assert_values("12|5k|14", &[12.0, GAP, 14.0]);
    assert_values("$5|$-| $ -  |- €|-", &[5.0, 0.0, 0.0, 0.0, GAP]);
    assert_eq!(
        names(&read("100m,200m\n10.1,20.5\n10.4,21")),
        ["100m", "200m"]
    );
    assert_eq!(names(&read("room,a,b\n1A,1,2\n2B,2,5\n3C,4,4")), ["a", "b"]);
}

#[test]
fn percentages_take_the_scale_of_the_plain_numbers_beside_them() {
    assert_values("25%|0.3|50%", &[0.25, 0.3, 0.5]);
    assert_values("25%|30|50%", &[25.0, 30.0, 50.0]);
    assert_values("0.5%|0.3|0|0.8%", &[0.5, 0.3, 0.0, 0.8]);
    question(&beside_count("y", "5%|0.6|7%"), Answers::default());
}

#[test]
fn clock_times_are_numbers_or_join_their_dates() {
    assert_values("0:30|1:15|36:45", &[0.5, 1.25, 36.75]);
    assert_values(
        "22:30|23:15|00:30|22:00|01:15",
        &[22.5, 23.25, 0.5, 22.0, 1.25],
    );
    assert_values("11:30 PM|12:15 AM|1:00 AM", &[23.5, 24.25, 25.0]);
    // 2024-01-31 is day 19753.
    assert_points(
        "d,t,y\n2024-01-31,06:00,5\n2024-01-31,18:00,6",
        &[19753.25, 19753.75],
        &[5.0, 6.0],
    );
    assert_points(
        "d,run\n2024-01-31,0:30\n2024-02-01,0:45",
        &[19753.0, 19754.0],
        &[0.5, 0.75],
    );
}

#[test]
fn useless_columns_are_not_the_default() {
    assert_points("x,y,,x,y\n1,2,,5,20\n2,3,,7,35", &[1.0, 2.0], &[2.0, 3.0]);
    assert_eq!(
        names(&read("a,b,again,k\n1,5,1,0\n2,3,2,0\n4,8,4,0")),
        ["a", "b"]
    );
    assert_eq!(
        names(&read("C,ice,F\n0,5,32\n5,3,41\n10,8,50\n20,9,68\n30,7,86")),
        ["C", "ice"]
    );
    assert_eq!(names(&read("a,b\n1,5\n2,5\n4,5")), ["a", "b"]);
}

#[test]
fn three_decimals_are_asked_about_where_points_group_thousands() {
    let language = Language {
        decimal_comma: true,
        ..Language::default()
    };
    question(
        &beside_count("y", "5.213|6.147"),
        Answers {
            language,
            ..Answers::default()
        },
    );
    assert_values("5.213|6.147", &[5.213, 6.147]);
}

#[test]
fn plain_numbers_are_read_exactly_as_the_standard_library_reads_them() {
    let cells = Vec::from_iter((1..2000).map(|n| format!("{:.*}", n % 19, (n as f64).sin() * 1e3)));
    let expected = Vec::from_iter(cells.iter().map(|cell| cell.parse::<f64>().unwrap()));
    assert_values(&cells.join("|"), &expected);
}

#[test]
fn serial_numbers_are_dates_only_under_that_heading() {
    // Excel shows 45292 as 2024-01-01.
    assert_dates("45292|45293.5", "2024-01-01 2024-01-02 12:00");
    assert_values("45292|45293.5", &[45292.0, 45293.5]);
    assert!(!read(&beside_count("date", "2023|2024")).table.columns[1].is_date);
}

#[test]
fn times_of_two_and_three_parts_get_one_unit_by_a_question() {
    let text = "km,time\n5,25:30\n10,55:00\n15,1:15:00";
    let (_, [(_, minutes), (_, hours)]) = question(text, Answers::default());
    let read = |answers| points(&try_read(text, answers).unwrap());
    assert_eq!(read(minutes), [(5.0, 25.5), (10.0, 55.0), (15.0, 75.0)]);
    assert_eq!(read(hours), [(5.0, 25.5), (10.0, 55.0), (15.0, 1.25)]);
}

#[test]
fn a_label_alone_does_not_make_a_last_row_a_total() {
    let rows = "film,budget,gross\nAlien,11,104\nJaws,9,470\nUp,175,735\n";
    for last in ["Total Recall,66,261", "Average,100,170"] {
        let text = format!("{rows}{last}");
        let (_, [(_, total), (_, data)]) = question(&text, Answers::default());
        assert_eq!(points(&try_read(&text, total).unwrap()).len(), 3);
        assert_eq!(points(&try_read(&text, data).unwrap()).len(), 4);
    }
    assert_eq!(points(&read(&format!("{rows}Total,195,1309"))).len(), 3);
}

#[test]
fn a_colour_is_no_comment() {
    let text = "colour,wave,abs\n#ff0000,700,0.2\nred,650,0.3\n# 1,2\nblue,470,0.9";
    assert_points(text, &[700.0, 650.0, 470.0], &[0.2, 0.3, 0.9]);
}
