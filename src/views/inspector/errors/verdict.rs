//! The verdict on the current fit, in words. It is reached on RMSEs, whichever measure is shown.

use super::wording::{errs_on, unseen_name};
use crate::analysis::Study;

use crate::analysis::sweep::Trial;
use crate::analysis::verdict::{
    Doubt, FEWEST_POINTS, FEWEST_UNSEEN_POINTS, RivalKind, Rivals, Verdict,
};
use crate::regression::{Basis, Model, ModelKind};
use crate::scene::{Choice, Knob, LocalKind};
use crate::text::number::significant;
use crate::text::words::listed;
use crate::views::block::{Finding, Ruling};
use crate::views::centres::centre_nouns;
use crate::views::charts::{capitalised, knob_text};
use crate::views::messages::fit_error;
use crate::views::penalties;

/// An RMSE under this many times the least is called close to it.
const CLOSE: f64 = 1.1;

/// The setting that is being judged.
pub struct Case<'a> {
    pub study: &'a Study,
    pub knob: Knob,
    pub current: Trial,
    pub rivals: &'a Rivals,
}

impl Case<'_> {
    pub fn ruling(&self) -> Ruling {
        let verdict = self
            .study
            .evidence(self.knob)
            .judge(&self.current, self.rivals);
        let (finding, lead, rival) = match &verdict {
            Verdict::Under(rival) => (Finding::Under, "Underfitting.", Some(rival)),
            Verdict::Over(rival) => (Finding::Over, "Overfitting.", Some(rival)),
            Verdict::Right(_) => (Finding::Right, "About right.", None),
            Verdict::Unsure(Doubt::TooFewPoints) => {
                (Finding::Unsure, "Too few points to say.", None)
            }
            Verdict::Unsure(_) => (Finding::Unsure, "Hard to say.", None),
        };
        Ruling {
            finding,
            lead,
            better: rival.map(|rival| self.as_set_by_user(rival.model.clone())),
            text: self.sentence(verdict),
        }
    }

    /// With the domain left to follow the data, unless the user has fixed it.
    fn as_set_by_user(&self, mut model: Model) -> Model {
        match &mut model {
            Model::Basis(model) => model.domain = self.study.scene.model.domain,
            Model::Local(model) => model.domain = self.study.scene.model.domain,
        }
        model
    }

    fn sentence(&self, verdict: Verdict) -> String {
        let unseen = unseen_name(self.study.check_against(self.knob));
        let mut setting = capitalised(&self.setting_text(self.current.value));
        if self.knob.keeping_centres(self.study) != self.knob {
            setting += &format!(" with your {}", centre_nouns(self.study).1);
        }
        let Some(own) = self.current.unseen else {
            return match self.current.withheld {
                Some(error) => fit_error(error),
                None => format!("{setting} has no error on {unseen} to compare."),
            };
        };
        let beside = |other: &Trial| {
            let [own, theirs] = self.sizes([own, other.unseen.unwrap_or(own)]);
            (
                format!("{setting} {}", self.errs_on(unseen, &own)),
                self.errs_on("them", &theirs),
            )
        };
        let against = |rival: &Trial, joint: &str, end: &str| {
            let (mine, theirs) = beside(rival);
            format!("{mine}{joint}{} {theirs}{end}", self.name(rival))
        };
        let against_mean = |end: &str| {
            let (mine, theirs) = beside(&self.rivals.mean);
            format!("{mine}, and the mean of y {theirs}{end}")
        };
        let (mine, _) = beside(&self.current);
        match verdict {
            Verdict::Under(rival) => against(&rival, "; the more flexible ", "."),
            Verdict::Over(rival) if rival.flexibility < self.current.flexibility => {
                against(&rival, "; the simpler ", ".")
            }
            Verdict::Over(rival) => against(&rival, "; ", "."),
            Verdict::Right(None) if self.knob == Knob::Tau => {
                format!("{mine}; no τ compared does better.")
            }
            Verdict::Right(None) => format!("{mine}; nothing compared does better."),
            Verdict::Right(Some(best)) => {
                let is_close = best.unseen.is_some_and(|least| own < CLOSE * least);
                let how_near = if is_close {
                    "close to"
                } else {
                    "within luck of"
                };
                let which = if self.knob == Knob::Tau {
                    "best bandwidth"
                } else {
                    "best"
                };
                against(&best, &format!(", {how_near} the {which}: "), ".")
            }
            Verdict::Unsure(Doubt::WithinLuck(rival)) => {
                against(&rival, " and ", ", but on this sample that could be luck.")
            }
            Verdict::Unsure(Doubt::NothingBeatsTheMean) => {
                against_mean(". Nothing compared does clearly better than the mean.")
            }
            Verdict::Unsure(Doubt::NoBetterThanTheMean) => {
                against_mean(", so it is not clearly better than no model.")
            }
            Verdict::Unsure(Doubt::Unsteady) => format!(
                "{mine}, which is near the best, but the points barely hold this curve in place between or beyond them."
            ),
            Verdict::Unsure(Doubt::TooFewPoints | Doubt::NoError) => format!(
                "{mine}, but that takes {FEWEST_POINTS} training points and {FEWEST_UNSEEN_POINTS} unseen ones to mean much."
            ),
        }
    }

    fn setting_text(&self, value: f64) -> String {
        match self.knob {
            _ if self.current.model.is_nonlinear() => "this formula".into(),
            _ if value == 0.0 && self.is_unpenalised_formula() => "this formula".into(),
            Knob::Ridge if value == 0.0 => "the fit with no ridge".into(),
            Knob::Lasso if value == 0.0 => "the fit with no lasso".into(),
            knob => knob_text(knob, value),
        }
    }

    fn is_unpenalised_formula(&self) -> bool {
        matches!(&self.current.model, Model::Basis(model)
            if model.formula().is_some() && model.ridge() == 0.0 && model.lasso() == 0.0)
    }

    /// The names of the inputs that a formula uses, if it leaves any out.
    fn inputs_of_formula(&self) -> Option<Vec<String>> {
        let Model::Basis(model) = &self.current.model else {
            return None;
        };
        let used = &model.formula()?.meaning.as_ref().ok()?.inputs;
        let data = &self.study.scene.data;
        let names = data.input_names().into_iter().enumerate();
        let names =
            Vec::from_iter(names.filter_map(|(input, name)| used.contains(&input).then_some(name)));
        (names.len() < data.inputs.len()).then_some(names)
    }

    fn errs_on(&self, points: &str, size: &str) -> String {
        errs_on(self.study.scene.plot.error_measure, points, size)
    }

    /// Two errors, with the digits that it takes to tell them apart. Rounding reads as 0.
    fn sizes(&self, rmses: [f64; 2]) -> [String; 2] {
        let measure = self.study.scene.plot.error_measure;
        let errors = rmses.map(|rmse| measure.of(self.study.precision().clean(rmse)));
        let written = |digits: usize| errors.map(|error| significant(error.min(f64::MAX), digits));
        (3..=5)
            .map(written)
            .find(|[a, b]| a != b)
            .unwrap_or_else(|| written(3))
    }

    /// By the knob alone if it is on the curve, and otherwise by all that differs.
    fn name(&self, rival: &Trial) -> String {
        let study = self.study;
        let is_respaced = matches!(&rival.model, Model::Basis(model) if !model.basis.is_placed() && study.basis_model().basis.is_placed());
        if self.rivals.on_curve.contains(rival) && !is_respaced {
            return self.setting_text(rival.value);
        }
        let model = match &rival.model {
            Model::Local(model) => {
                let kind = LocalKind::of(model.method);
                return format!(
                    "{} with {}",
                    kind.label(),
                    knob_text(kind.knob(), rival.value)
                );
            }
            Model::Basis(model) => model,
        };
        let mut differences = Vec::from_iter(is_respaced.then(|| "even spacing".to_string()));
        let basis = match &model.basis {
            Basis::Polynomial { degree } => knob_text(Knob::Degree, *degree as f64),
            Basis::Spline(spline) => knob_text(Knob::Count, spline.count as f64),
            Basis::Terms(_) => "fit of these terms".into(),
            Basis::Formula(_) => "fit of this formula".into(),
            Basis::Shifted(shifted) => {
                if shifted.width != study.settings.width {
                    differences.push(knob_text(Knob::Width, shifted.width_on(study.domain)));
                }
                knob_text(Knob::Count, shifted.count as f64)
            }
        };
        differences.extend(penalties::parts(model));
        let own = study.basis_model();
        if model.ridge() == 0.0 && own.ridge() > 0.0 {
            differences.push("no ridge".into());
        }
        if model.lasso() == 0.0 && own.lasso() > 0.0 {
            differences.push("no lasso".into());
        }
        if differences.is_empty() {
            basis
        } else {
            format!("{basis} with {}", listed(&differences))
        }
    }

    /// Says what the verdict covers, so that it never seems to approve the choice of columns.
    pub fn scope(&self) -> String {
        let range = |knob: Knob| match knob {
            Knob::Degree => "degrees across their range",
            Knob::Count => "counts across their range",
            Knob::Width => "widths across their range",
            Knob::Ridge => "λ across its range",
            Knob::Lasso => "λ₁ across its range",
            Knob::Tau => "τ across its range",
            Knob::Neighbours => "k across its range",
        };
        let has_ridge = self.knob != Knob::Ridge && self.study.settings.ridge > 0.0;
        let has_lasso = self.knob != Knob::Lasso && self.study.settings.lasso > 0.0;
        let mut parts = vec![match self.current.model.is_nonlinear() {
            true => "this formula",
            false => range(self.knob),
        }];
        parts.extend(self.rivals.kinds.iter().filter_map(|kind| match kind {
            RivalKind::LessPenalty => match (has_ridge, has_lasso) {
                (true, true) => Some("less or no penalty"),
                (true, false) => Some("less or no ridge"),
                (false, true) => Some("less or no lasso"),
                (false, false) => None,
            },
            RivalKind::OtherSizes(knob) => Some(range(*knob)),
            RivalKind::Local(kind) => Some(kind.label()),
        }));
        let not_compared = if self.knob.model_kind() == ModelKind::Local {
            " The verdict weighs only this local model, and says nothing of the basis fit."
        } else {
            ""
        };
        let data = &self.study.scene.data;
        if let Some(used) = self.inputs_of_formula() {
            let used = match used.is_empty() {
                true => "no numeric input".into(),
                false => format!("no numeric input but {}", listed(&used)),
            };
            format!(
                "Compared: {}. The formula uses {used}, and no other formula was tried.",
                listed(&parts)
            )
        } else if data.column_count() > 2 {
            let inputs = [data.input_names(), data.category_names()].concat();
            format!(
                "Compared: {}, all on {}. Other columns were not tried.{not_compared}",
                listed(&parts),
                listed(&inputs)
            )
        } else {
            format!("Compared: {}.{not_compared}", listed(&parts))
        }
    }
}
