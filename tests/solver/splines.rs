//! Splines against the truncated power bases of Hastie, Tibshirani and Friedman, *The Elements of
//! Statistical Learning*, equations 5.3 to 5.5, solved by nalgebra's SVD.

use crate::support::{assert_close, fit, noisy, random};
use nalgebra::{DMatrix, DVector};
use regression_lab::pace::finish;
use regression_lab::regression::basis::{Health, Units};
use regression_lab::regression::{Span, root_mean_square};

fn truncated(x: f64, knot: f64, power: i32) -> f64 {
    if x >= knot {
        (x - knot).powi(power)
    } else {
        0.0
    }
}

/// Each repeat of a knot adds the next lower power. `knots` are in rising order.
fn powers(x: f64, knots: &[f64], order: i32) -> Vec<f64> {
    let repeats = knots.chunk_by(|a, b| a == b);
    let joins = repeats.flat_map(|same| {
        same.iter()
            .zip(0..)
            .map(|(&knot, j)| truncated(x, knot, order - j))
    });
    (0..=order)
        .map(|power| x.powi(power))
        .chain(joins)
        .collect()
}

/// `knots` include the ends.
fn natural_powers(x: f64, knots: &[f64]) -> Vec<f64> {
    let last = knots[knots.len() - 1];
    let d = |k: usize| (truncated(x, knots[k], 3) - truncated(x, last, 3)) / (last - knots[k]);
    let curved = (0..knots.len() - 2).map(|k| d(k) - d(knots.len() - 2));
    [1.0, x].into_iter().chain(curved).collect()
}

fn least_squares(x: &[f64], y: &[f64], at: &[f64], row: impl Fn(f64) -> Vec<f64>) -> Vec<f64> {
    let matrix = |x: &[f64]| DMatrix::from_fn(x.len(), row(0.0).len(), |i, j| row(x[i])[j]);
    let weights = matrix(x)
        .svd(true, true)
        .solve(&DVector::from_column_slice(y), 1e-12);
    (matrix(at) * weights.unwrap()).as_slice().to_vec()
}

fn listed(knots: &[f64]) -> String {
    Vec::from_iter(knots.iter().map(f64::to_string)).join(",")
}

#[test]
fn every_order_is_least_squares_on_truncated_powers() {
    let at = Span::new(-0.3, 1.3).grid(33);
    for (seed, count) in [15, 60, 700].into_iter().enumerate() {
        let x = Span::UNIT.grid(count);
        let (_, y) = noisy(&mut random(seed), count);
        for knots in [&[0.4][..], &[0.3, 0.65], &[0.2, 0.45, 0.6, 0.8]] {
            let backwards = Vec::from_iter(knots.iter().rev().copied());
            let settings = format!("basis=spline&centres={}", listed(&backwards));
            for order in 0..=3 {
                let fit = fit(&x, &y, &format!("{settings}&order={order}"));
                let expected = least_squares(&x, &y, &at, |x| powers(x, knots, order));
                assert_close(&finish(fit.predict(&at)), &expected, 1e-8, &settings);
                assert_eq!(
                    finish(fit.df()),
                    Some((knots.len() + order as usize + 1) as f64)
                );
            }
            let natural = fit(&x, &y, &format!("{settings}&natural=1"));
            let all = [&[0.0], knots, &[1.0]].concat();
            let expected = least_squares(&x, &y, &at, |x| natural_powers(x, &all));
            assert_close(&finish(natural.predict(&at)), &expected, 1e-8, &settings);
        }
    }
}

#[test]
fn a_repeated_knot_takes_away_one_derivative_until_the_curve_can_jump() {
    let (x, y) = noisy(&mut random(3), 80);
    for order in 0..=3 {
        for repeats in 1..=5 {
            let settings = format!(
                "basis=spline&order={order}&centres={}",
                listed(&vec![0.5; repeats])
            );
            let live = vec![0.5; repeats.min(order as usize + 1)];
            let expected = least_squares(&x, &y, &x, |x| powers(x, &live, order));
            assert_close(
                &finish(fit(&x, &y, &settings).predict(&x)),
                &expected,
                1e-9,
                &settings,
            );
        }
    }
}

