//! The scores of the pinned fits.

use super::block::TextTable;
use super::charts::model_text;
use super::scorecard::error_text;
use crate::analysis::Study;
use crate::analysis::precision::Precision;
use crate::regression::{Scores, Span};
use crate::scene::{Choice, Pin, Work};
use crate::text::number::r_squared;
use crate::text::words::listed;

/// `None` if there are no pins.
pub async fn pin_table(study: &Study) -> Option<TextTable> {
    let measure = study.scene.plot.error_measure;
    let mut table = TextTable::new(
        "Pinned fits, on their training points and left out. Choose one to remove it",
        &["", "R²", measure.label(), "Left out"],
    );
    for pin in &study.scene.pins {
        let (scores, left_out) = match study.cache.fit(&pin.data, pin.model).await {
            Ok(fit) => (fit.scores().await, fit.leave_one_out().await.ok()),
            Err(_) => (Scores::default(), None),
        };
        // A pin's points may be in other units than those on the plot.
        let precision = Precision::of_residuals(&study.cache.sample(&pin.data).training.points);
        let cells = [
            r_squared(scores.r2),
            error_text(scores.rmse, measure, precision),
            error_text(left_out, measure, precision),
        ];
        table.row(&pin_name(study, pin), &cells).action = Some(Work::Unpin(pin.letter).into());
    }
    (!table.rows.is_empty()).then_some(table)
}

/// Its letter and model, and its columns if they are not those on the plot.
fn pin_name(study: &Study, pin: &Pin) -> String {
    let points = &study.cache.sample(&pin.data).training.points;
    let model = model_text(&pin.model, Span::of(points.input(0)), points.inputs);
    let name = format!("{} {model}", pin.letter);
    if pin.data.has_axes_of(&study.scene.data) {
        return name;
    }
    let inputs: Vec<String> = pin
        .data
        .inputs
        .iter()
        .map(|&column| pin.data.column_name(column))
        .collect();
    format!(
        "{name}: {} from {}",
        pin.data.column_name(pin.data.output),
        listed(&inputs)
    )
}
