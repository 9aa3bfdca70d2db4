//! The correlation matrix, whose cells each open their pair of columns.

use super::block::Block;
use super::blocks::Blocks;
use crate::analysis::correlation::{NoCorrelation, correlations};
use crate::data::dataset::Dataset;
use crate::limits;
use crate::scene::{Action, DataEdit, Scene};
use crate::text::number::{DASH, typeset};

#[derive(Clone, PartialEq)]
pub struct CorrelationMatrix {
    pub names: Vec<String>,
    /// A row is a y, and a column an x.
    pub cells: Vec<Vec<CorrelationCell>>,
}

#[derive(Clone, PartialEq)]
pub struct CorrelationCell {
    pub r: Option<f64>,
    pub text: String,
    /// The pair, with its r or the reason that it has none.
    pub description: String,
    /// `None` on the diagonal.
    pub opens: Option<Action>,
    /// Whether it is the pair on the plot.
    pub is_open: bool,
}

/// The inputs and y. With one input, every column of a table that has few enough, so that the
/// matrix is still there after a pair is opened.
pub fn correlated_columns(scene: &Scene) -> Vec<usize> {
    let data = &scene.data;
    // r² is the R² of a straight line.
    if scene.conceals_scores() {
        Vec::new()
    } else if scene.is_projected() {
        [&data.inputs[..], &[data.output]].concat()
    } else if (3..=limits::INPUTS + 1).contains(&data.number_columns().len()) {
        data.number_columns()
    } else {
        Vec::new()
    }
}

pub async fn show_correlations(out: &mut Blocks) {
    let scene = out.scene.clone();
    let data = &scene.data;
    let columns = correlated_columns(&scene);
    if columns.is_empty() {
        return;
    }
    let mut reasons = Vec::new();
    let mut cells = Vec::new();
    for (row, &output) in correlations(data, &columns).await.into_iter().zip(&columns) {
        let mut line = Vec::new();
        for (r, &input) in row.into_iter().zip(&columns) {
            let text = r.map_or(DASH.into(), two_decimals);
            let reason = r.err().map(|reason| explained(data, reason));
            let pair = format!(
                "{} against {}",
                data.variable_name(output),
                data.variable_name(input)
            );
            let inputs = vec![input];
            line.push(CorrelationCell {
                r: r.ok(),
                description: format!(
                    "{pair}: {}",
                    reason.clone().unwrap_or(format!("r = {text}"))
                ),
                text,
                is_open: data.inputs == inputs && data.output == output,
                opens: (input != output).then(|| DataEdit::Columns { inputs, output }.into()),
            });
            reasons.extend(reason.filter(|reason| !reasons.contains(reason)));
        }
        cells.push(line);
    }
    let names = columns
        .iter()
        .map(|&column| data.variable_name(column))
        .collect();
    out.list
        .push(Block::Correlations(CorrelationMatrix { names, cells }));
    let mut caption = String::from("Each r is over the training rows that have both values.");
    if !scene.locked {
        caption += " Press one to plot its row against its column.";
    }
    out.aside(&caption);
    if !reasons.is_empty() {
        out.aside(&format!(
            "A dash is an undefined r: {}.",
            reasons.join("; ")
        ));
    }
}

fn two_decimals(r: f64) -> String {
    // Adding zero turns −0 into 0.
    typeset(&format!("{:.2}", (r * 100.0).round() / 100.0 + 0.0))
}

fn explained(data: &Dataset, reason: NoCorrelation) -> String {
    match reason {
        NoCorrelation::TooFewRows => "fewer than two rows have both values".into(),
        NoCorrelation::Constant(column) => {
            format!(
                "“{}” does not vary in those rows",
                data.variable_name(column)
            )
        }
    }
}
