//! Many samples' intervals, against the general solver and the binomial.

use crate::assert_relative;
use crate::support::page::{report, words};
use crate::support::{fit, study};
use regression_lab::analysis::coverage::{Coverage, usual_counts};
use regression_lab::analysis::summary::Summary;
use regression_lab::data::random::Purpose;
use regression_lab::pace::finish;
use std::rc::Rc;

fn coverage(link: &str, samples: usize) -> Rc<Coverage> {
    let study = study(link);
    let recipe = study.scene.data.recipe().unwrap();
    finish(Coverage::of(&study, recipe, samples)).unwrap()
}

#[test]
fn a_samples_interval_is_that_of_its_summary() {
    let link = "curve=exp&spacing=even&n=9&noise_shape=laplace&outliers=0.2";
    let study = study(link);
    for (round, sample) in (0..).zip(&coverage(link, 20).samples) {
        let recipe = study.scene.data.recipe().unwrap();
        let points = recipe.points(9, Purpose::Resample(round));
        let line = fit(&points.x, &points.y, "degree=1");
        let summary = finish(Summary::refined(line.basis().unwrap())).unwrap();
        let slope = summary.estimates[1];
        let interval = [sample.interval.low, sample.interval.high];
        assert_relative(&interval, &[slope.low, slope.high], 1e-9, "interval");
    }
}

#[test]
fn counts_for_a_line_with_gaussian_noise_are_binomial() {
    const RUNS: usize = 300;
    for points in [3, 15] {
        let count = |seed| coverage(&format!("curve=line&n={points}&seed={seed}"), 100).covering();
        let counts = Vec::from_iter((0..RUNS).map(|seed| count(seed) as f64));
        let mean = counts.iter().sum::<f64>() / RUNS as f64;
        let variance = counts
            .iter()
            .map(|count| (count - 95.0).powi(2))
            .sum::<f64>()
            / RUNS as f64;
        // Binomial(100, 0.95) has mean 95 and variance 4.75. Both bounds are four standard errors.
        assert!((mean - 95.0).abs() < 0.51, "{points}: {mean}");
        assert!((variance - 4.75).abs() < 1.62, "{points}: {variance}");
    }
}

#[test]
fn usual_counts_are_the_binomials_quantiles() {
    // R: qbinom(c(0.025, 0.975), n, 0.95)
    assert_eq!(
        [20, 100, 1000].map(usual_counts),
        [(17, 20), (90, 99), (936, 963)]
    );
}

#[test]
fn the_target_of_a_curve_is_its_best_line_and_the_bend_widens_the_intervals() {
    // At x = 0, ¼, ½, ¾ and 1 the sine is 0, 1, 0, −1 and 0, so the slope is −½ over ⅝.
    let sine = coverage("curve=sine&spacing=even&n=5", 1000);
    assert_relative(&[sine.target.slope], &[-0.8], 1e-12, "target");
    assert!(sine.covering() > usual_counts(1000).1);
    assert_relative(
        &[coverage("curve=line", 20).target.slope],
        &[2.0],
        1e-12,
        "slope",
    );
}

#[test]
fn the_view_claims_exactly_95_percent_only_where_that_is_true() {
    for (link, phrase) in [
        ("curve=line", "exactly a 95% chance"),
        ("curve=sine", "no one slope"),
        ("curve=line&noise_shape=laplace", "only an approximation"),
        ("curve=line&outliers=0.1", "only an approximation"),
        ("curve=line&noise=0", "no noise"),
        ("set=engel", "needs generated data"),
    ] {
        let text = words(&report(&study(&format!("{link}&panel=coverage"))).list);
        assert!(text.contains(phrase), "{link}");
        assert_eq!(text.contains("exactly"), link == "curve=line", "{link}");
    }
}
