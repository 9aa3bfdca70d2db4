//! Exported scripts, run in Python and R, against the lab that wrote them.
//!
//! The scripts solve with LAPACK, LINPACK, HiGHS and quantreg, and `tests/solver` holds the lab to
//! 200-digit arithmetic. `PYTHON` and `RSCRIPT` name the interpreters; `scripts/test` sets them.

mod scenes;

#[path = "../support/mod.rs"]
mod support;

use regression_lab::analysis::summary::Summary;
use regression_lab::export::{Language, script};
use regression_lab::pace::finish;
use regression_lab::regression::basis::{BasisFit, Health, Units};
use regression_lab::regression::vector::largest_magnitude;
use regression_lab::regression::{Fit, Penalised, Points, Span};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

/// For predictions, of the larger of the value and the largest |y|. For weights, of the largest.
const TOLERANCE: f64 = 1e-7;
/// Where the lab itself says "too ill-conditioned to trust".
const UNTRUSTED_TOLERANCE: f64 = 1e-3;
/// Of a summary, which divides by residuals and so magnifies their error.
const SUMMARY_TOLERANCE: f64 = 1e-5;
/// Where to predict, as fractions of each input's range: between the points, and beyond them.
const PLACES: [f64; 9] = [-0.3, -0.02, 0.07, 0.23, 0.41, 0.66, 0.93, 1.05, 3.0];
/// How much worse the lab's absolute-loss fit may be, for a script to count it as tied.
const TIE_MARGIN: &str = "+ 1e-9 * size";
/// `coef(lm(stack.loss ~ ., stackloss))` in R.
const STACK_LOSS_WEIGHTS: [f64; 4] = [-39.919_674_4, 0.715_640_2, 1.295_286_1, -0.152_122_5];
/// Its script fits in the Newton basis, and converts back to the weights that are penalised.
const RAW_LASSO: &str = "n=10&spacing=even&degree=9&penalise=raw&lasso=0.001";

/// Each input goes through the places in another order, so that the rows are not on one line.
fn queries(points: &Points) -> Vec<f64> {
    let mut at = Vec::new();
    for input in 0..points.inputs {
        let x = points.input(input);
        let range = Span::of(x);
        let mut places = PLACES;
        places.rotate_left(2 * input % PLACES.len());
        // Terms such as ln x stay defined.
        let floor = if x.iter().all(|&x| x > 0.0) {
            0.5 * x.iter().copied().fold(f64::INFINITY, f64::min)
        } else {
            f64::NEG_INFINITY
        };
        at.extend(places.map(|place| range.at(place).max(floor)));
    }
    at
}

/// What one script printed, and its predictions.
#[derive(Default)]
struct Printed {
    weights: Vec<f64>,
    rmse: Vec<f64>,
    r2: Option<f64>,
    predictions: Vec<f64>,
    /// The numbers on each line of the summary.
    summary: Vec<Vec<f64>>,
}

impl Printed {
    fn read(text: &str) -> Result<Printed, String> {
        let mut printed = Printed::default();
        for line in text.lines().filter(|line| !line.is_empty()) {
            if let Some((label, cells)) = line.split_once('\t') {
                if label != "Term" {
                    let numbers: Result<_, _> = cells.split('\t').map(str::parse).collect();
                    printed.summary.push(numbers.map_err(|_| line)?);
                }
                continue;
            }
            let (label, value) = line.split_once(": ").ok_or(line)?;
            let number = || value.parse::<f64>().map_err(|_| line);
            match label {
                "R2" if value == "undefined" => {}
                "R2" => printed.r2 = Some(number()?),
                "RMSE" => printed.rmse.push(number()?),
                "prediction" => printed.predictions.push(number()?),
                _ => printed.weights.push(number()?),
            }
        }
        Ok(printed)
    }
}

/// The largest difference, each over its `scale`. Infinite if a value is missing or not a number.
fn worst(actual: &[f64], expected: &[f64], scale: impl Fn(usize) -> f64) -> f64 {
    if actual.len() != expected.len() {
        return f64::INFINITY;
    }
    (0..actual.len())
        .filter(|&i| actual[i] != expected[i])
        .map(|i| (actual[i] - expected[i]).abs() / scale(i))
        .map(|error| if error.is_nan() { f64::INFINITY } else { error })
        .fold(0.0, f64::max)
}

