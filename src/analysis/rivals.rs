//! The models that a fit is judged against. They do not depend on where the swept knob stands.

use super::study::Study;
use super::verdict::{RivalKind, Rivals};
use crate::regression::{Model, ModelKind};
use crate::scene::{Knob, LocalKind, ModelSettings};
use crate::text::number::rounded;

/// Under a penalty, the whole curve is tried again at these fractions of λ and λ₁.
const LIGHTER_PENALTIES: [f64; 6] = [1e-1, 1e-2, 1e-3, 1e-5, 1e-8, 0.0];
/// With several inputs LWR costs N² for each τ, so past this many points every other τ is tried.
const MANY_POINTS_FOR_LWR: usize = 1000;

/// With the settings, the knob to turn and its values.
type OtherSweep = (RivalKind, ModelSettings, Knob, Vec<f64>);

impl Study {
    /// Without the rivals that are not on the curve.
    pub async fn curve_alone(&self, knob: Knob) -> Rivals {
        Rivals {
            mean: self.mean_trial(self.check_against(knob)).await,
            on_curve: match self.settings.model(knob.model_kind()).is_nonlinear() {
                true => Vec::new(),
                false => self.sweep(knob).await,
            },
            others: Vec::new(),
            kinds: Vec::new(),
        }
    }

    /// All of them, or as many as there are when the round ends. All are checked on the same points.
    pub async fn rivals(&self, knob: Knob) -> Rivals {
        let against = self.check_against(knob);
        let mut rivals = self.curve_alone(knob).await;
        for (kind, settings, turned, values) in self.other_sweeps(knob) {
            let trials = self.sweep_from(&settings, turned, values, against).await;
            if trials.iter().any(|trial| trial.unseen.is_some()) && !rivals.kinds.contains(&kind) {
                rivals.kinds.push(kind);
            }
            rivals.others.extend(trials);
        }
        rivals
    }

    fn other_sweeps(&self, swept: Knob) -> Vec<OtherSweep> {
        let model = match swept.model_kind() {
            ModelKind::Basis => self.basis_model(),
            ModelKind::Local => return self.local_sweeps(swept),
        };
        let lightened = |fraction: f64| ModelSettings {
            ridge: rounded(self.settings.ridge * fraction, 3),
            lasso: rounded(self.settings.lasso * fraction, 3),
            ..self.settings.clone()
        };
        let mut values = swept.whole_grid(self);
        let mut sweeps = Vec::new();
        let mut add =
            |settings, values| sweeps.push((RivalKind::LessPenalty, settings, swept, values));
        if matches!(swept, Knob::Ridge | Knob::Lasso) && !model.is_nonlinear() {
            // Its own grid is logarithmic, and so stops short of 0.
            add(self.settings.clone(), vec![0.0]);
            values.insert(0, 0.0);
        }
        let has_ridge = swept != Knob::Ridge && model.ridge() > 0.0;
        let has_lasso = swept != Knob::Lasso && model.lasso() > 0.0;
        if has_ridge || has_lasso {
            for fraction in LIGHTER_PENALTIES {
                add(lightened(fraction), values.clone());
            }
        }
        // λ and the width cannot add weights, so their curves never show that a basis is too small.
        let knobs = Knob::available(&Model::Basis(model));
        let is_size = |knob: &Knob| matches!(knob, Knob::Degree | Knob::Count) && *knob != swept;
        for size in knobs.into_iter().filter(is_size) {
            let settings = ModelSettings {
                width: None,
                ..lightened(0.0)
            };
            sweeps.push((
                RivalKind::OtherSizes(size),
                settings,
                size,
                size.whole_grid(self),
            ));
        }
        sweeps.extend(self.local_sweeps(swept));
        sweeps
    }

    /// LWR always, and nearest neighbours while they are the local model, unless that is the curve.
    fn local_sweeps(&self, swept: Knob) -> Vec<OtherSweep> {
        let mut kinds = vec![LocalKind::Lwr, self.settings.local];
        kinds.dedup();
        kinds.retain(|kind| kind.knob() != swept);
        let is_costly = self.points().inputs > 1 && self.points().len() > MANY_POINTS_FOR_LWR;
        let sweep = |kind: LocalKind| {
            let is_thinned = is_costly && kind == LocalKind::Lwr;
            let values = kind.knob().whole_grid(self).into_iter();
            let values = values.step_by(if is_thinned { 2 } else { 1 });
            let settings = self.settings.clone();
            (
                RivalKind::Local(kind),
                settings,
                kind.knob(),
                values.collect(),
            )
        };
        kinds.into_iter().map(sweep).collect()
    }
}
