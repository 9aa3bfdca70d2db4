//! A formula in a scene: its names, shortcuts, equation, views and drags.

use crate::support::page::{item, report, unfolded, words};
use crate::support::{assert_close, scene, study, study_of};
use crate::{settings, weights};
use regression_lab::analysis::Study;
use regression_lab::export::{Equation, Notation};
use regression_lab::pace::finish;
use regression_lab::regression::{Fit, ModelKind};
use regression_lab::scene::{Action, Scene, Work};
use regression_lab::views::{Block, Command, basis_card};
use std::rc::Rc;
use std::sync::Arc;

fn fit_of(study: &Study) -> Rc<Fit> {
    finish(study.fit(ModelKind::Basis)).unwrap()
}

fn pressed(scene: &Scene, blocks: &[Block], label: &str) -> Scene {
    let Some(Command::Change(change)) = item(&unfolded(blocks), label).unwrap().command else {
        panic!("{label} does nothing");
    };
    scene.after(change.action().unwrap()).unwrap()
}

fn pressed_in_card(scene: &Scene, label: &str) -> Scene {
    pressed(scene, &basis_card(&study_of(scene.clone())), label)
}

#[test]
fn names_of_columns_hold_in_the_scene_and_in_its_pins() {
    let data = "x=1,2,3,4,5,6&c3=2,7,1,8,3,1&y=3,1,4,1,5,9&inputs=1,3&names=TV,Sales,Radio";
    let named = scene(&format!(
        "{data}&{}",
        settings("a + b*TV + c*Radio + d*TV*Radio")
    ));
    let built_in = weights(&fit_of(&study(&format!("{data}&degree=1&products=1"))));
    let study = study_of(named.after(&Action::from(Work::Pin)).unwrap());
    assert_close(&weights(&fit_of(&study)), &built_in, 1e-10, "weights");
    let pin = &study.scene.pins[0];
    let pinned = finish(Fit::new(&pin.model, study.sample.training.points.clone())).unwrap();
    assert_close(&weights(&pinned), &built_in, 1e-10, "the pin's weights");
}

#[test]
fn a_linear_formula_takes_a_category_as_further_terms() {
    let data = "set=penguins&inputs=2&categories=5";
    let typed = fit_of(&study(&format!("{data}&{}", settings("a + b*x"))));
    let built_in = fit_of(&study(&format!("{data}&degree=1")));
    assert_close(&weights(&typed), &weights(&built_in), 1e-10, "weights");
}

#[test]
fn ticks_write_the_formula() {
    let mut scene = pressed_in_card(&scene(""), "More");
    for (label, expected) in [
        ("x²", "a + b*x + c*x^2"),
        ("1/x", "a + b*x + c*x^2 + d/x"),
        ("x", "a + c*x^2 + d/x"),
        ("1/x", "a + c*x^2"),
        ("Logistic", "a/(1 + exp(-b*(x - c)))"),
    ] {
        scene = pressed_in_card(&scene, label);
        assert_eq!(scene.model.formula.text(), expected);
    }
}

#[test]
fn released_terms_become_a_formula_with_the_same_fit() {
    let ticked = scene("set=stackloss&inputs=1,2&basis=terms&terms=x,ln,inv&ridge=0.1");
    let typed = pressed_in_card(&ticked, "Edit these as a formula");
    let [typed, ticked] = [typed, ticked].map(|scene| weights(&fit_of(&study_of(scene))));
    assert_close(&typed, &ticked, 1e-8, "weights");
}

#[test]
fn the_copied_equation_gives_the_curve() {
    for formula in [
        "b*x + a - x^2",
        "a*exp(-b*(x - c)^2) - d",
        "a/(b - x)^c",
        "a*sin(b*x + c)",
    ] {
        let study = study(&format!("n=30&{}", settings(formula)));
        let fit = fit_of(&study);
        let text = finish(Equation::of_fit(&fit))
            .unwrap()
            .write(Notation::Text);
        let again = crate::support::fit(&study.points().x, &study.points().y, &settings(&text));
        assert_close(
            finish(again.residuals()),
            finish(fit.residuals()),
            1e-6,
            &text,
        );
    }
}

