//! What the reader's binary does with a file: bytes in, and a table, a scene or a question out.
//! The page uses only the types in `message`, so none of the rest is linked into its binary.

mod message;

pub use message::{Form, Loaded, Options, Outcome, Reply, Request};

use crate::import::decode::decode;
use crate::import::workbook::{Workbook, WorkbookError, is_workbook};
use crate::import::{self, Answers, ImportError, Language, Reading, Refusal, Separator};
use crate::{link, pace};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

/// Of the progress through a workbook, the share that unpacking its sheet stands for.
const UNPACKING: f64 = 0.8;

/// What the browser's language says about its user's files.
#[derive(Default)]
pub struct Locale {
    /// Such as "GB".
    pub country: String,
    pub language: Language,
}

/// A file that can be read any number of times, in different ways.
pub struct OpenFile(Content);

enum Content {
    Text(Vec<u8>),
    Workbook(Box<Result<OpenWorkbook, WorkbookError>>),
}

struct OpenWorkbook {
    book: Workbook,
    /// The last sheet read, since unpacking it is the slow part.
    unpacked: Option<(Unpacking, String)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Unpacking {
    sheet: usize,
    decimal_comma: bool,
}

impl OpenFile {
    pub fn new(bytes: Vec<u8>) -> OpenFile {
        OpenFile(if is_workbook(&bytes) {
            let opened = Workbook::open(bytes).map(|book| OpenWorkbook {
                book,
                unpacked: None,
            });
            Content::Workbook(Box::new(opened))
        } else {
            Content::Text(bytes)
        })
    }

    /// `report` hears how far the reading has come, from 0 to 1.
    pub fn read(&mut self, request: &Request, locale: &Locale, report: &dyn Fn(f64)) -> Reply {
        let mut options = request.options.clone();
        options.answers.language = locale.language.clone();
        let mut reply = match &mut self.0 {
            Content::Text(bytes) => read_text(bytes, &options, &locale.country, report),
            Content::Workbook(opened) => match opened.as_mut() {
                Ok(book) => book.read(options, report),
                Err(error) => Reply::failed(Form::Unknown, error),
            },
        };
        if request.is_preview {
            reply.drop_cells();
        }
        reply
    }
}

fn read_text(bytes: &[u8], options: &Options, country: &str, report: &dyn Fn(f64)) -> Reply {
    let (text, encoding) = decode(bytes, options.encoding.as_deref(), country);
    let form = Form::Text {
        encoding: encoding.into(),
    };
    match link::fragment_in(&text) {
        Some(fragment) => Reply {
            form,
            outcome: Outcome::Scene(fragment.into()),
            outline: None,
        },
        None => read_table(&text, form, &options.answers, report),
    }
}

impl OpenWorkbook {
    /// Unless a sheet is chosen, the first that has a table or raises a question.
    fn read(&mut self, mut options: Options, report: &dyn Fn(f64)) -> Reply {
        options.answers.separator = Some(Separator::Mark(b'\t'));
        let Options { sheet, answers, .. } = &options;
        let first = self.read_sheet(sheet.unwrap_or(0), answers, report);
        if sheet.is_some() || !first.outcome.lacks_table() {
            return first;
        }
        (1..self.book.names.len())
            .map(|sheet| self.read_sheet(sheet, answers, report))
            .find(|reply| !reply.outcome.lacks_table())
            .unwrap_or(first)
    }

    fn read_sheet(&mut self, sheet: usize, answers: &Answers, report: &dyn Fn(f64)) -> Reply {
        let form = Form::Workbook {
            sheets: self.book.names.clone(),
            sheet,
        };
        let wanted = Unpacking {
            sheet,
            decimal_comma: answers.decimal_comma == Some(true),
        };
        let text = match self.unpacked.take().filter(|(kept, _)| *kept == wanted) {
            Some((_, text)) => Ok(text),
            None => self.book.text(sheet, wanted.decimal_comma, &|fraction| {
                report(UNPACKING * fraction)
            }),
        };
        let text = match text {
            Ok(text) => &self.unpacked.insert((wanted, text)).1,
            Err(error) => return Reply::failed(form, &error),
        };
        read_table(text, form, answers, &|fraction| {
            report(UNPACKING + (1.0 - UNPACKING) * fraction)
        })
    }
}

fn read_table(text: &str, form: Form, answers: &Answers, report: &dyn Fn(f64)) -> Reply {
    let Reading { result, outline } = reporting(import::examine(text, answers), report);
    let outcome = match result {
        Ok(imported) => Outcome::Table(Loaded::new(imported)),
        Err(Refusal::Ambiguous { question, choices }) => Outcome::Question { question, choices },
        Err(Refusal::Failed(error)) => Outcome::Failed {
            reason: error.to_string(),
            lacks_table: matches!(
                error,
                ImportError::Empty | ImportError::NoNumbers | ImportError::NoPoints
            ),
        },
    };
    Reply {
        form,
        outcome,
        outline,
    }
}

/// Runs `work` to its end, and reports its progress wherever it would pause.
fn reporting<T>(work: impl Future<Output = T>, report: &dyn Fn(f64)) -> T {
    let mut work = pin!(work);
    pace::report(0, 1);
    loop {
        match work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(value) => return value,
            Poll::Pending => report(pace::progress()),
        }
    }
}
