//! The penalty paths: each weight as λ or λ₁ changes.

mod chart;
mod geometry;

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
use crate::regression::basis::{BasisFit, ReducedLoss, Units};
use crate::regression::vector::{absolute_sum, dot, sorted};
use crate::regression::{FitError, Loss, Penalised, Span};
use crate::scene::{Action, BasisKind, Choice, Knob, Look, ModelEdit, PathKind, settings};
use crate::text::number::{counted, rounded, short, significant};
use crate::views::block::{Item, Style, TextTable};
use crate::views::report::Report;
use crate::views::{at_hand, control, penalties};
use chart::{Path, chart, paths, readouts};
use strum::VariantArray;

pub static VIEW: View = View {
    tab: Tab::Model,
    title: "Penalty paths",
    subtitle: "Weights as λ grows",
    keywords: "ridge lasso elastic net regularisation regularization lambda shrinkage weight decay sparse selection diamond L1 L2",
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
/// The weights, intercept aside, at rising values of the penalty.
struct Along {
    lambdas: Vec<f64>,
    weights: Vec<Vec<f64>>,
}

/// The weights that the paths show.
pub struct Shows {
    knob: Knob,
    units: Units,
    title: &'static str,
    /// At the present setting, intercept aside.
    present: Vec<f64>,
}

fn knob_of(kind: PathKind) -> Knob {
    match kind {
        PathKind::Ridge => Knob::Ridge,
        PathKind::Lasso => Knob::Lasso,
    }
}

async fn show(study: &Study, out: &mut Report) -> Shown {
    need_penalised_weights(study)?;
    let fit = needs::fit(study).await?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let kind = study
        .scene
        .views
        .paths
        .unwrap_or(match study.settings.lasso > 0.0 {
            true => PathKind::Lasso,
            false => PathKind::Ridge,
        });
    let knob = knob_of(kind);
    let on = study.settings.penalised;
    let unfit = |error| unfittable(study, error);
    let loss = basis.factors().reduced_loss(on).await;
    let fitted = FittedWeights::new(study, basis, on.units()).await;
    let penalised = times(&fitted.values[first_penalised(study)..], &loss.divisors);
    let title = match on {
        Penalised::Standardised => on.label(),
        Penalised::Scaled if has_powers(basis.layout()) => weights_title(Units::Scaled),
        Penalised::Scaled | Penalised::Raw => weights_title(Units::Raw),
    };
    // The lasso's zeros are in the weights that it penalises. Ridge on u may be seen in either units.
    let offers_units = kind == PathKind::Ridge && on == Penalised::Scaled;
    let (shows, along) = if offers_units {
        let units = shown_units(study, basis);
        let fitted = FittedWeights::new(study, basis, units).await;
        let present = fitted.values[first_penalised(study)..].to_vec();
        let shows = Shows {
            knob,
            units,
            title: weights_title(units),
            present,
        };
        (shows, along_ridge(study, basis, &fitted, &loss).await)
    } else {
        let shows = Shows {
            knob,
            units: on.units(),
            title,
            present: penalised.clone(),
        };
        let along = match kind {
            PathKind::Ridge => along_ridge(study, basis, &fitted, &loss).await,
            PathKind::Lasso => along_lasso(study, &loss).await,
        };
        (shows, along)
    };
    let along = along.map_err(unfit)?;
    let paths = paths(study, basis, &along.weights);

    controls(study, kind, out);
    if let [first, second] = penalised[..] {
        let name = |k: usize| {
            let name = weight_name(study, first_penalised(study) + k);
            match on {
                Penalised::Standardised => format!("{name}, standardised"),
                Penalised::Scaled if has_powers(basis.layout()) => format!("{name}, rescaled"),
                Penalised::Scaled | Penalised::Raw => name,
            }
        };
        let on_u = match shows.units == on.units() {
            true => None,
            false => Some(
                along_ridge(study, basis, &fitted, &loss)
                    .await
                    .map_err(unfit)?,
            ),
        };
        geometry::show(
            study,
            kind,
            &loss,
            on_u.as_ref().unwrap_or(&along),
            (first, second),
            [name(0), name(1)],
            out,
        );
    }
    let sentence = match kind {
        PathKind::Ridge => ridge_sentence(
            &penalised,
            shows.units != on.units() && has_powers(basis.layout()),
        ),
        PathKind::Lasso => lasso_sentence(&penalised),
    };
    let chart = chart(study, &shows, &along.lambdas, &paths);
    let readouts = readouts(study, knob, &along.lambdas, &paths);
    out.chart(
        &format!("{} paths", kind.label()),
        &sentence,
        260.0,
        chart,
        readouts,
    );
    out.text(&sentence);
    out.aside(match kind {
        PathKind::Ridge => "Raising λ never raises that sum, though one weight may grow for a while. Far from zero the height is logarithmic.",
        PathKind::Lasso => "Raising λ₁ never raises that sum, though a weight may grow for a while, or come back from 0. Far from zero the height is logarithmic.",
    });
    key(study, basis, &shows, &paths, out);
    if offers_units {
        offer_units(study, basis, out);
    } else {
        out.aside(penalties::meaning(study));
    }
    if penalised.len() != 2
        && at_hand::has_degree(&study.scene)
        && !study.scene.has_several_inputs()
    {
        out.buttons(vec![Item::new(
            "See why, with two weights",
            ModelEdit::Degree(2),
        )]);
    }
    Ok(())
}

fn controls(study: &Study, kind: PathKind, out: &mut Report) {
    let scene = &study.scene;
    let invites_degree = at_hand::has_degree(scene)
        && !scene.has_several_inputs()
        && scene.model.degree < HIGH_DEGREE;
    let symbol = match kind {
        PathKind::Ridge => "λ",
        PathKind::Lasso => "λ₁",
    };
    let invitation = if invites_degree {
        " Try it at degree 9."
    } else {
        ""
    };
    out.hint(&format!(
        "Raise {symbol}, here or by dragging across the paths.{invitation}"
    ));
    out.choice_among(&settings::PATHS, Style::Segments, kind, PathKind::VARIANTS);
    let slider = control::knob_slider(study, knob_of(kind));
    out.slider(match kind {
        PathKind::Ridge => slider,
        // At 0 the view would otherwise turn to ridge, and take the slider from under the hand.
        PathKind::Lasso => slider.and(settings::PATHS.set(Some(kind))),
    });
}

fn times(weights: &[f64], factors: &[f64]) -> Vec<f64> {
    let pairs = weights.iter().zip(factors);
    pairs.map(|(weight, factor)| weight * factor).collect()
}

/// `is_rescaled` if the weights that are shown are not those that are penalised.
fn ridge_sentence(penalised: &[f64], is_rescaled: bool) -> String {
    let sum = short(dot(penalised, penalised));
    if is_rescaled {
        format!(
            "Ridge rescales x first, so that λ does not depend on its units. The squares of the rescaled weights add up to {sum}."
        )
    } else {
        format!("The squares of the penalised weights add up to {sum}.")
    }
}

fn lasso_sentence(penalised: &[f64]) -> String {
    let zeros = penalised.iter().filter(|&&weight| weight == 0.0).count();
    format!(
        "Exactly 0: {zeros} of {}. The sizes of them all add up to {}.",
        counted(penalised.len(), "penalised weight"),
        short(absolute_sum(penalised))
    )
}

/// The position of the first weight that a penalty shrinks.
fn first_penalised(study: &Study) -> usize {
    usize::from(study.settings.intercept)
}

fn need_penalised_weights(study: &Study) -> Shown {
    let model = study.basis_model();
    match model.loss {
        Loss::Squared => {}
        Loss::Absolute => return Err(use_squared_loss(penalties::SQUARED_LOSS_ONLY)),
    }
    if model.weight_count_on(study.points()) <= first_penalised(study) {
        return Err(obstacle(
            "A penalty never shrinks the intercept, and there is no other weight.",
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
fn lambdas(study: &Study, knob: Knob) -> Vec<f64> {
    let range = knob.range(study);
    let powers = Span::new(libm::log10(range.low), libm::log10(range.high)).grid(LAMBDAS);
    powers
        .iter()
        .map(|&power| rounded(libm::pow(10.0, power), 2))
        .collect()
}

/// In the units of `fitted`, and standardised if the penalty is.
async fn along_ridge(
    study: &Study,
    basis: &BasisFit,
    fitted: &FittedWeights,
    loss: &ReducedLoss,
) -> Result<Along, FitError> {
    let family = Family::sharing(basis, &study.settings);
    let lambdas = lambdas(study, Knob::Ridge);
    let mut along = Vec::new();
    for &lambda in &lambdas {
        let fit = family.fit(lambda).await?;
        let weights = fit.basis().map(|basis| basis.weights(fitted.units));
        let weights = weights.map(|weights| fitted.without_rounding(&weights));
        along.extend(weights.map(|all| times(&all[first_penalised(study)..], &loss.divisors)));
        pace::spend(20_000).await;
    }
    Ok(Along {
        lambdas,
        weights: along,
    })
}

/// The penalised weights, at the path's corners too.
async fn along_lasso(study: &Study, loss: &ReducedLoss) -> Result<Along, FitError> {
    let mut lambdas = lambdas(study, Knob::Lasso);
    let range = Span::of(&lambdas);
    let path = loss.lasso_path(study.settings.ridge, range.low).await?;
    // A press sets one of these, so each is rounded as the slider's values are.
    let corners = path.corners.iter().map(|corner| rounded(corner.0, 3));
    lambdas.extend(corners.filter(|&corner| range.contains(corner)));
    lambdas = sorted(&lambdas);
    lambdas.dedup();
    let weights = lambdas.iter().map(|&lambda| path.at(lambda)).collect();
    Ok(Along { lambdas, weights })
}

/// What each labelled path multiplies, and a way to single out any other.
fn key(study: &Study, basis: &BasisFit, shows: &Shows, paths: &[Path], out: &mut Report) {
    let layout = basis.layout();
    let features = layout.features();
    let selected = selected_weight(study, basis);
    let term = |position: usize| term_name(study, layout, &features[position], shows.units);
    let heading = if shows.knob == Knob::Lasso {
        "At this λ₁"
    } else {
        "At this λ"
    };
    let mut table = TextTable::new("", &["", "Term", heading]);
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
        let cells = [
            term(position),
            significant(shows.present[position - first_penalised(study)], 4),
        ];
        let row = table.row(&weight_name(study, position), &cells);
        row.ink = Some(paint.ink);
        row.lit = selected == Some(position);
        row.action = Some(toggle_weight(study, position));
    }
    out.table(table);
}
