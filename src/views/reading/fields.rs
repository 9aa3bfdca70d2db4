//! The text boxes of "How this was read". An empty box leaves its value to be guessed.

use crate::import::{Answers, Choices, Header};
use strum::VariantArray;

/// Stands for no header, and for no missing-value codes.
const NONE: &str = "none";

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Field {
    Header,
    FirstLine,
    LastLine,
    MissingCodes,
}

impl Field {
    pub fn label(self) -> &'static str {
        match self {
            Field::Header => "Header line",
            Field::FirstLine => "First line of data",
            Field::LastLine => "Last line of data",
            Field::MissingCodes => "Missing-value codes",
        }
    }

    /// What was answered, or else what was `found`.
    pub fn text(self, answers: &Answers, found: &Choices) -> String {
        let line = |line: usize| match line {
            0 => String::new(),
            _ => line.to_string(),
        };
        match self {
            Field::Header => match answers.header.unwrap_or(found.header) {
                Header::Absent => NONE.into(),
                Header::Line(number) => line(number),
            },
            Field::FirstLine => line(answers.first_line.unwrap_or(found.first_line)),
            Field::LastLine => line(answers.last_line.unwrap_or(found.last_line)),
            Field::MissingCodes => {
                match &answers
                    .missing_codes
                    .as_ref()
                    .unwrap_or(&found.missing_codes)[..]
                {
                    [] => NONE.into(),
                    codes => codes.join("; "),
                }
            }
        }
    }

    /// Puts typed `text` among the answers, or says why it cannot.
    pub fn read(self, text: &str, answers: &mut Answers) -> Result<(), String> {
        let text = text.trim();
        let is_none = text.eq_ignore_ascii_case(NONE);
        let line = |otherwise: &str| match text.replace([',', ' '], "").parse() {
            _ if text.is_empty() => Ok(None),
            Ok(line @ 1..) => Ok(Some(line)),
            _ => Err(format!(
                "{} must be a line number{otherwise}.",
                self.label()
            )),
        };
        match self {
            Field::Header if is_none || text == "0" => answers.header = Some(Header::Absent),
            Field::Header => answers.header = line(", or “none”")?.map(Header::Line),
            Field::FirstLine => answers.first_line = line("")?,
            Field::LastLine => answers.last_line = line("")?,
            Field::MissingCodes if is_none => answers.missing_codes = Some(Vec::new()),
            Field::MissingCodes => answers.missing_codes = (!text.is_empty()).then(|| codes(text)),
        }
        Ok(())
    }
}

/// Codes are parted by semicolons, by a comma and a space, or, if all are numbers, by spaces. A comma
/// alone may mark decimals, and a space alone may be part of a phrase such as "no data".
fn codes(text: &str) -> Vec<String> {
    let has_words = text.contains(char::is_alphabetic);
    let text = text.replace(", ", ";").replace(",-", ";-");
    let parts = text.split(|mark| mark == ';' || (mark == ' ' && !has_words));
    let codes = parts.map(str::trim).filter(|code| !code.is_empty());
    codes.map(String::from).collect()
}
