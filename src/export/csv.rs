//! The points with each model's fitted values and residuals. A sealed test set is left out.

use crate::analysis::Study;
use crate::data::dataset::Dataset;
use crate::data::roles::Role;
use crate::data::rows::RowId;
use crate::data::sample::RolePoints;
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

/// The cell of a label or a category. Even a number is quoted, so that it opens again as text.
fn name(data: &Dataset, column: usize, row: RowId) -> String {
    if data.is_text(column) {
        data.texts(column, &[row])[0]
            .map(quoted)
            .unwrap_or_default()
    } else {
        format!(
            "\"{}\"",
            number(data, column, data.values(column, &[row])[0])
        )
    }
}

/// The label, the inputs, the categories and y. Opening the file again goes by this order.
fn leading_columns(data: &Dataset) -> Vec<usize> {
    let categories = data.category_columns();
    let label = data.label.filter(|label| !categories.contains(label));
    [label.as_slice(), &data.inputs, &categories, &[data.output]].concat()
}

/// The cell of one `point` of a `part` in one of the leading columns.
fn leading_cell(data: &Dataset, column: usize, part: &RolePoints, point: usize) -> String {
    match data.inputs.iter().position(|&input| input == column) {
        Some(input) => number(data, column, part.points.input(input)[point]),
        None if column == data.output => number(data, column, part.points.y[point]),
        None => name(data, column, part.rows[point]),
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
    let leading = leading_columns(data);
    // The byte-order mark makes Excel read the names as UTF-8.
    let mut text = String::from("\u{feff}");
    for &column in &leading {
        let name = if columns.contains(&column) {
            data.variable_name(column)
        } else {
            data.column_name(column)
        };
        text.extend([quoted(&name), ",".into()]);
    }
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
        for category in &study.sample.levels {
            for (row, level) in category.of_rows(data, &part.rows).into_iter().enumerate() {
                if level.is_none() {
                    fitted.iter_mut().for_each(|fitted| fitted[row] = f64::NAN);
                }
            }
        }
        for (row, &y) in points.y.iter().enumerate() {
            for &column in &leading {
                text.extend([leading_cell(data, column, part, row), ",".into()]);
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
