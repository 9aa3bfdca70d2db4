//! Ticks and buttons that write the formula.

use crate::export::Spelling;
use crate::export::formula::{Dialect, Piece, Printer};
use crate::regression::Term;
use crate::regression::formula::{Expression, Id, Names};
use crate::scene::{Action, BasisKind, Choice, ModelEdit, Scene, names_in};
use crate::views::block::Item;
use strum::VariantArray;

/// Each has @ in place of the input, and # before each weight.
const CURVES: [(&str, &str); 5] = [
    ("Exponential", "#0*exp(#1*@)"),
    ("Power law", "#0*@^#1"),
    ("Logistic", "#0/(1 + exp(-#1*(@ - #2)))"),
    ("Peak", "#0*exp(-((@ - #1)/#2)^2/2)"),
    ("Wave", "#0*sin(#1*@ + #2) + #3"),
];

/// Names for new weights, which no column and none of those `taken` has.
fn free_weights<'a>(names: &'a Names, taken: &'a [String]) -> impl Iterator<Item = String> + 'a {
    let letters = "abcdfghkmnpqrs".chars().map(String::from);
    let all = letters.chain((1..).map(|number| format!("w{number}")));
    all.filter(|name| !taken.contains(name) && !names.columns.contains(name))
}

/// A fixed term of one input, as it is typed.
fn feature(term: Term, input: usize, names: &Names) -> String {
    let code = match term {
        Term::Reciprocal => "1/@",
        _ => Spelling::of(term).code,
    };
    code.replace('@', &names.spelling(input))
}

fn weighted(weight: &str, feature: &str) -> String {
    match feature.strip_prefix("1/") {
        Some(divisor) => format!("{weight}/{divisor}"),
        None => format!(
            "{weight}*{}",
            feature.replacen("log(", "ln(", usize::from(feature.starts_with("log(")))
        ),
    }
}

fn write(text: &str) -> Action {
    ModelEdit::Formula(text.into()).into()
}

/// A tick for each fixed term, which adds it to the formula for every input, or takes it out.
pub fn ticks(expression: &Expression, text: &str, names: &Names) -> Vec<Item> {
    let graph = &expression.graph;
    let printer = Printer {
        graph,
        dialect: Dialect::Text,
        input: &|input| Piece::name(names.spelling(input)),
        weight: &|weight| match expression.weights[weight].as_str() {
            // Before a power, a bare e would be Euler's number.
            "e" => Piece::name("(e)".into()),
            name => Piece::name(name.into()),
        },
    };
    // What each term of the sum is a multiple of, if it is a weight of its own times a short feature.
    let multiplied = |(_, id): (f64, Id)| match expression.weights_in(id)[..] {
        [weight] if graph.written_size(expression.derivatives[weight]) <= 3 => {
            printer.write(expression.derivatives[weight])
        }
        _ => String::new(),
    };
    let present = Vec::from_iter(graph.terms(expression.root).into_iter().map(multiplied));
    let tick = |&term: &Term| {
        let features =
            Vec::from_iter((0..names.inputs.len()).map(|input| feature(term, input, names)));
        let missing = Vec::from_iter(features.iter().filter(|feature| !present.contains(feature)));
        let mut changed = String::new();
        if missing.is_empty() {
            let terms = printer.terms(expression.root).into_iter().zip(&present);
            for (piece, _) in terms.filter(|(_, feature)| !features.contains(feature)) {
                changed += match (changed.is_empty(), piece.is_negative) {
                    (true, false) => "",
                    (true, true) => "-",
                    (false, false) => " + ",
                    (false, true) => " - ",
                };
                changed += &piece.text;
            }
        } else {
            changed += text.trim_end();
            for (feature, weight) in missing.iter().zip(free_weights(names, &expression.weights)) {
                changed += &format!(" + {}", weighted(&weight, feature));
            }
        }
        let item = Item::new(term.label(), write(&changed)).on(missing.is_empty());
        item.enabled(Expression::read(&changed, names).is_ok())
    };
    Term::VARIANTS.iter().map(tick).collect()
}

/// A button for each of the usual nonlinear curves of the first input.
pub fn curves(names: &Names) -> Vec<Item> {
    let button = |(label, template): (&str, &str)| {
        let mut text = template.to_string();
        for (number, weight) in free_weights(names, &[]).take(4).enumerate() {
            text = text.replace(&format!("#{number}"), &weight);
        }
        Item::new(label, write(&text.replace('@', &names.spelling(0))))
    };
    CURVES.map(button).into()
}

/// The action that turns the scene's ticked terms into a formula with the same fit.
pub fn of_terms(scene: &Scene) -> Option<Action> {
    let names = names_in(&scene.data);
    let model = &scene.model;
    let inputs = names.inputs.len();
    let of_input = |input| model.terms.iter().map(move |term| (term, input));
    let terms = (0..inputs).flat_map(of_input);
    let features = terms.map(|(term, input)| feature(term, input, &names));
    let mut weights = free_weights(&names, &[]);
    let mut parts = Vec::from_iter(weights.by_ref().take(usize::from(model.intercept)));
    parts.extend(
        features
            .zip(weights)
            .map(|(feature, weight)| weighted(&weight, &feature)),
    );
    let text = parts.join(" + ");
    let has_products = model.products && inputs > 1;
    let has_own_slopes = model.own_slopes && !scene.data.categories.is_empty();
    let is_whole = !has_products && !has_own_slopes;
    let action = write(&text).and(ModelEdit::Basis(BasisKind::Formula));
    (is_whole && Expression::read(&text, &names).is_ok()).then_some(action)
}
