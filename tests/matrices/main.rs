//! The matrices view: its equations, the sums of pressed entries, and its heat maps.
//!
//! Expected values are worked by hand from the typed points, or by `arithmetic` from what is shown.

mod arithmetic;
#[path = "../support/mod.rs"]
mod support;

use arithmetic::evaluate;
use regression_lab::scene::{Look, MatrixKind, Scene};
use regression_lab::views::{
    Block, Entries, HeatMap, Matrix, MatrixCell, MatrixEquations, Relation,
};
use support::page::report;
use support::study_of;

const WORKED: &str = "x=1,0,6,4&y=0.5,0,3,2&degree=1";

fn scene(link: &str) -> Scene {
    support::scene(&format!("{link}&panel=matrices"))
}

fn shown(scene: &Scene) -> MatrixEquations {
    let blocks = report(&study_of(scene.clone())).blocks.list;
    let found = blocks.into_iter().find_map(|block| match block {
        Block::Matrices(shown) => Some(shown),
        _ => None,
    });
    found.expect("the view has no matrices")
}

fn matrix(scene: &Scene, kind: MatrixKind) -> Matrix {
    shown(scene)
        .matrices()
        .find(|matrix| matrix.kind == kind)
        .unwrap()
        .clone()
}

fn written(matrix: &Matrix) -> &Vec<Vec<String>> {
    match &matrix.entries {
        Entries::Written(rows) => rows,
        Entries::Heat(_) => panic!("{} is a heat map", matrix.name),
    }
}

fn heat(matrix: &Matrix) -> &HeatMap {
    match &matrix.entries {
        Entries::Heat(heat) => heat,
        Entries::Written(_) => panic!("{} is written out", matrix.name),
    }
}

/// Each equation on one line.
fn lines(link: &str) -> Vec<String> {
    let text = |matrix: &Matrix| {
        let rows = Vec::from_iter(written(matrix).iter().map(|row| row.join(" ")));
        format!("[{}]", rows.join("; "))
    };
    let equations = shown(&scene(link)).equations.into_iter();
    let line = equations.map(|equation| {
        let [left, right, result] = equation.matrices().map(text);
        format!("{left}{right} {} {result}", equation.relation.sign())
    });
    line.collect()
}

fn pressed(scene: &Scene, kind: MatrixKind, line: usize, column: usize) -> Scene {
    let press = matrix(scene, kind).toggle(MatrixCell { line, column });
    scene.after(&press.unwrap()).unwrap()
}

fn working(link: &str, kind: MatrixKind, line: usize, column: usize) -> String {
    let working = shown(&pressed(&scene(link), kind, line, column)).working;
    working.unwrap().phrases.join(" ")
}

/// The determinant of ΦᵀΦ is 91, so its inverse is (53, −11; −11, 4)/91.
#[test]
fn the_worked_examples_read_as_on_the_board() {
    assert_eq!(
        lines(&format!("{WORKED}&show_inverse=1")),
        [
            "[1 1; 1 0; 1 6; 1 4][w₀; w₁] ≈ [0.5; 0; 3; 2]",
            "[4 11; 11 53][0; 0.5] = [5.5; 26.5]",
            "[0.582… −0.120…; −0.120… 0.04395…][5.5; 26.5] = [0; 0.5]",
        ]
    );
    let sum = |kind, line, column| working(WORKED, kind, line, column);
    assert_eq!(sum(MatrixKind::Gram, 1, 1), "Σx² = 1² + 0² + 6² + 4² = 53");
    assert_eq!(sum(MatrixKind::Gram, 1, 0), "Σx = 1 + 0 + 6 + 4 = 11");
    assert_eq!(sum(MatrixKind::Gram, 0, 0), "Σ1 = 1 + 1 + 1 + 1 = 4");
    assert_eq!(
        sum(MatrixKind::Moments, 1, 0),
        "Σxy = 1·0.5 + 0·0 + 6·3 + 4·2 = 26.5"
    );
    assert_eq!(sum(MatrixKind::Design, 2, 1), "x = 6");
    assert_eq!(
        sum(MatrixKind::Outputs, 2, 0),
        "y = 3, and ŷ = 1·0 + 6·0.5 = 3"
    );

    let several = shown(&scene(
        "set=stackloss&inputs=1,2,3&output=4&removed=15-21&degree=1",
    ));
    assert_eq!(
        Vec::from_iter(several.matrices().map(Matrix::shape)),
        ["14×4", "4×1", "14×1", "4×4", "4×1", "4×1"]
    );
    assert_eq!(
        written(&several.equations[0].left)[0],
        ["1", "80", "27", "89"]
    );
}

