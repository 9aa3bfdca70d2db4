//! The posterior of a scene's basis model as its points enter, and the evidence against its size.

use super::family::Family;
use super::study::Study;
use crate::data::random::{Purpose, Random};
use crate::regression::basis::{BasisFit, Observations, Posterior, Prior, Spectrum, Spreads};
use crate::regression::{FitError, Loss, Model};
use crate::scene::{Knob, ModelSettings, settings};
use std::cell::RefCell;
use std::rc::Rc;

/// The evidence is followed up to this count, or else up to the present one.
const USUAL_COUNT: f64 = 16.0;

/// The spectrum at each size that has been tried so far, unless it could not be fitted.
pub(super) type Spectra = RefCell<Vec<Option<Spectrum>>>;

/// The scene's settings under squared loss with no penalty, whose features the prior is put on.
pub fn unpenalised(study: &Study) -> ModelSettings {
    ModelSettings {
        loss: Loss::Squared,
        ridge: 0.0,
        lasso: 0.0,
        ..study.settings.clone()
    }
}

pub fn prior_of(study: &Study) -> Prior {
    Prior {
        on: study.settings.penalised,
        covers_intercept: study.scene.views.bayes.covers_intercept && study.basis_model().intercept,
    }
}

fn estimated(study: &Study, spectrum: &Spectrum) -> Spreads {
    let Spreads { prior, noise } = spectrum.estimated_spreads(study.y_scale());
    Spreads {
        prior: settings::PRIOR_SD.range.clamp(prior),
        noise: settings::NOISE_SD.range.clamp(noise),
    }
}

/// Those that the student has set, and otherwise the `estimated` ones.
fn chosen(study: &Study, estimated: Spreads) -> Spreads {
    let state = &study.scene.views.bayes;
    Spreads {
        prior: state.prior_sd.unwrap_or(estimated.prior),
        noise: state.noise_sd.unwrap_or(estimated.noise),
    }
}

pub struct Belief {
    pub posterior: Posterior,
    pub spreads: Spreads,
    /// From all the training points, so that they hold still as the points enter.
    pub estimated: Spreads,
    /// The scale of the data, which the sliders' ranges follow.
    pub natural: Spreads,
    /// The positions of the training points that have entered, in order. `None` if all have.
    pub entered: Option<Vec<usize>>,
    /// See [`Observations::is_improper`].
    pub is_improper: bool,
    /// See [`Spectrum::sensitivity`].
    pub sensitivity: f64,
}

impl Belief {
    /// On the features of `fit`, which is a fit to the study's training points.
    pub async fn new(study: &Study, fit: &BasisFit) -> Result<Belief, FitError> {
        let points = study.points();
        let prior = prior_of(study);
        let mut observed = Observations::new(fit.factors(), prior, None).await?;
        let natural = observed.spectrum.natural_spreads(study.y_scale());
        let estimated = estimated(study, &observed.spectrum);
        let spreads = chosen(study, estimated);
        let count = study.scene.views.bayes.entered;
        let entered = count.filter(|&count| count < points.len()).map(|count| {
            let mut order = Random::new(0, Purpose::Entering).shuffled(points.len());
            order.truncate(count);
            order
        });
        if let Some(rows) = &entered {
            observed = Observations::new(fit.factors(), prior, Some(points.select(rows))).await?;
        }
        Ok(Belief {
            posterior: observed.posterior(spreads, study.y_scale()).await?,
            spreads,
            estimated,
            natural,
            entered,
            is_improper: observed.is_improper(),
            sensitivity: observed.spectrum.sensitivity(spreads),
        })
    }

    /// The standard normal numbers of `count` sampled curves. They never change, and a further
    /// weight only adds one to each curve's.
    pub fn normals(&self, count: usize) -> Vec<Vec<f64>> {
        let of_curve = |curve: usize| {
            let mut random = Random::new(curve, Purpose::Curves);
            Vec::from_iter((0..self.posterior.weight_count()).map(|_| random.normal()))
        };
        (0..count).map(of_curve).collect()
    }
}

/// The evidence of all the training points at one degree or count.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    pub size: f64,
    pub spreads: Spreads,
    pub logarithm: f64,
}

/// The degree or the count, if the basis has one.
pub fn size_knob(study: &Study) -> Option<Knob> {
    let knobs = Knob::available(&Model::Basis(unpenalised(study).basis_model()));
    let mut knobs = knobs.into_iter();
    knobs.find(|knob| matches!(knob, Knob::Degree | Knob::Count))
}

/// In rising order of size. A spread that is not set is estimated for each size, so the curve is the
/// same wherever the knob stands. It may stop early, to be shown as it is.
pub async fn evidence_by_size(study: &Study, knob: Knob) -> Vec<Evidence> {
    let settings = unpenalised(study);
    let prior = prior_of(study);
    let present = knob.value(study);
    let mut sizes = knob.grid(study);
    sizes.retain(|&size| knob == Knob::Degree || size <= USUAL_COUNT.max(present));
    if !sizes.contains(&present) {
        sizes.insert(sizes.partition_point(|&size| size < present), present);
    }
    let key = (study.scene.data.clone(), settings.basis_model(), prior);
    let spectra = study.cache.spectra.or_make(key, Rc::default);
    let points = study.sample.training.points.clone();
    let family = Family::new(&settings, knob, &sizes, points);
    loop {
        let done = spectra.borrow().len();
        if done == sizes.len() || study.should_show(done, sizes.len()) {
            break;
        }
        let spectrum = spectrum_at(&family, sizes[done], prior).await;
        let mut spectra = spectra.borrow_mut();
        spectra.truncate(done);
        spectra.push(spectrum);
    }
    let evidence = |(&size, spectrum): (&f64, &Option<Spectrum>)| {
        let spectrum = spectrum.as_ref()?;
        let spreads = chosen(study, estimated(study, spectrum));
        let logarithm = spectrum.log_evidence(spreads);
        logarithm.is_finite().then_some(Evidence {
            size,
            spreads,
            logarithm,
        })
    };
    let spectra = spectra.borrow();
    sizes.iter().zip(&*spectra).filter_map(evidence).collect()
}

async fn spectrum_at(family: &Family, size: f64, prior: Prior) -> Option<Spectrum> {
    let fit = family.fit(size).await.ok()?;
    let observed = Observations::new(fit.basis()?.factors(), prior, None).await;
    Some(observed.ok()?.spectrum)
}
