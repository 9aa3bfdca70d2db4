//! Seeded properties that follow from the definitions.

use crate::support::{assert_close, fit, noisy, pick, random, try_fit};
use nalgebra::DMatrix;
use regression_lab::pace::finish;
use regression_lab::regression::basis::{Health, Units, apply_transposed};
use regression_lab::regression::svd::singular_values;
use regression_lab::regression::vector::{dot, gather, sorted};
use regression_lab::regression::{Span, root_mean_square};

const MODELS: [&str; 10] = [
    "degree=1",
    "degree=6",
    "degree=12&ridge=0.01",
    "basis=gauss&count=7",
    "basis=sigmoid&count=5&ridge=0.1",
    "basis=tanh&count=5",
    "degree=3&loss=absolute",
    "basis=gauss&count=5&loss=absolute",
    "model=lwr",
    "degree=0",
];

fn each_model(check: impl Fn(&[f64], &[f64], &str, usize)) {
    for seed in 0..40 {
        let (x, y) = noisy(&mut random(seed), [21, 45, 301, 701][seed / 10]);
        check(&x, &y, MODELS[seed % 10], seed);
    }
}

#[test]
fn shuffling_the_points_changes_nothing() {
    each_model(|x, y, settings, seed| {
        let order = random(seed + 99).shuffled(x.len());
        let at = Span::UNIT.grid(9);
        let shuffled = fit(&gather(x, &order), &gather(y, &order), settings);
        assert_close(
            &finish(shuffled.predict(&at)),
            &finish(fit(x, y, settings).predict(&at)),
            1e-9,
            settings,
        );
    });
}

#[test]
fn shifting_and_scaling_x_or_y_moves_the_curve_with_them() {
    each_model(|x, y, settings, seed| {
        let mut random = random(seed);
        let [x_scale, y_scale] = [(); 2].map(|()| pick(&mut random, &[1e-40, -3.0, 1e60]));
        let across = |values: &[f64]| {
            values
                .iter()
                .map(|x| (x + 500.0) * x_scale)
                .collect::<Vec<_>>()
        };
        let moved = fit(
            &across(x),
            &y.iter().map(|y| (y - 70.0) * y_scale).collect::<Vec<_>>(),
            settings,
        );
        let at = Span::UNIT.grid(9);
        let back: Vec<f64> = finish(moved.predict(&across(&at)))
            .iter()
            .map(|y| y / y_scale + 70.0)
            .collect();
        assert_close(
            &back,
            &finish(fit(x, y, settings).predict(&at)),
            1e-8,
            settings,
        );
    });
}

#[test]
fn least_squares_residuals_are_orthogonal_to_the_basis() {
    each_model(|x, y, settings, _| {
        let fit = fit(x, y, settings);
        if let Some(basis) = fit.basis().filter(|basis| basis.is_plain()) {
            let products = apply_transposed(
                &finish(basis.design().matrix(x, Units::Scaled)),
                finish(fit.residuals()),
            );
            assert_close(&products, &vec![0.0; products.len()], 1e-10, settings);
        }
    });
}

#[test]
fn training_error_never_rises_with_the_degree() {
    for seed in 0..12 {
        let (mut x, y) = noisy(&mut random(seed), [12, 33, 80, 600][seed % 4]);
        x.iter_mut()
            .for_each(|x| *x = x.powi(1 + 2 * (seed / 4) as i32));
        let errors: Vec<f64> = (0..=30)
            .map(|degree| {
                finish(fit(&x, &y, &format!("degree={degree}")).scores())
                    .rmse
                    .unwrap()
            })
            .collect();
        assert!(
            errors.windows(2).all(|pair| pair[1] <= pair[0] + 1e-12),
            "seed {seed}: {errors:?}"
        );
    }
}

