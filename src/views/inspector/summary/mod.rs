//! The textbook summary of a least-squares fit: whether each weight differs from 0, and by how much.

mod copied;
mod levels;
mod obstacles;
mod original_units;
mod prediction;
mod reading;
mod tables;

use super::emblems;
use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::weight_units::{FittedWeights, offer_units, shown_units};
use crate::analysis::Study;
use crate::analysis::summary::{NoSummary, Summary};
use crate::export::feature_name;
use crate::regression::Term;
use crate::regression::basis::{BasisFit, Feature, Health, Layout, Source, Units};
use crate::regression::vector::all_finite;
use crate::views::block::Item;
use crate::views::category_choice::offer_baselines;
use crate::views::command::Command;
use crate::views::groups::indicator_names;
use crate::views::report::Report;
use crate::views::scales::scores_caution;

pub static VIEW: View = View {
    tab: Tab::Model,
    title: "Summary",
    subtitle: "Is the slope real?",
    keywords: "p-value t test F test significance hypothesis inference standard error adjusted correlation prediction interval regression table lm OLS",
    subject: Subject::HalfStage,
    driver: Driver::Own,
    picture: Picture::Emblem(emblems::estimates),
    needs: &[Need::Points(1)],
    show: |study, out| Box::pin(show(study, out)),
};

async fn show(study: &Study, out: &mut Report) -> Shown {
    obstacles::check_model(study)?;
    if study.model().is_nonlinear() {
        return show_nonlinear(study, out).await;
    }
    let fit = needs::basis_fit(study).await?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let layout = basis.layout();
    let units = shown_units(study, basis);
    let weights = FittedWeights::new(study, basis, units).await.values;
    let residuals = fit.residuals().await;
    let summary = match Summary::new(basis, &weights, units, residuals, study.precision()) {
        Ok(summary) => summary,
        Err(reason) => {
            if is_one_exact_fit(basis, reason) && all_finite(&weights) {
                tables::bare_weights(&term_names(study, layout, units), &weights, out);
                levels::baselines(study, out);
                prediction::predict_alone(study, &fit, out).await;
            }
            return Err(obstacles::no_summary(study, reason).await);
        }
    };
    let names = term_names(study, layout, units);
    let r2 = fit.scores().await.r2;
    let r = correlation(layout, &summary);

    out.hint("Press any heading for what it means.");
    let has_slopes_to_choose = layout.inputs > 1 && is_flat(layout) && units == Units::Raw;
    tables::weights(study, &names, &summary, has_slopes_to_choose, out);
    let data = &study.scene.data;
    if data
        .chosen_columns()
        .iter()
        .any(|&column| data.is_date(column))
    {
        out.aside("In this table a date is a count of days since 1970-01-01.");
    }
    levels::baselines(study, out);
    reading::in_words(study, layout, units, &summary, out);
    tables::whole_fit(layout, &summary, r, r2, out);
    if let Some(caution) = scores_caution(data.output_transform()) {
        out.aside(&caution);
    }
    prediction::predict(study, &fit, out).await;
    let mut text = copied::text(&names, &summary, r, r2);
    if data.output_transform().is_some() {
        text += &copied::output_line(&data.variable_name(data.output));
    }
    out.buttons(vec![Item::new("Copy table", Command::CopyText(text))]);
    out.aside("The p-values and intervals assume that the model has the right form, and that the noise is independent and Gaussian, with one spread. They do not hold as printed if these same points chose the model.");
    offer_baselines(study, out);
    offer_units(study, basis, out);
    Ok(())
}

/// Whether the points settle the weights, and leave no noise to test them against.
fn is_one_exact_fit(basis: &BasisFit, reason: NoSummary) -> bool {
    matches!(reason, NoSummary::ExactFit | NoSummary::NoFreedom)
        && matches!(basis.health(), Health::Ordinary)
}

async fn show_nonlinear(study: &Study, out: &mut Report) -> Shown {
    let fit = needs::fit(study).await?;
    let Some(searched) = fit.nonlinear() else {
        return Ok(());
    };
    let summary =
        match Summary::of_nonlinear(searched, fit.residuals().await, study.precision()).await {
            Ok(summary) => summary,
            Err(reason) => return Err(obstacles::no_summary(study, reason).await),
        };
    out.hint("Press any heading for what it means.");
    tables::weights(study, &searched.expression().weights, &summary, false, out);
    prediction::predict(study, &fit, out).await;
    out.aside("The formula is not linear in its weights, so all of this is approximate: it treats the derivatives at the fit as fixed features. It also assumes that the formula has the right form, and that the noise is independent and Gaussian, with one spread.");
    Ok(())
}

/// The input or indicator that `feature` is, unchanged but for its units.
fn plain_input(feature: &Feature) -> Option<Source> {
    match *feature {
        Feature::Power(source, 1) | Feature::Term(source, Term::Linear) => {
            Some(source).filter(|source| !matches!(source, Source::Product(..)))
        }
        Feature::Intercept | Feature::Power(..) | Feature::Term(..) => None,
        Feature::Shifted { .. } | Feature::Typed(_) | Feature::Spline { .. } => None,
    }
}

/// The features after the intercept.
fn terms(layout: &Layout) -> Vec<Feature> {
    let first = usize::from(layout.model.intercept);
    layout.features().split_off(first)
}

/// Whether the fit is a line or a plane, with one slope for each input in each group.
fn is_flat(layout: &Layout) -> bool {
    let terms = terms(layout);
    !terms.is_empty()
        && !layout.model.has_offset()
        && terms.iter().all(|term| plain_input(term).is_some())
}

/// A slope goes by its column's name. Among other terms it keeps its symbol too, which they use.
fn term_names(study: &Study, layout: &Layout, units: Units) -> Vec<String> {
    let data = &study.scene.data;
    let are_slopes = is_flat(layout) && units == Units::Raw;
    let levels = indicator_names(study);
    let column = |input: usize| data.variable_name(data.inputs[input]);
    let level = |input: usize| levels[input - layout.measured()].clone();
    let source_name = |source: Source| match source {
        Source::Input(input) => column(input),
        Source::Product(a, b) => format!("{} × {}", column(a), column(b)),
        Source::Indicator(input) => level(input),
        Source::Formula => String::new(),
        Source::Within { input, indicator } => format!("{} × {}", column(input), level(indicator)),
    };
    let name = |feature: &Feature| {
        let symbol = feature_name(layout, feature, units);
        let column = plain_input(feature).map(source_name);
        match column {
            _ if matches!(feature, Feature::Intercept) => "Intercept".into(),
            Some(column) if are_slopes => column,
            Some(column) if layout.inputs > 1 => format!("{symbol}: {column}"),
            Some(_) | None => symbol,
        }
    };
    layout.features().iter().map(name).collect()
}

/// Pearson's r, which a straight line with an intercept has.
fn correlation(layout: &Layout, summary: &Summary) -> Option<f64> {
    let is_line = is_flat(layout) && layout.inputs == 1 && layout.model.intercept;
    let t = summary.estimates.last().filter(|_| is_line)?.t;
    Some(t / libm::hypot(t, (summary.freedom as f64).sqrt()))
}
