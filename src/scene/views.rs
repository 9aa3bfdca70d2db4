//! The state of each inspector view, with its defaults and its resets.

use super::model::Knob;
use super::probability::{BayesState, Distribution, NoiseToLossState};
use crate::data::recipe::Noise;
use crate::data::sketch::Sketch;
use crate::regression::basis::Units;
use crate::regression::{Loss, Span};
use strum::VariantArray;

/// A view of the inspector. `views::inspector` declares each one's tab and title.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Panel {
    Errors,
    Bias,
    Holdout,
    Guess,
    Weights,
    Summary,
    Paths,
    Window,
    Shares,
    Discard,
    Matrices,
    Derivation,
    Slope,
    Leverage,
    Formula,
    Line,
    Squares,
    Contours,
    Descent,
    Outlier,
    Logistic,
    Likelihood,
    NoiseToLoss,
    Bayes,
    Residuals,
    Coverage,
    Sums,
    Table,
    Columns,
    Export,
}

/// The unseen points that the error curve is measured on.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum CheckAgainst {
    LeaveOneOut,
    Folds,
    Validation,
    Test,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ErrorCurveState {
    /// Unless set, the main setting of the model in focus. The bias view varies it too.
    pub knob: Option<Knob>,
    /// Unless set, the validation points if there are any, and otherwise leave-one-out.
    pub against: Option<CheckAgainst>,
    pub folds: usize,
    /// The fold shown on the plot, from 1; 0 for none.
    pub fold: usize,
    pub df_axis: bool,
}

