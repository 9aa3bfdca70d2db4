//! The parser against arithmetic done in Rust, on chosen, generated and mangled text.

use crate::support::{pick, random};
use regression_lab::data::random::Random;
use regression_lab::export::formula::{Dialect, Piece, Printer};
use regression_lab::regression::formula::{Expression, Fault, Function, Names};
use regression_lab::views::formula::{derivative_lines, typeset};

const X: f64 = 0.7;

fn read(text: &str) -> Expression {
    Expression::read(text, &Names::default())
        .unwrap_or_else(|mistake| panic!("{text}: {mistake:?}"))
}

/// a is 2, b is 3, and so on.
fn values_of_letters(expression: &Expression) -> Vec<f64> {
    let value = |name: &String| f64::from(name.as_bytes()[0]) - 95.0;
    expression.weights.iter().map(value).collect()
}

fn value(text: &str) -> f64 {
    let expression = read(text);
    expression.values(expression.root, &values_of_letters(&expression), &[X], 1)[0]
}

fn agree(a: f64, b: f64, tolerance: f64) -> bool {
    (a - b).abs() <= tolerance * b.abs().max(1.0)
}

#[test]
fn text_means_what_a_textbook_means() {
    let pi = std::f64::consts::PI;
    for (text, expected) in [
        ("y = ax+b", 2.0 * X + 3.0),
        ("y ~ a + b x", 2.0 + 3.0 * X),
        ("-x^2", -X * X),
        ("2^3^2", 512.0),
        ("2**-x", 2f64.powf(-X)),
        ("a/bx", 2.0 / 3.0 * X),
        ("a - b - c", -5.0),
        ("2(x+1)(x-1)", 2.0 * (X * X - 1.0)),
        ("2pix", 2.0 * pi * X),
        ("e^x", X.exp()),
        ("ae**(bx)", 2.0 * (3.0 * X).exp()),
        ("ex^2", 6.0 * X * X),
        ("2e^x", 2.0 * X.exp()),
        ("2e3x", 2000.0 * X),
        ("1.5e-2 + .5", 0.515),
        ("bexp(cx)", 3.0 * (4.0 * X).exp()),
        ("absin(x)", 6.0 * X.sin()),
        ("atan(x) + tanh(x) + tan(x)", X.atan() + X.tanh() + X.tan()),
        ("log(x) + ln(x) + log10(x)", 2.0 * X.ln() + X.log10()),
        ("sqrt(abs(-x))cos(x)", X.sqrt() * X.cos()),
        ("a × x² − π", 2.0 * X * X - pi),
        ("a--x", 2.0 + X),
    ] {
        assert!(agree(value(text), expected, 1e-14), "{text}");
    }
}

#[test]
fn weights_are_listed_as_they_first_appear_and_linearity_is_about_them() {
    for (text, weights, is_linear) in [
        ("w0+w1x", "w0 w1", true),
        ("bx + a + bx^2", "b a", true),
        ("a+bx+cx^2+dx^3+ex^4", "a b c d e", true),
        ("a*e^(-x^2/2) + x", "a", true),
        ("(a + b*x)/(1 + x^2)", "a b", true),
        ("sin(x)", "", true),
        ("a*b*x", "a b", false),
        ("a^2", "a", false),
        ("x/a", "a", false),
        ("A*exp(-(x - x0)^2)", "A x0", false),
    ] {
        let expression = read(text);
        assert_eq!(expression.weights.join(" "), weights, "{text}");
        assert_eq!(expression.is_linear(), is_linear, "{text}");
    }
}

fn advertising() -> Names {
    let columns = ["TV", "Radio", "Sales", "Paper", "cost <b>", "t"];
    Names {
        columns: columns.map(String::from).into(),
        inputs: vec![0, 1, 4, 5],
        output: Some(2),
    }
}

#[test]
fn columns_go_by_name_or_by_position() {
    let names = advertising();
    let text = "Sales = a + bTV + c*TV*Radio + d*\"cost <b>\" + tan(t) + x2";
    let expression = Expression::read(text, &names).unwrap();
    let value = expression.values(
        expression.root,
        &[1.0, 2.0, 3.0, 4.0],
        &[10.0, 20.0, 30.0, 0.0],
        1,
    );
    assert_eq!(value, [1.0 + 20.0 + 600.0 + 120.0 + 20.0]);
    assert!(typeset(&expression, &names).contains("<mi>cost &lt;b&gt;</mi>"));
    assert_eq!(names.spelling(2), "\"cost <b>\"");
}

#[test]
fn a_mistake_is_pointed_at() {
    let too_deep = format!("{}x{}", "(".repeat(51), ")".repeat(51));
    let many = String::from_iter((1..=21).map(|k| format!("sin(w{k}*x)+"))) + "1";
    for (text, fault, marked) in [
        ("y = ", Fault::Empty, ""),
        ("a + ", Fault::MissingValue, ""),
        ("a + * x", Fault::MissingValue, "*"),
        ("a*(x + (1)", Fault::UnclosedBracket, "("),
        ("a*x)", Fault::UnopenedBracket, ")"),
        ("x 2", Fault::MissingOperator, "2"),
        ("1.2.3x", Fault::BadNumber, "1.2.3"),
        ("1e999", Fault::BadNumber, "1e999"),
        ("0,5x", Fault::Comma, ","),
        ("α + x; b", Fault::UnknownCharacter, ";"),
        (
            "a sin x",
            Fault::FunctionWithoutBrackets(Function::Sin),
            "sin",
        ),
        ("z = x", Fault::MisplacedEquals, "="),
        ("a*x5", Fault::NoSuchInput { inputs: 4 }, "x5"),
        ("a*Paper", Fault::NotAnInput { column: 3 }, "Paper"),
        ("a*'Web'", Fault::NoSuchColumn, "'Web'"),
        ("a*\"Web", Fault::UnclosedQuote, "\""),
        (&too_deep, Fault::TooDeep, "("),
        (&many, Fault::TooManyWeights, "w21"),
        (&"x".repeat(1001), Fault::TooLong, "x"),
    ] {
        let mistake = Expression::read(text, &advertising()).unwrap_err();
        let found = String::from_iter(text.chars().take(mistake.end).skip(mistake.start));
        assert_eq!((mistake.fault, found.as_str()), (fault, marked), "{text}");
    }
}

