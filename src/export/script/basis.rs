//! The script of a basis model, in four steps: the features, their factors, the loss and the
//! penalty. Each step takes the plainest section that gives the lab's curve for these points.

use super::writer::{Writer, float, wrapped};
use super::{Language, formula, input_name};
use crate::export::spelling::Spelling;
use crate::pace::finish;
use crate::regression::basis::{BasisFit, Feature, Layout, Source, Units, Variable};
use crate::regression::spline::Spline;
use crate::regression::svd::singular_values;
use crate::regression::vector::sorted;
use crate::regression::{Basis, Loss, Penalised, Shape, Shifted, Span};

/// Up to this condition number, plain powers give the curve to about nine digits.
const PLAIN_POWERS_CONDITION: f64 = 1e5;
/// Between the entries of a list that has one on each line.
const NEXT_LINE: &str = ",\n        ";

/// How a script writes its polynomials.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Powers,
    Newton,
}

impl Form {
    fn of(fit: &BasisFit) -> Form {
        let model = fit.layout().model.clone();
        if model.basis.degree().is_none() || feature_rank(fit) == 0 {
            return Form::Powers;
        }
        let triangle = fit.factors().textbook_factors(model.penalty.on().units()).0;
        let values = sorted(&finish(singular_values(&triangle)));
        let least = values[values.len() - fit.rank()].max(model.ridge().sqrt());
        if values[values.len() - 1] < PLAIN_POWERS_CONDITION * least {
            Form::Powers
        } else {
            Form::Newton
        }
    }
}

/// The rank, intercept aside.
fn feature_rank(fit: &BasisFit) -> usize {
    fit.rank() - usize::from(fit.layout().model.intercept)
}

/// The same features, with u = x if the penalty is on the powers of x.
fn in_penalised_units(layout: &Layout) -> Layout {
    let mut layout = layout.clone();
    if layout.model.penalty.on().units() == Units::Raw {
        for variable in &mut layout.variables {
            variable.centre = 0.0;
            variable.scale = 1.0;
        }
    }
    layout
}

pub fn write(script: &mut Writer, fit: &BasisFit) {
    let layout = &in_penalised_units(fit.layout());
    let form = Form::of(fit);
    script.assign("intercept", script.language.boolean(layout.model.intercept));
    features(script, layout, form);
    let has_lasso = layout.model.lasso() > 0.0 && feature_rank(fit) > 0;
    if has_lasso {
        penalised_weights(script, fit, form);
        script.assign("ridge", &float(layout.model.ridge()));
        script.filled("lasso", "LASSO", &float(layout.model.lasso()));
    } else {
        factors(script, fit, form);
        loss(script, fit);
        penalty(script, fit, form);
    }
    script.section("predict");
    convert_weights(script, layout, form);
    if has_lasso && layout.model.penalty.on().units() == Units::Raw {
        script.section("exact zeros");
    }
    print_weights(script, layout);
}

fn features(script: &mut Writer, layout: &Layout, form: Form) {
    let language = script.language;
    let variables = layout.variables.iter();
    match &layout.model.basis {
        Basis::Shifted(shifted) => {
            match shifted.shape {
                Shape::Gaussian => script.section("gaussian"),
                Shape::Sigmoid => script.section("sigmoid"),
                Shape::Tanh => {}
            }
            script.section(if shifted.centres.is_empty() {
                "shifted"
            } else {
                "shifted to centres"
            });
        }
        Basis::Spline(_) => script.section("spline"),
        Basis::Polynomial { .. } | Basis::Terms(_) | Basis::Formula(_) => {}
    }
    let columns: Vec<String> = match form {
        Form::Powers => {
            if variables.clone().any(|one| layout.degree_on(one).is_some()) {
                script.section("powers");
            }
            let columns = |variable: &Variable| {
                confined(
                    language,
                    variable,
                    textbook_columns(language, layout, variable),
                )
            };
            variables.map(columns).collect()
        }
        Form::Newton => {
            let mut bases = Vec::new();
            let mut columns = Vec::new();
            for (position, variable) in variables.enumerate() {
                let x = values(language, variable);
                let nodes_from = match variable.source.indicator() {
                    Some(indicator) => format!("{x}[{} == 1]", language.input(indicator)),
                    None => x.clone(),
                };
                let arguments =
                    polynomial(layout, variable) + &constant(language, layout, variable);
                bases.push(format!("Newton({nodes_from}, {arguments})"));
                let features = format!("newton({x}, {})", language.item("bases", position));
                columns.push(confined(language, variable, features));
            }
            script.filled("newton", "BASES", &bases.join(NEXT_LINE));
            columns
        }
    };
    if layout.model.own_slopes && layout.indicators > 0 {
        script.section("within a level");
    }
    script.filled("features", "COLUMNS", &columns.join(NEXT_LINE));
}