#[test]
fn leave_one_out_equals_refitting_without_each_point() {
    let interpolating = [
        "degree=11",
        "degree=20",
        "basis=gauss&count=30",
        "model=lwr&tau=0.002",
        "degree=4&intercept=0",
    ];
    for (seed, settings) in MODELS.iter().chain(&interpolating).enumerate() {
        let (x, y) = noisy(&mut random(seed), 12);
        let settings = format!("{settings}&domain=0,1");
        let miss = |i: usize| {
            let others: Vec<usize> = (0..12).filter(|&other| other != i).collect();
            y[i] - finish(
                fit(&gather(&x, &others), &gather(&y, &others), &settings).predict(&[x[i]]),
            )[0]
        };
        let expected = root_mean_square(&(0..12).map(miss).collect::<Vec<_>>()).unwrap();
        assert_close(
            &[finish(fit(&x, &y, &settings).leave_one_out()).unwrap()],
            &[expected],
            1e-7,
            &settings,
        );
    }
}

#[test]
fn sigmoids_of_width_s_fit_the_same_curve_as_tanh_of_width_2s() {
    for seed in 0..10 {
        let (x, y) = noisy(&mut random(seed), 40);
        let at = Span::UNIT.grid(9);
        let width = 0.02 + 0.01 * seed as f64;
        let curve = |basis: &str, width: f64| {
            finish(fit(&x, &y, &format!("basis={basis}&count=6&width={width}")).predict(&at))
        };
        assert_close(
            &curve("sigmoid", width),
            &curve("tanh", 2.0 * width),
            1e-9,
            "sigmoid against tanh",
        );
    }
}

#[test]
fn the_recurrence_agrees_with_the_general_routine() {
    for seed in 0..10 {
        let (x, y) = noisy(&mut random(seed), 2000);
        let at = Span::UNIT.grid(9);
        // The terms basis always goes through Householder reflections.
        let [quick, general] = ["degree=3", "basis=terms&terms=x,x2,x3"]
            .map(|settings| finish(fit(&x, &y, settings).predict(&at)));
        assert_close(&quick, &general, 1e-12, "a cubic");
        // So does a second input, which adds nothing while it is constant.
        let padded = |x: &[f64]| [x, &vec![0.0; x.len()]].concat();
        let settings = format!("degree={}", 3 * seed + 3);
        assert_close(
            &finish(fit(&x, &y, &settings).predict(&at)),
            &finish(fit(&padded(&x), &y, &settings).predict(&padded(&at))),
            1e-10,
            &settings,
        );
    }
}

#[test]
fn shares_of_the_y_add_up_to_the_prediction() {
    each_model(|x, y, settings, _| {
        let fit = fit(x, y, settings);
        match finish(fit.equivalent_kernel(&[0.37])) {
            Some(shares) => assert_close(
                &[dot(&shares, y), shares.iter().sum()],
                &[finish(fit.predict(&[0.37]))[0], 1.0],
                1e-9,
                settings,
            ),
            None => assert!(settings.contains("absolute")),
        }
    });
}

#[test]
fn singular_values_are_recovered_from_nearly_singular_matrices() {
    for seed in 0..20 {
        let mut random = random(seed);
        let mut rotation = || {
            DMatrix::from_fn(12, 12, |_, _| random.uniform() - 0.5)
                .qr()
                .q()
        };
        let values: Vec<f64> = (0..12)
            .map(|k| 10f64.powf(-f64::from(k) * seed as f64 / 12.0))
            .collect();
        let matrix = rotation() * DMatrix::from_diagonal(&values.clone().into()) * rotation();
        assert_close(
            &sorted(&finish(singular_values(&matrix))),
            &sorted(&values),
            1e-14,
            "singular values",
        );
    }
}

