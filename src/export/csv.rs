//! The points with each model's fitted values and residuals. A sealed test set is left out.

use crate::analysis::Study;
use crate::data::dataset::Dataset;
use crate::data::roles::Role;
use crate::data::rows::RowId;
use crate::link::Named;
use crate::pace;
use crate::regression::ModelKind;
use crate::scene::Choice;
use crate::text::date::date_text;
use crate::text::number::exact;
use strum::VariantArray;

/// Quoted, and with an apostrophe in front of anything that a spreadsheet would run as a formula.
fn quoted(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    format!("\"{guard}{}\"", name.replace('"', "\"\""))
}

fn number(data: &Dataset, column: usize, value: f64) -> String {
    if data.is_date(column) {
        date_text(value)
    } else {
        exact(value)
    }
}

fn cells(data: &Dataset, column: usize, rows: &[RowId]) -> Vec<String> {
    if data.is_text(column) {
        let texts = data.texts(column, rows).into_iter();
        texts
            .map(|text| text.map(quoted).unwrap_or_default())
            .collect()
    } else {
        let values = data.values(column, rows).into_iter();
        values.map(|value| number(data, column, value)).collect()
    }
}

/// A row's cell in the column "set".
pub(super) fn set_name(role: Role, is_excluded: bool) -> String {
    [if is_excluded { "excluded " } else { "" }, role.label()].concat()
}

pub async fn csv(study: &Study) -> String {
    let data = &study.scene.data;
    let table = data.headings();
    let columns = [data.inputs.as_slice(), &[data.output]].concat();
    // The label and the categories come first.
    let mut naming = data.category_columns();
    naming.splice(
        0..0,
        data.label
            .filter(|label| !data.category_columns().contains(label)),
    );
    // The byte-order mark makes Excel read the names as UTF-8.
    let mut text = String::from("\u{feff}");
    naming
        .iter()
        .chain(&columns)
        .for_each(|&column| text.extend([quoted(&data.variable_name(column)), ",".into()]));
    let local = study.settings.local.name();
    text += &format!("set,basis_fitted,basis_residual,{local}_fitted,{local}_residual");
    // The original values come last, so that the file opens again with the points that were fitted.
    let mut transformed = columns.clone();
    transformed.retain(|&column| data.transform(column).is_some());
    for &column in &transformed {
        text.extend([",".into(), quoted(&table.name(column))]);
    }
    let of_output = data.output_transform();
    if of_output.is_some() {
        text += &format!(",basis_fitted_original,{local}_fitted_original");
    }
    text += "\r\n";
    let roles = Role::VARIANTS
        .iter()
        .filter(|&&role| !study.scene.seals(role));
    let counted = roles
        .clone()
        .map(|&role| (set_name(role, false), study.sample.of(role)));
    let excluded = roles.map(|&role| (set_name(role, true), study.sample.excluded(role)));
    for (set, part) in counted.chain(excluded) {
        let points = &part.points;
        let originals = transformed
            .iter()
            .map(|&column| data.values(column, &part.rows));
        let originals = Vec::from_iter(originals);
        let mut fitted = Vec::new();
        for kind in [ModelKind::Basis, ModelKind::Local] {
            fitted.push(match study.fit(kind).await {
                Ok(fit) => fit.predict(&points.x).await,
                Err(_) => vec![f64::NAN; points.len()],
            });
        }
        let names = Vec::from_iter(naming.iter().map(|&column| cells(data, column, &part.rows)));
        for (row, &y) in points.y.iter().enumerate() {
            names
                .iter()
                .for_each(|cells| text.extend([&cells[row][..], ","]));
            let inputs = points.row(row).into_iter().take(points.measured());
            for (value, &column) in inputs.chain([y]).zip(&columns) {
                text.extend([number(data, column, value), ",".into()]);
            }
            text += &set;
            let results = fitted
                .iter()
                .flat_map(|fitted| [fitted[row], y - fitted[row]]);
            let cells = originals.iter().map(|values| values[row]);
            let undone = fitted.iter().filter(|_| of_output.is_some());
            let undone = undone.map(|fitted| of_output.undo(fitted[row]));
            for value in results.chain(cells).chain(undone) {
                text.extend([
                    ",".into(),
                    if value.is_finite() {
                        exact(value)
                    } else {
                        String::new()
                    },
                ]);
            }
            text += "\r\n";
            pace::report(row, points.len());
            pace::spend(400 * (columns.len() + 4)).await;
        }
    }
    text
}
