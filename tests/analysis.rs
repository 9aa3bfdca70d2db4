//! The numbers behind the inspector's views. `fixtures/reference.json` was computed with statsmodels
//! (OLS, WLS, prediction frames, influence), SciPy (distributions), scikit-learn (Ridge) and NumPy.

mod support;

use regression_lab::analysis::family::Family;
use regression_lab::analysis::line::{Moments, contours, residuals_of};
use regression_lab::analysis::{algebra, bands::bands, descent::descend, noise};
use regression_lab::data::random::Purpose;
use regression_lab::data::recipe::Noise;
use regression_lab::link::Named;
use regression_lab::pace::finish;
use regression_lab::regression::basis::Units;
use regression_lab::regression::lwr::kernel_weights;
use regression_lab::regression::student::critical_t;
use regression_lab::regression::vector::mean;
use regression_lab::regression::{Fit, Loss, ModelKind, Scores, Span, deviation, root_mean_square};
use regression_lab::scene::{Knob, StraightLine};
use support::{assert_close, complete, fit, numbers, study};

fn reference(name: &str) -> Vec<f64> {
    let text = include_str!("fixtures/reference.json");
    numbers(&serde_json::from_str::<serde_json::Value>(text).unwrap()[name])
}

#[track_caller]
fn matches(actual: &[f64], name: &str) {
    assert_close(actual, &reference(name), 1e-8, name);
}

fn fitted(settings: &str) -> Fit {
    fit(&reference("x"), &reference("y"), settings)
}

#[test]
fn weights_errors_bands_leverages_and_shares_match_statsmodels() {
    let fit = fitted("degree=2");
    let basis = fit.basis().unwrap();
    let bands = finish(bands(&fit, &reference("at"))).unwrap();
    matches(&basis.weights(Units::Raw), "weights");
    matches(
        &basis
            .standard_errors(finish(fit.residuals()), Units::Raw)
            .unwrap(),
        "errors",
    );
    matches(&bands.confidence, "confidence");
    matches(&bands.prediction, "prediction");
    matches(&finish(fit.leverages()).unwrap(), "leverage");
    matches(&finish(fit.equivalent_kernel(&[5.0])).unwrap(), "shares");
    matches(
        &[1, 2, 3, 8, 101, 5000].map(|freedom| critical_t(0.95, freedom)),
        "t",
    );
}

#[test]
fn bands_are_refused_where_they_would_be_wrong() {
    for settings in [
        "degree=2&ridge=1",
        "degree=2&loss=absolute",
        "degree=10",
        "model=lwr",
    ] {
        assert!(
            finish(bands(&fitted(settings), &[1.0])).is_err(),
            "{settings}"
        );
    }
}

#[test]
fn the_normal_equation_and_condition_numbers_match_numpy() {
    let fit = fitted("degree=2");
    let basis = fit.basis().unwrap();
    let (gram, moments) = finish(algebra::normal_equation(basis, Units::Raw));
    matches(gram.as_slice(), "gram");
    matches(&moments, "moments");
    matches(
        &algebra::inverse_formula(gram, moments, &[])
            .unwrap()
            .weights,
        "weights",
    );
    matches(
        &[Units::Raw, Units::Scaled].map(|units| finish(basis.factors().condition(units)).unwrap()),
        "condition",
    );
    // Raising the intercept by 1 raises every prediction by 1, so the first entry is N.
    let gradient = algebra::gradient(basis, &[1.0, 0.0, 0.0], Units::Scaled);
    assert_close(&[gradient[0].value], &[11.0], 1e-12, "the gradient");
}

#[test]
fn the_inverse_formula_breaks_where_the_solver_does_not() {
    let x = Span::new(2000.0, 2020.0).grid(21);
    let y: Vec<f64> = x.iter().map(|x| ((x - 2010.0) / 10.0).powi(6)).collect();
    let fit = fit(&x, &y, "degree=6");
    let basis = fit.basis().unwrap();
    let (gram, moments) = finish(algebra::normal_equation(basis, Units::Raw));
    let curve = algebra::inverse_formula(gram, moments, &[])
        .map(|formula| finish(algebra::curve(basis, &formula.weights, Units::Raw, &x)));
    assert!(curve.is_none_or(|curve| (curve[0] - y[0]).abs() > 0.01));
    assert_close(&finish(fit.predict(&x)), &y, 1e-13, "the solver");
}