impl Default for ErrorCurveState {
    fn default() -> Self {
        ErrorCurveState {
            knob: None,
            against: None,
            folds: 5,
            fold: 0,
            df_axis: false,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GuessState {
    pub sketch: Option<Sketch>,
    pub revealed: bool,
    /// Whether clicks still place points, before the drawing starts.
    pub placing: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct WeightsState {
    /// The position of the selected weight.
    pub selected: Option<usize>,
    /// How far it has been moved by hand. For a polynomial, this is on u.
    pub nudge: f64,
    /// How far it has been moved in the units of x, besides that.
    pub nudge_in_x: f64,
}

impl WeightsState {
    pub(super) fn put_back(&mut self) {
        self.nudge = 0.0;
        self.nudge_in_x = 0.0;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatricesState {
    pub units: Units,
    pub show_inverse: bool,
}

impl Default for MatricesState {
    fn default() -> Self {
        MatricesState {
            units: Units::Raw,
            show_inverse: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Method {
    Calculus,
    Traces,
}

/// The penalty that the paths run over.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum PathKind {
    Ridge,
    Lasso,
}

/// The place in a derivation of the normal equation.
#[derive(Clone, Debug, PartialEq)]
pub struct Derivation {
    pub method: Method,
    /// From 1.
    pub step: usize,
}

impl Default for Derivation {
    fn default() -> Self {
        Derivation {
            method: Method::Calculus,
            step: 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StraightLine {
    pub intercept: f64,
    pub slope: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LandscapeAxes {
    pub intercepts: Span,
    pub slopes: Span,
}

/// Shared by "My line" and the loss landscape.
#[derive(Clone, Debug, PartialEq)]
pub struct LineState {
    /// Unless set, level through the mean.
    pub mine: Option<StraightLine>,
    pub show_best: bool,
    pub show_perpendicular: bool,
    pub landscape: Loss,
    /// Whether the landscape gives a line's height at the mean x, in place of its intercept.
    pub centred: bool,
    /// The axes on which `mine` was dragged, so that they hold still. Links leave them out.
    pub held_axes: Option<LandscapeAxes>,
}

impl Default for LineState {
    fn default() -> Self {
        LineState {
            mine: None,
            show_best: false,
            show_perpendicular: false,
            landscape: Loss::Squared,
            centred: false,
            held_axes: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct DescentState {
    pub steps: usize,
    pub rate: f64,
    pub scaled: bool,
}

impl Default for DescentState {
    fn default() -> Self {
        DescentState {
            steps: 0,
            rate: 0.3,
            scaled: true,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LikelihoodState {
    pub density: Noise,
    /// Unless set, the most likely one.
    pub sigma: Option<f64>,
}

impl Default for LikelihoodState {
    fn default() -> Self {
        LikelihoodState {
            density: Noise::Gaussian,
            sigma: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ViewStates {
    pub open: Panel,
    /// The x that the probe and the views about one prediction share. Unless set, the middle of the domain.
    pub probe: Option<f64>,
    pub error_curve: ErrorCurveState,
    /// Whether each sample of the bias view has its own x.
    pub new_x: bool,
    /// Unless set, the lasso's while it is in force.
    pub paths: Option<PathKind>,
    pub guess: GuessState,
    pub weights: WeightsState,
    /// Whether "Discard the data" has been pressed.
    pub discarded: bool,
    pub matrices: MatricesState,
    pub derivation: Derivation,
    pub line: LineState,
    pub descent: DescentState,
    pub likelihood: LikelihoodState,
    pub noise_to_loss: NoiseToLossState,
    pub bayes: BayesState,
    /// How many disturbances each sum has in the central limit view.
    pub disturbances: usize,
    /// How many samples the confidence intervals are counted over.
    pub samples: usize,
}

impl Default for ViewStates {
    fn default() -> Self {
        ViewStates {
            open: Panel::Errors,
            probe: None,
            error_curve: ErrorCurveState::default(),
            new_x: false,
            paths: None,
            guess: GuessState::default(),
            weights: WeightsState::default(),
            discarded: false,
            matrices: MatricesState::default(),
            derivation: Derivation::default(),
            line: LineState::default(),
            descent: DescentState::default(),
            likelihood: LikelihoodState::default(),
            noise_to_loss: NoiseToLossState::default(),
            bayes: BayesState::default(),
            disturbances: 1,
            samples: 100,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ViewEdit {
    Probe(Option<f64>),
    Sweep(Option<Knob>),
    CheckAgainst(Option<CheckAgainst>),
    Folds(usize),
    Fold(usize),
    DfAxis(bool),
    NewX(bool),
    Paths(Option<PathKind>),
    Guess(Option<Sketch>),
    GuessRevealed(bool),
    GuessPlacing(bool),
    Nudge(f64),
    NudgeInX(f64),
    Discarded(bool),
    Units(Units),
    ShowInverse(bool),
    Method(Method),
    DerivationStep(usize),
    Line(Option<StraightLine>),
    ShowBest(bool),
    ShowPerpendicular(bool),
    Landscape(Loss),
    LineOnLandscape(StraightLine, LandscapeAxes),
    Centred(bool),
    DescentSteps(usize),
    Rate(f64),
    Scaled(bool),
    Density(Noise),
    Sigma(Option<f64>),
    Distribution(Distribution),
    LossStep(usize),
    PriorSd(Option<f64>),
    NoiseSd(Option<f64>),
    Entered(Option<usize>),
    PriorIntercept(bool),
    Disturbances(usize),
    Samples(usize),
}

impl ViewStates {
    pub(super) fn apply(&mut self, edit: ViewEdit) {
        match edit {
            ViewEdit::Probe(x) => self.probe = x,
            ViewEdit::Sweep(knob) => self.error_curve.knob = knob,
            ViewEdit::CheckAgainst(against) => self.error_curve.against = against,
            ViewEdit::Folds(count) => self.error_curve.folds = count,
            ViewEdit::Fold(number) => self.error_curve.fold = number,
            ViewEdit::DfAxis(on) => self.error_curve.df_axis = on,
            ViewEdit::NewX(on) => self.new_x = on,
            ViewEdit::Paths(kind) => self.paths = kind,
            ViewEdit::Guess(sketch) => self.guess.sketch = sketch,
            ViewEdit::GuessRevealed(on) => self.guess.revealed = on,
            ViewEdit::GuessPlacing(on) => self.guess.placing = on,
            ViewEdit::Nudge(amount) => self.weights.nudge = amount,
            ViewEdit::NudgeInX(amount) => self.weights.nudge_in_x = amount,
            ViewEdit::Discarded(on) => self.discarded = on,
            ViewEdit::Units(units) => self.matrices.units = units,
            ViewEdit::ShowInverse(on) => self.matrices.show_inverse = on,
            ViewEdit::Method(method) => self.derivation.method = method,
            ViewEdit::DerivationStep(number) => self.derivation.step = number,
            ViewEdit::Line(line) => {
                self.line.mine = line;
                self.line.held_axes = None;
            }
            ViewEdit::LineOnLandscape(line, axes) => {
                self.line.mine = Some(line);
                self.line.held_axes = Some(axes);
            }
            ViewEdit::Centred(on) => {
                self.line.centred = on;
                self.line.held_axes = None;
            }
            ViewEdit::ShowBest(on) => self.line.show_best = on,
            ViewEdit::ShowPerpendicular(on) => self.line.show_perpendicular = on,
            ViewEdit::Landscape(loss) => self.line.landscape = loss,
            ViewEdit::DescentSteps(count) => self.descent.steps = count,
            ViewEdit::Rate(rate) => self.descent.rate = rate,
            ViewEdit::Scaled(on) => self.descent.scaled = on,
            ViewEdit::Density(noise) => self.likelihood.density = noise,
            ViewEdit::Sigma(sigma) => self.likelihood.sigma = sigma,
            ViewEdit::Distribution(chosen) => self.noise_to_loss.distribution = chosen,
            ViewEdit::LossStep(number) => self.noise_to_loss.step = number,
            ViewEdit::PriorSd(deviation) => self.bayes.prior_sd = deviation,
            ViewEdit::NoiseSd(deviation) => self.bayes.noise_sd = deviation,
            ViewEdit::Entered(count) => self.bayes.entered = count,
            ViewEdit::PriorIntercept(on) => self.bayes.covers_intercept = on,
            ViewEdit::Disturbances(count) => self.disturbances = count,
            ViewEdit::Samples(count) => self.samples = count,
        }
    }

    /// Drops what was in the units of other columns. Every view is named, so that a new one must say.
    pub(super) fn leave_units(&mut self) {
        let ViewStates {
            probe,
            guess,
            weights,
            line,
            descent,
            likelihood,
            bayes,
            noise_to_loss: _,
            open: _,
            error_curve: _,
            new_x: _,
            paths: _,
            discarded: _,
            matrices: _,
            derivation: _,
            disturbances: _,
            samples: _,
        } = self;
        *probe = None;
        *guess = GuessState::default();
        weights.put_back();
        line.mine = None;
        line.held_axes = None;
        descent.steps = 0;
        likelihood.sigma = None;
        bayes.leave_units();
    }
}
