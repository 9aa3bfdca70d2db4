//! The penalties against their definitions: the optimality conditions on the textbook features,
//! explicit refits and finite differences.

use crate::support::{assert_close, fit, noisy, pick, random};
use regression_lab::pace::finish;
use regression_lab::regression::basis::{Health, Layout, Units, apply, column};
use regression_lab::regression::vector::{difference, dot, largest_magnitude};
use regression_lab::regression::{Fit, Model, Points, deviation, root_mean_square};
use std::rc::Rc;

const SINGLE_INPUT: [&str; 7] = [
    "degree=1",
    "degree=4",
    "degree=9",
    "degree=25",
    "basis=gauss&count=30",
    "basis=sigmoid&count=12",
    "basis=terms&terms=x,x2,sin,cos,exp",
];

/// Smooth data on one input; or small whole numbers on several, which are full of ties, with a
/// duplicate, a negated and a constant column and an indicator.
fn random_fit(seed: usize, has_lasso: bool) -> (String, Fit) {
    let random = &mut random(seed);
    let count = pick(random, &[2, 3, 5, 8, 20, 60]);
    let (basis, points) = if seed.is_multiple_of(2) {
        let (x, y) = noisy(random, count);
        (pick(random, &SINGLE_INPUT), Points::single(x, y))
    } else {
        let mut draw = |below| Vec::from_iter((0..count).map(|_| random.below(below) as f64));
        let (a, b, c, level, y) = (draw(3), draw(2), draw(3), draw(2), draw(4));
        let negated = Vec::from_iter(b.iter().map(|b| -b));
        let x = [a.clone(), b, a, vec![0.1; count], negated, c, level].concat();
        let points = Points {
            x,
            y,
            inputs: 7,
            indicators: 1,
        };
        let bases = [
            "degree=1",
            "degree=2&own_slopes=1",
            "degree=1&products=1",
            "basis=terms&terms=x",
        ];
        (pick(random, &bases), points)
    };
    let lassos = if has_lasso {
        [1e-4, 0.01, 0.5, 2.0]
    } else {
        [0.0; 4]
    };
    let ridges = if has_lasso {
        [0.0, 0.0, 0.1]
    } else {
        [1e-4, 0.1, 10.0]
    };
    let settings = format!(
        "{basis}&lasso={}&ridge={}&penalise={}&intercept={}",
        pick(random, &lassos),
        pick(random, &ridges),
        pick(random, &["u", "raw", "standard"]),
        pick(random, &[1, 1, 0]),
    );
    let model = regression_lab::link::read_model(&settings).unwrap();
    let what = format!("seed {seed}, {count} points, {settings}");
    let fit = finish(Fit::new(&model, Rc::new(points)));
    (
        what.clone(),
        fit.unwrap_or_else(|error| panic!("{what}: {error:?}")),
    )
}

/// 2φᵀr − 2λv is λ₁·sign v where v ≠ 0, and no larger than λ₁ in size where v = 0.
fn assert_optimal(fit: &Fit, what: &str) -> usize {
    let basis = fit.basis().unwrap();
    let model = &basis.layout().model;
    let units = model.penalty.on().units();
    let features = finish(basis.design().matrix(&fit.points().x, units));
    let weights = basis.weights(units);
    let residuals = difference(&fit.points().y, &apply(&features, &weights));
    assert_close(&residuals, finish(fit.residuals()), 1e-7, what);
    let length = |vector: &[f64]| dot(vector, vector).sqrt();
    for (j, weight) in weights.iter().enumerate() {
        let feature = column(&features, j);
        let size = match deviation(feature) {
            size if size > 0.0 && what.contains("standard") => size,
            _ => 1.0,
        };
        let is_penalised = f64::from(j > 0 || !model.intercept);
        let lasso = is_penalised * model.lasso();
        let slope =
            2.0 * (dot(feature, &residuals) / size - is_penalised * model.ridge() * weight * size);
        let gap = match *weight == 0.0 {
            true => slope.abs() - lasso,
            false => (slope - lasso * weight.signum()).abs(),
        };
        let rounding = 1e-9 * length(feature) / size * length(&fit.points().y);
        assert!(
            gap <= rounding + 1e-6 * lasso,
            "{what}: weight {j} is off by {gap:e}"
        );
    }
    weights.iter().filter(|&&weight| weight == 0.0).count()
}

#[test]
fn the_lasso_meets_the_optimality_conditions_with_exact_zeros() {
    let fits = (0..3000).map(|seed| random_fit(seed, true));
    let zeros: usize = fits.map(|(what, fit)| assert_optimal(&fit, &what)).sum();
    assert!(zeros > 10_000, "{zeros}");
}

#[test]
fn ridge_meets_the_optimality_conditions_on_each_kind_of_weight() {
    for (what, fit) in (0..1000).map(|seed| random_fit(seed, false)) {
        assert_optimal(&fit, &what);
    }
}

