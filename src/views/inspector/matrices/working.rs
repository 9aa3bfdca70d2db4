//! How a pressed entry comes about, with its full value.

use super::system::{System, rounded_once};
use crate::analysis::entries::normal_rows;
use crate::analysis::precision::Computed;
use crate::export::formula::{Dialect, Piece, Printer};
use crate::export::{Spelling, feature_name};
use crate::regression::Penalised;
use crate::regression::Shape;
use crate::regression::basis::{Feature, Source, Units};
use crate::scene::{MatrixEntry, MatrixKind};
use crate::text::number::{DASH, grouped, subscript, superscript};
use crate::views::inspector::abridge::abridged;
use crate::views::inspector::selected_weight::weight_name;
use crate::views::matrix::Working;

/// A longer sum shows its first terms and its last.
const MOST_TERMS: usize = 6;
const TERM_GAP: &str = "⋯";

pub async fn working(system: &System<'_>, entry: MatrixEntry) -> Option<Working> {
    let MatrixEntry {
        matrix,
        row,
        column,
    } = entry;
    let weight = || weight_name(system.study, row);
    let phrases = match matrix {
        MatrixKind::Design => feature(system, row, column).await,
        MatrixKind::Outputs => output(system, row).await,
        MatrixKind::Unknowns | MatrixKind::Weights => vec![
            weight(),
            format!("{},", equals(system.weights[row])),
            format!("the weight on {}", system.feature_name(row)),
        ],
        MatrixKind::Gram => gram(system, row, column).await,
        MatrixKind::Moments => moment(system, row).await,
        MatrixKind::Inverse => {
            let value = rounded_once(system.inverse.as_ref()?.inverse[(row, column)]);
            vec!["In f64 it comes to".into(), in_full(value)]
        }
        MatrixKind::ByFormula => {
            let formula = system.inverse.as_ref()?;
            let term = |k: usize| {
                product(
                    rounded_once(formula.inverse[(row, k)]),
                    rounded_once(formula.moments[k]),
                )
            };
            let terms = terms(&abridged(system.size(), MOST_TERMS, None), term);
            let mut phrases = sum(weight(), terms, system.by_formula(formula, row));
            phrases.push("in f64".into());
            phrases
        }
    };
    let mut place = format!("{}, row {}", system.name(matrix), grouped(row + 1));
    if system.shape(matrix).1 > 1 {
        place += &format!(", column {}", column + 1);
    }
    Some(Working { place, phrases })
}

/// "x² = 6² = 36".
async fn feature(system: &System<'_>, point: usize, column: usize) -> Vec<String> {
    let value = system.design(&[point], &[column]).await[0][0];
    let inputs = system.study.points().row(point);
    let input = |input: usize| Computed::given(inputs[input]);
    let x = |source: Source| match source {
        Source::Input(index) | Source::Indicator(index) | Source::Within { input: index, .. } => {
            input(index).numeral().shown
        }
        Source::Product(a, b) => product(input(a), input(b)),
        Source::Formula => String::new(),
    };
    let standardised = |source: Source, centre: f64, scale: f64| {
        let scale = factor(rounded_once(scale));
        format!("({} − {})/{scale}", x(source), factor(rounded_once(centre)))
    };
    let formula = match system.features[column] {
        Feature::Intercept => return vec!["1,".into(), "which the intercept multiplies".into()],
        Feature::Typed(weight) => {
            let expression = system.basis.layout().expression();
            expression.map_or(String::new(), |expression| {
                let printer = Printer {
                    graph: &expression.graph,
                    dialect: Dialect::Shown,
                    input: &|index| Piece::name(format!("({})", x(Source::Input(index)))),
                    weight: &|other| Dialect::Shown.symbol(&expression.weights[other]),
                };
                printer.write(expression.derivatives[weight])
            })
        }
        Feature::Power(source, power) => {
            let mut variables = system.basis.layout().variables.iter();
            let base = match variables.find(|variable| variable.source == source) {
                Some(variable) if system.units == Units::Scaled => {
                    standardised(source, variable.centre, variable.scale)
                }
                _ => x(source),
            };
            raised(&base, power)
        }
        Feature::Shifted {
            source,
            shape,
            centre,
            width,
        } => {
            let z = standardised(source, centre, width);
            match shape {
                Shape::Gaussian => format!("exp(−({z})²/2)"),
                Shape::Sigmoid => format!("1/(1 + exp(−{z}))"),
                Shape::Tanh => format!("tanh({z})"),
            }
        }
        Feature::Spline { source, number } => format!("B{}({})", subscript(number), x(source)),
        Feature::Term(source, term) => match Spelling::of(term).shown {
            template if template == "@" || template.contains("(@)") => {
                template.replace('@', &x(source))
            }
            template => template.replace('@', &enclosed(&x(source))),
        },
    };
    let formula = match system.features[column].source().and_then(Source::indicator) {
        Some(indicator) => format!("{}·{}", enclosed(&formula), x(Source::Indicator(indicator))),
        None => formula,
    };
    sum(system.feature_name(column), vec![formula], value)
}

