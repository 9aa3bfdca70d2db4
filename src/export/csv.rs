//! The points with each model's fitted values and residuals.

use crate::analysis::Study;
use crate::pace;
use crate::regression::Model;
use crate::text::date::date_text;
use crate::text::number::exact;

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
    let table = study.scene.data.table();
    let columns = [data.inputs.as_slice(), &[data.output]].concat();
    // The byte-order mark makes Excel read the names as UTF-8.
    let mut text = String::from("\u{feff}");
    columns
        .iter()
        .for_each(|&column| text.extend([heading(&table.name(column)), ",".into()]));
    text += "set,basis_fitted,basis_residual,lwr_fitted,lwr_residual\r\n";
    for (role, points) in [
        ("training", &study.sample.training),
        ("test", &study.sample.test),
    ] {
        let mut fitted = Vec::new();
        for model in Model::BOTH {
            fitted.push(match study.fit(model).await {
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
            text += role;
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