/// A variable as an expression in X.
fn values(language: Language, variable: &Variable) -> String {
    match variable.source {
        Source::Input(input) | Source::Indicator(input) | Source::Within { input, .. } => {
            language.input(input)
        }
        Source::Formula => "X".into(),
        Source::Product(a, b) => format!("{} * {}", language.input(a), language.input(b)),
    }
}

/// The `columns` of a variable, times its indicator if it has one.
fn confined(language: Language, variable: &Variable, columns: String) -> String {
    match variable.source.indicator() {
        Some(indicator) => format!("in_level({}, {columns})", language.input(indicator)),
        None => columns,
    }
}

/// One more argument, if the constant part of its polynomial is not the intercept's.
fn constant(language: Language, layout: &Layout, variable: &Variable) -> String {
    match layout.constant_of(variable.source) {
        Some(position @ 1..) => format!(", constant={}", language.index(position)),
        Some(0) | None => String::new(),
    }
}

/// The arguments that describe the polynomial on a variable. An indicator is its own first power.
fn polynomial(layout: &Layout, variable: &Variable) -> String {
    format!(
        "degree={}, centre={}, scale={}",
        layout.degree_on(variable).unwrap_or(1),
        float(variable.centre),
        float(variable.scale)
    )
}

/// The features on one variable, as an expression in X.
fn textbook_columns(language: Language, layout: &Layout, variable: &Variable) -> String {
    let x = values(language, variable);
    match (variable.source, layout.model.basis.clone()) {
        (Source::Indicator(_), _) => x,
        (Source::Product(..), _) | (_, Basis::Polynomial { .. }) => {
            format!("powers({x}, {})", polynomial(layout, variable))
        }
        (_, Basis::Formula(_)) => layout
            .expression()
            .map_or(x, |read| formula::features(language, read)),
        (_, Basis::Shifted(shifted)) => shifted_columns(language, &x, shifted, variable.domain),
        (_, Basis::Spline(spline)) => spline_columns(language, &x, &spline, variable.domain),
        (_, Basis::Terms(terms)) if terms.is_empty() => language.no_columns().into(),
        (_, Basis::Terms(terms)) => {
            Vec::from_iter(terms.iter().map(|term| language.term(term, &x))).join(", ")
        }
    }
}

fn listed(language: Language, values: &[f64]) -> String {
    language.vector(&wrapped(values.iter().copied().map(float)))
}

fn spline_columns(language: Language, x: &str, spline: &Spline, domain: Span) -> String {
    let live = spline.live_knots(domain);
    format!(
        "spline({x}, knots={}, degree={}, natural={}, idle={})",
        listed(
            language,
            &[&[domain.low], &live[..], &[domain.high]].concat()
        ),
        spline.order.degree(),
        language.boolean(spline.is_natural),
        spline.count - live.len()
    )
}

fn shifted_columns(language: Language, x: &str, shifted: Shifted, domain: Span) -> String {
    let centres = match shifted.count {
        1 => Span::new(domain.middle(), domain.middle()),
        _ => domain,
    };
    let centres = if shifted.centres.is_empty() {
        format!(
            "low={}, high={}, count={}",
            float(centres.low),
            float(centres.high),
            shifted.count
        )
    } else {
        format!("centres={}", listed(language, &shifted.centres))
    };
    let call = format!(
        "{}(shifted({x}, {centres}, width={}))",
        shape_name(shifted.shape),
        float(shifted.width_on(domain))
    );
    match shifted.shape {
        Shape::Gaussian | Shape::Sigmoid => call,
        Shape::Tanh => language.built_in(&call),
    }
}

fn shape_name(shape: Shape) -> &'static str {
    match shape {
        Shape::Gaussian => "gaussian",
        Shape::Sigmoid => "sigmoid",
        Shape::Tanh => "tanh",
    }
}

fn is_full_rank(fit: &BasisFit) -> bool {
    fit.rank() == fit.layout().weight_count()
}

/// Whether the size of the weights has a say: under ridge, or among many exact fits.
fn prefers_small_weights(fit: &BasisFit) -> bool {
    fit.layout().model.ridge() > 0.0 || !is_full_rank(fit)
}

