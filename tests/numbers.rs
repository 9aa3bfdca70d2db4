//! Numbers as the student reads them: exact or visibly shortened, without rounding error, in the
//! units of x, and about the curve that is drawn.
//!
//! Expected values are worked by hand from the typed points, and each test gives the working.

mod support;

use regression_lab::analysis::Study;
use regression_lab::data::roles::Unseen;
use regression_lab::lessons::{holds, measure};
use regression_lab::link::Named;
use regression_lab::pace::finish;
use regression_lab::plot::Ink;
use regression_lab::regression::{ModelKind, root_mean_square};
use regression_lab::scene::Panel;
use regression_lab::text::number::{Numeral, short, significant, to_resolution};
use regression_lab::text::typed::{self, Typed};
use regression_lab::views::{Block, Command, MainPlot, ScoredCurve, ShownEquation, TextTable};
use std::rc::Rc;
use strum::VariantArray;
use support::page::{everything_shown, report, scorecard, unfolded, words};
use support::{random, study};

fn tables(link: &str) -> Vec<TextTable> {
    let table = |block| match block {
        Block::Table(table) => Some(table),
        _ => None,
    };
    let blocks = unfolded(&report(&study(link)).list);
    blocks.into_iter().filter_map(table).collect()
}

/// Each row's cells, with "|" between them.
fn lines(table: &TextTable) -> Vec<String> {
    table.rows.iter().map(|row| row.cells.join("|")).collect()
}

fn equation(link: &str) -> ShownEquation {
    let study = Rc::new(study(link));
    finish(MainPlot::new(study.clone())).equation(&report(&study).overlay)
}

#[test]
fn rounding_never_puts_zeros_in_a_whole_part() {
    assert_eq!(short(1553.0), "1553");
    assert_eq!(short(2019.4), "2019");
    assert_eq!(significant(-1_234_567.0, 2), "−1234567");
    assert_eq!(short(12_345_678.0), "1.23×10⁷");
    assert_eq!(short(0.012_345), "0.0123");
    assert_eq!(to_resolution(1553.0, 20.0), "1553");
    assert_eq!(to_resolution(2019.256, 0.03), "2019.26");
    assert_eq!(to_resolution(1e-17, 0.001), "0");
    assert_eq!(to_resolution(1_553_000_000.0, 2e7), "1.55×10⁹");
}

#[test]
fn a_numeral_is_exact_or_visibly_cut_short() {
    for (value, shown) in [
        (1553.0, "1553"),
        (-2019.25, "−2019.25"),
        (1_700_000_000_123.0, "1700000000123"),
        (1e-7, "10⁻⁷"),
        (2.0 / 3.0, "0.6666…"),
        (-1.0 / 300.0, "−0.003333…"),
        (1.0 + 1e-13, "1.000…"),
        (1e6 / 3.0, "333333.3…"),
        (1e20 / 3.0, "3.333…×10¹⁹"),
    ] {
        let numeral = Numeral::given(value);
        assert_eq!(numeral.shown, shown);
        assert_eq!(numeral.full.is_some(), shown.contains('…'), "{shown}");
    }
}

#[test]
fn a_numeral_can_be_typed_back() {
    let read = |text: &str| match typed::number(text) {
        Some(Typed::Plain(value) | Typed::Twofold { decimal: value, .. }) => value,
        None => panic!("{text} cannot be read"),
    };
    let mut random = random(1);
    for power in -30..30 {
        let value = (random.uniform() - 0.5) * 10f64.powi(power);
        let Numeral { shown, full } = Numeral::given(value);
        assert!((read(&shown) / value - 1.0).abs() < 1e-3, "{shown}");
        assert_eq!(read(&full.unwrap_or(shown)), value);
    }
    assert_eq!(typed::number("1.000…"), Some(Typed::Plain(1.0)));
}

