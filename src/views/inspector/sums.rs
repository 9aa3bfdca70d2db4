//! The central limit theorem: sums of flat disturbances tend to the Gaussian.

use super::examples;
use super::histogram::{Gaussian, against_gaussian};
use super::view::{Driver, Picture, Shown, Subject, Tab, View};
use crate::analysis::Study;
use crate::analysis::noise::sums_of_disturbances;
use crate::plot::Ink;
use crate::regression::Span;
use crate::scene::settings;
use crate::text::number::{counted, grouped};
use crate::views::report::Report;
use crate::views::slider::Slider;
use std::rc::Rc;

pub static VIEW: View = View {
    tab: Tab::Noise,
    title: "Central limit",
    subtitle: "Why Gaussian noise?",
    keywords: "theorem CLT normal distribution bell sums disturbances",
    subject: Subject::Column,
    driver: Driver::Own,
    picture: Picture::LeadingFigure(examples::many_disturbances),
    needs: &[],
    show: |study, out| Box::pin(show(study, out)),
};

const SUMS: usize = 20_000;
const BINS: usize = 45;
const STANDARD: Gaussian = Gaussian {
    mean: 0.0,
    sigma: 1.0,
};

async fn show(study: &Study, out: &mut Report) -> Shown {
    let terms = study.scene.views.disturbances;
    let sums = study
        .cache
        .sums
        .or_make(terms, || Rc::new(sums_of_disturbances(terms, SUMS)));
    out.hint("Add up 1, then 2, then 12 small disturbances. Each one alone is flat.");
    out.slider(Slider::whole(
        &settings::DISTURBANCES,
        terms,
        settings::DISTURBANCES.range,
    ));
    // The Irwin–Hall distribution.
    let shape = match terms {
        1 => "flat",
        2 => "a triangle",
        _ => "close to the Gaussian bell",
    };
    let sentence = format!(
        "The histogram of {} sums of {} is {shape}.",
        grouped(SUMS),
        counted(terms, "disturbance")
    );
    let title = "Sum, in standard deviations";
    let (chart, readouts) = against_gaussian(
        &sums,
        Span::new(-3.9, 3.9),
        BINS,
        STANDARD,
        Ink::Basis,
        title,
    );
    out.chart("Sums of disturbances", &sentence, 200.0, chart, readouts);
    out.text(&sentence);
    out.aside("This is the central limit theorem. It needs independent disturbances with finite variances, none of which dominates.");
    Ok(())
}
