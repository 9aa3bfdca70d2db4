//! A linear formula against the built-in bases, whose own answers are held against exact ones.

use crate::support::{assert_close, fit, noisy, random, try_fit};
use crate::{settings, weights};
use regression_lab::pace::finish;
use regression_lab::regression::Fit;

const OPTIONS: [&str; 6] = [
    "",
    "ridge=0.3",
    "lasso=0.2",
    "lasso=0.2&ridge=1&penalise=standard",
    "ridge=2&penalise=standard",
    "loss=absolute",
];

fn left_out(fit: &Fit) -> f64 {
    finish(fit.leave_one_out()).unwrap()
}

#[test]
fn it_equals_the_ticked_terms_under_every_loss_and_penalty() {
    let (x, y) = noisy(&mut random(1), 30);
    let x = Vec::from_iter(x.iter().map(|x| 9.0 * x));
    for options in OPTIONS {
        let ticked = fit(&x, &y, &format!("basis=terms&terms=x,x3,sin&{options}"));
        let typed = fit(
            &x,
            &y,
            &format!("{}&{options}", settings("bx + cx^3 + a + d sin(x)")),
        );
        let [a, b, c, d] = weights(&ticked)[..] else {
            panic!()
        };
        assert_close(&weights(&typed), &[b, c, a, d], 1e-9, options);
        assert_close(&[left_out(&typed)], &[left_out(&ticked)], 1e-9, options);
    }
}

#[test]
fn a_part_with_no_weight_is_taken_from_y() {
    let (x, y) = noisy(&mut random(2), 20);
    let less = Vec::from_iter(x.iter().zip(&y).map(|(x, y)| y - 5.0 * x * x));
    for options in OPTIONS {
        let line = fit(&x, &less, &format!("basis=terms&terms=x&{options}"));
        let typed = fit(&x, &y, &format!("{}&{options}", settings("a + x*(b + 5x)")));
        assert_close(&weights(&typed), &weights(&line), 1e-10, options);
        assert_close(
            finish(typed.residuals()),
            finish(line.residuals()),
            1e-10,
            options,
        );
        assert_close(&[left_out(&typed)], &[left_out(&line)], 1e-10, options);
        let at_two = finish(line.predict(&[2.0]))[0] + 20.0;
        assert_close(&finish(typed.predict(&[2.0])), &[at_two], 1e-10, options);
    }
}

#[test]
fn a_cubic_over_years_keeps_all_four_weights() {
    let (x, y) = noisy(&mut random(3), 400);
    let years = Vec::from_iter(x.iter().map(|x| 1950.0 + 70.0 * x));
    let typed = fit(&years, &y, &settings("a + bx + cx^2 + dx^3"));
    let built_in = fit(&years, &y, "degree=3");
    assert_close(
        finish(typed.residuals()),
        finish(built_in.residuals()),
        1e-7,
        "residuals",
    );
}

#[test]
fn what_cannot_be_fitted_is_refused_in_words() {
    for (formula, more, words) in [
        ("a + b*ln(x)", "", "undefined, or too large, at x = 0"),
        ("a*ln(-1 - x^2 - b^2)", "", "found no weights"),
        ("a + b*x2", "", "uses x2"),
        ("a + (b", "", "character 5"),
        ("a*exp(b*x)", "&ridge=1", "no penalty"),
        ("a*exp(b*x)", "&start=c:1", "does not have"),
        ("a*exp(b*x)", "&start=1,2", "such as a:500"),
    ] {
        let refusal = try_fit(
            &[0.0, 1.0, 2.0],
            &[1.0, 2.0, 4.0],
            &(settings(formula) + more),
        )
        .err();
        assert!(
            refusal.as_ref().is_some_and(|text| text.contains(words)),
            "{formula}: {refusal:?}"
        );
    }
}
