//! The controls of the two model cards.

use super::action::Action;
use super::choice::Choice;
use super::formula::FormulaSetting;
use crate::regression::formula::Guess;
use crate::regression::spline::{Order, Spline};
use crate::regression::{
    Basis, BasisModel, LocalMethod, LocalModel, Loss, Model, ModelKind, Penalised, Penalty, Shape,
    Shifted, Span, Term,
};
use enumset::{EnumSet, enum_set};
use strum::VariantArray;

/// The default count suits bumps. A cubic spline with that many knots swings wildly on few points.
const FIRST_KNOTS: usize = 3;

/// An entry of the basis menu.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum BasisKind {
    Polynomial,
    Gaussian,
    Sigmoid,
    Tanh,
    Spline,
    Terms,
    Formula,
}

impl BasisKind {
    pub fn of(basis: &Basis) -> BasisKind {
        match basis {
            Basis::Polynomial { .. } => BasisKind::Polynomial,
            Basis::Shifted(shifted) => match shifted.shape {
                Shape::Gaussian => BasisKind::Gaussian,
                Shape::Sigmoid => BasisKind::Sigmoid,
                Shape::Tanh => BasisKind::Tanh,
            },
            Basis::Spline(_) => BasisKind::Spline,
            Basis::Terms(_) => BasisKind::Terms,
            Basis::Formula(_) => BasisKind::Formula,
        }
    }
}

/// An entry of the local model's menu.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum LocalKind {
    Lwr,
    Neighbours,
}

impl LocalKind {
    pub fn of(method: LocalMethod) -> LocalKind {
        match method {
            LocalMethod::Lwr { .. } => LocalKind::Lwr,
            LocalMethod::Neighbours { .. } => LocalKind::Neighbours,
        }
    }

    pub fn knob(self) -> Knob {
        match self {
            LocalKind::Lwr => Knob::Tau,
            LocalKind::Neighbours => Knob::Neighbours,
        }
    }
}

/// A setting that changes how flexible a model is.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Knob {
    Degree,
    Count,
    Width,
    Ridge,
    Lasso,
    Tau,
    Neighbours,
}

impl Knob {
    /// The edit that sets it to `value`.
    pub fn set(self, value: f64) -> ModelEdit {
        match self {
            Knob::Degree => ModelEdit::Degree(value as usize),
            Knob::Count => ModelEdit::Count(value as usize),
            Knob::Width => ModelEdit::Width(Some(value)),
            Knob::Ridge => ModelEdit::Ridge(value),
            Knob::Lasso => ModelEdit::Lasso(value),
            Knob::Tau => ModelEdit::Tau(Some(value)),
            Knob::Neighbours => ModelEdit::Neighbours(value as usize),
        }
    }

    pub fn model_kind(self) -> ModelKind {
        match self {
            Knob::Degree | Knob::Count | Knob::Width | Knob::Ridge | Knob::Lasso => {
                ModelKind::Basis
            }
            Knob::Tau | Knob::Neighbours => ModelKind::Local,
        }
    }

    /// The model that it belongs to, with it at `value`.
    pub fn turned(self, settings: &ModelSettings, value: f64) -> Model {
        let mut turned = settings.clone();
        let edit = self.set(value);
        turned.make_way_for(&edit);
        turned.apply(edit);
        turned.model(self.model_kind())
    }
}

/// Every control keeps its value while it is out of use, such as the degree under a Gaussian basis.
/// [`ModelSettings::model`] gives what is in force.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelSettings {
    pub focus: ModelKind,
    /// Unless set, the range of the training x.
    pub domain: Option<Span>,
    pub basis: BasisKind,
    pub degree: usize,
    pub count: usize,
    /// `count` centres or knots, or else none for even spacing.
    pub centres: Vec<f64>,
    pub order: Order,
    pub natural: bool,
    /// Unless set, it follows the domain.
    pub width: Option<f64>,
    pub terms: EnumSet<Term>,
    pub formula: FormulaSetting,
    pub products: bool,
    pub own_slopes: bool,
    pub intercept: bool,
    pub ridge: f64,
    pub lasso: f64,
    pub penalised: Penalised,
    pub loss: Loss,
    /// Unless set, it follows the domain.
    pub tau: Option<f64>,
    pub local: LocalKind,
    pub k: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ModelEdit {
    Focus(ModelKind),
    Domain(Option<Span>),
    Basis(BasisKind),
    Degree(usize),
    Count(usize),
    Centres(Vec<f64>),
    Order(Order),
    Natural(bool),
    Width(Option<f64>),
    Terms(EnumSet<Term>),
    Formula(String),
    /// First guesses at the weights of a formula.
    Start(Vec<Guess>),
    Products(bool),
    OwnSlopes(bool),
    Intercept(bool),
    Ridge(f64),
    Lasso(f64),
    Penalised(Penalised),
    Loss(Loss),
    Tau(Option<f64>),
    Local(LocalKind),
    Neighbours(usize),
    /// Every control that the model has a value for, apart from the domain.
    Whole(Model),
}

