//! The scores of the pinned fits.

use super::block::TextTable;
use super::charts::{capitalised, model_text};
use super::scales::{scale_of, scale_of_y};
use super::scorecard::{error_text, scored_roles};
use crate::analysis::Study;
use crate::analysis::precision::{Precision, left_out_rmse, unseen_scores};
use crate::plot::{Mark, Paint};
use crate::regression::{Model, Scores, Span};
use crate::scene::{Choice, Pin, Work};
use crate::text::number::{counted, r_squared};
use crate::text::words::listed;

/// `None` if there are no pins.
pub async fn pin_table(study: &Study) -> Option<TextTable> {
    let measure = study.scene.plot.error_measure;
    let roles = scored_roles(study);
    let role_names: Vec<String> = roles.iter().map(|role| capitalised(role.label())).collect();
    let mut head = vec!["", "R²", measure.label(), "Left out"];
    head.extend(role_names.iter().map(String::as_str));
    let scale = study.scene.data.output_transform();
    let mut datasets = study.scene.datasets();
    let mixes_scales = datasets.any(|data| data.output_transform() != scale);
    let caption = if mixes_scales {
        "Pinned fits. Scores on different scales of y cannot be compared. Choose a fit to remove it"
    } else {
        "Pinned fits, each on its own points: training, then unseen. Choose one to remove it"
    };
    let mut table = TextTable::new(caption, &head);
    for pin in &study.scene.pins {
        let sample = study.cache.sample(&pin.data);
        let mut training = Scores::default();
        let mut unseen = vec![None; 1 + roles.len()];
        if let Ok(fit) = study.cache.fit(&pin.data, pin.model.clone()).await {
            training = fit.scores().await;
            unseen = vec![left_out_rmse(&fit).await.ok()];
            for &role in &roles {
                unseen.push(unseen_scores(&fit, &sample.of(role).points).await.rmse);
            }
        }
        // A pin's points may be in other units than those on the plot.
        let precision = Precision::of_residuals(&sample.training.points);
        let error = |rmse: Option<f64>| error_text(rmse, measure, precision);
        let mut cells = vec![r_squared(training.r2), error(training.rmse)];
        cells.extend(unseen.into_iter().map(error));
        let mut name = format!("{} {}", pin.letter, pin_description(study, pin));
        // A pin on other axes names its own already.
        if mixes_scales && pin.data.has_axes_of(&study.scene.data) {
            name += &format!(", on {}", scale_of_y(scale));
        }
        table.row(&name, &cells).action = Some(Work::Unpin(pin.letter).into());
    }
    (!table.rows.is_empty()).then_some(table)
}

/// Where the plot's curves are sampled, in the units of a pin's first input.
pub(super) fn pin_grid(study: &Study, pin: &Pin) -> Vec<f64> {
    let [shown, own] = [&study.scene.data, &pin.data].map(|data| data.transform(data.inputs[0]));
    let grid = study.grid.iter().map(|&x| shown.convert(x, own));
    grid.filter(|x| x.is_finite()).collect()
}

/// A pin's curve on the scene's scales, whatever its own are.
pub(super) fn pin_curve(study: &Study, pin: &Pin, x: &[f64], y: &[f64], paint: Paint) -> Mark {
    let data = &study.scene.data;
    let converted = |values: &[f64], own: usize, shown: usize| {
        let (own, shown) = (pin.data.transform(own), data.transform(shown));
        Vec::from_iter(values.iter().map(|&value| own.convert(value, shown)))
    };
    let x = converted(x, pin.data.inputs[0], data.inputs[0]);
    let y = converted(y, pin.data.output, data.output);
    Mark::labelled(&x, &y, paint, &pin.letter.to_string())
}

/// Its model, and its points and columns if they are not those on the plot.
pub(super) fn pin_description(study: &Study, pin: &Pin) -> String {
    let points = &study.cache.sample(&pin.data).training.points;
    let mut name = model_text(&pin.model, Span::of(points.input(0)), points.inputs);

    if points.indicators > 0 && matches!(&pin.model, Model::Basis(model) if model.own_slopes) {
        name += " for each level";
    }
    if points.len() != study.points().len() {
        name += &format!(", {}", counted(points.len(), "point"));
    }
    match (
        &pin.data.category_names()[..],
        &study.scene.data.category_names()[..],
    ) {
        (own, present) if own == present => {}
        ([], present) => name += &format!(", without {}", listed(present)),
        (own, _) => name += &format!(", by {}", listed(own)),
    }
    if pin.data.has_axes_of(&study.scene.data) {
        return name;
    }
    if pin.data.has_columns_of(&study.scene.data) && !study.scene.is_projected() {
        let x = scale_of("x", pin.data.transform(pin.data.inputs[0]));
        return format!(
            "{name}: {} from {x}",
            scale_of_y(pin.data.output_transform())
        );
    }
    let inputs = pin.data.input_names();
    format!(
        "{name}: {} from {}",
        pin.data.variable_name(pin.data.output),
        listed(&inputs)
    )
}
