//! The table importer. Every expected value is written out from the text beside it.

mod choices;
mod columns;
mod dates;
mod exported;
mod files;
mod forms;
mod kinds;
mod lookalikes;
mod numbers;
mod robustness;
mod texts;

use regression_lab::import::{self, Answers, ImportError, Imported, Refusal};
use regression_lab::pace;

fn try_read(text: &str, answers: Answers) -> Result<Imported, Refusal> {
    pace::finish(import::read(text, answers))
}

#[track_caller]
fn read(text: &str) -> Imported {
    match try_read(text, Answers::default()) {
        Ok(imported) => imported,
        Err(refusal) => panic!("{text:?}: {refusal:?}"),
    }
}

/// Compares the default x and y as text, so that NaN equals NaN.
#[track_caller]
fn assert_points(text: &str, x: &[f64], y: &[f64]) -> Imported {
    let imported = read(text);
    let found = [imported.input, imported.output].map(|at| &imported.table.columns[at].values);
    assert_eq!(format!("{found:?}"), format!("{:?}", [x, y]), "{text:?}");
    imported
}

fn names(imported: &Imported) -> [&str; 2] {
    [imported.input, imported.output].map(|at| imported.table.columns[at].name.as_str())
}

#[track_caller]
fn failure(text: &str) -> ImportError {
    match try_read(text, Answers::default()) {
        Err(Refusal::Failed(error)) => error,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn question(text: &str, answers: Answers) -> (String, [(String, Answers); 2]) {
    match try_read(text, answers) {
        Err(Refusal::Ambiguous { question, choices }) => (question, choices.try_into().unwrap()),
        other => panic!("{text:?}: {other:?}"),
    }
}

/// The rows that have both the default x and the default y.
fn points(imported: &Imported) -> Vec<(f64, f64)> {
    let [x, y] = [imported.input, imported.output].map(|at| &imported.table.columns[at].values);
    let pairs = x.iter().copied().zip(y.iter().copied());
    pairs.filter(|(x, y)| !x.is_nan() && !y.is_nan()).collect()
}