/// Weights are compared by the most that each adds to a fitted value.
fn weight_error(fit: &BasisFit, actual: &[f64]) -> f64 {
    let expected = finish(fit.refined_weights(Units::Raw));
    let design = finish(fit.design().matrix(&fit.points().x, Units::Raw));
    let reach = |j: usize| design.column(j).amax();
    let largest = (0..expected.len())
        .map(|j| expected[j].abs() * reach(j))
        .fold(largest_magnitude(&fit.points().y), f64::max);
    worst(actual, &expected, |j| largest / reach(j))
}

/// The summary's largest relative difference. A weight and its limits are measured against their
/// size plus the standard error, and a p by its logarithm.
fn summary_error(fit: &Fit, printed: &[Vec<f64>]) -> f64 {
    let Some(Ok(summary)) = fit.basis().map(|fit| finish(Summary::refined(fit))) else {
        return f64::INFINITY;
    };
    let log = |p: f64| p.max(1e-300).ln();
    let mut actual = printed.to_vec();
    // Each expected value, with what is added to its size.
    let mut expected = Vec::new();
    for (row, each) in actual.iter_mut().zip(&summary.estimates) {
        row[3] = log(row[3]);
        let error = each.standard_error;
        expected.extend([(each.weight, error), (error, 0.0), (each.t, 1.0)]);
        expected.extend([(log(each.p), 1.0), (each.low, error), (each.high, error)]);
    }
    expected.extend([(summary.adjusted_r2, 1.0), (summary.s, 0.0)]);
    if let Some((test, last)) = summary.f_test.zip(actual.last_mut()) {
        last[0] = log(last[0]);
        expected.extend([(test.f, 1.0), (log(test.p), 1.0)]);
    }
    let (values, floors): (Vec<f64>, Vec<f64>) = expected.into_iter().unzip();
    worst(&actual.concat(), &values, |i| values[i].abs() + floors[i])
}

