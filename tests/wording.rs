//! What the views and scripts say of formulas, penalties and dependent features is so.

mod support;

use regression_lab::export::{Language, script};
use regression_lab::pace::finish;
use regression_lab::plot::Mark;
use regression_lab::regression::ModelKind;
use regression_lab::views::Caption;
use support::page::{report, unfolded, words};
use support::study;

const FORMULA: &str =
    "x=1,2,3,4,5,6,7,8&y=2.1,2.9,4.6,6.2,9.8,13.1,20.5,28.9&basis=formula&formula=";

fn assert_says(link: &str, said: &str, unsaid: &str) {
    let text = words(&unfolded(&report(&study(link)).list));
    assert!(
        text.contains(said) && !text.contains(unsaid),
        "{link}: {text}"
    );
}

#[test]
fn the_summary_names_an_offset_as_its_baseline() {
    for (formula, baseline) in [
        ("b*x%2Bx^2", "no weight, and not"),
        ("a%2Bb*x%2Bx^2", "no weight, plus the best constant"),
    ] {
        assert_says(
            &format!("{FORMULA}{formula}&panel=summary"),
            baseline,
            "ŷ = 0",
        );
    }
}

#[test]
fn the_verdict_on_a_formula_speaks_of_the_penalty_in_use() {
    let link = format!("{FORMULA}a%2Bb*x%2Bc*sin(x)&panel=errors");
    assert_says(&link, "This formula misses", "The fit with no ridge");
    assert_says(
        &format!("{link}&lasso=8"),
        "λ₁ across its range",
        "The fit with no ridge",
    );
}

#[test]
fn the_verdict_names_only_the_inputs_that_a_formula_uses() {
    let link = "set=stackloss&inputs=1,2,3&output=4&basis=formula&formula=a%2Bb*x1&panel=errors";
    assert_says(link, "no numeric input but", "all on");
}

#[test]
fn the_verdict_on_a_local_model_says_what_it_weighs() {
    let link = "model=lwr&local=knn&panel=errors&df_axis=1";
    assert_says(link, "weighs only this local model", "was not compared");
}

#[test]
fn the_paths_of_a_formula_hold_the_whole_diamond() {
    let link = format!("{FORMULA}a%2Bb*x%2Bc*sin(x)&lasso=8&panel=paths");
    assert_says(&link, "its weights as typed", "weights on u");
    let figure = report(&study(&link)).figures[0].clone();
    let chart = &figure.charts[0];
    let outline = chart.marks.iter().find_map(|mark| match mark {
        Mark::Polygon(outline, _) => Some(outline),
        _ => None,
    });
    for &(x, y) in outline.unwrap() {
        assert!(x.abs() < chart.x.span().high && y.abs() < chart.y.span().high);
    }
}

#[test]
fn dependent_features_are_not_blamed_on_rounding() {
    let study = study(&format!("{FORMULA}a%2Bb*x%2Bc*x"));
    let notes = finish(Caption::new(&study)).notes.join(" ");
    assert!(notes.contains("a combination of the others"), "{notes}");
}

#[test]
fn scripts_label_a_formulas_weights_as_typed() {
    let study = study(&format!("{FORMULA}b*x%2Ba%2Bc*sin(x)"));
    let fit = finish(study.fit(ModelKind::Basis)).unwrap();
    for language in [Language::Python, Language::R] {
        let text = script(&study, &fit, language);
        assert!(text.contains(r#""a", "b", "c""#), "{text}");
    }
}
