//! The files in `fixtures/files`, against the answers in `expected.json` there. None needs a question.

use crate::{names, points};
use regression_lab::import::workbook::{Workbook, is_workbook};
use regression_lab::import::{Answers, decode};
use serde_json::{Map, Value};

#[test]
fn each_file_gives_its_points() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/files");
    let open = |name: &str| std::fs::read(format!("{folder}/{name}")).unwrap();
    let cases: Map<String, Value> = serde_json::from_slice(&open("expected.json")).unwrap();
    for (name, expected) in cases {
        let bytes = open(&name);
        let text = if is_workbook(&bytes) {
            Workbook::open(bytes)
                .unwrap()
                .text(0, false, &|_| {})
                .unwrap()
        } else {
            decode::decode(&bytes, None, "US").0.into()
        };
        let imported = crate::try_read(&text, Answers::default()).expect(&name);
        assert_eq!(
            names(&imported),
            ["x", "y"].map(|key| expected[key].as_str().unwrap()),
            "{name}"
        );
        let (x, y): (Vec<f64>, Vec<f64>) = points(&imported).into_iter().unzip();
        assert_eq!(expected["n"], x.len(), "{name}");
        let r2 = covariance(&x, &y).powi(2) / covariance(&x, &x) / covariance(&y, &y);
        let slack = expected["slack"].as_f64().unwrap_or(1e-6);
        assert!(
            (r2 - expected["r2"].as_f64().unwrap()).abs() <= slack,
            "{name}: {r2}"
        );
        if let Some(spread) = expected["spreadOfY"].as_f64() {
            assert!((covariance(&y, &y).sqrt() - spread).abs() <= 1e-6, "{name}");
        }
    }
}

fn covariance(a: &[f64], b: &[f64]) -> f64 {
    let count = a.len() as f64;
    let [mean_a, mean_b] = [a, b].map(|values| values.iter().sum::<f64>() / count);
    a.iter()
        .zip(b)
        .map(|(a, b)| (a - mean_a) * (b - mean_b))
        .sum::<f64>()
        / count
}
