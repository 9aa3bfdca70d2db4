//! The verdict against its definition, checked by explicit fits, and against the true errors of generated data.

mod support;

use regression_lab::analysis::Study;
use regression_lab::analysis::verdict::Verdict;
use regression_lab::link::{read_model, write_model};
use regression_lab::pace::finish;
use regression_lab::regression::vector::difference;
use regression_lab::regression::{Fit, Model, ModelKind, Span, root_mean_square};
use regression_lab::scene::Knob;
use regression_lab::views::{Block, Finding, Report, Ruling, inspect};
use support::{assert_close, complete, fit, pick, random, study};

const CURVES: [&str; 7] = ["line", "parabola", "sine", "step", "runge", "exp", "chirp"];

fn report(study: &Study) -> Report {
    complete(study, async || inspect(study).await)
}

fn ruling(study: &Study) -> Option<Ruling> {
    report(study)
        .blocks
        .list
        .into_iter()
        .find_map(|block| match block {
            Block::Verdict(ruling) => Some(ruling),
            _ => None,
        })
}

fn flexibility(fit: &Fit) -> f64 {
    finish(fit.df()).unwrap_or_else(|| fit.basis().unwrap().layout().weight_count() as f64)
}

#[test]
fn well_known_scenes_get_the_verdict_that_a_teacher_would_give() {
    use Finding::*;
    for (link, allowed) in [
        ("", &[Right][..]),
        ("degree=1", &[Under]),
        ("degree=9", &[Over]),
        ("ridge=1000", &[Under]),
        ("curve=chirp&degree=0", &[Under, Unsure]),
        ("curve=chirp&n=200&noise=0.05&degree=12", &[Under]),
        ("curve=runge&seed=1757&degree=6", &[Under, Unsure]),
        ("n=500&noise=2&degree=0&curve=step", &[Under]),
        (
            "n=10&spacing=even&noise=0.25&seed=4&degree=9&fresh=100&validation=test",
            &[Over, Unsure],
        ),
        ("n=4&degree=1", &[Unsure]),
        ("x=1,2,3,4,5,6,7,8&y=5,5,5,5,5,5,5,5", &[Unsure]),
        ("curve=line&noise=0&degree=1", &[Right]),
        ("n=60&noise=100&degree=0", &[Unsure]),
        ("model=lwr&n=200&tau=2", &[Under]),
        ("model=lwr&n=200&tau=0.002", &[Over]),
        ("set=anscombe2&degree=1", &[Under]),
        ("set=co2&degree=1", &[Under]),
        // With this many points, 4% is no luck.
        ("n=20000&noise=0.23&degree=3", &[Under]),
    ] {
        let ruling = ruling(&study(link)).unwrap();
        println!("{link}: {} {}", ruling.lead, ruling.text);
        assert!(allowed.contains(&ruling.finding), "{link}: {ruling:?}");
    }
}

/// Every rival here is fitted by itself, from its settings as a student would type them.
#[test]
fn any_verdict_agrees_with_every_number_that_a_student_can_find() {
    for seed in 0..150 {
        let mut random = random(seed);
        let count = pick(&mut random, &[8, 12, 15, 25, 60]);
        let data = format!(
            "curve={}&n={count}&noise={}&seed={seed}",
            pick(&mut random, &CURVES),
            pick(&mut random, &[0.02, 0.2, 1.0])
        );
        let extra = pick(
            &mut random,
            &[
                "",
                "",
                "&ridge=0.3",
                "&ridge=100",
                "&intercept=0",
                "&loss=absolute",
            ],
        );
        let (settings, knob, range): (String, &str, Vec<f64>) = match random.below(5) {
            0 => (
                format!(
                    "model=lwr&tau={}",
                    pick(&mut random, &[0.005, 0.05, 0.2, 3.0])
                ),
                "tau",
                vec![0.01, 0.03, 0.1, 1.0],
            ),
            1 if count <= 25 && !extra.contains("loss") => {
                let basis = pick(&mut random, &["gauss", "sigmoid", "tanh"]);
                (
                    format!("basis={basis}&count={}{extra}", 1 + random.below(14)),
                    "count",
                    (1..=40).map(f64::from).collect(),
                )
            }
            2 if !extra.contains("loss") => (
                format!("basis=terms&terms=x,x2,sin{extra}"),
                "ridge",
                vec![0.0, 0.01, 1.0],
            ),
            _ => (
                format!("degree={}{extra}", random.below(14)),
                "degree",
                (0..=30).map(f64::from).collect(),
            ),
        };
        let link = format!("{data}&{settings}");
        let study = study(&link);
        let points = study.points();
        let fitted = |settings: &str| fit(&points.x, &points.y, settings);
        let error = |settings: &str| finish(fitted(settings).leave_one_out()).ok();
        let ruling = ruling(&study).unwrap();
        let Some(own) = error(&settings) else {
            assert_eq!(ruling.finding, Finding::Unsure, "{link}");
            continue;
        };
        let mut rivals: Vec<String> = range
            .iter()
            .map(|value| format!("{settings}&{knob}={value}"))
            .collect();
        rivals.push(format!("{settings}&ridge=0"));
        rivals.extend([0.02, 0.05, 0.1, 0.3].map(|tau| format!("model=lwr&tau={tau}")));
        let least = rivals
            .iter()
            .filter_map(|rival| error(rival))
            .fold(own, f64::min);
        match ruling.finding {
            Finding::Under | Finding::Over => {
                let better = write_model(ruling.better.unwrap());
                assert!(error(&better).unwrap() < own / 1.03, "{link}: {better}");
                let is_more_flexible =
                    flexibility(&fitted(&better)) > flexibility(&fitted(&settings));
                assert_eq!(
                    ruling.finding == Finding::Under,
                    is_more_flexible,
                    "{link}: {better}"
                );
                assert_eq!(
                    ruling.text.contains("more flexible"),
                    is_more_flexible,
                    "{link}"
                );
            }
            Finding::Right => assert!(
                least > own * 2.0 / 3.0 && own < error("degree=0").unwrap(),
                "{link}"
            ),
            Finding::Unsure => assert!(count < 12 || own <= 3.0 * least, "{link}"),
        }
    }
}