#[test]
fn the_view_says_which_derivative_holds_a_weight() {
    let shown =
        |formula| words(&report(&study(&format!("{}&panel=formula", settings(formula)))).list);
    assert!(shown("a + b*sin(x)").contains("No derivative holds a weight"));
    let text = shown("a*exp(b*x)");
    assert!(
        text.contains("∂ŷ/∂a still holds b")
            && text.contains("no closed form")
            && text.contains("other minima")
    );
}

#[test]
fn a_search_from_a_dragged_weight_finds_that_valley() {
    let dragged = scene(&format!(
        "n=60&{}&panel=formula&weight=1&nudge=20",
        settings("a*sin(b*x)")
    ));
    let study = study_of(dragged.clone());
    let there = pressed(&dragged, &report(&study).list, "Search from here");
    let frequency = |scene: &Scene| weights(&fit_of(&study_of(scene.clone())))[1];
    assert!((frequency(&there) - frequency(&dragged) - 20.0).abs() < 7.0);
    let back = pressed(
        &there,
        &report(&study_of(there.clone())).list,
        "Search everywhere",
    );
    assert_eq!(frequency(&back), frequency(&dragged));
}

#[test]
fn a_drag_follows_the_last_minimum() {
    let waves = |second: f64| {
        let x = Vec::from_iter((0..80).map(|k| f64::from(k) / 8.0));
        let y = x
            .iter()
            .map(|x| ((3.0 * x).sin() + second * (7.0 * x).sin()).to_string());
        let y = Vec::from_iter(y).join(",");
        let x = Vec::from_iter(x.iter().map(f64::to_string)).join(",");
        scene(&format!("x={x}&y={y}&{}", settings("a*sin(b*x)")))
    };
    let before = study_of(waves(0.5));
    let frequency = |study: &Study| weights(&fit_of(study))[1].round();
    assert_eq!(frequency(&before), 3.0);
    assert_eq!(
        frequency(&Study::new(Arc::new(waves(2.0)), before.cache.clone()).provisional()),
        3.0
    );
    assert_eq!(frequency(&study_of(waves(2.0))), 7.0);
}

#[test]
fn a_nonlinear_formula_gets_a_verdict() {
    for (formula, verdict) in [
        ("a*sin(b*x)", "About right"),
        ("a*exp(b*x)", "Underfitting"),
    ] {
        let text = words(&report(&study(&format!("n=60&{}", settings(formula)))).list);
        assert!(
            text.contains(verdict) && text.contains("This formula"),
            "{text}"
        );
    }
}

#[test]
fn a_likely_slip_is_named_and_an_ordinary_product_is_not() {
    let notes = |text: &str| {
        let link = format!(
            "x=1,2,3,4,5&y=2,3,5,9,14&names=TV,Sales&basis=formula&formula={}",
            text.replace('+', "%2B")
        );
        let caption = regression_lab::views::Caption::new;
        finish(caption(&crate::support::study(&link)))
            .notes
            .join(" ")
    };
    for (text, said) in [
        ("a*Exp(b*x)", "“Exp” is no function or input"),
        ("alpha+b*x", "“alpha” is no"),
        ("a+b*arctan(x)", "“arctan” is no"),
        ("a+b*tv", "“tv” is no"),
        ("a+b*t", "uses no input"),
    ] {
        assert!(notes(text).contains(said), "{text}: {}", notes(text));
    }
    for text in [
        "ax+b",
        "abx/(1+bx)",
        "ae^(bx)",
        "w0+w1x",
        "a+bsin(cx)",
        "a+bTV",
        "a",
    ] {
        assert!(!notes(text).contains("input"), "{text}: {}", notes(text));
    }
    let refusal =
        crate::support::try_fit(&[1.0, 2.0], &[1.0, 2.0], "basis=formula&formula=a*cosh(x)").err();
    assert!(refusal.unwrap().contains("no such function"));
}

#[test]
fn weights_that_run_off_to_an_exact_fit_have_no_standard_errors() {
    // A line is only the limit of a + b·exp(c·x), as c goes to 0 and b to infinity.
    let x = [1.0, 2.0, 3.0, 4.0, 5.0];
    let fit = crate::support::fit(
        &x,
        &x.map(|x| 2.0 * x),
        "basis=formula&formula=a%2Bb*exp(c*x)",
    );
    let searched = fit.nonlinear().unwrap();
    assert!(!finish(searched.is_determined()));
    assert_eq!(
        finish(searched.standard_errors(finish(fit.residuals()))),
        None
    );
}