/// Σx = 8082, Σx² = 16329686, Σy = 6612 and Σxy = 13359881. The slope is 335/5.
#[test]
fn typed_values_and_their_sums_are_exact() {
    assert_eq!(
        lines("x=2019,2020,2021,2022&y=1553,1620,1684,1755&degree=1"),
        [
            "[1 2019; 1 2020; 1 2021; 1 2022][w₀; w₁] ≈ [1553; 1620; 1684; 1755]",
            "[4 8082; 8082 16329686][−133720.5; 67] = [6612; 13359881]",
        ]
    );
    // The slope is 0.05/0.14 = 5/14.
    let tenths = "x=0.1,0.2,-0.3&y=0.1,0.2,0&degree=1";
    assert_eq!(lines(tenths)[1], "[3 0; 0 0.14][0.1; 0.357…] = [0.3; 0.05]");
    assert!(working(tenths, MatrixKind::Weights, 1, 0).starts_with("w₁ = 0.35714285714"));
    assert_eq!(
        working(tenths, MatrixKind::Gram, 1, 1),
        "Σx² = 0.1² + 0.2² + (−0.3)² = 0.14"
    );
}

/// For x = 0, 1, 2, u = −1, 0, 1. With λ = 2 the slope on u is Σuy/(Σu² + λ) = 4/4.
#[test]
fn the_sign_of_the_normal_equation_is_true_under_ridge_and_absolute_loss() {
    let ridge = "x=0,1,2&y=1,0,5&degree=1&ridge=2";
    assert_eq!(
        lines(&format!("{ridge}&units=u"))[1],
        "[3 0; 0 4][2; 1] = [6; 4]"
    );
    assert_eq!(
        working(&format!("{ridge}&units=u"), MatrixKind::Gram, 1, 1),
        "Σu² + λ = (−1)² + 0² + 1² + 2 = 4"
    );
    assert_eq!(lines(ridge)[1], "[3 3; 3 5][1; 1] ≠ [6; 10]");
    let relation = |link: &str| shown(&scene(link)).equations[1].relation;
    assert_eq!(
        relation("x=0,1,2&y=1,0,5&degree=1&loss=absolute"),
        Relation::Unequal
    );
    assert_eq!(
        relation(&format!("{WORKED}&loss=absolute")),
        Relation::Equal
    );
}

/// Shortened numbers keep three or four digits, so sums of them agree only roughly.
fn assert_near(actual: f64, expected: f64, size: f64, what: &str) {
    assert!(
        (actual - expected).abs() <= 0.01 * size + 1e-12,
        "{what}: {actual} against {expected}"
    );
}

const MODELS: [&str; 13] = [
    "degree=3",
    "degree=2&units=u",
    "degree=2&intercept=0",
    "degree=2&ridge=0.5&show_inverse=1",
    "degree=2&ridge=0.5&intercept=0&units=u",
    "degree=1&loss=absolute",
    "basis=gauss&count=3&ridge=0.3&show_inverse=1",
    "basis=sigmoid&count=2",
    "basis=tanh&count=2&intercept=0",
    "basis=terms&terms=x,exp,inv",
    "basis=terms&terms=x2,sin,cos&ridge=1",
    "x=0.5,1,2,3,7&basis=terms&terms=sqrt,ln,x3",
    "degree=0",
];