#[test]
fn the_rival_does_not_depend_on_where_the_swept_control_stands() {
    for (start, knob, values) in [
        (
            "curve=chirp&n=200&noise=0.05&ridge=0.1",
            "degree",
            ["0", "4", "12"],
        ),
        (
            "n=100&noise=0.1&degree=5&sweep=ridge",
            "ridge",
            ["30", "300", "5000"],
        ),
        ("n=100&noise=0.1&model=lwr", "tau", ["0.001", "0.5", "5"]),
    ] {
        let [first, others @ ..] = values.map(|value| {
            ruling(&study(&format!("{start}&{knob}={value}")))
                .unwrap()
                .better
        });
        assert!(
            first.is_some() && others.iter().all(|other| *other == first),
            "{start}"
        );
    }
}

#[test]
fn the_better_model_is_complete_after_any_other_settings() {
    let better = ruling(&study("ridge=1000")).unwrap().better.unwrap();
    let after_others = format!(
        "basis=tanh&ridge=5&intercept=0&tau=9&domain=3,4&{}",
        write_model(better)
    );
    assert_eq!(read_model(&after_others), Ok(better));
}

#[test]
fn a_link_can_hide_the_verdict_and_the_best_setting() {
    let picture = |link: &str| {
        let page = regression_lab::plot::Page {
            width: 400.0,
            height: 300.0,
            density: 1.0,
            zoom: 1.0,
            dark: false,
        };
        let figure = report(&study(link)).figures.remove(0);
        figure.summary.clone() + &regression_lab::plot::svg(&figure, &page)
    };
    assert!(picture("degree=9").contains("best") && picture("degree=9").contains("Overfitting"));
    let hidden = picture("degree=9&hide=verdict");
    assert!(!hidden.contains("best") && !hidden.contains("Overfitting"));
    assert_eq!(ruling(&study("degree=9&hide=verdict")), None);
}

/// The standard error is that of Hastie, Tibshirani and Friedman, §7.10, from explicit refits.
#[test]
fn the_band_of_k_fold_is_one_standard_error_of_the_folds() {
    let study = study("n=40&validation=kfold&folds=4&domain=0,1");
    let order = study.fold_order();
    let mses = [0, 1, 2, 3].map(|fold| {
        let (outside, inside) = study.fold(fold, &order);
        let residuals = finish(fit(&outside.x, &outside.y, "degree=3").residuals_on(&inside));
        root_mean_square(&residuals).unwrap().powi(2)
    });
    let mean = mses.iter().sum::<f64>() / 4.0;
    let standard_error =
        (mses.iter().map(|mse| (mse - mean).powi(2)).sum::<f64>() / 3.0 / 4.0).sqrt();
    let trial = finish(study.current_trial(Knob::Degree));
    let band = [-1.0, 1.0].map(|by| trial.unseen_moved_by(by).unwrap().powi(2));
    assert_close(
        &band,
        &[mean - standard_error, mean + standard_error],
        1e-10,
        "the band",
    );
}

#[test]
fn the_axis_follows_the_errors() {
    // Degree 0 errs by 805 g here, and every other degree by 378 to 405.
    let penguins = report(&study("set=penguins")).figures[0].charts[0].y.span();
    assert!(
        penguins.length() < 200.0 && penguins.contains(378.0) && penguins.contains(405.0),
        "{penguins:?}"
    );
    assert!(
        report(&study("set=penguins&degree=0")).figures[0].charts[0]
            .y
            .span()
            .contains(805.0)
    );
    // The errors here differ by a few percent, far from 0.
    let study = study("curve=line&n=400&noise=3");
    let span = report(&study).figures[0].charts[0].y.span();
    assert!(span.low > 2.5 && span.high < 3.5, "{span:?}");
}

#[test]
fn every_round_of_every_view_makes_progress_even_with_no_time_at_all() {
    for link in [
        "n=12&validation=kfold&folds=6&basis=gauss&count=100&ridge=0.1",
        "n=12&loss=absolute&degree=20",
        "n=12&df_axis=1&basis=tanh&ridge=1&sweep=width",
        "n=12&panel=bias",
        "n=12&panel=bias&loss=absolute",
        "set=anscombe1&panel=bias&model=lwr",
    ] {
        let study = study(link).with_rounds_of(0);
        let is_finished = |_| {
            finish(inspect(&study));
            study.next_round().is_none()
        };
        assert!((0..700).any(is_finished), "{link}");
    }
}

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
        .map(|trial| (*trial, true_error(study, trial.model)))
        .collect();
    let best_of = |kind: Option<ModelKind>| {
        let among = truths
            .iter()
            .filter(|(trial, _)| kind.is_none_or(|kind| trial.model.kind() == kind));
        *among.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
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
        let sides = [best, best_on_curve]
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

/// `VERDICT_SEEDS=20 cargo test --test verdict rates -- --nocapture` gives the rates in the docs.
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
        let mut seed = 100_000;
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