#[test]
fn a_ridge_path_passes_through_scikit_learn() {
    let on_path = finish(
        Family::sharing(
            fitted("degree=2").basis().unwrap(),
            &support::scene("degree=2").model,
        )
        .fit(0.7),
    )
    .unwrap();
    matches(&on_path.basis().unwrap().weights(Units::Scaled), "ridge");
}

#[test]
fn gradient_descent_takes_the_same_steps_as_a_plain_numpy_loop() {
    let fit = fitted("degree=2");
    let run = |rate: f64, scaled: bool| {
        finish(descend(
            fit.basis().unwrap(),
            finish(fit.scores()).mse.unwrap(),
            rate,
            25,
            scaled,
        ))
        .unwrap()
    };
    for (name, run) in [
        ("descent_raw", run(0.0005, false)),
        ("descent_scaled", run(0.3, true)),
    ] {
        matches(
            &[&[run.losses[25], run.rate_limit], run.path[25].as_slice()].concat(),
            name,
        );
    }
    assert!(run(2.0, true).diverged && !run(1.0, true).diverged);
}

#[test]
fn likelihoods_quantiles_and_histograms_match_scipy() {
    let scores = finish(fitted("degree=2").scores());
    let total = |shape: Noise, sigma: f64| noise::log_likelihood(shape, sigma, &scores, 11);
    matches(
        &[
            total(
                Noise::Gaussian,
                noise::most_likely_sigma(Noise::Gaussian, &scores),
            ),
            total(Noise::Gaussian, 0.5),
            total(Noise::Laplace, 0.5),
        ],
        "likelihood",
    );
    matches(
        &noise::normal_scores(&reference("y"))
            .iter()
            .map(|score| score.1)
            .collect::<Vec<_>>(),
        "quantiles",
    );
    matches(
        &noise::histogram(&reference("y"), Span::new(0.0, 12.0), 4),
        "histogram",
    );
    for terms in [1, 12] {
        // A sum of k flat disturbances has a fourth moment of 3 − 1.2/k.
        let sums = noise::sums_of_disturbances(terms, 50_000);
        let fourth = mean(&sums.iter().map(|sum| sum.powi(4)).collect::<Vec<_>>());
        assert_close(
            &[deviation(&sums), fourth],
            &[1.0, 3.0 - 1.2 / terms as f64],
            0.03,
            "moments",
        );
    }
}

#[test]
fn lines_and_the_lwr_window_match_numpy_and_statsmodels() {
    let local = fitted("model=lwr&tau=1.5");
    let moments = Moments::of(local.points());
    let line = local.local().unwrap().line(4.0).unwrap();
    let StraightLine { intercept, slope } = moments.perpendicular().unwrap();
    matches(&[intercept, slope], "perpendicular");
    matches(&[moments.covariance, moments.variance.0], "covariance");
    matches(
        &[
            line.value,
            line.slope,
            kernel_weights(&reference("x"), 4.0, 1.5).1,
        ],
        "window",
    );
}

#[test]
fn every_line_on_a_contour_has_that_contours_loss() {
    for (loss, settings) in [
        (Loss::Squared, "degree=1"),
        (Loss::Absolute, "degree=1&loss=absolute"),
    ] {
        let fit = fitted(settings);
        let rises = [0.1, 1.0, 4.0];
        let points = fit.points();
        let weights = fit.basis().unwrap().weights(Units::Raw);
        let value = |line| {
            Some(Scores::new(&points.y, &residuals_of(line, points)))
                .and_then(|s| if loss == Loss::Squared { s.mse } else { s.mae })
                .unwrap()
        };
        let lowest = StraightLine {
            intercept: weights[0],
            slope: weights[1],
        };
        for (curve, rise) in finish(contours(points, loss, lowest, &rises, 1.0))
            .into_iter()
            .zip(rises)
        {
            curve.into_iter().for_each(|line| {
                assert_close(
                    &[(value(line) - value(lowest)) / rise],
                    &[1.0],
                    0.02,
                    settings,
                )
            });
        }
    }
}

