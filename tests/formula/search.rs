//! The search, with no start, on data made from known weights. Least squares can only do better
//! than those, so a fit that does worse has missed the deepest minimum.

use crate::support::{assert_close, fit, random};
use crate::{settings, squared_error, weights};
use regression_lab::pace::finish;
use regression_lab::regression::Span;

/// A formula, and a curve of its family on t from 0 to 1 with a shape that `s`, from 0 to 1, varies.
struct Family {
    formula: &'static str,
    curve: fn(t: f64, s: f64) -> f64,
    /// Whether the formula still holds the curve when x does not start at 0.
    can_shift: bool,
}

const fn family(formula: &'static str, can_shift: bool, curve: fn(f64, f64) -> f64) -> Family {
    Family {
        formula,
        curve,
        can_shift,
    }
}

fn logistic(t: f64, s: f64) -> f64 {
    1.0 / (1.0 + (-(6.0 + 9.0 * s) * (t - 0.3 - 0.4 * s)).exp())
}

fn peak(t: f64, centre: f64, width: f64) -> f64 {
    (-((t - centre) / width).powi(2) / 2.0).exp()
}

const FAMILIES: [Family; 20] = [
    family("a*exp(b*x)", true, |t, s| (-(1.0 + 8.0 * s) * t).exp()),
    family("a*exp(-x/T) + c", true, |t, s| {
        0.4 + (-(1.0 + 8.0 * s) * t).exp()
    }),
    family("a*2^(-x/h)", true, |t, s| (-(1.0 + 8.0 * s) * t).exp()),
    family("exp(a + b*x)", true, |t, s| (4.0 * s * t - 4.0 * s).exp()),
    family("a*exp(-b*x) + c*exp(-d*x)", false, |t, s| {
        0.5 * (-t).exp() + (-(8.0 + 20.0 * s) * t).exp()
    }),
    family("L/(1 + exp(-k*(x - m)))", true, logistic),
    family("L/(1 + b*exp(-k*x))", true, logistic),
    family("L/(1 + exp(a - k*x))", true, logistic),
    family("a + b*tanh((x - m)/w)", true, logistic),
    family("a*exp(-b*exp(-c*x))", false, |t, s| {
        (-5.0 * (-(3.0 + 5.0 * s) * t).exp()).exp()
    }),
    family("a*x^b", false, |t, s| t.powf(0.3 + 3.0 * s)),
    family("a*x^b + c", false, |t, s| t.powf(1.5 + 3.0 * s) - 0.5),
    family("V*x/(K + x)", false, |t, s| t / (0.02 + s + t)),
    family("a*x^n/(k^n + x^n)", false, |t, s| {
        t.powi(3) / ((0.2 + 0.4 * s).powi(3) + t.powi(3))
    }),
    family("a*exp(-(x - m)^2/(2*s^2)) + c", true, |t, s| {
        0.2 + peak(t, 0.1 + 0.8 * s, 0.03 + 0.1 * s)
    }),
    family("a/(1 + ((x - m)/g)^2)", true, |t, s| {
        1.0 / (1.0 + ((t - 0.8 + 0.6 * s) / 0.04).powi(2))
    }),
    family(
        "a*exp(-((x - b)/c)^2) + d*exp(-((x - f)/g)^2)",
        true,
        |t, s| peak(t, 0.2, 0.05) + 0.6 * peak(t, 0.45 + 0.4 * s, 0.07),
    ),
    family("a*sin(b*x + c) + d", true, |t, s| {
        2.0 + ((5.0 + 60.0 * s) * t + 4.0 * s).sin()
    }),
    family("a*exp(-b*x)*cos(w*x + p)", true, |t, s| {
        (-3.0 * t).exp() * ((12.0 + 60.0 * s) * t + 5.0 * s).cos()
    }),
    family(
        "exp(-x/T)*(a*sin(2*pi*f*x) + b*cos(2*pi*f*x)) + c",
        false,
        |t, s| 0.3 + (-2.0 * t).exp() * ((12.0 + 60.0 * s) * t + 1.0).cos(),
    ),
];

/// The range of x, and the size of y.
const SCALES: [(Span, f64); 5] = [
    (Span::new(0.0, 1.0), 1.0),
    (Span::new(0.0, 3e-9), 4e12),
    (Span::new(0.0, 8e7), 2e-11),
    (Span::new(1950.0, 2020.0), 7e9),
    (Span::new(0.0, 50.0), 1e-60),
];

#[test]
fn usual_curves_need_no_start_at_any_scale() {
    let mut misses = Vec::new();
    for (number, family) in FAMILIES.iter().enumerate() {
        for (seed, (range, size)) in SCALES.iter().cycle().take(15).enumerate() {
            if range.low != 0.0 && !family.can_shift {
                continue;
            }
            let mut random = random(100 * number + seed);
            let shape = random.uniform();
            let t = match seed / SCALES.len() {
                0 => Span::UNIT.grid(60),
                1 => Vec::from_iter((0..100).map(|_| random.uniform())),
                _ => Span::UNIT.grid(1000),
            };
            let noise = Vec::from_iter(t.iter().map(|_| 0.06 * size * (random.uniform() - 0.5)));
            let x = Vec::from_iter(t.iter().map(|&t| range.at(t)));
            let y = t
                .iter()
                .zip(&noise)
                .map(|(&t, noise)| size * (family.curve)(t, shape) + noise);
            let fit = fit(&x, &Vec::from_iter(y), &settings(family.formula));
            let ratio = squared_error(&fit) / noise.iter().map(|noise| noise * noise).sum::<f64>();
            if ratio > 1.0 || !fit.nonlinear().unwrap().is_settled() {
                misses.push(format!("{}, seed {seed}: {ratio}", family.formula));
            }
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn exact_data_gives_its_weights_back_in_their_plainest_form() {
    let x = Span::new(0.0, 10.0).grid(20_000);
    let curve = |x: &f64| 3.0 * (-0.2 * x).exp() * (2.5 * x - 1.0).sin();
    let y = Vec::from_iter(x.iter().map(curve));
    let fit = fit(&x, &y, &settings("a*exp(-b*x)*sin(w*x + p)"));
    assert_close(&weights(&fit), &[3.0, 0.2, 2.5, -1.0], 1e-11, "weights");
}

#[test]
fn a_start_chooses_its_own_valley() {
    let x = Span::new(0.0, 10.0).grid(200);
    let y = Vec::from_iter(x.iter().map(|x| 2.0 * (3.0 * x).sin() + (7.0 * x).sin()));
    let frequency = |start: &str| weights(&fit(&x, &y, &(settings("a*sin(b*x)") + start)))[1];
    assert_close(
        &[frequency(""), frequency("&start=b:7.1")],
        &[3.0, 7.0],
        0.01,
        "frequencies",
    );
}

#[test]
fn leaving_out_equals_refitting() {
    let x = Span::new(1.0, 5.0).grid(9);
    let y = [2.1, 2.4, 3.6, 4.1, 5.9, 7.0, 9.8, 12.0, 16.4];
    let settings = settings("a*exp(b*x)");
    let square = |row: usize| {
        let without = |values: &[f64]| [&values[..row], &values[row + 1..]].concat();
        let others = fit(&without(&x), &without(&y), &settings);
        (y[row] - finish(others.predict(&[x[row]]))[0]).powi(2)
    };
    let expected = ((0..9).map(square).sum::<f64>() / 9.0).sqrt();
    let left_out = finish(fit(&x, &y, &settings).leave_one_out()).unwrap();
    assert_close(&[left_out], &[expected], 1e-12, "RMSE");
}