/// For x = 1, 2, 4 and y = 0.1, 0.7, 0.3: x̄ = 7/3, ȳ = 11/30, cov = 2/45 and var = 14/9.
#[test]
fn the_slope_view_follows_the_same_rule() {
    let values = |link: &str| {
        let shown = tables(&format!("{link}&degree=1&panel=slope"));
        Vec::from_iter(shown[0].rows.iter().map(|row| row.cells[1].clone()))
    };
    assert_eq!(
        values("x=1,2,4&y=0.1,0.7,0.3"),
        ["2.333…", "0.3666…", "0.04444…", "1.555…", "0.02857…"]
    );
    assert_eq!(
        values("x=2019.1,2019.2,2019.3,2019.4&y=1553,1.1,1.1,1553"),
        ["2019.25", "777.05", "0", "0.0125", "0"]
    );
}

/// For y = 0.5x at x = 1, 0, 6 and 4, ΦᵀΦ has the rows (4, 11) and (11, 53), and u = (x − 3)/3.
#[test]
fn the_derivation_is_in_the_units_of_x() {
    let scene = "x=1,0,6,4&y=0.5,0,3,2&degree=1&panel=derivation&weight=1";
    let shown = |moved: &str| lines(&tables(&format!("{scene}&{moved}"))[0]);
    assert_eq!(shown("nudge=0"), ["w₀|0|0", "w₁|0.5|0"]);
    assert_eq!(shown("nudge_x=0.1"), ["w₀|0|1.1", "w₁|0.6|5.3"]);
    // 0.3u = 0.1x − 0.3.
    assert_eq!(shown("nudge=0.3"), ["w₀|−0.3|−0.1", "w₁|0.6|2"]);
    let moved = study(&format!("{scene}&nudge_x=0.1"));
    assert!(finish(holds("nudge = 0.3", &moved)).unwrap());
}

/// Alone, each of these weights could be all rounding error. Together they are y = 0.5x.
#[test]
fn weights_that_the_curve_needs_are_not_taken_for_rounding_error() {
    let x = "2015,2016,2017,2018,2019,2020,2021,2022";
    let y = "1007.5,1008,1008.5,1009,1009.5,1010,1010.5,1011";
    let shown = lines(&tables(&format!("x={x}&y={y}&degree=5&panel=matrices"))[0]);
    assert!(
        shown[1].starts_with("w₁|0.5") || shown[1].starts_with("w₁|0.49"),
        "{shown:?}"
    );
}

/// Points typed on a straight line, so that each error is exactly 0. They are ordinary, far from
/// y = 0, and far from x = 0.
const ON_A_LINE: [&str; 4] = [
    "x=3,7.3&y=4.1,6.7",
    "x=0.1,0.2,0.3,0.7,1.1,1.3&y=0.4,0.7,1,2.2,3.4,4",
    "x=1,2,3,4,6&y=1000000.1,1000000.2,1000000.3,1000000.4,1000000.6",
    "x=1000000.1,1000000.2,1000000.3,1000000.6&y=1,2,3,6",
];

/// The numbers in `text` that are written with a power of ten from 10⁻⁹ down.
fn specks(text: &str) -> Vec<&str> {
    let is_speck = |word: &&str| {
        let power = word.split_once("×10⁻").map_or("", |(_, power)| power);
        let digits = power
            .chars()
            .take_while(|mark| "⁰¹²³⁴⁵⁶⁷⁸⁹".contains(*mark));
        digits.count() > 1 || power.starts_with('⁹')
    };
    // A bare power of ten is a tick on a logarithmic axis.
    text.split([' ', '\n', '>', '<']).filter(is_speck).collect()
}

