use crate::support::{assert_close, complete, fit, noisy, random, study};
use crate::{drawing, text};
use regression_lab::analysis::Study;
use regression_lab::analysis::resample::{Decomposition, SAMPLES, Unmeasured, mean_curve};
use regression_lab::pace::{self, finish};
use regression_lab::regression::vector::{difference, dot, mean};
use regression_lab::regression::{Points, Span};
use regression_lab::scene::Knob;

fn split(study: &Study) -> Decomposition {
    let knob = Knob::available(&study.model())[0];
    let work = async || study.decompositions(knob, &[knob.value(study)]).await;
    complete(study, work)[0]
}

fn places() -> Vec<f64> {
    (0..100).map(|i| (f64::from(i) + 0.5) / 100.0).collect()
}

fn mean_squared_gap(a: &[f64], b: &[f64]) -> f64 {
    let gaps = difference(a, b);
    dot(&gaps, &gaps) / gaps.len() as f64
}

fn refit(study: &Study, points: Points) -> Vec<f64> {
    let fit = finish(study.fit(study.focus())).unwrap();
    finish(finish(fit.refit(points)).unwrap().predict(&places()))
}

/// Bias² and variance of refits to 4,000 samples.
fn simulated(study: &Study) -> [f64; 2] {
    let sample = |round| refit(study, study.resample(round));
    let fits: Vec<Vec<f64>> = (0..4000).map(sample).collect();
    let curves: Vec<&[f64]> = fits.iter().map(Vec::as_slice).collect();
    let centre = mean_curve(&curves);
    let spread = |fit: &Vec<f64>| mean_squared_gap(fit, &centre);
    let spreads: Vec<f64> = fits.iter().map(spread).collect();
    let recipe = study.scene.data.recipe();
    let bias = |truth: Vec<f64>| mean_squared_gap(&centre, &truth);
    let truth = recipe.map(|recipe| recipe.truth(&places()));
    [truth.map_or(0.0, bias), mean(&spreads)]
}

#[test]
fn exact_parts_match_explicit_refits_to_the_truth_and_to_each_unit_vector() {
    for link in [
        "degree=9",
        "degree=12&ridge=0.01&outliers=0.1",
        "n=6&degree=9",
        "basis=gauss&count=6&intercept=0&test_share=0.3",
        "model=lwr&tau=0.05",
        "model=lwr&tau=0.002",
        "model=lwr&tau=0.2&n=300",
    ] {
        let study = study(link);
        let recipe = study.scene.data.recipe().unwrap();
        let x = &study.points().x;
        let fitted = |y: Vec<f64>| refit(&study, Points::single(x.clone(), y));
        let bias = mean_squared_gap(&fitted(recipe.truth(x)), &recipe.truth(&places()));
        let unit = |i: usize| (0..x.len()).map(|j| f64::from(i == j)).collect();
        let squared_weight = |i| mean_squared_gap(&fitted(unit(i)), &[0.0; 100]);
        let noise = recipe.noise.powi(2) + 4.0 * recipe.outliers;
        let variance = noise * (0..x.len()).map(squared_weight).sum::<f64>();
        let parts = split(&study);
        let ratios = [
            parts.bias_squared.unwrap() / bias,
            parts.variance.unwrap() / variance,
        ];
        assert_close(&ratios, &[1.0, 1.0], 1e-5, link);
    }
}

#[test]
fn lwr_variance_factors_are_the_squared_equivalent_kernel_summed_point_by_point() {
    for count in [1, 2, 7, 60, 3000] {
        let (mut x, y) = noisy(&mut random(count), count);
        x[0] = x[count / 2];
        for tau in [1e-6, 1e-3, 0.02, 0.3, 1.2, 50.0] {
            let fit = fit(&x, &y, &format!("model=lwr&tau={tau}"));
            let at = Span::new(-0.2, 1.2).grid(41);
            let direct = |&query: &f64| {
                let kernel = finish(fit.equivalent_kernel(&[query])).unwrap();
                dot(&kernel, &kernel)
            };
            let factors = finish(fit.variance_factors(&at)).unwrap();
            let ratio = |(factor, query): (&f64, &f64)| factor / direct(query);
            let ratios: Vec<f64> = factors.iter().zip(&at).map(ratio).collect();
            assert_close(&ratios, &[1.0; 41], 1e-5, &format!("{count}, {tau}"));
        }
    }
}

