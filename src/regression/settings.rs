//! What a student can choose about the two models.

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Model {
    Basis,
    Lwr,
}

impl Model {
    pub const BOTH: [Model; 2] = [Model::Basis, Model::Lwr];

    pub fn name(self) -> &'static str {
        ["Basis fit", "LWR"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    Polynomial,
    Gaussian,
    Sigmoid,
    Tanh,
    Terms,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loss {
    Squared,
    Absolute,
}

pub struct Term {
    /// Its name in links.
    pub key: &'static str,
    pub label: &'static str,
    /// With @ for the input: as shown, as code, and in LaTeX.
    pub spellings: [&'static str; 3],
    pub value: fn(f64) -> f64,
}

pub static TERMS: [Term; 9] = [
    Term {
        key: "x",
        label: "x",
        spellings: ["@", "@", "@"],
        value: |x| x,
    },
    Term {
        key: "x2",
        label: "x²",
        spellings: ["@²", "@^2", "@^2"],
        value: |x| x * x,
    },
    Term {
        key: "x3",
        label: "x³",
        spellings: ["@³", "@^3", "@^3"],
        value: |x| x * x * x,
    },
    Term {
        key: "sqrt",
        label: "√x",
        spellings: ["√@", "sqrt(@)", "\\sqrt{@}"],
        value: f64::sqrt,
    },
    Term {
        key: "ln",
        label: "ln x",
        spellings: ["ln @", "log(@)", "\\ln @"],
        value: libm::log,
    },
    Term {
        key: "exp",
        label: "eˣ",
        spellings: ["exp(@)", "exp(@)", "e^{@}"],
        value: libm::exp,
    },
    Term {
        key: "inv",
        label: "1/x",
        spellings: ["1/@", "(1/@)", "\\frac{1}{@}"],
        value: f64::recip,
    },
    Term {
        key: "sin",
        label: "sin x",
        spellings: ["sin @", "sin(@)", "\\sin @"],
        value: libm::sin,
    },
    Term {
        key: "cos",
        label: "cos x",
        spellings: ["cos @", "cos(@)", "\\cos @"],
        value: libm::cos,
    },
];

/// A subset of [`TERMS`], one bit each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms(pub u16);

impl Terms {
    pub fn iter(self) -> impl Iterator<Item = &'static Term> {
        TERMS
            .iter()
            .enumerate()
            .filter(move |(bit, _)| self.0 >> bit & 1 == 1)
            .map(|(_, term)| term)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub model: Model,
    pub basis: Basis,
    pub degree: usize,
    pub count: usize,
    /// Unless set, the spacing of the centres.
    pub width: Option<f64>,
    pub terms: Terms,
    /// Whether each pair of inputs adds its product as one more term.
    pub products: bool,
    /// Unless set, each input's own range.
    pub domain: Option<Span>,
    pub intercept: bool,
    pub ridge: f64,
    pub loss: Loss,
    /// Unless set, a tenth of the domain, or half a standard deviation with several inputs.
    pub tau: Option<f64>,
}

impl Settings {
    pub const DEFAULT: Settings = Settings {
        model: Model::Basis,
        basis: Basis::Polynomial,
        degree: 3,
        count: 8,
        width: None,
        terms: Terms(1),
        products: false,
        domain: None,
        intercept: true,
        ridge: 0.0,
        loss: Loss::Squared,
        tau: None,
    };

    /// The least-squares straight line.
    pub const LINE: Settings = Settings {
        degree: 1,
        ..Settings::DEFAULT
    };

    pub fn width_on(&self, domain: Span) -> f64 {
        self.width
            .unwrap_or(domain.length() / self.count.saturating_sub(1).max(1) as f64)
    }

    pub fn tau_on(&self, domain: Span, inputs: usize) -> f64 {
        self.tau.unwrap_or(if inputs > 1 {
            0.5
        } else {
            (domain.length() / 10.0).max(f64::MIN_POSITIVE)
        })
    }

    /// The λ in force: ridge applies to squared loss only.
    pub fn penalty(&self) -> f64 {
        if self.loss == Loss::Squared {
            self.ridge
        } else {
            0.0
        }
    }

    pub fn features_per_input(&self) -> usize {
        match self.basis {
            Basis::Polynomial => self.degree,
            Basis::Terms => self.terms.0.count_ones() as usize,
            _ => self.count,
        }
    }

    pub fn weight_count(&self, inputs: usize) -> usize {
        let products = if self.products {
            inputs * (inputs - 1) / 2
        } else {
            0
        };
        usize::from(self.intercept) + inputs * self.features_per_input() + products
    }

    /// The same settings with everything that `model` ignores at its default, to compare them by.
    pub fn only_for(&self, model: Model) -> Settings {
        match model {
            Model::Basis => Settings {
                model,
                tau: None,
                ..*self
            },
            Model::Lwr => Settings {
                model,
                tau: self.tau,
                domain: self.domain,
                ..Settings::DEFAULT
            },
        }
    }
}
