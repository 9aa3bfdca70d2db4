use crate::support::{complete, numbers, study};
use crate::{assert_within, cases, link_of};
use regression_lab::analysis::Study;
use regression_lab::analysis::bayes::{Belief, evidence_by_size, prior_of, size_knob};
use regression_lab::analysis::bell::Bell;
use regression_lab::data::builtin::SETS;
use regression_lab::pace::finish;
use regression_lab::regression::Span;
use regression_lab::regression::basis::{Observations, Spreads};
use regression_lab::regression::vector::{difference, largest_magnitude};
use regression_lab::regression::{ModelKind, root_mean_square};

pub fn belief_of(study: &Study) -> Belief {
    let fit = finish(study.fit(ModelKind::Basis)).unwrap();
    finish(Belief::new(study, fit.basis().unwrap())).unwrap()
}

fn best_size(link: &str) -> f64 {
    let study = study(link);
    let knob = size_knob(&study).unwrap();
    let all = complete(&study, async || evidence_by_size(&study, knob).await);
    let best = all
        .iter()
        .max_by(|a, b| a.logarithm.total_cmp(&b.logarithm));
    best.unwrap().size
}

#[test]
fn mean_spread_and_evidence_match_a_gaussian_process_in_mpmath() {
    for case in cases("posteriors") {
        let settings = case["settings"].as_str().unwrap();
        let study = study(&format!("{}&{settings}", link_of(&case)));
        let fit = finish(study.fit(ModelKind::Basis)).unwrap();
        let entered = case["entered"].as_u64().unwrap() as usize;
        let some = study.points().select(&Vec::from_iter(0..entered));
        let some = Some(some).filter(|_| entered < study.points().len());
        let has_all = some.is_none();
        let factors = fit.basis().unwrap().factors();
        let observed = finish(Observations::new(factors, prior_of(&study), some)).unwrap();
        let spreads = belief_of(&study).spreads;
        let posterior = finish(observed.posterior(spreads, 0.0)).unwrap();
        let curves = finish(posterior.curves(&numbers(&case["at"]), &[]));
        for (key, actual) in [("mean", curves.mean), ("deviation", curves.deviation)] {
            let expected = numbers(&case[key]);
            let tolerance = 1e-8 * largest_magnitude(&expected);
            assert_within(&actual, &expected, tolerance, &format!("{settings}: {key}"));
        }

        let expected = case["log_evidence"].as_f64().unwrap();
        let mut evidences = vec![observed.spectrum.log_evidence(spreads)];
        if has_all {
            let knob = size_knob(&study).unwrap();
            let all = complete(&study, async || evidence_by_size(&study, knob).await);
            let present = all.iter().find(|one| one.size == knob.value(&study));
            evidences.push(present.unwrap().logarithm);
        }
        for evidence in evidences {
            let tolerance = 1e-8 * expected.abs().max(1.0);
            assert_within(&[evidence], &[expected], tolerance, settings);
        }
    }
}

#[test]
fn sampled_curves_have_the_posteriors_mean_and_spread() {
    const SAMPLES: usize = 4000;
    let belief = belief_of(&study("degree=5&entered=4"));
    let curves = finish(
        belief
            .posterior
            .curves(&[0.1, 0.5, 1.2], &belief.normals(SAMPLES)),
    );
    for i in 0..3 {
        let standard = |sample: &Vec<f64>| (sample[i] - curves.mean[i]) / curves.deviation[i];
        let scores = Vec::from_iter(curves.samples.iter().map(standard));
        let mean = scores.iter().sum::<f64>() / SAMPLES as f64;
        let moments = [mean, root_mean_square(&scores).unwrap()];
        assert_within(&moments, &[0.0, 1.0], 0.06, "moments");
    }
}