#[test]
fn the_variance_is_that_of_a_large_simulation() {
    for (link, tolerance) in [
        ("degree=4&outliers=0.1&noise_shape=laplace", 0.1),
        ("x=1,2,3,4,5,6&y=1,3,2,5,4,4&degree=0", 0.1),
        ("degree=1&loss=absolute&n=30", 0.4),
        ("degree=1&new_x=1&n=30", 0.4),
    ] {
        let study = study(link);
        let ratio = split(&study).variance.unwrap() / simulated(&study)[1];
        assert_close(&[ratio], &[1.0], tolerance, link);
    }
    let stiff = study("degree=1&loss=absolute&n=30");
    let ratio = split(&stiff).bias_squared.unwrap() / simulated(&stiff)[0];
    assert_close(&[ratio], &[1.0], 0.05, "bias under absolute loss");
}

/// A line is unbiased for a true line, under either loss, since the noise is symmetric.
#[test]
fn sampling_noise_and_rounding_do_not_pass_for_bias() {
    assert_eq!(split(&study("curve=line&degree=9")).bias_squared, Ok(0.0));
    for seed in 1..20 {
        for model in ["degree=9&new_x=1", "degree=9&loss=absolute"] {
            let parts = split(&study(&format!("curve=line&seed={seed}&{model}")));
            assert!(parts.bias_squared.is_err(), "{seed}, {model}: {parts:?}");
        }
    }
    let shown = text(&study("degree=9&new_x=1&panel=bias"));
    assert!(shown.contains("Bias² –") && shown.contains("a few wild fits"));
}

/// Fits of 3 ± 1 have a sample variance of 40/39, and their mean a variance of 1/39.
#[test]
fn simulated_bias_is_corrected_by_the_variance_of_the_mean() {
    let curves = [&[2.0][..], &[4.0][..]].repeat(SAMPLES / 2);
    let parts = Decomposition::of(&curves, Some(&[0.0]), 0.0);
    let found = [parts.bias_squared.unwrap(), parts.variance.unwrap()];
    assert_close(&found, &[9.0 - 1.0 / 39.0, 40.0 / 39.0], 1e-12, "");
}

#[test]
fn real_data_has_only_a_variance() {
    for link in ["set=engel&degree=1", "set=engel&degree=1&new_x=1"] {
        let study = study(&format!("{link}&panel=bias"));
        assert_eq!(split(&study).bias_squared, Err(Unmeasured::NoTruth));
        assert!(!text(&study).contains("Bias²"));
    }
}

#[test]
fn the_axis_contains_the_current_error() {
    for link in ["", "degree=9", "degree=14", "noise=5", "set=co2&degree=2"] {
        let study = study(&format!("{link}&panel=bias"));
        let parts = split(&study);
        let recipe = study.scene.data.recipe();
        let noise = recipe.map_or(0.0, |recipe| recipe.noise.powi(2));
        let error = parts.reducible.or(parts.variance).unwrap() + noise;
        let axis = drawing(&study, "Bias and variance").figure.charts[0]
            .y
            .span();
        assert!(axis.contains(error), "{link}");
    }
}

#[test]
fn exact_parts_cost_a_few_fits_of_each_setting_at_large_n() {
    for link in ["n=100000", "n=100000&model=lwr"] {
        let study = study(link);
        let knob = Knob::available(&study.model())[0];
        let values = knob.grid(&study);
        let start = pace::slices();
        let parts = complete(&study, async || study.decompositions(knob, &values).await);
        assert!(parts.iter().all(|parts| parts.reducible.is_ok()));
        let slices = pace::slices() - start;
        assert!(slices < 2000, "{link}: {slices}");
    }
}
