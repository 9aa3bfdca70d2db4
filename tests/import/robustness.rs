//! Limits, files that are not tables, and random damage.

use crate::{failure, read, try_read};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use regression_lab::import::{self, Answers, ImportError, Refusal};
use regression_lab::limits;
use std::task::{Context, Waker};

#[track_caller]
fn assert_fails(text: &str, error: ImportError, words: &str) {
    assert_eq!(failure(text), error);
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn each_limit_is_allowed_and_stated_once_passed() {
    let rows = "1,2\n".repeat(200_000);
    assert_eq!(
        read(&format!("x,y\n{rows}Total,400000")).table.rows(),
        200_000
    );
    assert_fails(&format!("{rows}1,2"), ImportError::TooManyRows, "200,000");
    let wide = |columns| (vec!["7"; columns].join(",") + "\n").repeat(3);
    assert_eq!(read(&wide(500)).table.columns.len(), 500);
    for columns in [501, 1_000_000] {
        assert_fails(&wide(columns), ImportError::TooManyColumns, "limit is 500");
    }
    assert_fails(&"1".repeat(50_000_001), ImportError::FileTooLarge, "50 MB");
    assert_fails(
        &format!("1,2\n{}", "a".repeat(250_001)),
        ImportError::LineTooLong {
            line: 2,
            limit: 250_000,
        },
        "250,000 bytes",
    );
    // 500 columns of 50,001 rows, most of them short.
    let ragged = (wide(500).repeat(100) + &"1,2\n".repeat(49_701)).replace(',', ";");
    assert_fails(
        &ragged,
        ImportError::TooManyCells { limit: 25_000_000 },
        "25,000,000 cells",
    );
    assert_eq!(
        failure("1,2\n3,-2e100").to_string(),
        "Line 2 has “-2e100”, which is too large. The limit is ±1e100."
    );
    assert_fails(
        "1,2\n3,1e999",
        ImportError::ValueTooLarge {
            line: 2,
            text: "1e999".into(),
        },
        "1e100",
    );
}

#[test]
fn a_file_that_is_not_a_table_gets_advice() {
    let xls = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0";
    for bytes in [&b"PK\x03\x04\x14\0"[..], xls] {
        assert_fails(
            &String::from_utf8_lossy(bytes),
            ImportError::Workbook,
            "workbook",
        );
    }
    for bytes in [
        &b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..],
        b"%PDF-1.7\n1 0 obj",
        b"[\n {\"x\": 1, \"y\": 2}]",
    ] {
        assert_fails(
            &String::from_utf8_lossy(bytes),
            ImportError::NotPlainText,
            "Save the data as CSV",
        );
    }
    assert_fails(" \n", ImportError::Empty, "empty");
    for text in ["x,y\n", "a,b\nc,d", "I have 3 cats"] {
        assert_fails(text, ImportError::NoNumbers, "No column of numbers");
    }
}

#[test]
fn a_long_read_pauses_often_whatever_the_text() {
    for line in ["1.5,2.5\n", "words\n", "\"a,1\n"] {
        let text = format!("x,y\n1,2\n3,4\n{}", line.repeat(500_000 / line.len()));
        let mut work = std::pin::pin!(import::read(&text, Answers::default()));
        let mut pauses = 0;
        while work
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
            .is_pending()
        {
            pauses += 1;
        }
        assert!(pauses > 40, "{line:?}: {pauses}");
    }
}

/// Any text gives a sound table or a message, and no question comes back once answered.
fn assert_sound(text: &str, answers: Answers) {
    match try_read(text, answers.clone()) {
        Ok(imported) => {
            let columns = &imported.table.columns;
            assert!(
                imported.input != imported.output
                    && imported.input.max(imported.output) < columns.len(),
                "{text:?}"
            );
            for column in columns {
                assert!(
                    !column.values.is_empty() && column.values.len() == imported.table.rows(),
                    "{text:?}"
                );
                assert!(
                    column
                        .values
                        .iter()
                        .all(|value| value.is_nan() || value.abs() <= limits::MAGNITUDE)
                );
            }
        }
        Err(Refusal::Failed(error)) => assert!(error.to_string().ends_with('.')),
        Err(Refusal::Ambiguous { choices, .. }) => {
            for (_, next) in choices {
                assert_ne!(next, answers, "{text:?}");
                assert_sound(text, next);
            }
        }
    }
}

#[test]
fn arbitrary_bytes_never_panic() {
    let mut random = Pcg32::seed_from_u64(1);
    for length in 0..1000 {
        // Without control bytes, the text gets past the check for binary files.
        let floor = if length % 2 == 0 { 0 } else { b' ' };
        let bytes: Vec<u8> = (0..length % 200)
            .map(|_| random.next_u32() as u8)
            .map(|byte| if byte < floor { b'\n' } else { byte })
            .collect();
        let text = String::from_utf8_lossy(&bytes);
        assert_sound(&text, Answers::default());
        regression_lab::text::date::date_text(f64::from_bits(random.next_u64()));
    }
}

#[test]
fn damaged_files_never_panic() {
    let files = [
        "Title\n\nid,x,y\n,(s),(m)\n1,0.5,\"1,234.5\"\n2,NA,(3)\n3,4,5%\nTotal,4.5,9\n",
        "sep=;\r\nd;y\r\n01/02/2024 6:00 PM;1.234\r\n3 Jan 2024;−2,5 €\r\n",
        "# t y\n2024-01-31T06:00:00+01:00   1e5\n2024-02   -3\n",
        "\"x\" \"y\"\n\"1\" 5 6\n\"2\" 7 8\n",
        "mass\n1,5\n2,250\n",
    ];
    let pieces = [
        "\"", ",", ";", "\t", " ", "\n", "\r", "#", "-", ".", ":", "/", "9", "e", "é", "\u{feff}",
        "NA", "Total", "|",
    ];
    let mut random = Pcg32::seed_from_u64(2);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    for round in 0..4000 {
        let mut bytes = files[round % files.len()].as_bytes().to_vec();
        for _ in 0..=below(8) {
            let start = below(bytes.len() + 1);
            let end = bytes.len().min(start + below(4));
            let piece = pieces.get(below(pieces.len() + 4)).unwrap_or(&"");
            bytes.splice(start..end, piece.bytes());
        }
        assert_sound(&String::from_utf8_lossy(&bytes), Answers::default());
    }
}
