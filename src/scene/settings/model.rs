//! The settings of the two model cards.

use super::setting::{FAR, POSITIVE, Setting};
use crate::limits;
use crate::regression::formula::Guess;
use crate::regression::spline::Order;
use crate::regression::{Loss, ModelKind, Penalised, Span, Term};
use crate::scene::model::{BasisKind, LocalKind, ModelEdit};
use enumset::EnumSet;

/// Up to [`limits::BASIS_FUNCTIONS`] places in x.
#[derive(PartialEq)]
pub struct Centres(pub Vec<f64>);

pub static MODEL: Setting<ModelKind> = Setting::new(
    "Model",
    |scene| scene.model.focus,
    |value| ModelEdit::Focus(value).into(),
);

pub static DOMAIN: Setting<Option<Span>> = Setting::new(
    "Domain a, b",
    |scene| scene.model.domain,
    |value| ModelEdit::Domain(value).into(),
)
.within(FAR);

pub static BASIS: Setting<BasisKind> = Setting::new(
    "Basis",
    |scene| scene.model.basis,
    |value| ModelEdit::Basis(value).into(),
);

pub static DEGREE: Setting<usize> = Setting::new(
    "Degree",
    |scene| scene.model.degree,
    |value| ModelEdit::Degree(value).into(),
)
.between(0, limits::DEGREE);

pub static COUNT: Setting<usize> = Setting::new(
    "Count",
    |scene| scene.model.count,
    |value| ModelEdit::Count(value).into(),
)
.between(1, limits::BASIS_FUNCTIONS);

pub static CENTRES: Setting<Centres> = Setting::new(
    "Centres",
    |scene| Centres(scene.model.centres.clone()),
    |value: Centres| ModelEdit::Centres(value.0).into(),
)
.within(FAR);

pub static ORDER: Setting<Order> = Setting::new(
    "Pieces",
    |scene| scene.model.order,
    |value| ModelEdit::Order(value).into(),
);

pub static NATURAL: Setting<bool> = Setting::new(
    "Natural: straight past the ends",
    |scene| scene.model.natural,
    |on| ModelEdit::Natural(on).into(),
);

pub static WIDTH: Setting<Option<f64>> = Setting::new(
    "Width",
    |scene| scene.model.width,
    |value| ModelEdit::Width(value).into(),
)
.within(POSITIVE);

pub static TERMS: Setting<EnumSet<Term>> = Setting::new(
    "Terms",
    |scene| scene.model.terms,
    |value| ModelEdit::Terms(value).into(),
);

pub static FORMULA: Setting<String> = Setting::new(
    "Formula",
    |scene| scene.model.formula.text().into(),
    |text| ModelEdit::Formula(text).into(),
)
.between(0, limits::FORMULA_CHARACTERS);

pub static START: Setting<Vec<Guess>> = Setting::new(
    "Start",
    |scene| scene.model.formula.start.clone(),
    |start| ModelEdit::Start(start).into(),
)
.within(Span::new(f64::MIN, f64::MAX));

pub static PRODUCTS: Setting<bool> = Setting::new(
    "Add pairwise products",
    |scene| scene.model.products,
    |on| ModelEdit::Products(on).into(),
);

pub static OWN_SLOPES: Setting<bool> = Setting::new(
    "Each level has its own slope",
    |scene| scene.model.own_slopes,
    |on| ModelEdit::OwnSlopes(on).into(),
);

pub static INTERCEPT: Setting<bool> = Setting::new(
    "Intercept",
    |scene| scene.model.intercept,
    |on| ModelEdit::Intercept(on).into(),
);

pub static RIDGE: Setting<f64> = Setting::new(
    "Ridge λ",
    |scene| scene.model.ridge,
    |value| ModelEdit::Ridge(value).into(),
)
.within(Span::new(0.0, limits::MAGNITUDE));

pub static LASSO: Setting<f64> = Setting::new(
    "Lasso λ₁",
    |scene| scene.model.lasso,
    |value| ModelEdit::Lasso(value).into(),
)
.within(Span::new(0.0, limits::MAGNITUDE));

pub static PENALISED: Setting<Penalised> = Setting::new(
    "Penalise",
    |scene| scene.model.penalised,
    |value| ModelEdit::Penalised(value).into(),
);

pub static LOSS: Setting<Loss> = Setting::new(
    "Loss",
    |scene| scene.model.loss,
    |value| ModelEdit::Loss(value).into(),
);

pub static TAU: Setting<Option<f64>> = Setting::new(
    "Bandwidth τ",
    |scene| scene.model.tau,
    |value| ModelEdit::Tau(value).into(),
)
.within(Span::new(POSITIVE.low, f64::MAX));

pub static LOCAL: Setting<LocalKind> = Setting::new(
    "Local model",
    |scene| scene.model.local,
    |value| ModelEdit::Local(value).into(),
);

pub static NEIGHBOURS: Setting<usize> = Setting::new(
    "Neighbours k",
    |scene| scene.model.k,
    |value| ModelEdit::Neighbours(value).into(),
)
.between(1, limits::ROWS);
