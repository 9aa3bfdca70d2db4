//! The penalties in the views: what is shown, and that each sentence holds.

mod support;

use regression_lab::link::{read_model, write_model};
use regression_lab::pace::finish;
use regression_lab::plot::{Mark, Marker, Point};
use regression_lab::regression::ModelKind;
use regression_lab::regression::basis::{Units, apply};
use regression_lab::regression::vector::{difference, dot};
use regression_lab::views::{Block, Finding, Ruling, basis_card};
use support::page::{PAGE, report, words};
use support::{assert_close, study};

fn text(link: &str) -> String {
    words(&report(&study(link)).list)
}

fn ruling(link: &str) -> Ruling {
    let blocks = report(&study(&format!("{link}&panel=errors"))).blocks.list;
    let ruling = blocks.into_iter().find_map(|block| match block {
        Block::Verdict(ruling) => Some(ruling),
        _ => None,
    });
    ruling.unwrap()
}

#[test]
fn the_paths_count_the_zeros_and_show_them_as_0() {
    let link = "degree=9&lasso=0.3&panel=paths";
    let fit = finish(study(link).fit(ModelKind::Basis)).unwrap();
    let weights = fit.basis().unwrap().weights(Units::Scaled);
    let zeros = weights.iter().filter(|&&weight| weight == 0.0).count();
    let shown = text(link);
    assert!(
        zeros >= 5 && shown.contains(&format!("Exactly 0: {zeros} of 9")),
        "{shown}"
    );
    assert_eq!(
        shown.lines().filter(|line| line.ends_with(" 0")).count(),
        zeros
    );
}

/// No place on the penalty's outline has less loss than the fit, and each has the fit's penalty.
#[test]
fn the_diamond_or_circle_touches_the_contour_at_the_fit() {
    for (ridge, lasso) in [(0.0, 0.5), (0.0, 4.0), (2.0, 0.0), (2.0, 1.0)] {
        let study = study(&format!("degree=2&ridge={ridge}&lasso={lasso}&panel=paths"));
        let fit = finish(study.fit(ModelKind::Basis)).unwrap();
        let basis = fit.basis().unwrap();
        let weights = basis.weights(Units::Scaled);
        let features = finish(basis.design().matrix(&fit.points().x, Units::Scaled));
        let loss = |(a, b): Point| {
            let misses = difference(&fit.points().y, &apply(&features, &[0.0, a, b]));
            dot(&misses, &misses) - misses.iter().sum::<f64>().powi(2) / misses.len() as f64
        };
        let penalty = |(a, b): Point| ridge * (a * a + b * b) + lasso * (a.abs() + b.abs());
        let own = (weights[1], weights[2]);
        let figure = report(&study).figures[0].clone();
        let frame = figure.frames(&PAGE)[0];
        assert!((frame.across.length() - frame.down.length()).abs() <= 1.0);
        let mut checked = 0;
        for mark in &figure.charts[0].marks {
            match mark {
                Mark::Polygon(outline, _) => {
                    for &place in outline {
                        assert_close(&[penalty(place)], &[penalty(own)], 1e-9, "penalty");
                        assert!(loss(place) >= loss(own) - 1e-9);
                    }
                }
                Mark::Line { x, y, paint, .. } if paint.meaning == "The fit’s loss" => {
                    for (&a, &b) in x.iter().zip(y) {
                        assert_close(&[loss((a, b))], &[loss(own)], 1e-9, "loss");
                    }
                }
                Mark::Dots {
                    x,
                    y,
                    shape: Marker::Knob,
                    ..
                } => {
                    assert_close(&[x[0], y[0]], &weights[1..], 1e-9, "the fit");
                }
                _ => continue,
            }
            checked += 1;
        }
        assert_eq!(checked, 3);
    }
}

#[test]
fn the_verdict_follows_the_lasso_from_too_much_to_too_little() {
    let data = "n=30&noise=0.2&degree=20&sweep=lasso";
    let strong = ruling(&format!("{data}&lasso=100"));
    assert_eq!(strong.finding, Finding::Under, "{strong:?}");
    let better = strong.better.unwrap();
    assert_eq!(read_model(&write_model(better.clone())), Ok(better));
    assert_eq!(ruling(&format!("{data}&lasso=0")).finding, Finding::Over);
    assert_eq!(ruling("n=30&degree=3&lasso=100").finding, Finding::Under);
}

#[test]
fn the_inverse_formula_gives_ridge_on_each_kind_of_weight() {
    for on in ["u", "raw", "standard"] {
        for basis in ["degree=3", "degree=2&intercept=0", "basis=gauss&count=3"] {
            let link = format!("{basis}&ridge=0.5&penalise={on}&panel=matrices&show_inverse=1");
            assert!(text(&link).contains("It agrees."), "{link}");
        }
    }
}

#[test]
fn each_view_names_the_lasso_where_that_is_the_reason() {
    for panel in ["summary", "leverage", "shares"] {
        let obstacle = report(&study(&format!("lasso=0.1&panel={panel}"))).obstacle;
        assert!(obstacle.unwrap().reason.contains("lasso"), "{panel}");
    }
    assert!(text("lasso=0.1&panel=matrices").contains("no closed form"));
    assert!(text("lasso=0.1&panel=weights").contains("zeros are among"));
    assert!(text("sweep=lasso&panel=bias").contains("estimates from 40 samples"));
    assert!(text("n=201&sweep=lasso&panel=errors").contains("The lasso needs a refit"));
    let card = words(&basis_card(&study("ridge=1&lasso=2&penalise=raw")));
    assert!(
        card.contains("In force: ridge λ = 1, lasso λ₁ = 2 on raw weights."),
        "{card}"
    );
}
