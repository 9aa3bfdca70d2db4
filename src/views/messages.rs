//! The sentence for each reason that there is no result, and for work that an action dropped.

use crate::analysis::bands::NoBands;
use crate::limits;
use crate::regression::{FitError, PointsError};
use crate::scene::{Choice, Discarded};
use crate::text::number::{exact, grouped, rounded};
use crate::text::words::listed;
use enumset::EnumSet;

pub fn fit_error(error: FitError) -> String {
    match error {
        FitError::NoPoints => "There are no points to fit.".into(),
        FitError::TooManyWeights { weights } => {
            format!("This model has {weights} weights; the limit is {}.", limits::WEIGHTS)
        }
        FitError::TooManyRowsForLwr { rows } => format!(
            "LWR and kNN on several inputs are limited to {} rows; this data has {}.",
            grouped(limits::LWR_ROWS_WITH_SEVERAL_INPUTS),
            grouped(rows)
        ),
        FitError::TermUndefined { term, x } => format!(
            "The term {} is undefined at x = {}. Untick it, or move that point.",
            term.label(),
            exact(rounded(x, 6))
        ),
        FitError::TermTooLarge { term, x } => format!(
            "The term {} is too large at x = {}. Untick it, or move that point.",
            term.label(),
            exact(rounded(x, 6))
        ),
        FitError::Formula(mistake) => super::formula::mistake_at(mistake),
        FitError::NoSuchInput { input } => format!("The formula uses x{input}, but there is no such input."),
        FitError::FormulaUndefined { x: Some(x) } => format!(
            "Part of the formula is undefined, or too large, at x = {}.",
            exact(rounded(x, 6))
        ),
        FitError::FormulaUndefined { x: None } => {
            "Part of the formula is undefined, or too large, at one of the points.".into()
        }
        FitError::FormulaNeverDefined => {
            "The search found no weights that give the formula a value at every point. Look for a logarithm, a root or a power of a negative number, or a division by 0.".into()
        }
        FitError::GuessForNoWeight => "The start names a weight that the formula does not have.".into(),
        FitError::NonlinearWithCategories => {
            "A formula that is not linear in its weights cannot take a category. Remove the category, or use a linear formula.".into()
        }
        FitError::NonlinearNeedsLeastSquares => {
            "A formula that is not linear in its weights needs squared loss, with no penalty.".into()
        }
        FitError::TooManySearches => format!(
            "With a nonlinear formula, leave-one-out needs a search per point, so it stops at {} points.",
            limits::ABSOLUTE_LEAVE_ONE_OUT_ROWS
        ),
        FitError::LeftOutUndefined => "Fitted without one of the points, the formula is undefined at that point.".into(),
        FitError::Overflow => {
            "These x, with this basis and domain, are too extreme to compute with.".into()
        }
        FitError::AbsoluteLossUnsettled => {
            "The absolute-loss fit did not settle: this basis is too ill-conditioned. Try fewer weights.".into()
        }
        FitError::OnlyPointLeftOut => "Leaving a point out needs at least two points.".into(),
        FitError::TooManyRefits => format!(
            "With absolute loss or the lasso, leave-one-out needs a refit per point, so it stops at {} points.",
            limits::ABSOLUTE_LEAVE_ONE_OUT_ROWS
        ),
        FitError::LeftOutOverflow => "A left-out prediction is too large to represent.".into(),
        FitError::LeftOutDecidedByRounding => {
            "Rounding decides the leave-one-out error here, so it is not shown. Try fewer weights, another width or some ridge.".into()
        }
    }
}

pub fn points_error(error: PointsError) -> String {
    match error {
        PointsError::Empty => fit_error(FitError::NoPoints),
        PointsError::Ragged { x, y } => {
            format!("x has length {x} and y has length {y}: each input needs one x per y.")
        }
        PointsError::TooManyRows { rows } => {
            format!(
                "There are {} rows; the limit is {}.",
                grouped(rows),
                grouped(limits::ROWS)
            )
        }
        PointsError::TooManyInputs { inputs } => {
            format!(
                "There are {inputs} inputs; the limit is {}.",
                limits::INPUTS
            )
        }
        PointsError::NotFinite { array, position } => {
            format!("{array}[{position}] is not a finite number.")
        }
        PointsError::TooLarge { array } => {
            format!(
                "{array} has a value beyond the limit of ±{}.",
                exact(limits::MAGNITUDE)
            )
        }
    }
}

pub fn no_bands(reason: NoBands) -> &'static str {
    match reason {
        NoBands::NotOrdinaryLeastSquares => "Bands need least squares without a penalty.",
        NoBands::NoNoiseEstimate => "Bands need a unique fit, and more points than weights.",
    }
}

/// `None` if nothing was dropped.
pub fn discarded(all: EnumSet<Discarded>) -> Option<String> {
    let name = |what: Discarded| match what {
        Discarded::Points => "your points",
        Discarded::EditedPoints => "your edits to the points",
        Discarded::RoleFiles => "the validation or test file",
        Discarded::Pins => "the pinned fits",
        Discarded::Guess => "your guess",
        Discarded::Line => "your line",
        Discarded::Centres => "the knots or centres that you had placed",
        Discarded::SettingsInX => "the τ, width or domain that you had set",
    };
    let names: Vec<&str> = all.iter().map(name).collect();
    (!names.is_empty())
        .then(|| format!("That dropped {}. Undo restores everything.", listed(&names)))
}