#[test]
fn every_kind_of_sweep_equals_explicit_refits() {
    for (model, knob) in [
        ("", Knob::Degree),
        ("ridge=0.1", Knob::Degree),
        ("degree=8", Knob::Ridge),
        ("basis=gauss", Knob::Count),
        ("basis=tanh&ridge=0.01", Knob::Width),
        ("model=lwr", Knob::Tau),
    ] {
        for validation in ["loo", "kfold", "validation", "test"] {
            let study = study(&format!(
                "n=60&fresh=30&validation_fresh=20&folds=4&domain=0,1&validation={validation}&{model}"
            ));
            let points = study.points();
            let order = study.fold_order();
            for step in complete(&study, async || study.sweep(knob).await)
                .into_iter()
                .filter(|trial| knob.grid(&study).contains(&trial.value))
                .step_by(4)
            {
                let settings = format!("{model}&domain=0,1&{}={}", knob.name(), step.value);
                let held_out = |inside: &dyn Fn(usize) -> bool| {
                    let [inside, outside] = [true, false].map(|side| {
                        points.select(
                            &(0..60)
                                .filter(|&row| inside(row) == side)
                                .collect::<Vec<_>>(),
                        )
                    });
                    finish(fit(&outside.x, &outside.y, &settings).residuals_on(&inside))
                };
                let whole = fit(&points.x, &points.y, &settings);
                let misses: Vec<f64> = match validation {
                    "loo" => (0..60)
                        .flat_map(|left| held_out(&|row| row == left))
                        .collect(),
                    "kfold" => (0..4)
                        .flat_map(|fold| held_out(&|row| order[row] % 4 == fold))
                        .collect(),
                    "validation" => finish(whole.residuals_on(&study.sample.validation.points)),
                    _ => finish(whole.residuals_on(&study.sample.test.points)),
                };
                assert_close(
                    &[step.training.unwrap(), step.unseen.unwrap()],
                    &[
                        finish(whole.scores()).rmse.unwrap(),
                        root_mean_square(&misses).unwrap(),
                    ],
                    1e-6,
                    &settings,
                );
            }
        }
    }
}

#[test]
fn bias_variance_and_noise_add_up_to_simulated_test_error() {
    for (link, knob) in [
        ("degree=1", Knob::Degree),
        ("degree=5&n=40&noise=0.4&outliers=0.02", Knob::Degree),
        ("model=lwr&tau=0.05&n=50", Knob::Tau),
    ] {
        let study = study(link);
        let split = complete(&study, async || {
            study.decompositions(knob, &[knob.value(&study)]).await
        })[0];
        let recipe = study.scene.data.recipe().unwrap();
        let model = finish(study.fit(study.focus())).unwrap();
        let test = recipe.points(10_000, Purpose::Test);
        let error = |round| {
            root_mean_square(&finish(
                finish(model.refit(study.resample(round)))
                    .unwrap()
                    .residuals_on(&test),
            ))
            .unwrap()
            .powi(2)
        };
        let simulated = mean(&(0..1000).map(error).collect::<Vec<_>>());
        assert_close(
            &[(split.reducible.unwrap() + recipe.noise_floor().powi(2)) / simulated],
            &[1.0],
            0.04,
            link,
        );
    }
    let own = study("set=engel");
    assert!(
        complete(&own, async || own
            .decompositions(Knob::Degree, &[1.0])
            .await)[0]
            .bias_squared
            .is_err()
    );
}

#[test]
fn bumps_descend_a_second_time_and_polynomials_do_not() {
    let error = |link: &str| {
        let study = study(&format!("fresh=200&{link}"));
        root_mean_square(&finish(
            finish(study.fit(ModelKind::Basis))
                .unwrap()
                .residuals_on(&study.sample.test.points),
        ))
        .unwrap()
    };
    for basis in ["gauss", "sigmoid"] {
        assert!(
            error(&format!("basis={basis}&count=100"))
                < error(&format!("basis={basis}&count=14")) / 3.0,
            "{basis}"
        );
    }
    assert!(error("degree=30") > 5.0 * error("degree=3"));
}