fn small_scenes() -> Vec<String> {
    let one_input = MODELS.iter().map(|model| {
        let x = if model.starts_with("x=") {
            ""
        } else {
            "x=-1.5,-0.2,0.7,2,3.25&"
        };
        format!("{x}y=2,-1,0.3,4,-2.5&{model}")
    });
    let several = [
        "degree=1&products=1",
        "degree=1&products=1&units=u&ridge=2",
        "basis=gauss&count=1",
    ]
    .map(|model| format!("set=stackloss&inputs=1,2&output=4&removed=1,2,6-8,10-20&{model}"));
    one_input.chain(several).collect()
}

#[test]
fn every_sum_adds_up_to_its_entry() {
    let mut checked = 0;
    for link in small_scenes() {
        let scene = scene(&link);
        for matrix in shown(&scene).matrices() {
            if matches!(
                matrix.kind,
                MatrixKind::Unknowns | MatrixKind::Weights | MatrixKind::Inverse
            ) {
                continue;
            }
            for (line, row) in written(matrix).iter().enumerate() {
                for (column, entry) in row.iter().enumerate() {
                    let text = working(&link, matrix.kind, line, column);
                    let what = format!("{link}: {text}");
                    let sides = Vec::from_iter(text.trim_end_matches(" in f64").rsplit(" = "));
                    let [total, sum, _, ..] = sides[..] else {
                        continue;
                    };
                    if sum.ends_with('ŷ') {
                        continue;
                    }
                    let total = evaluate(total);
                    let size = match matrix.kind {
                        MatrixKind::Design => total.abs(),
                        _ => sum.split(" + ").map(|term| evaluate(term).abs()).sum(),
                    };
                    assert_near(evaluate(sum), total, size, &what);
                    if matrix.kind != MatrixKind::Outputs {
                        assert_near(evaluate(entry), total, total.abs().max(1.0), &what);
                    }
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 400, "{checked}");
}

#[test]
fn every_equality_holds_row_by_row() {
    for link in small_scenes() {
        for equation in &shown(&scene(&link)).equations[1..] {
            let [left, right, result] = equation.matrices().map(written);
            let holds = left.iter().zip(result).all(|(row, result)| {
                let terms = row
                    .iter()
                    .zip(right)
                    .map(|(a, b)| evaluate(a) * evaluate(&b[0]));
                let size: f64 = terms.clone().map(f64::abs).sum();
                (terms.sum::<f64>() - evaluate(&result[0])).abs() <= 0.01 * size + 1e-12
            });
            assert_eq!(holds, equation.relation == Relation::Equal, "{link}");
        }
    }
}

/// Σx² over 1 to 20 is 20·21·41/6.
#[test]
fn a_long_sum_is_abridged_around_the_selected_point() {
    let x = Vec::from_iter((1..=20).map(|x| x.to_string())).join(",");
    let link = format!("x={x}&y={x}&degree=1");
    assert_eq!(
        working(&link, MatrixKind::Gram, 1, 1),
        "Σx² = 1² + 2² + 3² + 4² + ⋯ + 20² = 2870"
    );

    let scene = pressed(&scene(&link), MatrixKind::Design, 0, 1);
    let scene = scene
        .after(&Look::Select(Some(scene.data.rows()[11])).into())
        .unwrap();
    let design = matrix(&scene, MatrixKind::Design);
    assert_eq!(
        Vec::from_iter(
            design
                .rows
                .iter()
                .filter(|row| row.lit)
                .map(|row| row.index)
        ),
        [11]
    );
    assert_eq!(shown(&scene).working.unwrap().phrases.join(" "), "x = 12");
    let sum = shown(&pressed(&scene, MatrixKind::Gram, 1, 1))
        .working
        .unwrap();
    assert_eq!(
        sum.phrases.join(" "),
        "Σx² = 1² + 2² + 3² + ⋯ + 12² + ⋯ + 20² = 2870"
    );
}

#[test]
fn a_second_press_lets_go_and_an_entry_that_is_gone_has_no_sum() {
    let once = pressed(&scene(WORKED), MatrixKind::Design, 2, 1);
    assert!(once.plot.selected.is_some());
    assert!(pressed(&once, MatrixKind::Design, 2, 1) == scene(WORKED));
    let mut smaller = scene("x=1,0,6,4&y=0.5,0,3,2&degree=0");
    smaller.plot = once.plot;
    assert_eq!(shown(&smaller).working, None);
}

/// For x = −1, 1 and 2, Σxᵏ = (−1)ᵏ + 1 + 2ᵏ.
#[test]
fn a_large_matrix_is_a_heat_map_whose_entries_keep_their_sums() {
    let link = "x=-1,1,2&y=1,2,3&degree=6";
    let design = matrix(&scene(link), MatrixKind::Design);
    assert_eq!(heat(&design).ends(), ["−64", "64"]);
    assert_eq!(heat(&design).floor, Some(0.1));
    let of_minus_one = heat(&design).shades[1].unwrap();
    assert!((of_minus_one + 10f64.ln() / 640f64.ln()).abs() < 1e-12);
    let gram = matrix(&scene(link), MatrixKind::Gram);
    let largest = heat(&gram).largest;
    assert!((largest - 4098.0).abs() < 1e-9, "{largest}");
    assert_eq!(
        working(link, MatrixKind::Gram, 5, 6),
        "Σx¹¹ = (−1)¹¹ + 1¹¹ + 2¹¹ = 2048"
    );

    let many = scene("n=5000&basis=gauss&count=100");
    let many = many
        .after(&Look::Select(Some(many.data.rows()[4321])).into())
        .unwrap();
    let design = matrix(&many, MatrixKind::Design);
    assert_eq!(design.shape(), "5,000×101");
    assert_eq!(heat(&design).shades.len(), 48 * 101);
    assert!(design.rows.iter().any(|row| row.lit && row.index == 4321));
}

#[test]
fn a_heat_scale_is_logarithmic_across_many_decades_and_marks_overflow() {
    let wide = HeatMap::new(&[10.0, -1e3, 1e6, 0.0, f64::INFINITY], 1);
    assert_eq!(wide.floor, Some(1.0));
    let sixths = wide
        .shades
        .iter()
        .map(|shade| shade.map(|shade| (6.0 * shade).round()));
    assert_eq!(
        Vec::from_iter(sixths),
        [Some(1.0), Some(-3.0), Some(6.0), Some(0.0), None]
    );
    assert_eq!(wide.remarks(), ["log scale from ±1", "grey overflows f64"]);
    assert_eq!(
        HeatMap::new(&[-1.0, 2.0], 2).shades,
        [Some(-0.5), Some(1.0)]
    );
    assert_eq!(HeatMap::new(&[0.0, 0.0], 2).shades, [Some(0.0); 2]);
}

/// A debug build panics if NaN reaches a formatter.
#[test]
fn entries_that_overflow_or_degenerate_can_be_pressed() {
    let points = [
        "x=2&y=3",
        "x=0,0,0&y=0,0,0",
        "x=-1e90,1,1e90&y=1e90,-1e90,0",
        "x=1e-90,2e-90,4e-90&y=1,2,1",
    ];
    let models = [
        "degree=3",
        "degree=9&intercept=0",
        "degree=8&ridge=1",
        "basis=gauss&count=7",
    ];
    for link in points
        .iter()
        .flat_map(|points| models.map(|model| format!("{points}&{model}&show_inverse=1")))
    {
        for matrix in shown(&scene(&link)).matrices() {
            let text = working(&link, matrix.kind, matrix.rows.len() - 1, matrix.width - 1);
            assert!(
                !text.contains("NaN") && !text.contains("inf"),
                "{link}: {text}"
            );
        }
    }
}
