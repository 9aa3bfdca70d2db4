//! Whether a fit is too stiff, too flexible or about right: a claim about errors on unseen points.
//!
//! The thresholds are calibrated on generated data, whose true errors are known. `docs/mathematics.md`
//! has the measured rates, and `tests/verdict/rates.rs` measures them.

use super::sweep::Trial;
use crate::scene::{Knob, LocalKind};

/// With fewer points, the error on unseen ones is mostly luck.
pub const FEWEST_POINTS: usize = 6;
pub const FEWEST_UNSEEN_POINTS: usize = 3;
/// From this many points up, an RMSE over [`NEVER_LUCK`] times a rival's is never put down to luck.
const ENOUGH_POINTS: usize = 12;
const NEVER_LUCK: f64 = 3.0;
/// A fit is never right at this many times a rival's RMSE.
const NEVER_RIGHT: f64 = 1.5;
/// However many points there are, a smaller logarithm of the ratio of two errors is no reason to warn.
const NEGLIGIBLE: f64 = 0.03;
/// Two errors whose ratio has a smaller logarithm are the same error.
const SAME: f64 = 1e-6;
/// The rival that is named has at most this many times the least RMSE.
const CONTENDER: f64 = 1.4;
/// Past this [`Trial::sensitivity`], the curve is as uncertain as a new point is, so the points that
/// happen to be there cannot vouch for it.
const UNSTEADY: f64 = 0.9;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// This rival is clearly better, and more flexible.
    Under(Trial),
    /// This rival is clearly better, and no more flexible.
    Over(Trial),
    /// With the best rival, if that does better at all.
    Right(Option<Trial>),
    Unsure(Doubt),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Doubt {
    /// The fit has no error on unseen points.
    NoError,
    TooFewPoints,
    NothingBeatsTheMean,
    /// Some rival beats the mean, by too little to prefer it; the fit does not.
    NoBetterThanTheMean,
    /// This rival does better, by no more than luck could explain.
    WithinLuck(Box<Trial>),
    /// No rival is clearly better, but the curve is barely held in place between or beyond the points.
    Unsteady,
}

pub struct Rivals {
    /// The swept knob across its whole range.
    pub on_curve: Vec<Trial>,
    pub others: Vec<Trial>,
    /// What the others are.
    pub kinds: Vec<RivalKind>,
    /// Predicting the mean of y, which is a yardstick and no rival.
    pub mean: Trial,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RivalKind {
    LessPenalty,
    /// The same basis at every value of this knob, with no penalty.
    OtherSizes(Knob),
    /// A local method across the range of its knob.
    Local(LocalKind),
}

impl Rivals {
    pub fn all(&self) -> impl Iterator<Item = &Trial> {
        self.on_curve.iter().chain(&self.others)
    }
}

/// What the errors rest on.
#[derive(Clone, Copy)]
pub struct Evidence {
    pub training_points: usize,
    pub unseen_points: usize,
    /// Errors below this are rounding, and count as equal.
    pub rounding: f64,
}

/// A trial that has an error on unseen points.
#[derive(Clone, Copy)]
struct Entrant<'a> {
    trial: &'a Trial,
    rmse: f64,
    flexibility: f64,
}