#[test]
fn the_largest_formulas_are_read_and_typeset() {
    let deep = format!("{}ax{}", "sin(".repeat(50), ")".repeat(50));
    let linear = String::from_iter((1..=100).map(|k| format!("w{k}x^{k}+"))) + "1";
    for text in [
        deep,
        linear,
        "a^".repeat(499) + "x",
        "ax".repeat(500),
        "-".repeat(999) + "x",
    ] {
        let expression = read(&text);
        assert!(typeset(&expression, &Names::default()).contains("<mi>x</mi>"));
        assert_eq!(
            derivative_lines(&expression, &Names::default()).len(),
            expression.weights.len()
        );
    }
}

/// A fully bracketed formula, with its value by Rust's own arithmetic.
fn generated(random: &mut Random, depth: usize) -> (String, f64) {
    if depth == 0 {
        let leaves = [
            ("x", X),
            ("a", 2.0),
            ("b", 3.0),
            ("c", 4.0),
            ("0.5", 0.5),
            ("2", 2.0),
            ("1", 1.0),
        ];
        let (text, value) = pick(random, &leaves);
        return (text.into(), value);
    }
    let (left, u) = generated(random, depth - 1);
    let shallower = random.below(depth);
    let (right, v) = generated(random, shallower);
    type Function = fn(f64) -> f64;
    let functions: [(&str, Function); 11] = [
        ("exp", f64::exp),
        ("e^", f64::exp),
        ("ln", f64::ln),
        ("log10", f64::log10),
        ("sqrt", f64::sqrt),
        ("abs", f64::abs),
        ("sin", f64::sin),
        ("cos", f64::cos),
        ("tan", f64::tan),
        ("atan", f64::atan),
        ("tanh", f64::tanh),
    ];
    let (text, value) = match random.below(9) {
        0 => (format!("({left}) + ({right})"), u + v),
        1 => (format!("({left})-({right})"), u - v),
        2 => (format!("({left})*({right})"), u * v),
        3 => (format!("({right})({left})"), u * v),
        4 => (format!("({right})/({left})"), v / u),
        5 if u > 0.0 => (format!("({left})^({right})"), u.powf(v)),
        5 | 6 => (format!("-({left})"), -u),
        _ => {
            let (name, function) = pick(random, &functions);
            (format!("{name}({left})"), function(u))
        }
    };
    // Only tame values are built on, so that rounding stays small.
    if (0.01..100.0).contains(&value.abs()) {
        (text, value)
    } else {
        (left, u)
    }
}

#[test]
fn generated_formulas_evaluate_print_and_differentiate_correctly() {
    for seed in 0..3000 {
        let (text, expected) = generated(&mut random(seed), 1 + seed % 5);
        assert!(agree(value(&text), expected, 1e-9), "{text}");
        let expression = read(&text);
        let printer = Printer {
            graph: &expression.graph,
            dialect: Dialect::Text,
            input: &|_| Piece::name("x".into()),
            weight: &|weight| Piece::name(expression.weights[weight].clone()),
        };
        let printed = printer.write(expression.root);
        assert!(
            agree(value(&printed), expected, 1e-9),
            "{text} as {printed}"
        );
        let weights = values_of_letters(&expression);
        for (weight, &derivative) in expression.derivatives.iter().enumerate() {
            let at = |step: f64| {
                let mut moved = weights.clone();
                moved[weight] += step;
                expression.values(expression.root, &moved, &[X], 1)[0]
            };
            let central = (at(1e-7) - at(-1e-7)) / 2e-7;
            let symbolic = expression.values(derivative, &weights, &[X], 1)[0];
            assert!(
                agree(symbolic, central, 1e-4),
                "{text}: {symbolic} against {central}"
            );
        }
    }
}

#[test]
fn any_text_is_read_or_has_a_mistake_inside_it() {
    let pieces = [
        "x",
        "a",
        "e",
        "x2",
        "x99999999999999999999",
        "1",
        ".",
        "0",
        "e-",
        "+",
        "-",
        "*",
        "**",
        "/",
        "^",
        "(",
        ")",
        "(",
        ")",
        " ",
        "sin",
        "sin(",
        "log1",
        "exp(",
        "pi",
        "=",
        "y",
        "~",
        "\"",
        "“",
        "TV",
        "Radio",
        "cost <b>",
        "²",
        "é",
        "𝑥",
        "\u{0}",
        "\n",
        "<",
        ",",
        "ŷ",
    ];
    let names = advertising();
    let mut read = 0;
    for seed in 0..40_000 {
        let mut random = random(seed);
        let text = String::from_iter((0..1 + seed % 12).map(|_| pick(&mut random, &pieces)));
        match Expression::read(&text, &names) {
            Ok(expression) => {
                read += 1;
                let markup =
                    typeset(&expression, &names) + &derivative_lines(&expression, &names).concat();
                assert!(!markup.contains("<b>"), "{text}");
            }
            Err(mistake) => assert!(
                mistake.start <= mistake.end && mistake.end <= text.chars().count(),
                "{text}"
            ),
        }
    }
    assert!(read > 1000);
}
