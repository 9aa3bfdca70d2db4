//! Weights on powers of x, or of u = (x − centre) / scale where the student asks for that.

use crate::analysis::Study;
use crate::analysis::precision::{Precision, computed_weights};
use crate::export::feature_name;
use crate::regression::basis::{BasisFit, Feature, Layout, Source, Units, column};
use crate::regression::vector::{all_finite, largest_magnitude};
use crate::regression::{Points, Span};
use crate::scene::{Choice, settings};
use crate::views::block::Style;
use crate::views::groups::indicator_names;
use crate::views::report::Report;

/// Features are measured on about this many of the points.
const MEASURED_POINTS: usize = 200;

/// Whether the weights on u differ from those on x.
pub fn has_powers(layout: &Layout) -> bool {
    let is_power = |feature: &Feature| matches!(feature, Feature::Power(..));
    layout.features().iter().any(is_power)
}

/// The units that the student chose, unless the weights overflow in them.
pub fn shown_units(study: &Study, basis: &BasisFit) -> Units {
    if !has_powers(basis.layout()) {
        Units::Raw
    } else if all_finite(&basis.weights(Units::Raw)) {
        settings::UNITS.get(&study.scene)
    } else {
        Units::Scaled
    }
}

/// The choice between x and u, if it makes a difference.
pub fn offer_units(study: &Study, basis: &BasisFit, out: &mut Report) {
    if !has_powers(basis.layout()) {
        return;
    }
    if !all_finite(&basis.weights(Units::Raw)) {
        out.aside("The weights on powers of x are too large to hold, so these are on u, which is x rescaled by the domain.");
        return;
    }
    out.choice(&settings::UNITS, Style::Segments);
    if shown_units(study, basis) == Units::Scaled {
        out.aside("u is x rescaled by the domain, so that it lies between −1 and 1.");
    }
    let model = &basis.layout().model;
    let penalised = model.penalty.on().units();
    if model.lasso() > 0.0 && shown_units(study, basis) != penalised {
        out.aside(&format!(
            "The lasso’s zeros are among the weights under “{}”.",
            penalised.label()
        ));
    }
}

pub fn weights_title(units: Units) -> &'static str {
    match units {
        Units::Raw => "Weights",
        Units::Scaled => "Weights on u",
    }
}

/// An even selection of the training points, with the first and the last along the first input.
pub fn measured_points(study: &Study) -> Points {
    let points = study.points();
    let order = points.left_to_right();
    let stride = order.len().div_ceil(MEASURED_POINTS).max(1);
    let mut rows: Vec<usize> = order.iter().copied().step_by(stride).collect();
    rows.extend(order.last().filter(|last| !rows.contains(last)));
    points.select(&rows)
}

/// The weights as fitted, and how much each one matters.
pub struct FittedWeights {
    pub units: Units,
    /// One that is only rounding error is 0.
    pub values: Vec<f64>,
    pub precisions: Vec<Precision>,
    /// The largest size of each weight's feature, or 1 if that is bounded by 1 or cannot be measured.
    pub feature_sizes: Vec<f64>,
    of_curve: Precision,
}

impl FittedWeights {
    pub async fn new(study: &Study, basis: &BasisFit, units: Units) -> FittedWeights {
        let weights = computed_weights(basis, units).await;
        let at = measured_points(study).x;
        let matrix = basis.design().matrix(&at, units).await;
        let size = |(position, feature): (usize, &Feature)| match (feature, units) {
            (Feature::Intercept | Feature::Shifted { .. } | Feature::Spline { .. }, _)
            | (Feature::Power(..), Units::Scaled) => 1.0,
            (Feature::Power(..), Units::Raw) | (Feature::Term(..) | Feature::Typed(_), _) => {
                let largest = largest_magnitude(column(&matrix, position));
                if largest.is_normal() { largest } else { 1.0 }
            }
        };
        let features = basis.layout().features();
        FittedWeights {
            units,
            values: weights.iter().map(|weight| weight.tidy()).collect(),
            precisions: weights.iter().map(|weight| weight.precision).collect(),
            feature_sizes: features.iter().enumerate().map(size).collect(),
            of_curve: study.precision(),
        }
    }

    /// Amounts in the units of the weights, with 0 for each that is too small to move the curve.
    pub fn without_rounding(&self, amounts: &[f64]) -> Vec<f64> {
        let clean = |(&amount, size): (&f64, &f64)| self.of_curve.times(size.recip()).clean(amount);
        amounts.iter().zip(&self.feature_sizes).map(clean).collect()
    }

    /// How far the weight at `position` can usefully be moved.
    pub fn reach(&self, study: &Study, position: usize) -> Span {
        let reach = 2.0 * study.y_scale() / self.feature_sizes[position];
        let reach = if reach.is_normal() { reach } else { 1.0 };
        Span::new(-reach, reach)
    }
}

/// How the weights in units `to` change when one weight in units `from` changes by `amount`.
///
/// By the binomial theorem, (a + bz)ʲ = Σ C(j, k) aʲ⁻ᵏ bᵏ zᵏ, so every lower power takes a part.
pub fn converted_change(
    layout: &Layout,
    position: usize,
    amount: f64,
    from: Units,
    to: Units,
) -> Vec<f64> {
    let mut change = vec![0.0; layout.weight_count()];
    change[position] = amount;
    let Feature::Power(source, power) = layout.features()[position] else {
        return change;
    };
    let mut variables = layout.variables.iter();
    let Some(variable) = variables.find(|variable| variable.source == source) else {
        return change;
    };
    let (offset, factor) = match (from, to) {
        _ if amount == 0.0 => return change,
        (Units::Raw, Units::Raw) | (Units::Scaled, Units::Scaled) => return change,
        (Units::Raw, Units::Scaled) => (variable.centre, variable.scale),
        (Units::Scaled, Units::Raw) => (-variable.centre / variable.scale, 1.0 / variable.scale),
    };
    let mut binomial = 1.0;
    for lower in 0..=power {
        let part = amount * binomial * offset.powi((power - lower) as i32);
        if lower > 0 {
            change[position + lower - power] = part * factor.powi(lower as i32);
        } else if let Some(constant) = layout.constant_of(source) {
            change[constant] = part;
        }
        binomial *= (power - lower) as f64 / (lower + 1) as f64;
    }
    change
}

/// An input's linear term also names its column, and an indicator its level.
pub fn term_name(study: &Study, layout: &Layout, feature: &Feature, units: Units) -> String {
    let name = feature_name(layout, feature, units);
    if let Some(Source::Indicator(input)) = feature.source() {
        return format!(
            "{name}: {}",
            indicator_names(study)[input - layout.measured()]
        );
    }
    let data = &study.scene.data;
    if let Feature::Power(Source::Input(input), 1) = feature {
        let column = data.variable_name(data.inputs[*input]);
        if column != "x" {
            return format!("{name}: {column}");
        }
    }
    name
}