impl Evidence {
    fn entrant<'a>(&self, trial: &'a Trial) -> Option<Entrant<'a>> {
        Some(Entrant {
            trial,
            rmse: trial.unseen?.max(self.rounding).max(f64::MIN_POSITIVE),
            flexibility: trial.flexibility?,
        })
    }

    /// The one with the least `cost`. Of equals, the least flexible.
    fn least<'a>(
        entrants: impl Iterator<Item = Entrant<'a>>,
        cost: impl Fn(&Entrant) -> f64,
    ) -> Option<Entrant<'a>> {
        entrants.min_by(|a, b| {
            cost(a)
                .total_cmp(&cost(b))
                .then(a.flexibility.total_cmp(&b.flexibility))
        })
    }

    /// The trial with the least error on unseen points.
    pub fn best<'a>(&self, trials: impl IntoIterator<Item = &'a Trial>) -> Option<Trial> {
        self.best_entrant(trials)
            .map(|entrant| entrant.trial.clone())
    }

    fn best_entrant<'a>(&self, trials: impl IntoIterator<Item = &'a Trial>) -> Option<Entrant<'a>> {
        let entrants = trials.into_iter().filter_map(|trial| self.entrant(trial));
        Evidence::least(entrants, |entrant| entrant.rmse)
    }

    pub fn judge(&self, current: &Trial, rivals: &Rivals) -> Verdict {
        let Some(current) = self.entrant(current) else {
            return Verdict::Unsure(Doubt::NoError);
        };
        let best = self.best_entrant(rivals.all()).unwrap_or(current);
        let champion = self.rival_to_name(rivals, best, current);
        let warning = if champion.flexibility > current.flexibility {
            Verdict::Under(champion.trial.clone())
        } else {
            Verdict::Over(champion.trial.clone())
        };
        if self.training_points >= ENOUGH_POINTS && current.rmse > NEVER_LUCK * best.rmse {
            return warning;
        }
        if self.training_points < FEWEST_POINTS || self.unseen_points < FEWEST_UNSEEN_POINTS {
            return Verdict::Unsure(Doubt::TooFewPoints);
        }
        let count = self.unseen_points as f64;
        let mean = self
            .entrant(&rivals.mean)
            .map_or(f64::INFINITY, |mean| mean.rmse);
        let beats_mean = |entrant: Entrant| libm::log(mean / entrant.rmse) > 2.0 / count;
        // More flexibility is no advice where there is no pattern to follow.
        let is_advice = matches!(warning, Verdict::Over(_)) || beats_mean(best);
        if is_advice && self.is_clearly_better(champion, current) {
            return warning;
        }
        let near = libm::exp(NEGLIGIBLE + 1.1 / count.sqrt()).min(NEVER_RIGHT);
        let is_exact = current.rmse <= self.rounding;
        if !beats_mean(current) && !beats_mean(best) {
            Verdict::Unsure(Doubt::NothingBeatsTheMean)
        } else if current.rmse >= near * best.rmse {
            Verdict::Unsure(Doubt::WithinLuck(best.trial.clone().into()))
        } else if !beats_mean(current) {
            Verdict::Unsure(Doubt::NoBetterThanTheMean)
        } else if current.trial.sensitivity > UNSTEADY && !is_exact {
            Verdict::Unsure(Doubt::Unsteady)
        } else {
            // The sweep reaches the current model by another route, and so with other rounding.
            let is_another = best.trial.model != current.trial.model;
            let does_better = is_another && libm::log(current.rmse / best.rmse) > SAME;
            Verdict::Right(does_better.then(|| best.trial.clone()))
        }
    }

    /// The champion of all rivals. But the verdict never points away from a large gain that the
    /// curve itself shows: where the two lie in opposite directions, it is the curve's champion.
    fn rival_to_name<'a>(
        &self,
        rivals: &'a Rivals,
        best: Entrant<'a>,
        current: Entrant,
    ) -> Entrant<'a> {
        let of_all = self.champion(rivals.all(), rivals, best);

        let is_more_flexible = |rival: Entrant| rival.flexibility > current.flexibility;
        self.best_entrant(&rivals.on_curve)
            .map(|best| self.champion(rivals.on_curve.iter(), rivals, best))
            .filter(|&of_curve| is_more_flexible(of_curve) != is_more_flexible(of_all))
            .filter(|&of_curve| current.rmse > NEVER_LUCK * of_curve.rmse)
            .unwrap_or(of_all)
    }

    /// Among hundreds of `trials`, the very least error is often a lucky one, so this is the
    /// least risky of those near it. One on the curve is preferred, since the student can see it.
    fn champion<'a>(
        &self,
        trials: impl Iterator<Item = &'a Trial>,
        rivals: &Rivals,
        best: Entrant<'a>,
    ) -> Entrant<'a> {
        let handicap = 0.1 / (self.unseen_points as f64).sqrt();
        let cost = |entrant: &Entrant| {
            let is_on_curve = rivals
                .on_curve
                .iter()
                .any(|trial| trial.model == entrant.trial.model);
            log_risk(entrant) + if is_on_curve { 0.0 } else { handicap }
        };
        let entrants = trials.filter_map(|trial| self.entrant(trial));
        Evidence::least(
            entrants.filter(|entrant| entrant.rmse <= CONTENDER * best.rmse),
            cost,
        )
        .unwrap_or(best)
    }

    /// Two fits scored on the same n points share most of their luck, and what is left of it in the
    /// logarithm of their ratio shrinks as n grows. A flexible fit's error is the more erratic, so it
    /// takes more to speak against one. Generalised cross-validation, which is steadier, must agree.
    fn is_clearly_better(&self, rival: Entrant, current: Entrant) -> bool {
        let (luck, gcv_luck) = if rival.flexibility > current.flexibility {
            (4.8, 7.0)
        } else {
            (12.0, 3.0)
        };
        let gcv_agrees = match (self.gcv(&current), self.gcv(&rival)) {
            (Some(own), Some(rival)) => {
                libm::log(own / rival) > gcv_luck / self.training_points as f64
            }
            (None, _) => true,
            (Some(_), None) => false,
        };
        let count = self.unseen_points as f64;
        libm::log(current.rmse / rival.rmse) > NEGLIGIBLE
            && log_risk(&current) - log_risk(&rival)
                > NEGLIGIBLE + 0.6 / count.sqrt() + luck / count
            && gcv_agrees
    }

    /// The training RMSE over 1 − df/N (Craven and Wahba, 1979). A fit that all but interpolates has none.
    fn gcv(&self, entrant: &Entrant) -> Option<f64> {
        let count = self.training_points as f64;
        let training = entrant.trial.training?.max(self.rounding);
        (entrant.flexibility < count - 1.0).then(|| training / (1.0 - entrant.flexibility / count))
    }
}

/// The error, raised for the variance that the curve has where there are no points to check it.
fn log_risk(entrant: &Entrant) -> f64 {
    libm::log(entrant.rmse) + 0.5 * libm::log1p(entrant.trial.sensitivity)
}
