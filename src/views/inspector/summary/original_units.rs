//! A slope and a prediction on transformed columns, in the columns' own units.

use super::tables::{EXACT_DIGITS, beside, interval};
use crate::analysis::Study;
use crate::analysis::summary::Estimate;
use crate::data::dataset::Dataset;
use crate::data::transform::Transform;
use crate::regression::Span;
use crate::regression::vector::all_finite;
use crate::text::number::{short, significant};
use crate::views::block::TextTable;
use crate::views::report::Report;
use crate::views::scales::scale_of_y;
use std::f64::consts::LN_10;

const ONE_PERCENT_MORE: f64 = 1.01;
const DAYS_IN_A_YEAR: f64 = 365.25;

const HEADINGS: [(&str, &str); 3] = [
    (
        "Median",
        "The prediction, taken back to the output’s own units. Half of the outputs at these inputs are expected above it, and half below.",
    ),
    (
        "95% for the median",
        "The ends of the confidence interval, taken back in the same way. It is not symmetric about the median.",
    ),
    (
        "95% for one new point",
        "The ends of the prediction interval, taken back in the same way.",
    ),
];

/// What the slope of `input` means in percentages, if it or the output is a logarithm. The
/// sentence has a space before it.
pub fn slope(study: &Study, input: usize, estimate: &Estimate) -> Option<String> {
    let data = &study.scene.data;
    let column = data.inputs[input];
    let (of_input, of_output) = (data.transform(column), data.output_transform());
    if estimate.weight == 0.0 || !(of_input.is_logarithm() || of_output.is_logarithm()) {
        return None;
    }
    let name = data.column_name(column);
    let is_long = Span::of(study.points().input(input)).length() > DAYS_IN_A_YEAR;
    let (cause, step) = match of_input {
        Transform::Ln | Transform::Log10 => (
            format!("a rise of 1% in {name}"),
            of_input.apply(ONE_PERCENT_MORE),
        ),
        _ if data.is_date(column) && is_long => ("each further year".into(), DAYS_IN_A_YEAR),
        _ if data.is_date(column) => ("each further day".into(), 1.0),
        Transform::None | Transform::Sqrt => (
            format!("a rise of 1 in {}", data.variable_name(column)),
            1.0,
        ),
    };
    let output = if of_output.is_logarithm() {
        format!("the median of {}", data.column_name(data.output))
    } else {
        data.variable_name(data.output)
    };
    let unit = if data.is_date(data.output) {
        " days"
    } else {
        ""
    };
    let effect = |step: f64| change(of_output, estimate.weight * step, unit);
    let mut sentence = format!(" So {cause} goes with {} in {output}", effect(step)?);
    if let Some(doubled) = effect(of_input.apply(2.0)).filter(|_| of_input.is_logarithm()) {
        sentence += &format!(", and a doubling with {doubled}");
    }
    Some(sentence + ".")
}

/// The same for the shift of a level, to end a sentence that gives it in logarithms.
pub fn shift(study: &Study, estimate: &Estimate) -> Option<String> {
    let data = &study.scene.data;
    let transform = Some(data.output_transform()).filter(|own| own.is_logarithm())?;
    let change = change(transform, estimate.weight, "")?;
    Some(format!(
        ", which is {change} in the median of {}",
        data.column_name(data.output)
    ))
}

/// "a rise of 3%": what it means that the transformed output changes by `amount`. `None` if that
/// is too large or too small to represent.
fn change(transform: Transform, amount: f64, unit: &str) -> Option<String> {
    let direction = if amount > 0.0 { "rise" } else { "fall" };
    let growth = match transform {
        Transform::Ln => amount,
        Transform::Log10 => amount * LN_10,
        Transform::None | Transform::Sqrt => {
            let words = || format!("a {direction} of {}{unit}", short(amount.abs()));
            return amount.is_normal().then(words);
        }
    };
    // Past a factor of ten a percentage is hard to read, and a fall would round to 100%.
    let (size, before, after) = if growth.abs() < LN_10 {
        (100.0 * libm::expm1(growth).abs(), "of", "%")
    } else {
        (libm::exp(growth.abs()), "by a factor of", "")
    };
    let words = || format!("a {direction} {before} {}{after}", short(size));
    size.is_normal().then(words)
}

/// That of a prediction on the fit's own scale. Empty unless there is another scale.
pub fn caption(data: &Dataset) -> String {
    if data.output_transform().is_some() {
        format!("As {}", data.variable_name(data.output))
    } else {
        String::new()
    }
}

/// The prediction of an exact fit in the output's own units, if it is transformed.
pub fn prediction_alone(data: &Dataset, centre: f64, out: &mut Report) {
    let transform = data.output_transform();
    if !transform.is_some() {
        return;
    }
    let name = data.column_name(data.output);
    out.text(&match transform.undo(centre) {
        _ if transform == Transform::Sqrt && centre < 0.0 => {
            format!("No value of {name} has a negative square root.")
        }
        f64::INFINITY => format!("As {name}, that is too large to represent."),
        original => format!(
            "As {name}, that is {}.",
            significant(original, EXACT_DIGITS)
        ),
    });
}

/// The prediction `centre` and its intervals in the output's own units, if it is transformed.
pub fn prediction(study: &Study, centre: f64, mean: Span, single: Span, out: &mut Report) {
    let data = &study.scene.data;
    let transform = data.output_transform();
    if !transform.is_some() {
        return;
    }
    let name = data.column_name(data.output);
    let undone = |span: Span| Span::new(transform.undo(span.low), transform.undo(span.high));
    let (median, one) = (undone(mean), undone(single));
    if !all_finite(&[one.low, one.high]) {
        return out.text(&format!(
            "In the units of {name}, the interval is too large to represent."
        ));
    }
    let mut table = TextTable::explained(&format!("As {name}"), &HEADINGS);
    table.row(
        &beside(transform.undo(centre), median.length() / 2.0, 4),
        &[median, one].map(|span| interval(span.low, span.high)),
    );
    out.table(table);
    let mut caution = format!(
        "Taken back from {}, the prediction is a median and not a mean. The mean is higher.",
        scale_of_y(transform)
    );
    if transform == Transform::Sqrt && single.low < 0.0 {
        caution += " No square root is negative, so a value below 0 is taken back as 0.";
    }
    out.aside(&caution);
}
