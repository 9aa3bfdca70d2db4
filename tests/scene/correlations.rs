//! The correlation matrix. Expected values are from NumPy 2.5's `corrcoef`.

use crate::lab::Lab;
use crate::support::assert_close;
use crate::support::page::words;
use regression_lab::analysis::correlation::{NoCorrelation, correlations};
use regression_lab::pace::finish;
use regression_lab::text::number::DASH;
use regression_lab::views::{Block, CorrelationMatrix};

/// The entries above the diagonal, row by row.
fn upper(link: &str) -> Vec<Result<f64, NoCorrelation>> {
    let lab = Lab::open(link);
    let data = &lab.scene().data;
    let matrix = finish(correlations(data, &data.all_columns()));
    let rows = matrix.into_iter().enumerate();
    rows.flat_map(|(row, entries)| entries.into_iter().skip(row + 1))
        .collect()
}

#[track_caller]
fn check(link: &str, expected: &[f64]) {
    let actual: Vec<f64> = upper(link).into_iter().map(Result::unwrap).collect();
    assert_close(&actual, expected, 1e-13, link);
}

fn shown(lab: &Lab) -> Option<CorrelationMatrix> {
    lab.view().into_iter().find_map(|block| match block {
        Block::Correlations(matrix) => Some(matrix),
        _ => None,
    })
}

#[test]
fn it_agrees_with_numpy() {
    // np.corrcoef(np.loadtxt("stackloss.csv", delimiter=",", skiprows=1).T)
    let stackloss = [
        0.7818523329521541,
        0.5001428748994587,
        0.9196634529058552,
        0.3909395378280902,
        0.8755044044194473,
        0.39982958709931055,
    ];
    check("set=stackloss", &stackloss);
    // Of [1,2,4,7] with [2,1,5,6], [1,3,4,7] with [9,4,4,1], and [2,5,6] with [9,4,1].
    let pairwise = [0.8997354108424372, -0.9447355463436593, -0.9905360646879092];
    check(
        "x=1,2,3,4,7,50,60&y=2,1,NA,5,6,0,0&c3=9,NA,4,4,1,70,80&test_rows=6&excluded=7",
        &pairwise,
    );
    // The first of these again, since r depends on neither scale nor offset.
    check(
        "x=1e-200,2e-200,4e-200,7e-200&y=2e99,1e99,5e99,6e99",
        &pairwise[..1],
    );
    check(
        "x=1000000000000001,1000000000000002,1000000000000004,1000000000000007&y=2,1,5,6",
        &pairwise[..1],
    );
}

#[test]
fn an_undefined_one_is_a_dash_with_its_reason() {
    let link = "x=1,2,3&y=0.1,0.1,0.1&c3=NA,NA,4&names=a,b,c&panel=columns";
    let too_few = Err(NoCorrelation::TooFewRows);
    assert_eq!(
        upper(link),
        [Err(NoCorrelation::Constant(1)), too_few, too_few]
    );
    let lab = Lab::open(link);
    assert_eq!(shown(&lab).unwrap().cells[0][1].text, DASH);
    assert!(words(&lab.view()).contains("“b” does not vary in those rows; fewer than two rows"));
}

#[test]
fn a_cell_opens_its_row_against_its_column() {
    let mut lab = Lab::open("set=stackloss&inputs=1,2,3&output=4&panel=columns");
    lab.act(shown(&lab).unwrap().cells[1][2].opens.clone().unwrap());
    assert_eq!(
        (&lab.scene().data.inputs[..], lab.scene().data.output),
        (&[2][..], 1)
    );
    let cell = &shown(&lab).unwrap().cells[1][2];
    assert!(cell.is_open && cell.text == "0.39");
    assert!(shown(&Lab::open("set=stackloss&panel=columns&hide_scores=1")).is_none());
}
