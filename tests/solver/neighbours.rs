//! Nearest neighbours against their definition, worked out in whole numbers so that ties are exact.

use crate::support::{assert_close, fit, random};
use regression_lab::pace::finish;
use regression_lab::regression::{Span, root_mean_square};

/// Each point's share, given its distance.
fn shares(distances: &[i64], k: usize) -> Vec<f64> {
    let k = k.min(distances.len());
    let mut sorted = distances.to_vec();
    sorted.sort_unstable();
    let last = sorted[k - 1];
    let inner = distances.iter().filter(|&&it| it < last).count();
    let tied = distances.iter().filter(|&&it| it == last).count();
    let places = |distance: i64| match distance.cmp(&last) {
        std::cmp::Ordering::Less => 1.0,
        std::cmp::Ordering::Equal => (k - inner) as f64 / tied as f64,
        std::cmp::Ordering::Greater => 0.0,
    };
    distances.iter().map(|&it| places(it) / k as f64).collect()
}

fn mixed(shares: &[f64], y: &[f64]) -> f64 {
    shares.iter().zip(y).map(|(share, y)| share * y).sum()
}

#[test]
fn one_input_follows_the_definition_with_ties_in_decimals() {
    for seed in 0..300 {
        let mut random = random(seed);
        let count = 1 + random.below(25);
        let reach = 1 + random.below(30);
        let whole = Vec::from_iter((0..count).map(|_| 2 * random.below(reach) as i64));
        let y = Vec::from_iter((0..count).map(|_| random.uniform()));
        let k = 1 + random.below(count + 2);
        let decimal = |whole: i64| (whole + 1234) as f64 / 100.0;
        let x = Vec::from_iter(whole.iter().map(|&it| decimal(it)));
        let fit = fit(&x, &y, &format!("model=lwr&local=knn&k={k}"));
        let at = |query: i64| shares(&Vec::from_iter(whole.iter().map(|x| (x - query).abs())), k);
        let what = format!("seed {seed}");
        for query in -3..2 * reach as i64 + 3 {
            let expected = at(query);
            let place = [decimal(query)];
            let kernel = finish(fit.equivalent_kernel(&place)).unwrap();
            assert_close(&kernel, &expected, 1e-14, &what);
            let value = finish(fit.predict(&place));
            assert_close(&value, &[mixed(&expected, &y)], 1e-14, &what);
            let variance = finish(fit.variance_factors(&place)).unwrap();
            assert_close(&variance, &[mixed(&expected, &expected)], 1e-14, &what);
        }
        let own = Vec::from_iter((0..count).map(|point| at(whole[point])[point]));
        assert_close(&finish(fit.leverages()).unwrap(), &own, 1e-14, &what);
        let residuals = Vec::from_iter((0..count).map(|i| y[i] - mixed(&at(whole[i]), &y)));
        assert_close(finish(fit.residuals()), &residuals, 1e-14, &what);
    }
}

#[test]
fn leaving_one_out_equals_refitting() {
    for seed in 0..200 {
        let mut random = random(seed);
        let count = 2 + random.below(20);
        let inputs = 1 + seed % 3;
        let reach = 1 + random.below(12);
        let x = Vec::from_iter((0..count * inputs).map(|_| random.below(reach) as f64 / 10.0));
        let y = Vec::from_iter((0..count).map(|_| random.uniform()));
        let k = 1 + random.below(count + 1);
        let fit = fit(&x, &y, &format!("model=lwr&local=knn&k={k}"));
        let residual = |point: usize| {
            let others = finish(fit.refit(fit.points().without(point))).unwrap();
            y[point] - finish(others.predict(&fit.points().row(point)))[0]
        };
        let expected = root_mean_square(&Vec::from_iter((0..count).map(residual))).unwrap();
        let rmse = finish(fit.leave_one_out()).unwrap();
        assert_close(&[rmse], &[expected], 1e-13, &format!("seed {seed}"));
    }
}

#[test]
fn several_inputs_are_measured_in_standard_deviations() {
    // A square grid, whose second input is in units a thousand times smaller.
    let cells = Vec::from_iter((0..25_i64).map(|cell| (cell / 5, cell % 5)));
    let first = cells.iter().map(|cell| cell.0 as f64 / 10.0);
    let x = Vec::from_iter(first.chain(cells.iter().map(|cell| cell.1 as f64 * 100.0)));
    let y = Vec::from_iter((0..25).map(|cell| f64::from(cell * cell % 7)));
    for k in 1..=25 {
        let fit = fit(&x, &y, &format!("model=lwr&local=knn&k={k}"));
        let value = |query: &(i64, i64)| {
            let square = |cell: &(i64, i64)| (cell.0 - query.0).pow(2) + (cell.1 - query.1).pow(2);
            mixed(&shares(&Vec::from_iter(cells.iter().map(square)), k), &y)
        };
        let expected = Vec::from_iter(cells.iter().map(value));
        assert_close(
            &finish(fit.predict(&x)),
            &expected,
            1e-13,
            &format!("k = {k}"),
        );
    }
}

#[test]
fn far_queries_and_huge_values_elsewhere_cost_no_digits() {
    let fit = fit(
        &[1.0, 2.0, 3.0, 4.0],
        &[1e100, 0.25, 0.5, 1.5],
        "model=lwr&local=knn&k=2",
    );
    assert_eq!(finish(fit.predict(&[1e100, 2.4])), [1.0, 0.375]);
    assert_eq!(fit.breaks(Span::new(0.0, 9.0)), [2.0, 3.0]);
}
