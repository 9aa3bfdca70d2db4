//! The links whose scripts are run.

use crate::support::numbers;
use serde_json::Value;

pub const STACK_LOSS: &str = "set=stackloss&inputs=1,2,3&output=4&degree=1";
pub const UNIQUE_MEDIAN_LINE: &str = "set=engel&degree=1&loss=absolute";

const MODELS: [&str; 12] = [
    "degree=0",
    "degree=1",
    "degree=3",
    "degree=12",
    "degree=30",
    "basis=gauss&count=1",
    "basis=gauss&count=6",
    "basis=sigmoid&count=5",
    "basis=tanh&count=5",
    "basis=gauss&count=30",
    "basis=terms&terms=x,x2,sin,cos",
    "basis=terms&terms=x3,sqrt,ln,inv",
];

const PIECES: [&str; 6] = [
    "basis=spline&count=2",
    "basis=spline&count=1&natural=1",
    "basis=spline&natural=1&centres=0.3,0.6,3.5,5.5,99",
    "basis=spline&count=3&order=0",
    "basis=spline&order=1&centres=0.5,0.5,3.5,3.5,3.5",
    "basis=gauss&centres=0.7,0.2,3&width=0.8",
];

const OPTIONS: [&str; 6] = [
    "ridge=0",
    "ridge=0.01",
    "loss=absolute",
    "intercept=0",
    "intercept=0&ridge=1e-9",
    "intercept=0&loss=absolute",
];

const PENALTIES: [&str; 6] = [
    "lasso=0.05",
    "lasso=0.001&intercept=0",
    "lasso=0.1&ridge=0.01&penalise=standard",
    "lasso=0.02&penalise=raw",
    "ridge=0.01&penalise=raw",
    "ridge=0.01&penalise=standard&intercept=0",
];

const DATA: [&str; 9] = [
    "x=1,2.5,3,4.2,5,6.1,7,8,9,9.5&y=3,1,4,1,5,9,2,6,5,3&c3=a,b%0Aquit(),a,b%0Aquit(),a,b%0Aquit(),a,c,c,c&texts=3&categories=3:c&own_slopes=1",
    "n=14",
    "n=60&outliers=0.1",
    "x=2&y=3",
    "x=2,2,2,2&y=1,2,4,8",
    "x=1,2,3,4&y=5,5,5,5",
    "x=2&c3=5&y=3&inputs=1,3",
    "x=1,2,3,4,5,6&c3=0.1,0.1,0.1,0.1,0.1,0.1&y=3,1,4,1,5,9&inputs=1,3",
    "x=1,2.5,3,4.2,5,6.1,7,8&c3=2,7,1,8,3,1.5,4,6&y=3,1,4,1,5,9,2,6&inputs=1,3&products=1",
];

const BANDWIDTHS: [&str; 5] = ["", "&tau=0.001", "&tau=0.05", "&tau=2", "&tau=1e6"];

const OTHERS: [&str; 29] = [
    "set=penguins&inputs=2&degree=1&categories=5,6",
    "set=penguins&inputs=1,2&degree=2&products=1&categories=5&own_slopes=1",
    "set=mtcars&degree=1&categories=1&ridge=0.5",
    STACK_LOSS,
    "set=stackloss&inputs=1,2,3&output=4&degree=2&products=1",
    "set=stackloss&inputs=1,2,3&output=4&degree=1&products=1&loss=absolute",
    "set=stackloss&inputs=1,2,3&output=4&model=lwr",
    "set=stackloss&inputs=1,2,3&output=4&model=lwr&tau=0.01",
    "set=co2&degree=2",
    "set=co2&degree=30",
    "set=co2&basis=terms&terms=x,x2",
    UNIQUE_MEDIAN_LINE,
    "set=engel&degree=20",
    "set=engel&model=lwr&tau=5",
    "set=anscombe4&degree=5",
    "set=penguins&model=lwr",
    "n=2000&degree=30",
    "n=31&spacing=even&degree=30",
    "n=40&basis=gauss&count=20&width=0.5",
    "n=30&basis=formula&formula=b*x%2Ba-x^2",
    "n=30&basis=formula&formula=b*x^2-x%2Bc*atan(x)&ridge=0.1",
    "n=30&basis=formula&formula=2a%2Bb*e^(-x)&loss=absolute",
    "n=30&basis=formula&formula=a%2Bb*x%2Bc*sqrt(x)%2Bsin(pi*x)&lasso=0.1",
    "n=30&basis=formula&formula=a*sin(b*x%2Bc)",
    "n=30&basis=formula&formula=a*exp(-abs(b)*(x-c)^2)-d",
    "set=engel&basis=formula&formula=a*x^b",
    "set=co2&basis=formula&formula=a%2Bb*x%2Bc*x^2",
    "set=stackloss&inputs=1,2&output=4&basis=formula&formula=a*x1^b%2Bc*log10(x2)",
    "set=mtcars&categories=1&basis=formula&formula=b/x%2Ba",
];

const TRANSFORMED: [&str; 5] = [
    "set=gapminder&degree=1&transform=1:ln",
    "set=gapminder&degree=2&inputs=1,2&transform=1:ln,2:log10,3:sqrt",
    "set=engel&model=lwr&transform=1:ln,2:ln",
    "set=engel&degree=1&loss=absolute&test_share=0.3&transform=2:log10",
    "x=-1,0,1,4,9,11,20&y=5,2,0,3,8,7,30&degree=1&transform=1:sqrt,2:ln",
];

/// A case of the solver's fixtures, whose answers from 200-digit arithmetic the lab is held to.
fn link_of(case: &Value) -> String {
    let listed = |values: &[f64]| Vec::from_iter(values.iter().map(|x| format!("{x:e}"))).join(",");
    let y = numbers(&case["y"]);
    let settings = case["settings"].as_str().unwrap();
    let mut link = format!("{settings}&y={}", listed(&y));
    let mut inputs = String::from("1");
    for (input, column) in numbers(&case["x"]).chunks(y.len()).enumerate() {
        if input == 0 {
            link += &format!("&x={}", listed(column));
        } else {
            link += &format!("&c{}={}", input + 2, listed(column));
            inputs += &format!(",{}", input + 2);
        }
    }
    format!("{link}&inputs={inputs}")
}

pub fn links() -> Vec<String> {
    let mut links = Vec::from(OTHERS.map(String::from));
    links.extend(TRANSFORMED.map(String::from));
    for data in DATA {
        for model in MODELS {
            links.extend(OPTIONS.map(|options| format!("{model}&{options}&{data}")));
            links.extend(PENALTIES.map(|penalty| format!("{model}&{penalty}&{data}")));
        }
        links.extend([1, 2, 5].map(|k| format!("model=lwr&local=knn&k={k}&{data}")));
        for model in PIECES {
            links.extend(
                OPTIONS[..4]
                    .iter()
                    .map(|options| format!("{model}&{options}&{data}")),
            );
        }
        links.extend(BANDWIDTHS.map(|tau| format!("model=lwr{tau}&{data}")));
    }
    for json in [
        include_str!("../fixtures/cases.json"),
        include_str!("../fixtures/hard-cases.json"),
    ] {
        let cases: Vec<Value> = serde_json::from_str(json).unwrap();
        links.extend(cases.iter().map(link_of));
    }
    links
}