/// "y = 3, and Φw gives 1·0 + 6·0.5 = 3".
async fn output(system: &System<'_>, point: usize) -> Vec<String> {
    let study = system.study;
    let row = system
        .design(&[point], &Vec::from_iter(0..system.size()))
        .await;
    let term = |column: usize| product(row[column][0], system.weights[column]);
    let prediction = Computed {
        value: system.basis.predict(&study.points().row(point)).await[0],
        precision: study.precision(),
    };
    let terms = terms(&abridged(system.size(), MOST_TERMS, None), term);
    let mut phrases = vec![format!("y {},", equals(system.output(point)))];
    phrases.extend(sum("and ŷ".into(), terms, prediction));
    phrases
}

/// "Σx² = 1² + 0² + 6² + 4² = 53".
async fn gram(system: &System<'_>, row: usize, column: usize) -> Vec<String> {
    let (first, second) = (row.min(column), row.max(column));
    let mut total = normal_rows(system.basis, system.units, &[first, second]).await[0][1];
    let points = ShownPoints::new(system);
    let (name, mut terms) = match (system.features[first], system.features[second]) {
        (Feature::Intercept, Feature::Intercept) => ("1".into(), points.terms(|_| "1".into())),
        (Feature::Intercept, Feature::Power(source @ Source::Input(_), power)) => {
            power_sum(system, &points, source, second + 1 - power, power).await
        }
        (Feature::Power(source @ Source::Input(_), low), Feature::Power(other, high))
            if source == other =>
        {
            power_sum(system, &points, source, first + 1 - low, low + high).await
        }
        (Feature::Intercept, _) => {
            let values = points.column(system, second).await;
            (
                factor_name(system, second),
                points.terms(|line| factor(values[line])),
            )
        }
        _ if first == second => {
            let values = points.column(system, first).await;
            let square = |line: usize| raised(&values[line].numeral().shown, 2);
            let name = match system.features[first] {
                Feature::Shifted { .. } => format!("{}²", system.feature_name(first)),
                _ => raised(&system.feature_name(first), 2),
            };
            (name, points.terms(square))
        }
        _ => {
            let left = points.column(system, first).await;
            let right = points.column(system, second).await;
            let name = format!(
                "{}·{}",
                factor_name(system, first),
                factor_name(system, second)
            );
            (name, points.terms(|line| product(left[line], right[line])))
        }
    };
    let mut name = format!("Σ{name}");
    if let Some(penalty) = system.penalty(row, column) {
        name += match system.basis.layout().model.penalty.on() {
            Penalised::Scaled | Penalised::Raw => " + λ",
            Penalised::Standardised => " + λ·variance",
        };
        terms.push(factor(penalty));
        total = total.plus(penalty);
    }
    sum(name, terms, total)
}