fn factors(script: &mut Writer, fit: &BasisFit, form: Form) {
    let rank = feature_rank(fit);
    let needs_unseen = form == Form::Newton && prefers_small_weights(fit);
    if rank == 0 {
        script.section("factor nothing");
    } else if needs_unseen && (is_full_rank(fit) || fit.layout().is_one_polynomial()) {
        script.section("factor the live columns");
    } else if is_full_rank(fit) {
        script.section("factor by QR");
    } else {
        script.filled("factor by SVD", "RANK", &rank.to_string());
        if needs_unseen {
            script.section("unseen by SVD");
        }
    }
}

fn loss(script: &mut Writer, fit: &BasisFit) {
    let language = script.language;
    match fit.layout().model.loss {
        Loss::Absolute if fit.rank() > 0 => {
            let rows = fit.held_rows().iter();
            let through = wrapped(rows.map(|&row| language.index(row).to_string()));
            script.filled("absolute loss", "THROUGH", &through);
        }
        // With nothing to choose, every loss gives ŷ = 0.
        Loss::Squared | Loss::Absolute => script.section("squared loss"),
    }
}

/// Defines `change`, which turns the penalised weights into the script's.
fn penalised_weights(script: &mut Writer, fit: &BasisFit, form: Form) {
    script.section(match form {
        Form::Powers => "penalise the weights",
        Form::Newton => "penalise the powers",
    });
    if fit.layout().model.penalty.on() == Penalised::Standardised {
        script.section("standardise");
    }
}

fn penalty(script: &mut Writer, fit: &BasisFit, form: Form) {
    let ridge = fit.layout().model.ridge();
    let section = match form {
        Form::Powers if ridge > 0.0 && feature_rank(fit) > 0 => "ridge",
        Form::Newton if prefers_small_weights(fit) => "smallest on powers",
        Form::Powers | Form::Newton => return script.section("no penalty"),
    };
    penalised_weights(script, fit, form);
    script.filled("shrink", "RIDGE", &float(ridge));
    script.section(section);
}

/// Turns the script's weights into the units of x.
fn convert_weights(script: &mut Writer, layout: &Layout, form: Form) {
    let language = script.language;
    let convert = match form {
        Form::Powers => {
            // The script's list always starts with an intercept.
            let mut first = language.index(1);
            let mut polynomials = Vec::new();
            for variable in &layout.variables {
                let degree = layout.degree_on(variable);
                if degree.is_some() {
                    let arguments =
                        polynomial(layout, variable) + &constant(language, layout, variable);
                    polynomials.push(language.record(&format!("first={first}, {arguments}")));
                }
                first += layout.features_on(variable).len();
            }
            if polynomials.is_empty() {
                language.identity()
            } else {
                let list = polynomials.join(NEXT_LINE);
                script.filled("powers in units of x", "POLYNOMIALS", &list);
                "multiply_out_powers"
            }
        }
        Form::Newton => {
            script.section("newton in units of x");
            "multiply_out_newton"
        }
    };
    script.filled("convert", "CONVERT", convert);
}

/// A formula's weights go by the names that they were typed with.
fn print_weights(script: &mut Writer, layout: &Layout) {
    let typed = layout.expression().map_or(Vec::new(), |read| {
        let weights = read.intercept_first().into_iter();
        weights.map(|weight| formula::label(read, weight)).collect()
    });
    let others = layout.features().into_iter().skip(typed.len());
    let labels = typed
        .into_iter()
        .chain(others.map(|feature| label(layout, feature)));
    let labels = wrapped(labels.map(|label| format!("\"{label}\"")));
    script.filled("print weights", "LABELS", &labels);
}

/// In ASCII, which every console can print.
fn label(layout: &Layout, feature: Feature) -> String {
    let input_name = |input| input_name(input, layout.measured());
    let name = |source: Source| match source {
        Source::Input(input) | Source::Indicator(input) | Source::Within { input, .. } => {
            input_name(input)
        }
        Source::Formula => "X".into(),
        Source::Product(a, b) => format!("{}*{}", input_name(a), input_name(b)),
    };
    let function = match feature {
        Feature::Intercept => "intercept".into(),
        Feature::Typed(weight) => layout
            .expression()
            .map_or(String::new(), |read| formula::label(read, weight)),
        Feature::Power(source, 1) => name(source),
        Feature::Spline { source, number } => format!("B{number}({})", name(source)),
        Feature::Power(source, power) => format!("{}^{power}", name(source)),
        Feature::Term(source, term) => Spelling::of(term).code.replace('@', &name(source)),
        Feature::Shifted {
            source,
            shape,
            centre,
            ..
        } => format!(
            "{} at {} = {}",
            shape_name(shape),
            name(source),
            float(centre)
        ),
    };
    match feature.source().and_then(Source::indicator) {
        Some(indicator) => format!("{function} * {}", input_name(indicator)),
        None => function,
    }
}