#[test]
fn the_path_is_optimal_at_and_between_its_corners() {
    for (what, fit) in (0..1000).map(|seed| random_fit(seed, true)) {
        let basis = fit.basis().unwrap();
        let model = &basis.layout().model;
        let loss = finish(basis.factors().reduced_loss(model.penalty.on()));
        let path = finish(basis.lasso_path()).unwrap().unwrap();
        assert_eq!(largest_magnitude(&path.corners[0].1), 0.0, "{what}");
        assert_eq!(path.corners.last().unwrap().0, model.lasso(), "{what}");
        let pairs = path.corners.windows(2);
        for lasso in pairs.flat_map(|pair| [pair[1].0, (pair[0].0 + pair[1].0) / 2.0]) {
            let weights = path.at(lasso);
            let residuals = difference(&loss.target, &apply(&loss.columns, &weights));
            for (j, weight) in weights.iter().enumerate() {
                let feature = column(&loss.columns, j);
                let slope = 2.0 * (dot(feature, &residuals) - model.ridge() * weight);
                let gap = match *weight == 0.0 {
                    true => slope.abs() - lasso,
                    false => (slope - lasso * weight.signum()).abs(),
                };
                let allowed = 1e-6 * lasso + 1e-9 * largest_magnitude(feature);
                assert!(
                    gap <= allowed,
                    "{what}: at {lasso}, weight {j} is off by {gap:e}"
                );
            }
        }
    }
}

#[test]
fn leave_one_out_equals_refitting() {
    for (what, fit) in (0..600).map(|seed| random_fit(seed, seed % 6 < 4)) {
        let points = fit.points();
        let residual = |row: usize| {
            let others = finish(fit.refit(points.without(row))).unwrap();
            points.y[row] - finish(others.predict(&points.row(row)))[0]
        };
        let expected = root_mean_square(&Vec::from_iter((0..points.len()).map(residual)));
        let actual = finish(fit.leave_one_out()).expect(&what);
        assert_close(&[actual], expected.as_slice(), 1e-6, &what);
    }
}

#[test]
fn the_degrees_of_freedom_are_the_trace_of_the_derivative() {
    let (x, y) = noisy(&mut random(1), 20);
    for penalty in [
        "lasso=0.1",
        "lasso=0.1&ridge=0.2",
        "lasso=100",
        "lasso=1&penalise=standard",
    ] {
        let settings = format!("degree=7&{penalty}");
        let whole = fit(&x, &y, &settings);
        let change = |row: usize| {
            let mut moved = y.clone();
            moved[row] += 1e-6;
            let at = |fit: &Fit| finish(fit.predict(&[x[row]]))[0];
            (at(&fit(&x, &moved, &settings)) - at(&whole)) / 1e-6
        };
        let trace: f64 = (0..x.len()).map(change).sum();
        assert_close(finish(whole.df()).as_slice(), &[trace], 1e-6, &settings);
    }
}

#[test]
fn the_lasso_follows_the_units_of_y_to_any_scale() {
    let (x, y) = noisy(&mut random(2), 15);
    let weights = |unit: f64| {
        let y = Vec::from_iter(y.iter().map(|y| y * unit));
        let fit = fit(&x, &y, &format!("degree=6&lasso={:e}", 0.1 * unit));
        Vec::from_iter(
            fit.basis()
                .unwrap()
                .weights(Units::Scaled)
                .iter()
                .map(|w| w / unit),
        )
    };
    for unit in [1e-200, 1e90] {
        assert_close(&weights(unit), &weights(1.0), 1e-10, "weights");
    }
}

/// With 200 digits, mpmath finds that degree 3 meets the optimality conditions and degree 9 does not.
#[test]
fn a_lasso_that_rounding_decides_is_not_trusted() {
    let x = Vec::from_iter((0..40).map(|i| 1980.0 + f64::from(i) + 0.3 * f64::from(7 * i).sin()));
    let y = Vec::from_iter(
        (0..40)
            .map(f64::from)
            .map(|i| (i / 6.0).sin() + 0.2 * (i * i).sin()),
    );
    let health = |settings: &str| fit(&x, &y, settings).basis().unwrap().health();
    assert_eq!(
        health("degree=9&lasso=0.1&penalise=raw"),
        Health::IllConditioned
    );
    assert_eq!(health("degree=3&lasso=0.1&penalise=raw"), Health::Ordinary);
    assert_eq!(health("degree=30&lasso=0.1"), Health::Ordinary);
}

/// Pattern Recognition and Machine Learning, figure 1.7: ten noisy points of sin 2πx, at degree 9.
#[test]
fn bishops_small_ridge_smooths_the_curve_on_raw_powers() {
    let study = crate::support::study("curve=sine&n=10&spacing=even&noise=0.25&seed=4");
    let points = study.points();
    let df = |on: &str| {
        let settings = format!("degree=9&ridge={:e}&penalise={on}", (-18.0_f64).exp());
        finish(fit(&points.x, &points.y, &settings).df()).unwrap()
    };
    assert!(df("u") > 9.9, "{}", df("u"));
    assert!(df("raw") < 8.0, "{}", df("raw"));
    // On the domain −1 to 1, u is x.
    let settings = "degree=9&ridge=1.5e-8&domain=-1,1";
    let Model::Basis(model) = regression_lab::link::read_model(settings).unwrap() else {
        panic!("a basis model");
    };
    let on_u = finish(
        Layout::new(&model, points)
            .unwrap()
            .fit(Rc::new(points.clone())),
    )
    .unwrap();
    let raw = fit(&points.x, &points.y, "degree=9&ridge=1.5e-8&penalise=raw");
    assert_close(
        &finish(raw.predict(&study.grid)),
        &finish(on_u.predict(&study.grid)),
        1e-9,
        "curve",
    );
}