/// The name and the terms of a sum of powers of the column of Φ at `base`.
async fn power_sum(
    system: &System<'_>,
    points: &ShownPoints,
    source: Source,
    base: usize,
    power: usize,
) -> (String, Vec<String>) {
    let values = points.column(system, base).await;
    let term = |line: usize| match power {
        1 => factor(values[line]),
        _ => raised(&values[line].numeral().shown, power),
    };
    let feature = Feature::Power(source, power);
    (
        feature_name(system.basis.layout(), &feature, system.units),
        points.terms(term),
    )
}

/// "Σxy = 1·0.5 + 0·0 + 6·3 + 4·2 = 26.5".
async fn moment(system: &System<'_>, row: usize) -> Vec<String> {
    let total = normal_rows(system.basis, system.units, &[row]).await[0][1];
    let points = ShownPoints::new(system);
    let y = |line: usize| system.output(points.points[line]);
    if matches!(system.features[row], Feature::Intercept) {
        return sum("Σy".into(), points.terms(|line| factor(y(line))), total);
    }
    let values = points.column(system, row).await;
    let terms = points.terms(|line| product(values[line], y(line)));
    sum(format!("Σ{}y", factor_name(system, row)), terms, total)
}

/// The points whose terms a sum shows. They include the selected one.
struct ShownPoints {
    /// `None` stands for a gap.
    places: Vec<Option<usize>>,
    points: Vec<usize>,
}

impl ShownPoints {
    fn new(system: &System) -> ShownPoints {
        let study = system.study;
        let places = abridged(study.points().len(), MOST_TERMS, study.selected());
        let points = places.iter().flatten().copied().collect();
        ShownPoints { places, points }
    }

    async fn column(&self, system: &System<'_>, column: usize) -> Vec<Computed> {
        system.design(&self.points, &[column]).await.concat()
    }

    /// `term` gets a position among the shown points.
    fn terms(&self, term: impl Fn(usize) -> String) -> Vec<String> {
        terms(&self.places, |point| {
            term(self.points.partition_point(|&other| other < point))
        })
    }
}

fn terms(places: &[Option<usize>], term: impl Fn(usize) -> String) -> Vec<String> {
    let text = |place: &Option<usize>| place.map_or(TERM_GAP.into(), &term);
    places.iter().map(text).collect()
}

/// A single term that is only the `total` again is left out.
fn sum(name: String, terms: Vec<String>, total: Computed) -> Vec<String> {
    let mut phrases = vec![name];
    if terms != [total.numeral().shown] {
        for (position, term) in terms.iter().enumerate() {
            phrases.push(format!("{} {term}", if position == 0 { '=' } else { '+' }));
        }
    }
    phrases.push(equals(total));
    phrases
}

fn equals(number: Computed) -> String {
    if number.value.is_finite() {
        format!("= {}", in_full(number))
    } else {
        "cannot be computed in f64".into()
    }
}

fn in_full(number: Computed) -> String {
    let numeral = number.numeral();
    numeral.full.unwrap_or(numeral.shown)
}

/// The name of a column of Φ, as it can stand beside another.
fn factor_name(system: &System, column: usize) -> String {
    let name = system.feature_name(column);
    if name.contains([' ', '/', '√']) {
        format!("({name})")
    } else {
        name
    }
}

fn product(a: Computed, b: Computed) -> String {
    format!("{}·{}", factor(a), factor(b))
}

/// A number as it can follow an operator.
fn factor(number: Computed) -> String {
    let shown = number.numeral().shown;
    if shown.contains(['−', '×']) || shown == DASH {
        format!("({shown})")
    } else {
        shown
    }
}

/// In brackets, unless it is a plain number or a single letter.
fn enclosed(text: &str) -> String {
    let is_plain = text
        .chars()
        .all(|mark| mark.is_ascii_digit() || mark == '.');
    if is_plain || text.chars().count() == 1 {
        text.into()
    } else {
        format!("({text})")
    }
}

fn raised(base: &str, power: usize) -> String {
    match power {
        1 => base.into(),
        _ => enclosed(base) + &superscript(&power.to_string()),
    }
}
