//! The points with each model's fitted values and residuals. A sealed test set is left out.

use crate::analysis::Study;
use crate::data::roles::Role;
use crate::pace;
use crate::regression::ModelKind;
use crate::scene::Choice;
use crate::text::date::date_text;
use crate::text::number::exact;
use strum::VariantArray;

/// Quoted, and with an apostrophe in front of anything that a spreadsheet would run as a formula.
fn heading(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    format!("\"{guard}{}\"", name.replace('"', "\"\""))
}

pub async fn csv(study: &Study) -> String {
    let data = &study.scene.data;
    let table = data.headings();
    let columns = [data.inputs.as_slice(), &[data.output]].concat();
    // The byte-order mark makes Excel read the names as UTF-8.
    let mut text = String::from("\u{feff}");
    columns
        .iter()
        .for_each(|&column| text.extend([heading(&table.name(column)), ",".into()]));
    text += "set,basis_fitted,basis_residual,lwr_fitted,lwr_residual\r\n";
    let roles = Role::VARIANTS
        .iter()
        .filter(|&&role| !study.scene.seals(role));
    let counted = roles
        .clone()
        .map(|&role| (role.label().to_string(), study.sample.of(role)));
    let excluded = roles.map(|&role| {
        (
            format!("excluded {}", role.label()),
            study.sample.excluded(role),
        )
    });
    for (set, part) in counted.chain(excluded) {
        let points = &part.points;
        let mut fitted = Vec::new();
        for kind in [ModelKind::Basis, ModelKind::Local] {
            fitted.push(match study.fit(kind).await {
                Ok(fit) => fit.predict(&points.x).await,
                Err(_) => vec![f64::NAN; points.len()],
            });
        }
        for (row, &y) in points.y.iter().enumerate() {
            for (value, &column) in points.row(row).into_iter().chain([y]).zip(&columns) {
                text.extend([
                    if table.columns[column].is_date {
                        date_text(value)
                    } else {
                        exact(value)
                    },
                    ",".into(),
                ]);
            }
            text += &set;
            for value in fitted
                .iter()
                .flat_map(|fitted| [fitted[row], y - fitted[row]])
            {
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
