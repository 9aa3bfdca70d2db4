//! The reader, from bytes to its reply. Workbooks are written here as SpreadsheetML (ECMA-376), and
//! dates are counted with chrono.

use chrono::NaiveDate;
use regression_lab::data::table::Table;
use regression_lab::import::{Answers, Header};
use regression_lab::link;
use regression_lab::reader::{Form, Locale, OpenFile, Options, Outcome, Reply, Request};
use regression_lab::views::reading::Field;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// A workbook of one sheet. Style 1 is a date with a time.
fn xlsx(cells: &[String]) -> Vec<u8> {
    let relation = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="rId1" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let parts = [
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        (
            "xl/_rels/workbook.xml.rels",
            relation("worksheet", "worksheets/sheet1.xml"),
        ),
        (
            "xl/workbook.xml",
            format!(
                r#"<workbook xmlns:r="{RELATIONS}"><sheets><sheet name="Data" sheetId="1" r:id="rId1"/></sheets></workbook>"#
            ),
        ),
        (
            "xl/styles.xml",
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>"#
                .into(),
        ),
        (
            "xl/worksheets/sheet1.xml",
            format!(
                "<worksheet><sheetData><row>{}</row></sheetData></worksheet>",
                cells.concat()
            ),
        ),
    ];
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn number(place: &str, value: f64, style: usize) -> String {
    format!(r#"<c r="{place}" s="{style}"><v>{value:e}</v></c>"#)
}

fn words(place: &str, text: &str) -> String {
    format!(r#"<c r="{place}" t="inlineStr"><is><t>{text}</t></is></c>"#)
}

/// The reply as the page gets it: encoded, with the values beside it.
fn read(bytes: &[u8], options: Options, country: &str) -> Reply {
    let request = Request {
        options,
        is_preview: false,
    };
    let locale = Locale {
        country: country.into(),
        ..Locale::default()
    };
    let mut sent = OpenFile::new(bytes.into()).read(&request, &locale, &|_| ());
    let values = sent.take_values();
    let mut reply: Reply = postcard::from_bytes(&postcard::to_allocvec(&sent).unwrap()).unwrap();
    reply
        .values_mut()
        .zip(values)
        .for_each(|(column, values)| *column = values);
    reply
}

fn table(reply: Reply) -> Table {
    let Outcome::Table(loaded) = reply.outcome else {
        panic!("{:?}", reply.outcome);
    };
    assert_eq!(loaded.fingerprint, loaded.imported.table.hash());
    loaded.imported.table
}

fn failure(bytes: &[u8]) -> String {
    match read(bytes, Options::default(), "").outcome {
        Outcome::Failed { reason, .. } => reason,
        other => panic!("{other:?}"),
    }
}

#[test]
fn typed_numbers_and_dates_stay_exact_under_either_decimal_mark() {
    let grouped_looking = [1.234, 5.125, 12.001, 2.125, 7.875];
    let awkward = [0.1 + 0.2, -1.0 / 3.0, 1.234e-9, 6.02e23, 5e-324];
    // Day 45,355 of Excel's calendar is 4 March 2024.
    let serials = [45_355.0, 45_356.5, 45_357.25, 45_358.0, 45_359.75];
    let mut cells = vec![
        words("B2", "# a\n\"b\""),
        words("C2", "c"),
        words("D2", "when"),
    ];
    for at in 0..serials.len() {
        let row = at + 3;
        cells.push(number(&format!("B{row}"), grouped_looking[at], 0));
        cells.push(number(&format!("C{row}"), awkward[at], 0));
        cells.push(number(&format!("D{row}"), serials[at], 1));
    }
    cells.push(words("G7", "a remark beside the last row"));
    let day = |year, month, day| NaiveDate::from_ymd_opt(year, month, day).unwrap();
    let first = (day(2024, 3, 4) - day(1970, 1, 1)).num_days() as f64;
    for decimal_comma in [None, Some(false), Some(true)] {
        let mut options = Options::default();
        options.answers.decimal_comma = decimal_comma;
        let reply = read(&xlsx(&cells), options, "");
        assert_eq!(
            reply.outline.as_ref().unwrap().choices.header,
            Header::Line(2)
        );
        let columns = table(reply).columns;
        assert_eq!(columns[0].name, "# a \"b\"");
        assert_eq!(columns[0].values, grouped_looking);
        assert_eq!(columns[1].values, awkward);
        assert!(columns[2].is_date);
        assert_eq!(
            columns[2].values,
            serials.map(|serial| serial - serials[0] + first)
        );
    }
}

#[test]
fn limits_hold_after_unzipping() {
    let cell = |place: String| number(&place, 1.5, 0);
    let long = Vec::from_iter((1..=200_001).map(|row| cell(format!("A{row}"))));
    assert!(failure(&xlsx(&long)).contains("too many rows"));
    let sparse = Vec::from_iter((1..5000).map(|row| cell(format!("XFD{row}"))));
    assert!(failure(&xlsx(&sparse)).contains("sheet is too large"));

    // The last entry of the zip's directory has its unzipped size 24 bytes in.
    let mut huge = xlsx(&long[..3]);
    let entry = huge
        .windows(4)
        .rposition(|mark| mark == b"PK\x01\x02")
        .unwrap();
    huge[entry + 24..entry + 28].copy_from_slice(&600_000_000_u32.to_le_bytes());
    assert!(failure(&huge).contains("too large once unzipped"));
    // A size that is understated is not exceeded.
    huge[entry + 24..entry + 28].copy_from_slice(&10_u32.to_le_bytes());
    assert!(failure(&huge).contains("could not be opened"));
    assert!(failure(&huge[..entry]).contains("could not be opened"));
}

#[test]
fn text_is_decoded_by_guess_by_mark_or_by_choice() {
    let pounds = b"Size,Price \xa3\n1,2\n2,5\n3,4";
    assert_eq!(
        table(read(pounds, Options::default(), "GB")).name(1),
        "Price £"
    );
    let chosen = Options {
        encoding: Some("windows-1250".into()),
        ..Options::default()
    };
    assert_eq!(table(read(pounds, chosen, "GB")).name(1), "Price Ł");
    let wide = "\u{feff}a,é\n1,2\n2,5"
        .encode_utf16()
        .flat_map(u16::to_be_bytes);
    let reply = read(&Vec::from_iter(wide), Options::default(), "");
    let encoding = "UTF-16BE".into();
    assert_eq!(reply.form, Form::Text { encoding });
    assert_eq!(table(reply).name(1), "é");
}

#[test]
fn a_broken_scene_file_is_refused_whole() {
    let opens = |text: &str| link::read_whole_file(text, &|_| None).workspace.is_some();
    let released = include_str!("fixtures/released/scene.regression-lab.txt");
    assert!(opens(link::fragment_in(released).unwrap()));
    assert!(opens("#v=2&degree=3"));
    assert!(!opens("#v=1&x=1,2,3&y=1,4"));
    assert!(!opens("#v=1&degree=nine"));
    assert!(!opens("#v=1&stored=0123456789abcdef"));
}

#[test]
fn the_dialogs_boxes_read_lines_and_codes() {
    let mut answers = Answers::default();
    Field::LastLine.read("1,200", &mut answers).unwrap();
    Field::Header.read("None", &mut answers).unwrap();
    assert_eq!(
        (answers.last_line, answers.header),
        (Some(1200), Some(Header::Absent))
    );
    assert!(Field::LastLine.read("0", &mut answers).is_err());
    Field::LastLine.read(" ", &mut answers).unwrap();
    assert_eq!(answers.last_line, None);
    for (typed, codes) in [
        ("-99,9; no data", ["-99,9", "no data"]),
        ("-99 999", ["-99", "999"]),
        ("-99,-999", ["-99", "-999"]),
    ] {
        Field::MissingCodes.read(typed, &mut answers).unwrap();
        assert_eq!(answers.missing_codes.as_ref().unwrap(), &codes);
    }
}
