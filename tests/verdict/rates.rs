//! How often the verdict is false or unsure on generated data, whose true errors are known.

use crate::CURVES;
use crate::support::{complete, study};
use regression_lab::analysis::Study;
use regression_lab::analysis::verdict::Verdict;
use regression_lab::pace::finish;
use regression_lab::regression::vector::difference;
use regression_lab::regression::{Model, ModelKind, Span, root_mean_square};
use regression_lab::scene::Knob;

#[derive(Debug, Default)]
struct Tally {
    scenes: usize,
    right_but_far: usize,
    wrong_direction: usize,
    warned_though_near: usize,
    from_30: usize,
    unsure_from_30: usize,
}

/// The RMSE on new points, from the true curve and the noise.
fn true_error(study: &Study, model: Model) -> f64 {
    let recipe = study.scene.data.recipe().unwrap();
    let x = Span::UNIT.padded(-0.0025).grid(200);
    let gaps = difference(
        &finish(finish(study.fit_with(model)).unwrap().predict(&x)),
        &recipe.truth(&x),
    );
    root_mean_square(&gaps).map_or(f64::INFINITY, |gap| gap.hypot(recipe.noise))
}

/// Judges each usual setting of `knob` on one sample.
fn tally_sample(study: &Study, knob: Knob, tally: &mut Tally) {
    let rivals = complete(study, async || study.rivals(knob).await);
    let scored = rivals.all().filter(|trial| trial.unseen.is_some());
    let truths: Vec<_> = scored
        .map(|trial| (trial.clone(), true_error(study, trial.model.clone())))
        .collect();
    let best_of = |kind: Option<ModelKind>| {
        let among = truths
            .iter()
            .filter(|(trial, _)| kind.is_none_or(|kind| trial.model.kind() == kind));
        among.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap().clone()
    };
    let best = best_of(None);
    let best_on_curve = best_of(Some(knob.model_kind()));
    let is_usual = |value: f64| {
        if knob == Knob::Tau {
            (0.002..3.0).contains(&value)
        } else {
            value <= 12.0
        }
    };
    for (trial, truth) in &truths {
        if trial.model.kind() != knob.model_kind() || !is_usual(trial.value) {
            continue;
        }
        let verdict = study.evidence(knob).judge(trial, &rivals);
        let sides = [best.clone(), best_on_curve.clone()]
            .map(|(best, _)| best.flexibility.partial_cmp(&trial.flexibility).unwrap());
        let is_wrong = match verdict {
            Verdict::Under(_) => sides[0].is_lt() && sides[1].is_le(),
            Verdict::Over(_) => sides[0].is_gt() && sides[1].is_ge(),
            Verdict::Right(_) | Verdict::Unsure(_) => false,
        };
        let warns = matches!(verdict, Verdict::Under(_) | Verdict::Over(_));
        let is_large = study.points().len() >= 30;
        tally.scenes += 1;
        tally.right_but_far +=
            usize::from(matches!(verdict, Verdict::Right(_)) && *truth >= 1.5 * best.1);
        tally.wrong_direction += usize::from(is_wrong);
        tally.warned_though_near += usize::from(warns && *truth <= 1.03 * best_on_curve.1);
        tally.from_30 += usize::from(is_large);
        tally.unsure_from_30 += usize::from(is_large && matches!(verdict, Verdict::Unsure(_)));
    }
}

/// `VERDICT_SEEDS=10 cargo test --test verdict rates -- --nocapture` gives the rates in the docs.
/// None of these seeds was used to set the thresholds.
#[test]
fn the_rates_of_false_and_unsure_verdicts_are_low() {
    let rounds = std::env::var("VERDICT_SEEDS").map_or(1, |text| text.parse().unwrap());
    for knob in [Knob::Degree, Knob::Count, Knob::Tau] {
        let model = match knob {
            Knob::Count => "basis=gauss",
            Knob::Tau => "model=lwr",
            _ => "",
        };
        // Gaussian bases cost far more to sweep, so they get fewer sizes.
        let counts: &[usize] = if knob == Knob::Count {
            &[15, 50]
        } else {
            &[15, 20, 30, 50, 100, 200]
        };
        let mut tally = Tally::default();
        let mut seed = 200_000;
        for (_, count) in
            (0..rounds).flat_map(|round| counts.iter().map(move |count| (round, count)))
        {
            for curve in CURVES {
                for noise in [0.05, 0.1, 0.2, 0.4] {
                    seed += 1;
                    let link = format!("curve={curve}&n={count}&noise={noise}&seed={seed}&{model}");
                    tally_sample(&study(&link), knob, &mut tally);
                }
            }
        }
        let percent = |count: usize| 100.0 * count as f64 / tally.scenes as f64;
        let unsure = 100.0 * tally.unsure_from_30 as f64 / tally.from_30 as f64;
        println!(
            "{knob:?}: {} scenes; right at 1.5× {:.1}%, wrong direction {:.1}%, needless warning {:.1}%, unsure from 30 points {unsure:.1}%",
            tally.scenes,
            percent(tally.right_but_far),
            percent(tally.wrong_direction),
            percent(tally.warned_though_near)
        );
        // These guard against a step backwards, with room for the luck of a small run.
        assert!(
            percent(tally.right_but_far) < 2.0 && percent(tally.wrong_direction) < 3.0,
            "{tally:?}"
        );
        assert!(
            percent(tally.warned_though_near) < 3.5 && unsure < 20.0,
            "{tally:?}"
        );
    }
}