#[test]
fn many_exact_fits_are_told_apart_from_ill_conditioning() {
    let (x, y) = noisy(&mut random(1), 40);
    let health = |count: usize, settings: &str| {
        fit(&x[..count], &y[..count], settings)
            .basis()
            .unwrap()
            .health()
    };
    assert_eq!(health(40, "degree=30"), Health::Ordinary);
    assert_eq!(health(10, "degree=10"), Health::ManyExactFits);
    assert_eq!(
        health(6, "basis=gauss&count=40&width=0.05"),
        Health::ManyExactFits
    );
    assert_eq!(
        health(40, "basis=gauss&count=24&width=1"),
        Health::IllConditioned
    );
    assert_eq!(
        health(40, "basis=gauss&count=24&width=1&ridge=1e-6"),
        Health::Ordinary
    );
}

#[test]
fn an_undefined_term_is_named_with_its_x() {
    let reason = try_fit(&[1.0, -2.0], &[1.0, 2.0], "basis=terms&terms=x,ln")
        .err()
        .unwrap();
    assert!(
        reason.starts_with("The term ln x is undefined at x = -2"),
        "{reason}"
    );
}

#[test]
fn any_finite_input_ends_with_a_result_or_an_error() {
    const VALUES: [f64; 12] = [
        0.0,
        1.0,
        -1.0,
        1e100,
        -1e100,
        5e-324,
        1e-300,
        1e-160,
        1e16,
        0.1,
        1.000_000_000_000_000_2,
        700.0,
    ];
    let mut fitted = 0;
    for seed in 0..4000 {
        let mut random = random(seed);
        let count = pick(&mut random, &[1, 2, 3, 7, 40]);
        let inputs = pick(&mut random, &[1, 1, 2]);
        let style = random.below(3);
        let mut column = |length: usize| {
            let level = pick(&mut random, &VALUES) / 2.0;
            let scale = pick(&mut random, &VALUES) / 2.0;
            (0..length)
                .map(|_| {
                    [
                        pick(&mut random, &VALUES),
                        level + scale * random.uniform(),
                        scale * random.uniform().powi(60),
                    ][style]
                })
                .collect::<Vec<_>>()
        };
        let x = column(count * inputs);
        let y = column(count);
        let at = column(40 * inputs);
        let options: [&[&str]; 7] = [
            &[
                "model=lwr",
                "basis=poly",
                "basis=poly",
                "basis=gauss",
                "basis=sigmoid",
                "basis=tanh",
                "basis=terms&terms=x3,exp,inv,sin",
                "basis=terms&terms=",
            ],
            &["degree=0&count=1", "degree=2&count=3", "degree=12&count=12"],
            &[
                "",
                "width=5e-324&tau=5e-324",
                "width=1e100&tau=1e300",
                "width=1e-160&tau=1e-160",
            ],
            &["", "", "ridge=1e-300", "ridge=1e100", "ridge=1"],
            &["", "", "intercept=0"],
            &["", "", "", "loss=absolute"],
            &["", "", "domain=0,5e-324", "domain=-1e100,1e100"],
        ];
        let settings = options.map(|options| pick(&mut random, options)).join("&");
        let Ok(fit) = try_fit(&x, &y, &settings) else {
            continue;
        };
        fitted += 1;
        assert_eq!(finish(fit.predict(&at)).len(), 40);
        let scores = finish(fit.scores());
        let left_out = if count < 40 || !settings.contains("absolute") {
            finish(fit.leave_one_out()).ok()
        } else {
            None
        };
        let all = [
            scores.r2,
            scores.mse,
            scores.rmse,
            scores.mae,
            finish(fit.df()),
            left_out,
        ];
        assert!(
            all.into_iter().flatten().all(f64::is_finite),
            "seed {seed}: {all:?}"
        );
        if let Some(basis) = fit.basis() {
            assert_eq!(
                finish(basis.refined_weights(Units::Raw)).len(),
                basis.layout().weight_count()
            );
            assert!(
                basis
                    .standard_errors(finish(fit.residuals()), Units::Raw)
                    .into_iter()
                    .flatten()
                    .all(f64::is_finite)
            );
        }
    }
    assert!(fitted > 2500, "only {fitted} were fitted");
}
