//! Every view on every combination of degenerate data, extreme models and extreme view settings.
//! The formatters panic on NaN in a debug build, so a NaN fails here even if a dash would hide it.

mod support;

use regression_lab::link::Named;
use regression_lab::scene::Panel;
#[cfg(debug_assertions)]
use regression_lab::text::number::{Numeral, exact, r_squared, score, short, to_resolution};
use std::panic::catch_unwind;
use std::rc::Rc;
use strum::VariantArray;
use support::page::everything_shown;
use support::study_of;

const DATA: [&str; 15] = [
    "n=8",
    "x=&y=",
    "x=5&y=7",
    "x=0&y=0",
    "x=2,2,2&y=1,2,6",
    "x=1,2,3,4&y=1,1,1,1",
    "x=1,2,3,4&y=0,0,0,0",
    "x=3,7.3&y=4.1,6.7",
    "x=1e100,-1e100,5,1e99&y=-1e100,1e100,0,3",
    "x=5e-324,0,1e-320,1e-310&y=1e-320,0,5e-324,0",
    "x=1e-200,2e-200,4e-200,5e-200&y=1e100,-1e100,3,4",
    "x=19000,19001,19700&y=1,2,4&dates=1",
    "set=stackloss&inputs=1,2",
    "n=6&noise=0",
    "x=1e15,1000000000000001,1000000000000003&y=1,5,2",
];

const MODELS: &[&str] = &[
    "degree=1",
    "degree=0&intercept=0",
    "degree=20",
    "degree=3&loss=absolute",
    "degree=2&ridge=1",
    "degree=2&lasso=0.1&sweep=lasso",
    "degree=4&lasso=1e-9&ridge=1&penalise=standard",
    "degree=2&ridge=1e-8&penalise=raw",
    "basis=gauss&count=5&width=1e-6",
    "basis=terms&terms=ln,inv",
    "basis=spline&count=2&natural=1",
    "basis=spline&order=0&centres=2,2,1e100",
    "model=lwr",
    "model=lwr&local=knn&k=2",
    "model=lwr&tau=5e-324",
    "basis=formula&formula=b*x^2%2Ba-x",
    "basis=formula&formula=a*exp(b*x)",
    "basis=formula&formula=a/(x-b)^c",
    "basis=formula&formula=a*x%2Bb*sin(x)&lasso=0.1",
];

const VIEW_SETTINGS: [&str; 3] = [
    "",
    "weight=1&nudge=0.3&descent_steps=300&rate=9&line=1e100,1e100&show_best=1&show_perpendicular=1&show_inverse=1&selected=1&show_probe=1&probe=-1&show_confidence=1&show_prediction=1&error=mse",
    "test_share=0.3&validation_share=0.3&discarded=1&probe=1e100&show_probe=1&df_axis=1&new_x=1&scaled=0&descent_steps=5&weight=0&nudge_x=1e100&centred=1",
];

/// A setting that the data does not allow is left out, as it is on the page.
fn shown(link: &str) -> String {
    let workspace = regression_lab::link::read(link, &|_| None)
        .workspace
        .unwrap();
    everything_shown(&Rc::new(study_of(workspace.scene().as_ref().clone())))
}

#[test]
fn no_view_hands_a_formatter_nan() {
    for data in DATA {
        for model in MODELS {
            for settings in VIEW_SETTINGS {
                for panel in Panel::VARIANTS {
                    let link = format!("{data}&{model}&{settings}&panel={}", panel.name());
                    let shown = catch_unwind(|| shown(&link));
                    assert!(shown.is_ok_and(|text| !text.contains("NaN")), "{link}");
                }
            }
        }
    }
}

const CLASSES: [&str; 5] = [
    "x=1,2,3,4&y=0,1,0,1",
    "x=1,2,2,3&y=1,1,0,0",
    "x=1e100,-1e100,5,1e99&y=0,1,1,1",
    "x=5e-324,0,1e-320,1e-310&y=1,0,0,1",
    "x=0,1e-200,2e-200,3e-200,1e100&y=0,1,0,1,1",
];

const PROBABILITY: [&str; 7] = [
    "panel=bayes&entered=0",
    "panel=bayes&entered=1&prior_intercept=1&penalise=raw",
    "panel=bayes&entered=2&prior_sd=1e100&noise_sd=5e-324&penalise=standard",
    "panel=bayes&prior_sd=5e-324&noise_sd=1e100&prior_intercept=1",
    "panel=bayes&prior_sd=5e-324&noise_sd=5e-324",
    "panel=noise_to_loss&distribution=bernoulli&loss_step=20",
    "panel=logistic",
];

#[test]
fn no_state_of_the_views_on_probability_hands_a_formatter_nan() {
    let each_model = |data| MODELS.iter().map(move |model| format!("{data}&{model}"));
    let classes = CLASSES.map(|data| format!("{data}&degree=1"));
    for scene in DATA.iter().flat_map(each_model).chain(classes) {
        for settings in PROBABILITY {
            let link = format!("{scene}&{settings}");
            let shown = catch_unwind(|| shown(&link));
            assert!(shown.is_ok_and(|text| !text.contains("NaN")), "{link}");
        }
    }
}

#[test]
fn weights_that_overflow_in_both_units_reach_no_formatter() {
    for model in MODELS {
        let link = format!("x=0,1e-200,2e-200,3e-200,1e100&y=0,1,0,1,1&{model}");
        let shown = catch_unwind(|| shown(&link));
        assert!(shown.is_ok_and(|text| !text.contains("NaN")), "{link}");
    }
}

#[test]
#[cfg(debug_assertions)]
fn every_formatter_refuses_nan() {
    let formatters: [fn(f64) -> String; 6] = [
        exact,
        short,
        |value| score(Some(value)),
        |value| r_squared(Some(value)),
        |value| to_resolution(value, 1.0),
        |value| Numeral::given(value).shown,
    ];
    for format in formatters {
        assert!(catch_unwind(|| format(f64::NAN)).is_err());
    }
}
