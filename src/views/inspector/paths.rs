//! The ridge paths: each weight as λ changes.

use super::examples;
use super::needs;
use super::selected_weight::{selected_weight, toggle_weight, weight_name};
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::{obstacle, unfittable, use_squared_loss};
use super::weight_units::{
    FittedWeights, has_powers, offer_units, shown_units, term_name, weights_title,
};
use crate::analysis::Study;
use crate::analysis::family::Family;
use crate::pace;
use crate::plot::{Axis, Chart, Ink, Mark, Paint, Scale, opacity, width};
use crate::regression::basis::{BasisFit, Units};
use crate::regression::vector::{argsort, dot, largest_magnitude};
use crate::regression::{FitError, Loss, Span};
use crate::scene::{Action, BasisKind, Choice, Knob, Look, ModelEdit};
use crate::text::number::{rounded, short, significant};
use crate::views::block::{Item, Style, TextTable};
use crate::views::charts::{PRESENT_SETTING, knob_readouts};
use crate::views::readout::{Readouts, measured};
use crate::views::report::Report;
use crate::views::{at_hand, control};

pub static VIEW: View = View {
    tab: Tab::Model,
    title: "Penalty paths",
    subtitle: "Weights as λ grows",
    keywords: "ridge regularisation regularization lambda shrinkage weight decay L2",
    subject: Subject::HalfStage,
    driver: Driver::Own,
    picture: Picture::LeadingFigure(examples::degree_six),
    needs: &[Need::BasisFit],
    show: |study, out| Box::pin(show(study, out)),
};

/// How many values of λ are fitted.
const LAMBDAS: usize = 49;
/// A degree at which ridge has much to do.
const HIGH_DEGREE: usize = 9;
/// The room for the labels, left of the paths, as a fraction of the paths' length.
const GUTTER: f64 = 0.15;
/// The logarithmic part of the height covers at most this ratio.
const WIDEST_RATIO: f64 = 1e12;

/// A readout lists at most this many weights.
const READ_OUT: usize = 6;

/// Where there are more paths than paints, only this many get one.
const LABELLED_IN_A_CROWD: usize = 5;
/// One for each path that has a label. No two share both colour and dash.
const PAINTS: [Paint; 9] = [
    Ink::Basis.line(width::REGULAR),
    Ink::Lwr.line(width::REGULAR).dashed(),
    Ink::Truth.line(width::MEDIUM).dotted(),
    Ink::Unseen.line(width::REGULAR),
    Ink::Text.line(width::REGULAR).dashed(),
    Ink::Basis.line(width::MEDIUM).dotted(),
    Ink::Lwr.line(width::REGULAR),
    Ink::Truth.line(width::REGULAR).dashed(),
    Ink::Unseen.line(width::MEDIUM).dotted(),
];

/// One penalised weight at each λ.
struct Path {
    position: usize,
    values: Vec<f64>,
    /// `None` for one of the crowd, which has no label.
    paint: Option<Paint>,
}

async fn show(study: &Study, out: &mut Report) -> Shown {
    need_penalised_weights(study)?;
    let fit = needs::fit(study).await?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let fitted = FittedWeights::new(study, basis, shown_units(study, basis)).await;
    let lambdas = lambdas(study);
    let along = weights_along(basis, &fitted, &lambdas).await;
    let along = along.map_err(|error| unfittable(study, error))?;
    let paths = paths(study, basis, &along);

    let scene = &study.scene;
    let invites_degree = at_hand::has_degree(scene)
        && !scene.has_several_inputs()
        && scene.model.degree < HIGH_DEGREE;
    out.hint(if invites_degree {
        "Raise λ, here or by dragging across the paths. Try it at degree 9."
    } else {
        "Raise λ, here or by dragging across the paths."
    });
    control::knob(study, Knob::Ridge, out);
    let sentence = penalty_sentence(study, basis, fitted.units).await;
    let chart = chart(study, fitted.units, &lambdas, &paths);
    let readouts = readouts(study, &lambdas, &paths);
    out.chart("Ridge paths", &sentence, 260.0, chart, readouts);
    out.text(&sentence);
    out.aside("Raising λ never raises that sum, though one weight may grow for a while. Far from zero the height is logarithmic.");
    key(study, basis, &fitted, &paths, out);
    offer_units(study, basis, out);
    Ok(())
}