#[test]
fn a_knot_outside_the_domain_changes_nothing() {
    let (x, y) = noisy(&mut random(4), 40);
    let at = [-5.0, 0.3, 0.7, 9.0];
    for shape in ["order=0", "order=1", "order=3", "natural=1"] {
        let curve = |knots: &str| {
            finish(fit(&x, &y, &format!("basis=spline&{shape}&centres={knots}")).predict(&at))
        };
        assert_close(&curve("-2,0.5,3"), &curve("0.5"), 1e-9, shape);
    }
    let line = finish(fit(&x, &y, "degree=1").predict(&at));
    let natural = fit(&x, &y, "basis=spline&natural=1&centres=3");
    assert_close(&finish(natural.predict(&at)), &line, 1e-12, "no knot");
}

#[test]
fn steps_include_their_left_ends() {
    let x = Span::new(0.0, 10.0)
        .grid(11)
        .into_iter()
        .map(f64::round)
        .collect::<Vec<_>>();
    let even = fit(&x, &x, "basis=spline&order=0&count=9");
    let means = finish(even.predict(&[-1.0, 2.999, 3.0, 7.0, 99.0]));
    assert_close(&means, &[0.0, 2.0, 3.0, 7.0, 9.5], 1e-13, "even");
    let last = fit(&x, &x, "basis=spline&order=0&centres=10");
    assert_close(
        &finish(last.predict(&[9.0, 10.0])),
        &[4.5, 10.0],
        1e-13,
        "last",
    );
}

#[test]
fn pieces_without_points_leave_many_fits_and_the_right_fitted_values() {
    let (mut x, y) = noisy(&mut random(5), 90);
    x.iter_mut()
        .for_each(|x| *x = 0.3 * *x + if *x > 0.5 { 0.7 } else { 0.0 });
    let knots = [0.3, 0.4, 0.5, 0.6, 0.7];
    for order in 0..=3 {
        let fit = fit(
            &x,
            &y,
            &format!("basis=spline&order={order}&centres={}", listed(&knots)),
        );
        assert_eq!(fit.basis().unwrap().health(), Health::ManyExactFits);
        let expected = least_squares(&x, &y, &x, |x| powers(x, &knots, order));
        assert_close(
            &finish(fit.predict(&x)),
            &expected,
            1e-7,
            &format!("order {order}"),
        );
    }
}

#[test]
fn leaving_one_out_equals_refitting() {
    for (seed, count) in [9, 20, 45].into_iter().enumerate() {
        let (x, y) = noisy(&mut random(seed), count);
        for settings in [
            "order=0&count=7",
            "order=1&count=6",
            "count=2",
            "count=3&natural=1&intercept=0",
            "count=12&ridge=0.01",
        ] {
            let fit = fit(&x, &y, &format!("basis=spline&{settings}"));
            let residual = |point: usize| {
                let others = finish(fit.refit(fit.points().without(point))).unwrap();
                y[point] - finish(others.predict(&[x[point]]))[0]
            };
            let expected = root_mean_square(&Vec::from_iter((0..count).map(residual))).unwrap();
            assert_close(
                &[finish(fit.leave_one_out()).unwrap()],
                &[expected],
                1e-6,
                settings,
            );
        }
    }
}

#[test]
fn several_inputs_each_have_a_spline_and_add_up() {
    let (first, _) = noisy(&mut random(6), 50);
    let (second, _) = noisy(&mut random(7), 50);
    let y = Vec::from_iter(
        first
            .iter()
            .zip(&second)
            .map(|(a, b)| (a - 0.5).abs() + 3.0 * truncated(*b, 0.5, 1)),
    );
    let fit = fit(
        &[first, second].concat(),
        &y,
        "basis=spline&order=1&centres=0.5&domain=0,1",
    );
    // A broken line's weights are its rises from the left end to each knot, and to the right end.
    let weights = fit.basis().unwrap().weights(Units::Raw);
    assert_close(&weights, &[0.5, -0.5, 0.0, 0.0, 1.5], 1e-12, "weights");
}
