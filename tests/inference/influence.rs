//! Cook's distance, and the fit without a point.

use crate::support::page::{report, words};
use crate::support::{numbers, study};
use crate::{assert_relative, fit_of, fixture};
use regression_lab::analysis::influence::cooks_distances;
use regression_lab::analysis::precision::Precision;
use regression_lab::pace::finish;
use regression_lab::plot::Mark;
use regression_lab::regression::Fit;
use regression_lab::regression::vector::{difference, dot};

fn distances(fit: &Fit) -> Vec<f64> {
    let leverages = finish(fit.leverages()).unwrap();
    let all = finish(cooks_distances(fit, &leverages, Precision::default()));
    all.unwrap().into_iter().flatten().collect()
}

#[test]
fn cooks_distances_match_statsmodels_and_explicit_refits() {
    for case in fixture()["cases"].as_array().unwrap() {
        let name = case["name"].as_str().unwrap();
        let fit = fit_of(case);
        assert_relative(&distances(&fit), &numbers(&case["cook"]), 1e-6, name);

        let points = fit.points();
        let fitted = finish(fit.predict(&points.x));
        let s = case["summary"]["s"].as_f64().unwrap();
        let by_refit = |point: usize| {
            let refit = finish(fit.refit(points.without(point))).unwrap();
            let moves = difference(&fitted, &finish(refit.predict(&points.x)));
            dot(&moves, &moves) / (finish(fit.df()).unwrap() * s * s)
        };
        let refitted = Vec::from_iter((0..points.len()).map(by_refit));
        assert_relative(&distances(&fit), &refitted, 1e-5, name);
    }
}

#[test]
fn the_plot_draws_the_fit_without_the_most_influential_point() {
    let report = report(&study("x=1,2,3,4,10&y=2,4,6,8,0&degree=1&panel=leverage"));
    let curve = report.overlay.over.iter().find_map(|mark| match mark {
        Mark::Line { x, y, label, .. } if label == "Without this point" => Some((x, y)),
        _ => None,
    });
    let (x, y) = curve.unwrap();
    assert!(x.iter().zip(y).all(|(x, y)| (y - 2.0 * x).abs() < 1e-9));
    assert!(words(&report.list).contains("the point at x = 10"));
}

#[test]
fn the_view_says_why_a_distance_is_missing() {
    for (link, phrase) in [
        ("set=anscombe4&degree=1", "Its Cook’s distance is undefined"),
        ("set=anscombe4&degree=1", "do not settle the fit"),
        ("ridge=1", "Cook’s distance needs least squares"),
        ("model=lwr", "Its ŷ"),
        ("x=1,2,3&y=2,4,6&degree=1", "no noise"),
    ] {
        let text = words(&report(&study(&format!("{link}&panel=leverage"))).list);
        assert!(text.contains(phrase), "{link}: {phrase}");
    }
}