/// How far each kind of result is from the lab's.
fn errors(fit: &Fit, printed: &Printed) -> [(&'static str, f64); 4] {
    let size = largest_magnitude(&fit.points().y);
    let expected = finish(fit.predict(&queries(fit.points())));
    let scores = finish(fit.scores());
    let curve = worst(&printed.predictions, &expected, |i| {
        expected[i].abs().max(size)
    });
    let weights = fit
        .basis()
        .map_or(0.0, |fit| weight_error(fit, &printed.weights));
    let rmse = worst(&printed.rmse, scores.rmse.as_slice(), |_| size);
    let r2 = worst(printed.r2.as_slice(), scores.r2.as_slice(), |_| {
        1.0 - scores.r2.unwrap_or(0.0).min(0.0)
    });
    [
        ("curve", curve),
        ("weights", weights),
        ("RMSE", rmse),
        ("R2", r2),
    ]
}

/// A penalty on raw or standardised weights can magnify rounding error without limit. Where the lab
/// warns of that, the script only has to run.
fn is_decided_by_rounding(fit: &BasisFit) -> bool {
    fit.health() == Health::IllConditioned && fit.layout().model.penalty.on() != Penalised::Scaled
}

struct Interpreter {
    language: Language,
    variable: &'static str,
    default: &'static str,
    extension: &'static str,
}

impl Interpreter {
    /// Runs the first `count` scripts of `folder` in one process.
    fn run(&self, folder: &Path, count: usize) -> Vec<Result<Printed, String>> {
        let program = env::var(self.variable).unwrap_or(self.default.into());
        let runner = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scripts/run");
        let output = Command::new(&program)
            .arg(runner.with_extension(self.extension))
            .arg(folder)
            .arg(count.to_string())
            // Threads only slow matrices this small.
            .env("OPENBLAS_NUM_THREADS", "1")
            .output()
            .unwrap_or_else(|error| panic!("{program}: {error}. Set {}.", self.variable));
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{program}: {complaint}");
        let text = String::from_utf8_lossy(&output.stdout);
        let results = Vec::from_iter(text.split("===").skip(1).map(Printed::read));
        assert_eq!(results.len(), count);
        results
    }

    fn check(&self) {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(self.extension);
        fs::create_dir_all(&folder).unwrap();
        let mut links = scenes::links();
        links.push(RAW_LASSO.into());
        let mut fits = Vec::new();
        for (number, link) in links.iter().enumerate() {
            let study = support::study(link);
            let fit = finish(study.fit(study.focus()))
                .unwrap_or_else(|error| panic!("{link}: {error:?}"));
            let at = Vec::from_iter(queries(fit.points()).iter().map(|x| format!("{x:e}")));
            let stem = folder.join(number.to_string());
            let mut code = script(&study, &fit, self.language);
            if link == scenes::UNIQUE_MEDIAN_LINE {
                // With the lab's way to break a tie disabled, the script's own solver must agree.
                assert!(code.contains(TIE_MARGIN));
                code = code.replace(TIE_MARGIN, "- size");
            }
            fs::write(stem.with_extension(self.extension), code).unwrap();
            fs::write(stem.with_extension("txt"), at.join("\n")).unwrap();
            fits.push(fit);
        }

        let mut faults = Vec::new();
        let mut largest = 0.0_f64;
        let mut untrusted = Vec::new();
        let mut summaries = Vec::new();
        let mut undecided = 0;
        for (number, printed) in self.run(&folder, links.len()).into_iter().enumerate() {
            let link = &links[number];
            let fit = &fits[number];
            let mut fault = |what: &str| faults.push(format!("{number} {link:.90}: {what}"));
            let printed = match printed {
                Ok(printed) => printed,
                Err(line) => {
                    fault(&line);
                    continue;
                }
            };
            if link == scenes::STACK_LOSS {
                support::assert_close(&printed.weights, &STACK_LOSS_WEIGHTS, 1e-7, link);
            }
            if link == RAW_LASSO {
                let zeros = |weights: &[f64]| Vec::from_iter(weights.iter().map(|&w| w == 0.0));
                let expected = zeros(&fit.basis().unwrap().weights(Units::Raw));
                assert!(expected.contains(&true));
                assert_eq!(zeros(&printed.weights), expected);
            }
            if !printed.summary.is_empty() || link == scenes::STACK_LOSS {
                let error = summary_error(fit, &printed.summary);
                summaries.push(error);
                if error > SUMMARY_TOLERANCE {
                    fault(&format!("summary off by {error:.1e}"));
                }
            }
            if fit.basis().is_some_and(is_decided_by_rounding) {
                undecided += 1;
                continue;
            }
            let (what, error) = errors(fit, &printed)
                .into_iter()
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .unwrap();
            let tolerance = if fit.basis().map(BasisFit::health) == Some(Health::IllConditioned) {
                untrusted.push(error);
                UNTRUSTED_TOLERANCE
            } else {
                largest = largest.max(error);
                TOLERANCE
            };
            if error > tolerance {
                fault(&format!("{what} off by {error:.1e}, against {tolerance:e}"));
            }
        }
        println!(
            "{:?}: {} scenes within {largest:.1e}, and {} untrusted ones within {:.1e}",
            self.language,
            links.len() - untrusted.len() - undecided,
            untrusted.len(),
            largest_magnitude(&untrusted)
        );
        println!("{undecided} scenes that rounding decides");
        assert!(100 * undecided < links.len());
        let worst_summary = largest_magnitude(&summaries);
        println!("{} summaries within {worst_summary:.1e}", summaries.len());
        assert!(faults.is_empty(), "in {folder:?}:\n{}", faults.join("\n"));
    }
}

#[test]
#[ignore = "needs Python with SciPy, which scripts/test installs"]
fn python_scripts_give_the_labs_curve_and_weights() {
    let python = Interpreter {
        language: Language::Python,
        variable: "PYTHON",
        default: "python3",
        extension: "py",
    };
    python.check();
}

#[test]
#[ignore = "needs R with quantreg, which scripts/test installs"]
fn r_scripts_give_the_labs_curve_and_weights() {
    let r = Interpreter {
        language: Language::R,
        variable: "RSCRIPT",
        default: "Rscript",
        extension: "R",
    };
    r.check();
}
