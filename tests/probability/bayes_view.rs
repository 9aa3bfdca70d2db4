use crate::posterior::belief_of;
use crate::support::page::{item, report};
use crate::support::{scene, study};
use crate::{assert_within, pressed, text_of};
use regression_lab::pace::finish;
use regression_lab::plot::Mark;
use regression_lab::regression::vector::{extremes, mean};
use regression_lab::regression::{ModelKind, Span};
use regression_lab::scene::{Action, BayesState, DataEdit};

const SET_RIDGE: &str = "Give the basis fit this ridge";

#[test]
fn the_button_sets_the_ridge_whose_fit_is_the_posterior_mean() {
    for link in [
        "",
        "degree=12&prior_sd=40&noise_sd=0.01",
        "degree=9&penalise=raw&lasso=0.1",
        "degree=4&penalise=standard&loss=absolute",
        "degree=4&penalise=standard&intercept=0",
        "basis=gauss&count=40&ridge=3",
        "basis=terms&terms=x,sin,exp&test_share=0.3",
        "basis=formula&formula=a*sin(6x)%2Bb*x%2Bc",
        "set=engel&basis=formula&formula=x/3%2Ba*sqrt(x)%2Bb*x^2",
        "basis=spline&count=20",
        "basis=spline&centres=0.2,0.3,0.8&natural=1",
        "set=co2&degree=6",
        "set=stackloss&inputs=1,2,3&degree=2&products=1",
        "set=penguins&inputs=2&degree=2&categories=5&own_slopes=1",
    ] {
        let before = study(&format!("{link}&panel=bayes"));
        let after = pressed(&before, SET_RIDGE);
        let x = &after.points().x;
        let ridge = finish(finish(after.fit(ModelKind::Basis)).unwrap().predict(x));
        let posterior = finish(belief_of(&before).posterior.predict(x));
        assert_within(&posterior, &ridge, 1e-8 * after.y_scale(), link);
        assert!(text_of(&after).contains("The basis fit has this ridge"));
    }
}

#[test]
fn the_part_of_a_formula_with_no_weight_only_shifts_the_posterior() {
    let curve = |data: &str, formula: &str| {
        let link = format!("x=1,2,3,4&{data}&basis=formula&formula={formula}");
        let study = study(&format!("{link}&prior_sd=1&noise_sd=1&entered=3"));
        finish(belief_of(&study).posterior.predict(&[10.0]))[0]
    };
    let plain = curve("y=1,3,2,5", "a%2Bb*x");
    let shifted = curve("y=2,7,11,21", "a%2Bb*x%2Bx^2");
    assert_within(&[shifted], &[plain + 100.0], 1e-10, "shifted");
}

#[test]
fn no_ridge_is_offered_for_a_prior_on_the_intercept() {
    let study = study("panel=bayes&prior_intercept=1&prior_sd=2&noise_sd=0.2");
    assert!(item(&report(&study).list, SET_RIDGE).is_none());
    let text = text_of(&study);
    assert!(text.contains("σ²α = 0.01") && text.contains("only if it penalises the intercept"));
}

#[test]
fn points_enter_one_at_a_time_and_each_narrows_the_posterior() {
    let mut study = pressed(&study("n=6&panel=bayes"), "No points");
    assert!(text_of(&study).contains("the band has no edge"));
    let mut widths = vec![f64::INFINITY; 3];
    for count in 1..=6 {
        study = pressed(&study, "One more");
        assert_eq!(
            study.scene.views.bayes.entered,
            (count < 6).then_some(count)
        );
        let fades = report(&study).overlay.fades;
        assert_eq!(fades.iter().filter(|&&fade| fade < 1.0).count(), 6 - count);
        let narrower = finish(belief_of(&study).posterior.curves(&[0.0, 0.5, 1.0], &[])).deviation;
        assert!(narrower.iter().zip(&widths).all(|(new, old)| new < old));
        widths = narrower;
    }
}

