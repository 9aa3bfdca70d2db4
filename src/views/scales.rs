//! Logarithms and square roots of columns: their controls, their axes, and the words that name them.

use super::block::{Item, Style};
use super::blocks::Blocks;
use super::charts::column_axis;
use super::overlay::Overlay;
use super::readout::ColumnFormat;
use crate::analysis::Study;
use crate::data::dataset::Dataset;
use crate::data::roles::Role;
use crate::data::transform::Transform;
use crate::data::unusable::{Untransformable, Unusable};
use crate::plot::{Axis, Mark};
use crate::regression::Span;
use crate::scene::{Choice, DataEdit, Scene, settings};
use crate::text::number::{counted, grouped};
use crate::text::words::listed;
use strum::VariantArray;

/// Every way to take a `column`, each under its `label`. Empty if it cannot be transformed.
pub(super) fn transform_items(
    data: &Dataset,
    column: usize,
    label: impl Fn(Transform) -> String,
) -> Vec<Item> {
    let item = |&transform: &Transform| {
        let edit = DataEdit::Transforms(data.transforms.with(column, transform));
        Item::new(&label(transform), edit).on(transform == data.transform(column))
    };
    let offered = Transform::VARIANTS.iter();
    let offered = offered.filter(|_| data.can_transform(column));
    offered.map(item).collect()
}

/// A choice for each input and for the output, and the switch for the plot.
pub(super) fn transform_controls(data: &Dataset, out: &mut Blocks) {
    let label = |transform: Transform| match transform {
        Transform::None => "As it is".into(),
        Transform::Ln | Transform::Log10 | Transform::Sqrt => transform.symbol().into(),
    };
    let start = out.list.len();
    for &column in data.inputs.iter().chain([&data.output]) {
        let items = transform_items(data, column, label);
        if !items.is_empty() {
            out.items(&data.column_name(column), Style::Menu, items);
        }
    }
    if out.list.len() > start {
        out.fold_from(start, "Logarithms and square roots");
    }
}

/// The switch for the main plot's scale, if it would change anything.
pub fn scale_switch(scene: &Scene, out: &mut Blocks) {
    if scene.has_original_scale() {
        out.toggle(&settings::ORIGINAL_SCALE);
    }
}

/// The name of a column in the units that the main plot shows.
pub(super) fn plotted_name(scene: &Scene, column: usize) -> String {
    if scene.undone(column).is_some() {
        scene.data.column_name(column)
    } else {
        scene.data.variable_name(column)
    }
}

/// An axis of the main plot, over a span in the units that it shows. Marks stay in those of the fit.
pub(super) fn plotted_axis(study: &Study, column: usize, shown: Span) -> Axis {
    let undone = study.scene.undone(column);
    if undone.is_some() {
        Axis::linear(shown, &plotted_name(&study.scene, column)).undoing(undone)
    } else {
        column_axis(study, column, shown)
    }
}

/// A `value` of the first input or the output in its original units, if the plot is in those.
pub(super) fn original_text(study: &Study, column: usize, value: f64) -> Option<String> {
    let undone = Some(study.scene.undone(column)).filter(|undone| undone.is_some())?;
    let window = study.plane().window;
    let is_output = column == study.scene.data.output;
    let span = if is_output { window.y } else { window.x };
    Some(ColumnFormat::along(span).computed(undone.undo(value)))
}

/// "ln x", "√x" or "x".
pub(super) fn scale_of(symbol: &str, transform: Transform) -> String {
    let space = if transform.is_logarithm() { " " } else { "" };
    format!("{}{space}{symbol}", transform.symbol())
}

pub(super) fn scale_of_y(transform: Transform) -> String {
    scale_of("y", transform)
}

/// "Residuals of ln y". With y as it is, the `quantity` alone.
pub(super) fn of_y(quantity: &str, transform: Transform) -> String {
    if transform.is_some() {
        format!("{quantity} of {}", scale_of_y(transform))
    } else {
        quantity.into()
    }
}

/// What goes with scores on a transformed output.
pub(super) fn scores_caution(transform: Transform) -> Option<String> {
    transform.is_some().then(|| {
        format!(
            "These scores are of {}. They cannot be compared with scores of y itself.",
            scale_of_y(transform)
        )
    })
}

/// The output's symbol and that of a single input, with their columns, if those are transformed.
fn transformed_symbols(data: &Dataset) -> Vec<(&'static str, usize)> {
    let mut symbols = vec![("y", data.output)];
    if let [input] = data.inputs[..] {
        symbols.insert(0, ("x", input));
    }
    symbols.retain(|&(_, column)| data.transform(column).is_some());
    symbols
}

/// "(on ln x and ln y)", for an equation with little room.
pub(super) fn brief_remark(data: &Dataset) -> Option<String> {
    let scale = |(symbol, column)| scale_of(symbol, data.transform(column));
    let scales = Vec::from_iter(transformed_symbols(data).into_iter().map(scale));
    (!scales.is_empty()).then(|| format!("(on {})", listed(&scales)))
}

/// "x is ln(Income)", for the full equation.
pub(super) fn symbol_remarks(data: &Dataset) -> Vec<String> {
    let remark = |(symbol, column): (&str, usize)| {
        let transform = data.transform(column);
        match data.column_name(column) {
            name if name == symbol => format!("{symbol} stands for {}", transform.of_name(symbol)),
            name => format!("{symbol} is {}", transform.of_name(&name)),
        }
    };
    transformed_symbols(data).into_iter().map(remark).collect()
}

/// The squares of a view stand for what the fit makes least, which they are only on its own scale.
pub(super) fn squares_caution(scene: &Scene, overlay: &Overlay) -> Option<String> {
    let undone = scene.undone(scene.data.output);
    let mut marks = overlay.under.iter().chain(&overlay.over);
    (undone.is_some() && marks.any(|mark| matches!(mark, Mark::Squares(..)))).then(|| {
        format!(
            "These squares are in the original units. The loss is measured on {}.",
            scale_of_y(undone)
        )
    })
}

/// The rows with a missing cell, and a sentence for each column with values that cannot be transformed.
pub(super) fn unusable_rows(study: &Study) -> (usize, Vec<String>) {
    let data = &study.scene.data;
    if study.sample.incomplete == 0 || !data.is_transformed() {
        return (study.sample.incomplete, Vec::new());
    }
    let unusable = Unusable::of(data);
    let sentences = unusable.untransformable.iter();
    let sentences = sentences.map(|values| untransformable_sentence(data, values));
    (unusable.missing, sentences.collect())
}

fn untransformable_sentence(data: &Dataset, values: &Untransformable) -> String {
    let name = data.column_name(values.column);
    let (fault, result) = if data.transform(values.column).is_logarithm() {
        ("0 or negative", "logarithm")
    } else {
        ("negative", "square root")
    };
    if values.are_all {
        return format!(
            "Every value of “{name}” is {fault}, so none has a {result}. Take the column as it is, or choose another."
        );
    }
    let total = values.counts.iter().map(|&(_, count)| count).sum();
    let rows = match values.counts[..] {
        [(Role::Training, _)] => counted(total, "row"),
        [(role, _)] => counted(total, &format!("{} row", role.label())),
        _ => {
            let part =
                |&(role, count): &(Role, usize)| format!("{} {}", grouped(count), role.label());
            let parts = Vec::from_iter(values.counts.iter().map(part));
            format!("{} ({})", counted(total, "row"), listed(&parts))
        }
    };
    format!("No point for {rows} where “{name}” is {fault}, which has no {result}.")
}
