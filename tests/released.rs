//! What users stored with a released version opens with the scores that it had. The links, the scene
//! file and the storage record in `fixtures/released` were written and scored by the release 2820171.

mod support;

use regression_lab::data::table::{Column, SharedTable, Table};
use regression_lab::link;
use regression_lab::pace::finish;
use regression_lab::scene::Scene;
use serde_json::Value;
use support::{scene, study_of};

fn fixture(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/released");
    std::fs::read_to_string(format!("{folder}/{name}")).unwrap()
}

fn json(name: &str) -> Value {
    serde_json::from_str(&fixture(name)).unwrap()
}

#[track_caller]
fn assert_scores(scene: Scene, expected: &Value, what: &str) {
    let study = study_of(scene);
    let fit = finish(study.fit(study.focus())).unwrap();
    let scores = finish(fit.scores());
    let actual = [
        ("n", Some(study.points().len() as f64)),
        ("r2", scores.r2),
        ("rmse", scores.rmse),
        ("loo_rmse", finish(fit.leave_one_out()).ok()),
    ];
    for (name, actual) in actual {
        let expected = expected[name].as_f64();
        let agrees = match (actual, expected) {
            // An exact fit's error is rounding, so it has an absolute tolerance too.
            (Some(actual), Some(expected)) => {
                (actual - expected).abs() <= 1e-8 * expected.abs() + 1e-12
            }
            _ => actual == expected,
        };
        assert!(agrees, "{what}: {name} is {actual:?}, not {expected:?}");
    }
}

#[test]
fn released_links_give_the_scores_that_they_gave() {
    let links = json("links.json");
    assert_eq!(links.as_array().unwrap().len(), 34);
    for case in links.as_array().unwrap() {
        let text = case["link"].as_str().unwrap();
        assert_scores(scene(text), case, text);
    }
}

#[test]
fn a_released_scene_file_and_storage_record_give_the_scores_that_they_gave() {
    let record = json("storage.json");
    let column = |parts: &Value| Column {
        name: parts[0].as_str().unwrap().into(),
        is_date: parts[1].as_bool().unwrap(),
        decimal_comma: false,
        texts: None,
        values: parts[2]
            .as_array()
            .unwrap()
            .iter()
            .map(|value| value.as_f64().unwrap_or(f64::NAN))
            .collect(),
    };
    let table = SharedTable::from(Table {
        columns: record["columns"]
            .as_array()
            .unwrap()
            .iter()
            .map(column)
            .collect(),
    });
    assert_eq!(format!("{:016x}", table.fingerprint()), record["key"]);
    let stored = link::read(record["link"].as_str().unwrap(), &|_| Some(table.clone()));
    let stored = Scene::clone(stored.workspace.unwrap().scene());
    assert_scores(stored, &record["expect"], "the stored table");
    assert_scores(
        scene(&fixture("scene.regression-lab.txt")),
        &record["expect"],
        "the scene file",
    );
}