#[test]
fn play_runs_from_no_points_to_all_of_them() {
    for (count, most_steps) in [(1, 2), (15, 16), (1000, 45)] {
        let study = study(&format!("n={count}&panel=bayes"));
        let entered = |action: &Action| study.scene.after(action).unwrap().views.bayes.entered;
        let actions = report(&study).motion.unwrap().actions(1);
        let counts = Vec::from_iter(actions.iter().map(entered));
        assert_eq!([counts[0], counts[counts.len() - 1]], [Some(0), None]);
        assert!(counts.len() <= most_steps, "{counts:?}");
        assert!(counts[..counts.len() - 1].is_sorted_by(|a, b| a < b));
    }
}

/// The plane's bells come from Givens rotations, and the curves from a singular value decomposition.
#[test]
fn a_lines_posterior_ellipse_is_that_of_its_curves() {
    for link in [
        "curve=line",
        "curve=line&entered=2&prior_intercept=1",
        "curve=line&entered=1&penalise=standard&prior_intercept=1",
        "curve=line&entered=5&penalise=raw&prior_sd=0.3",
    ] {
        let study = study(&format!("{link}&degree=1&panel=bayes&view=-1,2,-3,3"));
        let figure = report(&study).figures[0].clone();
        let outline = figure.charts[0].marks.iter().find_map(|mark| match mark {
            Mark::Line { x, y, label, .. } if label == "Posterior" => Some((x, y)),
            _ => None,
        });
        let (intercepts, slopes) = outline.unwrap();
        let (low, high) = extremes(intercepts);
        let curves = finish(belief_of(&study).posterior.curves(&[0.0, 1.0], &[]));
        let drawn = [
            Span::new(low, high).middle(),
            mean(&slopes[1..]),
            (high - low) / 4.0,
        ];
        let expected = [
            curves.mean[0],
            curves.mean[1] - curves.mean[0],
            curves.deviation[0],
        ];
        assert_within(&drawn, &expected, 1e-3, link);
    }
}

#[test]
fn the_best_size_is_named_unless_the_verdict_is_hidden() {
    let link = "curve=parabola&n=200&panel=bayes";
    assert!(text_of(&study(link)).contains("degree 2 has the most"));
    assert!(!text_of(&study(&format!("{link}&hide=verdict"))).contains("has the most"));
}

#[test]
fn other_data_drops_what_was_set_for_the_old() {
    let before = scene("set=mtcars&panel=bayes&prior_sd=3&noise_sd=2&entered=4");
    let load = DataEdit::Load(Box::new(scene("set=engel").data));
    let after = before.after(&load.into()).unwrap();
    assert_eq!(after.views.bayes, BayesState::default());
}

#[test]
fn the_ridge_button_enters_every_point_and_is_the_way_to_pin_the_mean() {
    let before = study("panel=bayes&degree=9&entered=4");
    assert!(text_of(&before).contains("first press the ridge button"));
    let after = pressed(&before, SET_RIDGE);
    let x = &after.points().x;
    let ridge = finish(finish(after.fit(ModelKind::Basis)).unwrap().predict(x));
    let posterior = finish(belief_of(&after).posterior.predict(x));
    assert_within(&posterior, &ridge, 1e-8, "mean");
    assert!(text_of(&after).contains("basis fit, which is now the posterior mean"));
    assert!(!text_of(&pressed(&after, "No points")).contains("has this ridge"));
}

/// On x from 0 to 8, u = (x − 4)/4, so a weight of 2 on u is a slope of 0.5.
#[test]
fn the_priors_width_is_given_for_the_slope() {
    let text = |more: &str| {
        let link = "x=0,3,8&y=1,2,4&panel=bayes&degree=1&entered=2&prior_sd=2";
        text_of(&study(&format!("{link}{more}")))
    };
    assert!(text("").contains("from −1 to 1. That makes the slope’s 0.5."));
    assert!(text("&penalise=raw").contains("deviation. That makes the slope’s 2."));
}
