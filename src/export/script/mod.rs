//! Python and R scripts that reproduce the fit in focus.
//!
//! A script is the training points, followed by sections of the templates in this folder. Each
//! language has the same sections, so the choice among them is made once, for both.

mod basis;
mod formula;
mod writer;

use crate::analysis::Study;
use crate::analysis::summary::Summary;
use crate::pace::finish;
use crate::regression::basis::Units;
use crate::regression::lwr::LocalFit;
use crate::regression::neighbours::NeighbourFit;
use crate::regression::{Fit, Loss};
use crate::text::number::counted;
use writer::{Writer, float, wrapped};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Python,
    R,
}

/// The script defines `predict(X)`, and prints the weights in the units of x, the RMSE and R².
/// Then it prints the summary, if the fit has one.
pub fn script(study: &Study, fit: &Fit, language: Language) -> String {
    let mut script = Writer::new(language);
    script.section("imports");
    match fit.basis().map(|fit| fit.layout().model.loss) {
        Some(Loss::Absolute) => script.section("imports for absolute loss"),
        Some(Loss::Squared) | None => {}
    }
    script.section("types");
    data(&mut script, study);
    if let Some(fit) = fit.basis() {
        formula::around_offset(&mut script, fit.layout(), |script| {
            basis::write(script, fit)
        });
    }
    if let Some(fit) = fit.nonlinear() {
        formula::write(&mut script, fit);
    }
    if let Some(fit) = fit.local() {
        local(&mut script, fit);
    }
    if let Some(fit) = fit.neighbours() {
        neighbours(&mut script, fit);
    }
    script.section("scores");
    if has_summary(study, fit) {
        script.section("summary");
    }
    script.finish()
}

fn has_summary(study: &Study, fit: &Fit) -> bool {
    fit.basis().is_some_and(|basis| {
        let weights = basis.weights(Units::Raw);
        let residuals = finish(fit.residuals());
        let summary = Summary::new(basis, &weights, Units::Raw, residuals, study.precision());
        !weights.is_empty() && summary.is_ok()
    })
}

/// What a script calls an input, of which the first `measured` are not indicators.
fn input_name(input: usize, measured: usize) -> String {
    match input.checked_sub(measured) {
        None => format!("x{}", input + 1),
        Some(indicator) => format!("d{}", indicator + 1),
    }
}

fn data(script: &mut Writer, study: &Study) {
    let data = &study.scene.data;
    let table = data.headings();
    let points = study.points();
    if study.sample.excluded_count > 0 {
        let rows = counted(study.sample.excluded_count, "excluded row");
        script.comment(&format!("Not listed: {rows}."));
    }
    if data.is_transformed() && study.sample.incomplete > 0 {
        let rows = counted(study.sample.incomplete, "row");
        script.comment(&format!(
            "Not listed: {rows} with a value that is missing or cannot be transformed."
        ));
    }
    let mut write_column = |name: &str, column: usize, values: &[f64]| {
        let title = table.name(column);
        let days = if table.columns[column].is_date {
            ", in days since 1970-01-01"
        } else {
            ""
        };
        script.comment(&format!("Column: {title}{days}"));
        let Some(call) = script.language.transformed(data.transform(column), name) else {
            return script.list(name, values);
        };
        script.list(name, &data.values(column, &study.sample.training.rows));
        script.assign(name, &call);
    };
    let names: Vec<String> = (0..points.inputs)
        .map(|input| input_name(input, points.measured()))
        .collect();
    for (input, name) in names[..points.measured()].iter().enumerate() {
        write_column(name, data.inputs[input], points.input(input));
    }
    write_column("y", data.output, &points.y);
    categories(script, study, &names);
    if data.is_transformed() {
        script.comment("From here on, predict(X) and the scores included, values are transformed.");
    }
    script.assign("X", &script.language.matrix(&names.join(", ")));
}

/// Each category as the numbers of its levels, and its indicators, which are among the `inputs`.
fn categories(script: &mut Writer, study: &Study, inputs: &[String]) {
    let language = script.language;
    for (category, number) in study.sample.levels.iter().zip(1..) {
        let name = format!("category{number}");
        script.comment(&format!(
            "Column: {}, by these numbers",
            study.scene.data.column_name(category.column)
        ));
        for (level, title) in category.names.iter().enumerate() {
            let role = if level == category.baseline {
                " (the baseline)"
            } else {
                ""
            };
            script.comment(&format!("  {}: {title}{role}", level + 1));
        }
        let levels = category.of_points(study.points()).into_iter();
        let numbers = wrapped(levels.map(|level| (level + 1).to_string()));
        script.assign(&name, &language.vector(&numbers));
        for (level, input) in category.indicated() {
            script.assign(&inputs[input], &format!("1.0 * ({name} == {})", level + 1));
        }
    }
}

fn local(script: &mut Writer, fit: &LocalFit) {
    let distances = match fit.points().inputs {
        1 => "one input",
        _ => "several inputs",
    };
    script.filled(distances, "TAU", &float(fit.tau()));
    script.section("lwr");
}

fn neighbours(script: &mut Writer, fit: &NeighbourFit) {
    let distances = match fit.points().inputs {
        1 => "neighbours on one input",
        _ => "neighbours on several inputs",
    };
    script.filled(distances, "NEAREST", &fit.k().to_string());
    script.section("neighbours");
}
