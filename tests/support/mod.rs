//! What the native tests share.
#![allow(dead_code, reason = "each test binary uses a part")]

use regression_lab::analysis::{Cache, Study};
use regression_lab::data::random::{Purpose, Random};
use regression_lab::link;
use regression_lab::pace::finish;
use regression_lab::regression::{Fit, Points};
use regression_lab::scene::{Scene, Workspace};
use regression_lab::views::messages;
use std::rc::Rc;
use std::sync::Arc;

pub mod page;
pub mod readouts;

/// The fit that a script would get, or the sentence that it would be refused with.
pub fn try_fit(x: &[f64], y: &[f64], settings: &str) -> Result<Fit, String> {
    let model = link::read_model(settings).map_err(|problem| problem.to_string())?;
    let points = Points::checked(x.to_vec(), y.to_vec()).map_err(messages::points_error)?;
    finish(Fit::new(&model, Rc::new(points))).map_err(messages::fit_error)
}

pub fn fit(x: &[f64], y: &[f64], settings: &str) -> Fit {
    try_fit(x, y, settings).unwrap_or_else(|reason| panic!("{settings}: {reason}"))
}

/// The workspace of a link that must open without complaint.
#[track_caller]
pub fn workspace(text: &str) -> Workspace {
    let opened = link::read(text, &|_| None);
    assert_eq!(opened.problems, [], "{text}");
    opened.workspace.unwrap()
}

#[track_caller]
pub fn scene(text: &str) -> Scene {
    Scene::clone(workspace(text).scene())
}

pub fn study_of(scene: Scene) -> Study {
    Study::new(Arc::new(scene), Rc::new(Cache::default()))
}

pub fn study(text: &str) -> Study {
    study_of(scene(text))
}

/// Repeats work that may stop early to show interim results, until it is complete.
pub fn complete<T>(study: &Study, work: impl AsyncFn() -> T) -> T {
    finish(study.complete(work))
}

pub fn random(seed: usize) -> Random {
    Random::new(seed, Purpose::Training)
}

pub fn pick<T: Copy>(random: &mut Random, options: &[T]) -> T {
    options[random.below(options.len())]
}

/// A noisy sine on [0, 1].
pub fn noisy(random: &mut Random, count: usize) -> (Vec<f64>, Vec<f64>) {
    let x: Vec<f64> = (0..count).map(|_| random.uniform()).collect();
    let y = x
        .iter()
        .map(|x| (6.0 * x).sin() + random.uniform() - 0.5)
        .collect();
    (x, y)
}

pub fn numbers(value: &serde_json::Value) -> Vec<f64> {
    value
        .as_array()
        .unwrap()
        .iter()
        .map(|number| number.as_f64().unwrap())
        .collect()
}

#[track_caller]
pub fn assert_close(actual: &[f64], expected: &[f64], tolerance: f64, what: &str) {
    assert_eq!(actual.len(), expected.len(), "{what}");
    for (i, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        assert!(
            (actual - expected).abs() <= tolerance * expected.abs().max(1.0),
            "{what}, value {i}: {actual} against {expected}"
        );
    }
}