impl ModelEdit {
    /// The model that it is about, which comes into focus.
    pub fn concerns(&self) -> Option<ModelKind> {
        match self {
            ModelEdit::Domain(_) => None,
            ModelEdit::Focus(kind) => Some(*kind),
            ModelEdit::Whole(model) => Some(model.kind()),
            ModelEdit::Tau(_) | ModelEdit::Local(_) | ModelEdit::Neighbours(_) => {
                Some(ModelKind::Local)
            }
            ModelEdit::Basis(_)
            | ModelEdit::Degree(_)
            | ModelEdit::Count(_)
            | ModelEdit::Centres(_)
            | ModelEdit::Order(_)
            | ModelEdit::Natural(_)
            | ModelEdit::Width(_)
            | ModelEdit::Terms(_)
            | ModelEdit::Formula(_)
            | ModelEdit::Start(_)
            | ModelEdit::Products(_)
            | ModelEdit::OwnSlopes(_)
            | ModelEdit::Intercept(_)
            | ModelEdit::Ridge(_)
            | ModelEdit::Lasso(_)
            | ModelEdit::Penalised(_)
            | ModelEdit::Loss(_) => Some(ModelKind::Basis),
        }
    }
}

impl ModelSettings {
    pub const DEFAULT: ModelSettings = ModelSettings {
        focus: ModelKind::Basis,
        domain: None,
        basis: BasisKind::Polynomial,
        degree: 3,
        count: 8,
        centres: Vec::new(),
        order: Order::Cubic,
        natural: false,
        width: None,
        terms: enum_set!(Term::Linear),
        formula: FormulaSetting::DEFAULT,
        products: false,
        own_slopes: false,
        intercept: true,
        ridge: 0.0,
        lasso: 0.0,
        penalised: Penalised::Scaled,
        loss: Loss::Squared,
        tau: None,
        local: LocalKind::Lwr,
        k: 5,
    };

    /// The defaults, changed as little as it takes to put `model` in focus.
    pub fn showing(model: Model) -> ModelSettings {
        let mut settings = ModelSettings::DEFAULT;
        settings.apply(ModelEdit::Whole(model.clone()));
        settings.focus = model.kind();
        settings.domain = match model {
            Model::Basis(model) => model.domain,
            Model::Local(model) => model.domain,
        };
        settings
    }

    /// What choosing `basis` in the menu does.
    pub fn switch_to(&self, basis: BasisKind) -> Action {
        let is_untouched = self.count == ModelSettings::DEFAULT.count && self.centres.is_empty();
        let switch = Action::from(ModelEdit::Basis(basis));
        if basis == BasisKind::Spline && self.basis != basis && is_untouched {
            switch.and(ModelEdit::Count(FIRST_KNOTS))
        } else {
            switch
        }
    }

