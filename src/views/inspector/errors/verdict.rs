//! The verdict on the current fit, in words. It is reached on RMSEs, whichever measure is shown.

use super::wording::{errs_on, unseen_name};
use crate::analysis::Study;
use crate::analysis::sweep::Trial;
use crate::analysis::verdict::{FEWEST_POINTS, Verdict, judge};
use crate::scene::{CheckAgainst, ErrorMeasure, Knob};
use crate::text::number::short;
use crate::views::block::Tone;
use crate::views::charts::{capitalised, knob_text};

pub struct Ruling {
    pub tone: Tone,
    pub lead: &'static str,
    pub sentence: String,
}

impl Ruling {
    fn of(verdict: Verdict, sentence: String) -> Ruling {
        let (tone, lead) = match verdict {
            Verdict::TooFewPoints => (Tone::Neutral, "Too few points to say."),
            Verdict::Underfitting => (Tone::Warning, "Underfitting."),
            Verdict::AboutRight | Verdict::NearlyExact => (Tone::Good, "About right."),
            Verdict::Overfitting | Verdict::OverfittingThroughout => {
                (Tone::Warning, "Overfitting.")
            }
        };
        Ruling {
            tone,
            lead,
            sentence,
        }
    }
}

pub async fn ruling(study: &Study, knob: Knob, current: Trial, best: Option<Trial>) -> Ruling {
    let Some(best) = best.filter(|_| current.unseen.is_finite()) else {
        let sentence = if study.is_interim() {
            "Still comparing…"
        } else {
            "This setting has no error to compare."
        };
        return Ruling {
            tone: Tone::Neutral,
            lead: "",
            sentence: sentence.into(),
        };
    };
    let case = Case {
        study,
        knob,
        current,
    };
    let verdict = case.judged_against(best);
    if verdict == Verdict::AboutRight
        && let Some(local) = case.more_flexible_lwr().await
    {
        let sentence = format!(
            "{}, and no setting here does clearly better; LWR {}.",
            case.opening(),
            case.errs_on("them", local.unseen)
        );
        return Ruling::of(Verdict::Underfitting, sentence);
    }
    Ruling::of(verdict, case.sentence(verdict, best))
}

/// The setting that is being judged.
struct Case<'a> {
    study: &'a Study,
    knob: Knob,
    current: Trial,
}

impl Case<'_> {
    fn judged_against(&self, other: Trial) -> Verdict {
        let sample = &self.study.sample;
        let scored = match self.study.check_against(self.knob) {
            CheckAgainst::LeaveOneOut | CheckAgainst::Folds => &sample.training,
            CheckAgainst::Validation => &sample.validation,
            CheckAgainst::Test => &sample.test,
        };
        let training_count = sample.training.points.len();
        judge(
            self.current,
            other,
            training_count,
            scored.points.len(),
            self.study.y_scale(),
        )
    }

    /// LWR's trial, if it shows that the basis is too small. λ and the width cannot add weights, so
    /// their own curves never show that.
    async fn more_flexible_lwr(&self) -> Option<Trial> {
        let can_add_flexibility = match self.knob {
            Knob::Degree | Knob::Count | Knob::Tau => true,
            Knob::Ridge | Knob::Width => false,
        };
        if can_add_flexibility || self.study.scene.has_several_inputs() {
            return None;
        }
        let local = self.study.current_trial(Knob::Tau).await;
        let is_better = self.judged_against(local) == Verdict::Underfitting;
        (is_better && local.unseen.is_finite()).then_some(local)
    }

    fn measure(&self) -> ErrorMeasure {
        self.study.scene.plot.error_measure
    }

    /// An error that is only rounding reads as 0.
    fn size(&self, rmse: f64) -> String {
        let is_rounding = rmse < 1e-9 * self.study.y_scale();
        short(if is_rounding {
            0.0
        } else {
            self.measure().of(rmse)
        })
    }

    fn errs_on(&self, points: &str, rmse: f64) -> String {
        errs_on(self.measure(), points, &self.size(rmse))
    }

    /// "Degree 3 misses left-out points by 0.3".
    fn opening(&self) -> String {
        let setting = capitalised(&knob_text(self.knob, self.current.value));
        let unseen = unseen_name(self.study.check_against(self.knob));
        format!("{setting} {}", self.errs_on(unseen, self.current.unseen))
    }

    fn sentence(&self, verdict: Verdict, best: Trial) -> String {
        let mine = self.opening();
        let rival = format!(
            "{} {}",
            knob_text(self.knob, best.value),
            self.errs_on("them", best.unseen)
        );
        match verdict {
            Verdict::TooFewPoints => format!(
                "{mine}, but that takes {FEWEST_POINTS} training points and 3 unseen ones to mean much."
            ),
            Verdict::Underfitting => format!("{mine}; the more flexible {rival}."),
            Verdict::AboutRight if best.value == self.current.value => {
                format!("{mine}; no setting here does better.")
            }
            Verdict::AboutRight => format!("{mine}, close to the best: {rival}."),
            Verdict::NearlyExact => match self.measure() {
                ErrorMeasure::Rmse => format!("{mine}, under 1% of the spread of y."),
                ErrorMeasure::Mse => format!("{mine}, under 0.01% of the variance of y."),
            },
            Verdict::Overfitting => format!("{mine}; {rival}."),
            Verdict::OverfittingThroughout => {
                let size = self.size(self.current.training);
                let training = match self.measure() {
                    ErrorMeasure::Rmse => format!("training points by only {size}"),
                    ErrorMeasure::Mse => format!("of only {size} on training points"),
                };
                format!("{mine} and {training}; no setting here does clearly better.")
            }
        }
    }
}
