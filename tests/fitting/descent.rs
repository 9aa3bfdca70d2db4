use crate::support::page::{item, report};
use crate::support::{assert_close, fit, study};
use crate::{after, text};
use regression_lab::analysis::Study;
use regression_lab::analysis::descent::descend;
use regression_lab::pace::finish;
use regression_lab::scene::Change;
use regression_lab::views::Command;

/// Presses Play once, as the page does: it stops when the view no longer offers the motion.
fn played(start: Study, ticks: usize) -> Study {
    let mut study = start;
    for action in report(&study).motion.unwrap().actions(ticks) {
        study = after(&study, &action);
        if report(&study).motion.is_none() {
            break;
        }
    }
    study
}

#[test]
fn one_press_of_play_ends_with_the_reason() {
    for (link, ending) in [
        ("", "Stopped at the step limit"),
        ("degree=1", "Converged."),
        ("degree=1&rate=0.005", "Converged."),
        ("degree=1&rate=2.01", "Diverged at step"),
        ("degree=1&rate=1e100", "Diverged at step 1."),
        ("x=3,7.3&y=4.1,6.7&degree=1", "Converged."),
        ("x=1,2,3&y=5,5,5&degree=1", "Converged."),
        (
            "x=1,2,3&y=1000000.1,1000000.2,1000000.3&degree=1",
            "Converged.",
        ),
    ] {
        for ticks in [4, 16] {
            let end = played(study(&format!("{link}&panel=descent")), ticks);
            assert!(text(&end).contains(ending), "{link}");
        }
    }
}

/// The residuals of the best line are ±1, so the least MSE is 1. On scaled features each step
/// multiplies the distance by 0.7, so after t steps the MSE is 1 + 0.49ᵗ·(mean of ŷ²).
#[test]
fn converged_means_at_the_least_mse_however_large_y_is() {
    for (level, slope) in [(0.0, 1.0), (1e6, 1.0), (0.0, 1e6)] {
        let fitted = [0.0, 1.0, 2.0, 3.0].map(|x: f64| level + slope * x);
        let y = fitted.iter().zip([1.0, -1.0, -1.0, 1.0]);
        let y: Vec<String> = y.map(|(fit, miss)| (fit + miss).to_string()).collect();
        let start = fitted.iter().map(|fit| fit * fit).sum::<f64>() / 4.0;
        let needed = ((1e-4 / start).ln() / 0.49_f64.ln()).ceil() as usize;
        for (steps, has_converged) in [(needed - 1, false), (needed, true)] {
            let data = format!("x=0,1,2,3&y={}&degree=1", y.join(","));
            let link = format!("{data}&panel=descent&descent_steps={steps}");
            assert_eq!(text(&study(&link)).contains("Converged"), has_converged);
        }
    }
}

/// For x = 0, 1, 2, ΦᵀΦ is [3 3; 3 5], with eigenvalues 4 ± √10. Scaled, it is 3·I.
#[test]
fn the_condition_number_is_the_ratio_of_the_eigenvalues() {
    let fit = fit(&[0.0, 1.0, 2.0], &[0.0, 3.0, 1.0], "degree=1");
    let condition = |scaled| {
        let run = finish(descend(fit.basis().unwrap(), 0.0, 0.1, 0, scaled));
        run.unwrap().condition.unwrap()
    };
    let root = 10_f64.sqrt();
    let expected = [(4.0 + root) / (4.0 - root), 1.0];
    assert_close(&[condition(false), condition(true)], &expected, 1e-9, "");
}

#[test]
fn a_slow_descent_says_why_and_its_button_leads_to_a_quick_one() {
    for (link, label) in [
        ("", "Fit a straight line"),
        (
            "set=co2&degree=1&scaled=0&rate=1e-7",
            "Restart with scaled features",
        ),
        ("set=stackloss&inputs=1,2&degree=3&rate=0.1", "Use degree 1"),
    ] {
        let slow = study(&format!("{link}&panel=descent"));
        assert!(text(&slow).contains("condition number"), "{link}");
        let command = item(&report(&slow).list, label).unwrap().command;
        let Some(Command::Change(change)) = command else {
            panic!("{link}");
        };
        let quick = after(&slow, Change::action(&change).unwrap());
        assert!(!text(&quick).contains("It is slow"), "{link}");
        assert!(text(&played(quick, 16)).contains("Converged."), "{link}");
    }
    for (rate, reason) in [(0.001, "rate is low"), (2.0, "its limit"), (2.1, "above 2")] {
        let shown = text(&study(&format!("degree=1&panel=descent&rate={rate}")));
        assert!(shown.contains(reason) && !shown.contains("condition number"));
    }
}