    /// What one of the two models is called on screen.
    pub fn name(&self, kind: ModelKind) -> &'static str {
        match kind {
            ModelKind::Basis => kind.label(),
            ModelKind::Local => self.local.label(),
        }
    }

    pub fn model(&self, kind: ModelKind) -> Model {
        match kind {
            ModelKind::Basis => Model::Basis(self.basis_model()),
            ModelKind::Local => Model::Local(LocalModel {
                method: match self.local {
                    LocalKind::Lwr => LocalMethod::Lwr { tau: self.tau },
                    LocalKind::Neighbours => LocalMethod::Neighbours { k: self.k },
                },
                domain: self.domain,
            }),
        }
    }

    pub fn basis_model(&self) -> BasisModel {
        let shifted = |shape| {
            Basis::Shifted(Shifted {
                shape,
                count: self.count,
                centres: self.centres.clone(),
                width: self.width,
            })
        };
        let model = BasisModel {
            basis: match self.basis {
                BasisKind::Polynomial => Basis::Polynomial {
                    degree: self.degree,
                },
                BasisKind::Gaussian => shifted(Shape::Gaussian),
                BasisKind::Sigmoid => shifted(Shape::Sigmoid),
                BasisKind::Tanh => shifted(Shape::Tanh),
                BasisKind::Spline => Basis::Spline(Spline {
                    order: self.order,
                    is_natural: self.natural && self.order == Order::Cubic,
                    count: self.count,
                    knots: self.centres.clone(),
                }),
                BasisKind::Terms => Basis::Terms(self.terms),
                BasisKind::Formula => Basis::Formula(self.formula.formula()),
            },
            products: self.products,
            own_slopes: self.own_slopes,
            intercept: self.intercept,
            loss: self.loss,
            penalty: match self.loss {
                Loss::Squared => Penalty::new(self.ridge, self.lasso, self.penalised),
                Loss::Absolute => Penalty::None,
            },
            domain: self.domain,
        };
        match model.formula() {
            Some(formula) => BasisModel {
                loss: model.loss,
                penalty: model.penalty,
                domain: model.domain,
                ..BasisModel::of_formula(formula.clone())
            },
            None => model,
        }
    }

    /// Turning a knob undoes whatever would keep it from acting. A link's keys do not.
    pub(super) fn make_way_for(&mut self, edit: &ModelEdit) {
        match edit {
            ModelEdit::Tau(_) => self.local = LocalKind::Lwr,
            ModelEdit::Neighbours(_) => self.local = LocalKind::Neighbours,
            ModelEdit::Count(_) => self.centres.clear(),
            _ => {}
        }
    }

    pub fn apply(&mut self, edit: ModelEdit) {
        match edit {
            ModelEdit::Focus(kind) => self.focus = kind,
            ModelEdit::Domain(domain) => self.domain = domain,
            ModelEdit::Basis(basis) => self.basis = basis,
            ModelEdit::Degree(degree) => self.degree = degree,
            ModelEdit::Count(_) if !self.centres.is_empty() => {}
            ModelEdit::Count(count) => self.count = count,
            ModelEdit::Centres(centres) => {
                if !centres.is_empty() {
                    self.count = centres.len();
                }
                self.centres = centres;
            }
            ModelEdit::Order(order) => self.order = order,
            ModelEdit::Natural(on) => self.natural = on,
            ModelEdit::Width(width) => self.width = width,
            ModelEdit::Terms(terms) => self.terms = terms,
            ModelEdit::Formula(text) => self.formula.set_text(&text),
            ModelEdit::Start(start) => self.formula.set_start(start),
            ModelEdit::Products(on) => self.products = on,
            ModelEdit::OwnSlopes(on) => self.own_slopes = on,
            ModelEdit::Intercept(on) => self.intercept = on,
            ModelEdit::Ridge(lambda) => self.ridge = lambda,
            ModelEdit::Lasso(lambda) => self.lasso = lambda,
            ModelEdit::Penalised(on) => self.penalised = on,
            ModelEdit::Loss(loss) => self.loss = loss,
            ModelEdit::Tau(tau) => self.tau = tau,
            ModelEdit::Local(local) => self.local = local,
            ModelEdit::Neighbours(k) => self.k = k,
            ModelEdit::Whole(Model::Basis(model)) => self.take_from(model),
            ModelEdit::Whole(Model::Local(model)) => {
                self.local = LocalKind::of(model.method);
                match model.method {
                    LocalMethod::Lwr { tau } => self.tau = tau,
                    LocalMethod::Neighbours { k } => self.k = k,
                }
            }
        }
    }

    fn take_from(&mut self, model: BasisModel) {
        self.ridge = model.ridge();
        self.lasso = model.lasso();
        self.basis = BasisKind::of(&model.basis);
        match model.basis.clone() {
            Basis::Formula(formula) => self.formula = FormulaSetting::of(&formula),
            Basis::Polynomial { degree } => self.degree = degree,
            Basis::Shifted(shifted) => {
                self.count = shifted.count;
                self.width = shifted.width;
                self.centres = shifted.centres;
            }
            Basis::Spline(spline) => {
                self.order = spline.order;
                self.natural = spline.is_natural;
                self.count = spline.count;
                self.centres = spline.knots;
            }
            Basis::Terms(terms) => self.terms = terms,
        }
        // A formula says these things itself.
        if model.formula().is_none() {
            self.products = model.products;
            self.own_slopes = model.own_slopes;
            self.intercept = model.intercept;
        }
        self.loss = model.loss;
        if model.penalty != Penalty::None {
            self.penalised = model.penalty.on();
        }
    }

    /// Lets whatever was set in the units of x follow the data again.
    pub(super) fn leave_x_units(&mut self) {
        self.domain = None;
        self.width = None;
        self.centres.clear();
        self.tau = None;
    }
}
