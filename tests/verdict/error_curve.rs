//! The error curve's band and axis, and that sliced work always ends.

use crate::report;
use crate::support::{assert_close, fit, study};
use regression_lab::pace::finish;
use regression_lab::regression::root_mean_square;
use regression_lab::scene::Knob;
use regression_lab::views::inspect;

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