async fn penalty_sentence(study: &Study, basis: &BasisFit, shown: Units) -> String {
    let on_u = FittedWeights::new(study, basis, Units::Scaled).await;
    let penalised = &on_u.values[first_penalised(study)..];
    let sum = short(dot(penalised, penalised));
    if shown == Units::Raw && has_powers(basis.layout()) {
        format!(
            "Ridge rescales x first, so that λ does not depend on its units. The squares of the rescaled weights add up to {sum}."
        )
    } else {
        format!("The squares of the penalised weights add up to {sum}.")
    }
}

/// The position of the first weight that ridge shrinks.
fn first_penalised(study: &Study) -> usize {
    usize::from(study.settings.intercept)
}

fn need_penalised_weights(study: &Study) -> Shown {
    let model = study.basis_model();
    match model.loss {
        Loss::Squared => {}
        Loss::Absolute => return Err(use_squared_loss("Ridge applies to squared loss only.")),
    }
    if model.weight_count_on(study.points()) <= first_penalised(study) {
        return Err(obstacle(
            "Ridge never shrinks the intercept, and there is no other weight.",
            "Use degree 9",
            Action::several([
                ModelEdit::Basis(BasisKind::Polynomial),
                ModelEdit::Degree(HIGH_DEGREE),
            ]),
        ));
    }
    Ok(())
}

/// Evenly spaced along the slider, which is logarithmic.
fn lambdas(study: &Study) -> Vec<f64> {
    let range = Knob::Ridge.range(study.domain, study.points());
    let powers = Span::new(libm::log10(range.low), libm::log10(range.high)).grid(LAMBDAS);
    powers
        .iter()
        .map(|&power| rounded(libm::pow(10.0, power), 2))
        .collect()
}

/// The weights at each λ, in the units of `fitted`.
async fn weights_along(
    basis: &BasisFit,
    fitted: &FittedWeights,
    lambdas: &[f64],
) -> Result<Vec<Vec<f64>>, FitError> {
    let family = Family::sharing(basis);
    let mut along = Vec::new();
    for &lambda in lambdas {
        let fit = family.fit(lambda).await?;
        let weights = fit.basis().map(|basis| basis.weights(fitted.units));
        along.extend(weights.map(|weights| fitted.without_rounding(&weights)));
        pace::spend(20_000).await;
    }
    Ok(along)
}

/// The largest paths get a paint each, and the selected one stands out.
fn paths(study: &Study, basis: &BasisFit, along: &[Vec<f64>]) -> Vec<Path> {
    let path = |position: usize| Path {
        position,
        values: along.iter().map(|weights| weights[position]).collect(),
        paint: None,
    };
    let positions = first_penalised(study)..basis.layout().weight_count();
    let mut paths: Vec<Path> = positions.map(path).collect();
    let negated_size = |path: &Path| -largest_magnitude(&path.values);
    let mut largest = argsort(&Vec::from_iter(paths.iter().map(negated_size)));
    if largest.len() > PAINTS.len() {
        largest.truncate(LABELLED_IN_A_CROWD);
    }
    largest.sort_unstable();
    for (index, paint) in largest.into_iter().zip(PAINTS) {
        paths[index].paint = Some(paint);
    }
    let selected = selected_weight(study, basis);
    if let Some(path) = paths
        .iter_mut()
        .find(|path| Some(path.position) == selected)
    {
        path.paint = Some(Ink::Mine.line(width::PEN));
    }
    paths
}