#[test]
fn sampled_curves_move_continuously_with_a_point_and_with_each_slider() {
    const STEPS: usize = 2000;
    // The point passes the others, and the end of the domain.
    let moved = |t: f64| format!("x=0,0.2,0.45,0.7,1,{}&y=0,1,0.3,-1,0.1,{t}", 1.2 * t);
    let links: [&dyn Fn(f64) -> String; 5] = [
        &|t| format!("{}&degree=3", moved(t)),
        &|t| format!("{}&degree=8&prior_sd=1&noise_sd=0.2", moved(t)),
        &|t| format!("{}&basis=gauss&count=9&prior_sd=1&noise_sd=0.2", moved(t)),
        &|t| format!("degree=6&entered=5&prior_sd={}", 0.1 + 2.0 * t),
        &|t| format!("basis=sigmoid&noise_sd={}", 0.05 + t),
    ];
    for link in links {
        let samples = |t: f64| {
            let belief = belief_of(&study(&link(t)));
            let curves = finish(
                belief
                    .posterior
                    .curves(&[0.1, 0.6, 0.9], &belief.normals(5)),
            );
            curves.samples.concat()
        };
        let jumps = |span: Span, steps: usize| {
            let all = Vec::from_iter(span.grid(steps + 1).into_iter().map(samples));
            Vec::from_iter(
                all.windows(2)
                    .map(|pair| largest_magnitude(&difference(&pair[0], &pair[1]))),
            )
        };
        for (step, jump) in jumps(Span::UNIT, STEPS).into_iter().enumerate() {
            // A steep stretch falls into small moves when it is divided, and a leap does not.
            if jump >= 0.02 {
                let [from, to] = [step, step + 1].map(|step| step as f64 / STEPS as f64);
                let largest = largest_magnitude(&jumps(Span::new(from, to), 50));
                assert!(largest < 0.002, "{}: {largest} in step {step}", link(0.0));
            }
        }
    }
}

#[test]
fn the_estimates_follow_the_units_and_find_the_generators_noise() {
    let spreads = |link: &str| belief_of(&study(link)).spreads;
    let plain = spreads("x=1,2,3,4,5,6&y=1,3,2,5,4,7&degree=2");
    let scaled =
        spreads("x=1e9,2e9,3e9,4e9,5e9,6e9&y=1e-30,3e-30,2e-30,5e-30,4e-30,7e-30&degree=2");
    let Spreads { prior, noise } = scaled;
    let rescaled = [prior * 1e30, noise * 1e30];
    assert_within(&rescaled, &[plain.prior, plain.noise], 1e-9, "units");
    let noise = spreads("n=3000&noise=0.3&degree=7").noise;
    assert_within(&[noise], &[0.3], 0.015, "noise");
}

#[test]
fn on_every_built_in_set_the_estimated_band_holds_most_points() {
    for set in &SETS {
        for model in ["degree=1", "degree=5", "basis=gauss"] {
            let study = study(&format!("set={}&{model}", set.id));
            let belief = belief_of(&study);
            let points = study.points();
            let curves = finish(belief.posterior.curves(&points.x, &[]));
            let score = |i: usize| {
                (points.y[i] - curves.mean[i]) / curves.deviation[i].hypot(belief.spreads.noise)
            };
            let scores = Vec::from_iter((0..points.len()).map(score));
            let size = root_mean_square(&scores).unwrap();
            assert!((0.1..1.05).contains(&size), "{} {model}: {size}", set.id);
        }
    }
}

#[test]
fn the_evidence_finds_the_true_degree_wherever_the_knob_stands() {
    for degree in [0, 3, 11] {
        let best = |curve: &str| best_size(&format!("curve={curve}&n=200&degree={degree}"));
        assert_eq!([best("line"), best("parabola")], [1.0, 2.0]);
    }
}

#[test]
fn a_bell_is_the_product_of_its_measurements() {
    // p = 0.1 ± 0.01 twice and p + q = 0.3 ± 0.02, so var p = 0.00005 and var q = 0.00045.
    let twice = Bell::default()
        .times([100.0, 0.0, 10.0])
        .times([100.0, 0.0, 10.0]);
    let bell = twice.product(Bell::default().times([50.0, 50.0, 15.0]));
    let (p, q): (Vec<f64>, Vec<f64>) = bell.contour(2.0).into_iter().unzip();
    let expected = [0.1 + 2.0 * 0.00005f64.sqrt(), 0.2 + 2.0 * 0.00045f64.sqrt()];
    let reach = [largest_magnitude(&p), largest_magnitude(&q)];
    assert_within(&reach, &expected, 3e-5, "reach");
}
