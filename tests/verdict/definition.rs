//! The verdict against its definition, checked by explicit fits.

use crate::support::{fit, pick, random, study};
use crate::{CURVES, report};
use regression_lab::analysis::Study;
use regression_lab::link::{read_model, write_model};
use regression_lab::pace::finish;
use regression_lab::regression::{Fit, FitError, ModelKind};
use regression_lab::views::{Block, Finding, Ruling};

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
        // LWR with more degrees of freedom does best here, but degree 8 errs nine times less.
        ("set=co2&degree=16", &[Over]),
        // The errors are rounding, which these degrees amplify.
        ("curve=line&noise=0&degree=11", &[Right]),
        ("curve=line&noise=0&degree=12", &[Right]),
        // With this many points, 4% is no luck.
        ("n=20000&noise=0.23&degree=3", &[Under]),
    ] {
        let ruling = ruling(&study(link)).unwrap();
        println!("{link}: {} {}", ruling.lead, ruling.text);
        assert!(allowed.contains(&ruling.finding), "{link}: {ruling:?}");
    }
}

#[test]
fn the_best_setting_is_not_compared_with_itself() {
    for link in [
        "n=30&degree=3",
        "curve=parabola&degree=2",
        "n=20&noise=0.02&degree=5",
    ] {
        let text = ruling(&study(link)).unwrap().text;
        assert!(
            text.ends_with("nothing compared does better."),
            "{link}: {text}"
        );
    }
}

#[test]
fn the_verdict_says_so_where_rounding_decides_the_left_out_error() {
    let withheld = (60..=100).step_by(5).find_map(|count| {
        let study = study(&format!("n=100&basis=gauss&count={count}"));
        let left_out = finish(finish(study.fit(ModelKind::Basis)).unwrap().leave_one_out());
        (left_out == Err(FitError::LeftOutDecidedByRounding)).then_some(study)
    });
    let ruling = ruling(&withheld.unwrap()).unwrap();
    assert_eq!(ruling.finding, Finding::Unsure);
    assert!(ruling.text.starts_with("Rounding decides"), "{ruling:?}");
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
                "&lasso=0.5",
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
        write_model(better.clone())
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