/// There is room for the labels on the left, since on the right every path has run into zero.
fn chart(study: &Study, units: Units, lambdas: &[f64], paths: &[Path]) -> Chart {
    let range = Span::of(lambdas);

    let current = range.clamp(study.settings.ridge);
    let mut marks = vec![Mark::vertical(
        current,
        Ink::Muted.line(width::LIGHT).meaning(PRESENT_SETTING),
    )];
    let crowd = Ink::Muted
        .line(width::HAIRLINE)
        .faded(opacity::SOFT)
        .meaning("Other weights");
    for path in paths.iter().filter(|path| path.paint.is_none()) {
        marks.push(Mark::line(lambdas, &path.values, crowd));
    }
    // Nearest to zero first: a label that must give way then moves outwards, and the order holds.
    let start = |path: &Path| path.values[0].abs();
    let order = argsort(&Vec::from_iter(paths.iter().map(start)));
    for path in order.into_iter().map(|index| &paths[index]) {
        if let Some(paint) = path.paint {
            let name = weight_name(study, path.position);
            marks.push(Mark::labelled(lambdas, &path.values, paint, &name));
        }
    }
    let left = range.low * libm::pow(range.low / range.high, GUTTER);
    let across = Span::new(left, 1.5 * range.high);
    let x = Axis::new(across, Scale::Log, Knob::Ridge.label());
    Chart::new(x, heights(paths, weights_title(units)), marks)
}

/// At each λ, the selected weight and the largest of those that have a label.
fn readouts(study: &Study, lambdas: &[f64], paths: &[Path]) -> Readouts {
    let labelled: Vec<&Path> = paths.iter().filter(|path| path.paint.is_some()).collect();
    let selected = study.scene.views.weights.selected;
    let rank = |path: &&Path| match Some(path.position) == selected {
        true => f64::MIN,
        false => -largest_magnitude(&path.values),
    };
    let mut listed = argsort(&Vec::from_iter(labelled.iter().map(rank)));
    listed.truncate(READ_OUT);
    listed.sort_unstable();
    knob_readouts(study, Knob::Ridge, lambdas, &|at| {
        let weight = |path: &Path| (weight_name(study, path.position), measured(path.values[at]));
        listed
            .iter()
            .map(|&index| weight(labelled[index]))
            .collect()
    })
}

/// Linear as far as the smallest path goes, so that it is seen beside the largest.
fn heights(paths: &[Path], title: &str) -> Axis {
    let sizes = paths.iter().map(|path| largest_magnitude(&path.values));
    let sizes: Vec<f64> = sizes.filter(|size| size.is_normal()).collect();
    if sizes.is_empty() {
        return Axis::linear(Span::new(-1.0, 1.0), title);
    }
    let largest = largest_magnitude(&sizes);
    let smallest = sizes.iter().copied().fold(largest, f64::min);
    let scale = Scale::SignedLog(smallest.max(largest / WIDEST_RATIO));
    Axis::new(Span::new(-largest, largest), scale, title).padded(0.08)
}

/// What each labelled path multiplies, and a way to single out any other.
fn key(study: &Study, basis: &BasisFit, fitted: &FittedWeights, paths: &[Path], out: &mut Report) {
    let layout = basis.layout();
    let features = layout.features();
    let selected = selected_weight(study, basis);
    let term = |position: usize| term_name(study, layout, &features[position], fitted.units);
    let mut table = TextTable::new("", &["", "Term", "At this λ"]);
    if paths.iter().any(|path| path.paint.is_none()) {
        table.caption = "The largest paths. The others are grey".into();
        let item = |path: &Path| {
            let position = path.position;
            let label = format!("{}, {}", weight_name(study, position), term(position));
            Item::new(&label, Look::SelectWeight(Some(position))).on(selected == Some(position))
        };
        let mut items: Vec<Item> = paths.iter().map(item).collect();
        let is_none = items.iter().all(|item| !item.on);
        items.insert(0, Item::new("None", Look::SelectWeight(None)).on(is_none));
        out.items("Single out", Style::Menu, items);
    }
    for path in paths {
        let Some(paint) = path.paint else {
            continue;
        };
        let position = path.position;
        let cells = [term(position), significant(fitted.values[position], 4)];
        let row = table.row(&weight_name(study, position), &cells);
        row.ink = Some(paint.ink);
        row.lit = selected == Some(position);
        row.action = Some(toggle_weight(study, position));
    }
    out.table(table);
}