#[test]
fn no_view_shows_rounding_error() {
    let mut faults = Vec::new();
    for points in ON_A_LINE {
        for model in [
            "degree=1",
            "degree=1&error=mse&weight=1&selected=1",
            "model=lwr&degree=1",
            "degree=1&loss=absolute&landscape=absolute&show_best=1&show_perpendicular=1&descent_steps=2000",
            "degree=1&new_x=1&show_probe=1&test_share=0.2",
        ] {
            for panel in Panel::VARIANTS {
                // With the noise estimated, the posterior mean's error is tiny but real.
                let link = format!(
                    "{points}&{model}&show_inverse=0&noise_sd=0.5&panel={}",
                    panel.name()
                );
                let text = everything_shown(&Rc::new(study(&link)));
                if !specks(&text).is_empty() {
                    faults.push(format!("{link}: {:?}", specks(&text)));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn exact_fits_score_0_and_small_errors_do_not() {
    let training = |link: &str| lines(&scorecard(&study(link)).main_table())[0].clone();
    for points in ON_A_LINE {
        let shown = tables(&format!("{points}&degree=1&panel=outlier"));
        assert_eq!(
            lines(&shown[0]),
            ["Squared loss|0.000|0.000", "Absolute loss|0.000|0.000"]
        );
        assert!(training(&format!("{points}&degree=1")).contains("|0.000|"));
    }
    // Each residual about the mean is half of the gap.
    assert!(training("x=1,2&y=1e-20,3e-20&degree=0").contains("|1.0×10⁻²⁰|"));
    assert!(training("x=1,2&y=1000000,1000000.000002&degree=0").contains("|1.0×10⁻⁶|"));
    assert!(training("x=1,2&y=1e15,1000000000000001&degree=0").contains("|0.500|"));
    assert_eq!(
        equation(&format!("{}&degree=3", ON_A_LINE[2]))
            .full
            .to_string(),
        "ŷ = 1000000 + 0.1x"
    );
}

#[test]
fn a_pin_is_scored_to_the_precision_of_its_own_points() {
    let pinned = |link: &str| lines(&scorecard(&study(link)).pins.unwrap())[0].clone();
    let small = "x=1,2&y=1e9,5e9&pin=x%3D1,2%26y%3D0.001,0.003%26degree%3D0";
    assert!(
        pinned(small).ends_with("|0.00100|0.00200"),
        "{}",
        pinned(small)
    );
}

#[test]
fn a_slope_on_dates_is_per_day() {
    let dates = "x=19000,19010,19020&y=1,2,3&dates=1&degree=1";
    assert_eq!(
        equation(dates).brief.to_string(),
        "ŷ = −1899 + 0.1x (slope per day)"
    );
    let slope = lines(&tables(&format!("{dates}&panel=slope"))[0]);
    assert_eq!(slope[4], "Slope = cov / var, per day|0.1");
    let my_line = words(&report(&study(&format!("{dates}&panel=line"))).list);
    assert!(my_line.contains("The slope is per day"));
}

const FOUR_POINTS: &str = "x=0,1,2,3&y=1,2,2,5";

fn card_lines(study: &Study) -> Vec<String> {
    let table = scorecard(study).beside(&report(study).overlay).main_table();
    [vec![table.head.join("|")], lines(&table)].concat()
}

/// The residuals of y = 1 + x are 0, 0, −1 and 1, and SST is 9. The best line, 0.7 + 1.2x, has SSE 1.8.
#[test]
fn under_my_line_the_scores_and_the_equation_are_its_own() {
    let link = format!("{FOUR_POINTS}&line=1,1&panel=line");
    let mine = Rc::new(study(&link));
    let overlay = report(&mine).overlay;
    assert_eq!(card_lines(&mine), ["|My line", "RMSE, training|0.707"]);
    let card = scorecard(&mine).beside(&overlay);
    let headline = card.headline();
    assert_eq!([headline.whose, headline.r2], ["My line", "R² 0.778"]);
    // The page's hooks still read the cubic, which passes through all four points.
    assert!(card.of(ModelKind::Basis).training.unwrap().r2.unwrap() > 0.999_999);
    assert_eq!(
        finish(MainPlot::new(mine.clone())).summary(&overlay),
        "4 training points. My line. R² 0.778, RMSE 0.707."
    );
    let shown = equation(&link);
    assert_eq!(shown.owner.unwrap().0, "My line");
    assert_eq!(shown.brief.to_string(), "ŷ = 1 + x");
    assert!(shown.copies[0].1 == Command::CopyText("y = 1 + x".into()));
    assert_eq!(
        card_lines(&study(&format!("{link}&show_best=1"))),
        ["|Best line|My line", "RMSE, training|0.671|0.707"]
    );
}

#[test]
fn a_stand_in_keeps_hidden_scores_hidden() {
    let hidden = Rc::new(study(&format!("{FOUR_POINTS}&hide_scores=1&panel=line")));
    let summary = finish(MainPlot::new(hidden.clone())).summary(&report(&hidden).overlay);
    assert_eq!(summary, "4 training points. My line.");
    let roles = "test_share=0.3&validation_share=0.3&panel=line";
    let sealed = card_lines(&study(&format!("{roles}&show_test=0"))).join("\n");
    assert!(sealed.contains("RMSE, validation") && !sealed.contains("test"));
    assert!(card_lines(&study(roles)).join("\n").contains("RMSE, test"));
}

/// Both losses are drawn without the model's ridge.
#[test]
fn the_two_losses_are_scored_as_they_are_drawn() {
    let link = format!("{FOUR_POINTS}&degree=1&ridge=100&panel=outlier");
    assert_eq!(equation(&link).brief.to_string(), "ŷ = 0.7 + 1.2x");
    let card = card_lines(&study(&link));
    assert_eq!(card[0], "|Absolute loss|Squared loss");
    assert!(card[1].ends_with("|0.671"));
}

/// Descent starts from ŷ = 0, whose squared residuals add up to 34.
#[test]
fn the_contours_and_descent_score_both_of_their_curves() {
    let contours = study(&format!("{FOUR_POINTS}&line=1,1&panel=contours"));
    assert_eq!(
        card_lines(&contours),
        ["|Best line|My line", "RMSE, training|0.671|0.707"]
    );
    let link = format!("{FOUR_POINTS}&degree=1&error=mse&panel=descent");
    assert_eq!(
        card_lines(&study(&link)),
        ["|Closed form|Step 0", "MSE, training|0.450|8.500"]
    );
    assert_eq!(equation(&link).brief.to_string(), "ŷ = 0");
    let arrived = equation(&format!("{link}&descent_steps=500"));
    assert_eq!(arrived.owner.unwrap().0, "Step 500");
    assert_eq!(arrived.brief.to_string(), "ŷ = 0.7 + 1.2x");
}

/// Noiseless points on a line, so every error is 0. A polynomial of high degree amplifies their
/// rounding on other points.
#[test]
fn lessons_rivals_and_the_contest_score_unseen_points_as_the_card_does() {
    let link = "curve=line&noise=0&n=32&degree=24&fresh=200";
    let exact = study(link);
    let fit = finish(exact.fit(ModelKind::Basis)).unwrap();
    let misses = finish(fit.residuals_on(&exact.sample.test.points));
    let unrounded = root_mean_square(&misses).unwrap();
    assert!(!exact.precision().hides(unrounded), "{unrounded}");
    assert!(
        !exact
            .precision()
            .hides(finish(fit.leave_one_out()).unwrap())
    );

    for name in ["test_rmse", "loo_rmse"] {
        assert_eq!(finish(measure(name, &exact)).unwrap(), 0.0, "{name}");
    }
    let rival = finish(ScoredCurve::of_fit(&exact, "Rival", Ink::Basis, &fit));
    assert_eq!(rival.on(Unseen::Test).rmse, Some(0.0));
    let level = ["0"; 41].join(",");
    let contest = tables(&format!(
        "{link}&panel=guess&guess=0,1,{level}&guess_revealed=1"
    ));
    assert_eq!(contest[0].rows[1].cells[1..], ["0.000", "0.000"]);
}
