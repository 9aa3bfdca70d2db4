//! Fast LWR against the definition, summed directly here.

use crate::support::{assert_close, fit, pick, random};
use regression_lab::pace::finish;
use regression_lab::regression::{Span, root_mean_square};

/// The weighted line at `query` without point `skip`, and the share in it of a point at the query.
fn direct(x: &[f64], y: &[f64], tau: f64, query: f64, skip: Option<usize>) -> (f64, f64) {
    let others = || (0..x.len()).filter(|&i| Some(i) != skip);
    let near = others()
        .min_by(|&a, &b| (x[a] - query).abs().total_cmp(&(x[b] - query).abs()))
        .unwrap();
    let kernel = |i: usize| {
        (-0.5 * ((x[i] - x[near]) / tau) * ((x[i] - query + (x[near] - query)) / tau)).exp()
    };
    let terms: Vec<[f64; 3]> = others()
        .map(|i| [kernel(i), x[i] - x[near], y[i] - y[near]])
        .collect();
    let sum = |term: &dyn Fn(f64, f64) -> f64| {
        terms
            .iter()
            .map(|&[k, dx, dy]| k * term(dx, dy))
            .sum::<f64>()
    };
    let total = sum(&|_, _| 1.0);
    let mean_x = sum(&|dx, _| dx) / total;
    let mean_y = sum(&|_, dy| dy) / total;
    let spread = sum(&|dx, _| (dx - mean_x).powi(2));
    let lever = query - x[near] - mean_x;
    (
        y[near] + mean_y + lever * sum(&|dx, dy| (dx - mean_x) * (dy - mean_y)) / spread,
        1.0 / total + lever * lever / spread,
    )
}

#[test]
fn fast_lwr_equals_the_direct_sum_on_even_clustered_and_skewed_x() {
    for seed in 0..30 {
        let mut random = random(seed);
        let count = pick(&mut random, &[300, 900]);
        let shift = pick(&mut random, &[0.0, 0.0, 2000.0, 1e9]);
        let place = |i: usize| match seed % 5 {
            0 => i as f64 / count as f64,
            1 => random.uniform(),
            2 => (i % 3) as f64 / 2.0 + 0.02 * (random.uniform() + random.uniform()),
            3 => random.uniform().powi(4),
            _ => (random.uniform() * 150.0).round() / 150.0,
        };
        let x: Vec<f64> = (0..count).map(place).map(|x| x + shift).collect();
        let y: Vec<f64> = x
            .iter()
            .map(|x| (6.0 * (x - shift)).sin() + random.uniform())
            .collect();
        let tau = [0.004, 0.01, 0.03, 0.1, 0.5, 30.0][seed / 5];
        let fit = fit(&x, &y, &format!("model=lwr&tau={tau}"));
        let what = format!("seed {seed}");
        let at = Span::of(&x).padded(0.1).grid(400);
        let expected: Vec<f64> = at
            .iter()
            .map(|&query| direct(&x, &y, tau, query, None).0)
            .collect();
        assert_close(&finish(fit.predict(&at)), &expected, 1e-8, &what);
        let own: Vec<(f64, f64)> = x
            .iter()
            .map(|&query| direct(&x, &y, tau, query, None))
            .collect();
        assert_close(
            finish(fit.residuals()),
            &own.iter()
                .zip(&y)
                .map(|(own, y)| y - own.0)
                .collect::<Vec<_>>(),
            1e-8,
            &what,
        );
        assert_close(
            &[finish(fit.df()).unwrap()],
            &[own.iter().map(|own| own.1).sum()],
            1e-8,
            &what,
        );
        let left_out: Vec<f64> = (0..count)
            .map(|i| y[i] - direct(&x, &y, tau, x[i], Some(i)).0)
            .collect();
        assert_close(
            &[finish(fit.leave_one_out()).unwrap()],
            &[root_mean_square(&left_out).unwrap()],
            1e-7,
            &what,
        );
    }
}

#[test]
fn a_huge_tau_gives_the_least_squares_line_and_a_tiny_one_the_line_through_two_neighbours() {
    let x = [0.0, 1.0, 2.0, 4.0];
    let y = [0.0, 1.0, 4.0, 2.0];
    // By hand: slope = cov/var = 4.75/8.75, through (1.75, 1.75).
    assert_close(
        &finish(fit(&x, &y, "model=lwr&tau=1e300").predict(&[10.0])),
        &[1.75 + 8.25 * 4.75 / 8.75],
        1e-14,
        "huge",
    );
    assert_close(
        &finish(fit(&x, &y, "model=lwr&tau=5e-324").predict(&[-1.0, 1.25, 3.5, 9.0])),
        &[-1.0, 1.75, 2.5, -3.0],
        1e-14,
        "tiny",
    );
}

#[test]
fn one_distinct_x_gives_the_mean_however_far_the_query_is() {
    let fit = fit(&[2.0, 2.0], &[1.0, 4.0], "model=lwr");
    assert_eq!(finish(fit.predict(&[-1e6, 2.0, 7.0])), [2.5; 3]);
}
