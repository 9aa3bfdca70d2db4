//! Python and R scripts that reproduce the fit in focus.

use super::spelling::Spelling;
use crate::analysis::Study;
use crate::regression::basis::{BasisFit, Health, Source, Variable};
use crate::regression::lwr::LocalFit;
use crate::regression::{Basis, Fit, Loss, Penalty, Shape, Shifted, Span, Term};
use crate::text::number::exact;
use enumset::EnumSet;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Python,
    R,
}

struct Script {
    language: Language,
    text: String,
}

/// The script defines `predict(X)`, and prints the weights and R².
pub fn script(study: &Study, fit: &Fit, language: Language) -> String {
    let mut script = Script {
        language,
        text: String::new(),
    };
    script.line(
        "import numpy as np\n",
        "# Base R; absolute loss also needs the quantreg package.\n",
    );
    script.data(study);
    fit.basis().inspect(|fit| script.basis(fit));
    fit.local().inspect(|fit| script.local(fit));
    script.line(
        "\nr = y - predict(X)\nprint(\"RMSE\", np.sqrt(np.mean(r**2)))\nprint(\"R2\", 1 - np.mean(r**2) / np.var(y))",
        "\nr <- y - predict(X)\ncat(\"RMSE\", sqrt(mean(r^2)), \"\\n\")\ncat(\"R2\", 1 - sum(r^2) / sum((y - mean(y))^2), \"\\n\")",
    );
    script.text
}

/// Always a float, so that NumPy does not fall back to integers that overflow.
fn float(value: f64) -> String {
    let text = exact(value);
    if text.contains(['.', 'e']) {
        text
    } else {
        text + ".0"
    }
}

impl Script {
    fn pick<'t>(&self, python: &'t str, r: &'t str) -> &'t str {
        match self.language {
            Language::Python => python,
            Language::R => r,
        }
    }

    fn line(&mut self, python: &str, r: &str) {
        self.text.extend([self.pick(python, r), "\n"]);
    }

    fn assign(&mut self, name: &str, value: &str) {
        self.line(&format!("{name} = {value}"), &format!("{name} <- {value}"));
    }

    fn data(&mut self, study: &Study) {
        let data = &study.scene.data;
        let table = study.scene.data.headings();
        let points = study.points();
        let names: Vec<String> = (1..=points.inputs)
            .map(|input| format!("x{input}"))
            .collect();
        let inputs = (0..points.inputs).map(|input| {
            (
                names[input].as_str(),
                data.inputs[input],
                points.input(input),
            )
        });
        for (name, column, values) in inputs.chain([("y", data.output, points.y.as_slice())]) {
            // A name appears only in a comment, on one line.
            let title = table.name(column).replace(
                |letter: char| letter.is_control() || letter.is_whitespace(),
                " ",
            );
            let days = if table.columns[column].is_date {
                ", in days since 1970-01-01"
            } else {
                ""
            };
            self.text += &format!("# Column: {title}{days}\n");
            let rows: Vec<String> = values
                .chunks(5)
                .map(|row| {
                    row.iter()
                        .map(|&value| float(value))
                        .collect::<Vec<_>>()
                        .join(", ")
                })
                .collect();
            self.assign(
                name,
                &self
                    .pick("np.array([@])", "c(@)")
                    .replace('@', &rows.join(",\n    ")),
            );
        }
        self.assign(
            "X",
            &self
                .pick("np.column_stack([@])", "cbind(@)")
                .replace('@', &names.join(", ")),
        );
    }

    /// The columns of features on one variable, as an expression in X.
    fn features(&self, fit: &BasisFit, variable: &Variable) -> String {
        let layout = fit.layout();
        let input = |index: usize| {
            if self.language == Language::Python {
                format!("X[:, [{index}]]")
            } else {
                format!("X[, {}]", index + 1)
            }
        };
        let x = match variable.source {
            Source::Input(index) => input(index),
            Source::Product(a, b) => format!("{} * {}", input(a), input(b)),
        };
        if let Some(degree) = layout.degree_on(variable) {
            let u = format!(
                "({x} - {}) / {}",
                float(variable.centre),
                float(variable.scale)
            )
            .replace("- -", "+ ");
            return self
                .pick("(@) ** np.arange(1, # + 1)", "outer(@, seq_len(#), \"^\")")
                .replace('#', &degree.to_string())
                .replace('@', &u);
        }
        match layout.model.basis {
            Basis::Shifted(shifted) => self.shifted(&x, shifted, variable),
            Basis::Terms(terms) => self.terms(&x, terms),
            Basis::Polynomial { .. } => unreachable!("a polynomial has a degree on every variable"),
        }
    }

    fn terms(&self, x: &str, terms: EnumSet<Term>) -> String {
        if terms.is_empty() {
            return self.pick("X[:, :0]", "X[, 0]").into();
        }
        let column = |term: Term| {
            let code = Spelling::of(term).code;
            let is_call = code.starts_with(char::is_alphabetic);
            let code = match self.language {
                Language::Python if is_call => format!("np.{code}"),
                Language::Python => code.replace('^', "**"),
                Language::R => code.into(),
            };
            code.replace('@', x)
        };
        Vec::from_iter(terms.iter().map(column)).join(", ")
    }

    fn shifted(&self, x: &str, shifted: Shifted, variable: &Variable) -> String {
        let Span { low, high } = if shifted.count == 1 {
            Span::new(variable.domain.middle(), variable.domain.middle())
        } else {
            variable.domain
        };
        let low = float(low);
        let high = float(high);
        let count = shifted.count;
        let width = float(shifted.width_on(variable.domain));
        match self.language {
            Language::Python => {
                format!("shape(({x} - np.linspace({low}, {high}, {count})) / {width})")
            }
            Language::R => format!(
                "shape(outer({x}, seq({low}, {high}, length.out = {count}), \"-\") / {width})"
            ),
        }
    }

    fn basis(&mut self, fit: &BasisFit) {
        let model = fit.layout().model;
        let mut variables = fit.layout().variables.clone();
        let one_polynomial = fit.layout().is_one_polynomial() && model.intercept;
        if one_polynomial && model.penalty == Penalty::None && fit.health() == Health::Ordinary {
            // The curve does not depend on the domain, and the data's own range conditions it best.
            let range = Span::of(&fit.points().x);
            variables[0].centre = range.middle();
            variables[0].scale = range.length() / 2.0;
        }
        self.text += "\n";
        match model.basis {
            Basis::Shifted(shifted) => {
                let function = match shifted.shape {
                    Shape::Gaussian => {
                        self.pick("lambda z: np.exp(-z**2 / 2)", "function(z) exp(-z^2 / 2)")
                    }
                    Shape::Sigmoid => self.pick("lambda z: (1 + np.tanh(z / 2)) / 2", "plogis"),
                    Shape::Tanh => self.pick("np.tanh", "tanh"),
                };
                self.assign("shape", function);
            }
            Basis::Polynomial { .. } | Basis::Terms(_) => {}
        }
        let columns = variables
            .iter()
            .map(|variable| self.features(fit, variable))
            .collect::<Vec<_>>()
            .join(",\n    ");
        self.assign(
            "features",
            &self
                .pick(
                    "lambda X: np.hstack([\n    @])",
                    "function(X) cbind(\n    @)",
                )
                .replace('@', &columns),
        );
        self.assign("P", "features(X)");
        let centring = if model.intercept {
            self.pick("P.mean(axis=0)", "colMeans(P)")
        } else {
            self.pick("np.zeros(P.shape[1])", "numeric(ncol(P))")
        };
        self.assign("centre", centring);
        self.line(
            "U, s, Vt = np.linalg.svd(P - centre, full_matrices=False)\nkeep = s > max(P.shape) * 2.2e-16 * np.linalg.norm(P)\nU, s, V = U[:, keep], s[keep], Vt[keep].T",
            "f <- svd(cbind(sweep(P, 2, centre), 0))\nkeep <- f$d > max(dim(P)) * 2.2e-16 * sqrt(sum(P^2))\nU <- f$u[, keep, drop = FALSE]; s <- f$d[keep]; V <- f$v[seq_len(ncol(P)), keep, drop = FALSE]",
        );
        match (model.loss, model.penalty) {
            (Loss::Squared, Penalty::None) => self.squared(0.0, model.intercept),
            (Loss::Squared, Penalty::Ridge(lambda)) => self.squared(lambda, model.intercept),
            (Loss::Absolute, _) => self.absolute(model.intercept),
        }
        self.line(
            "w0 = level - centre @ w\npredict = lambda X: w0 + features(X) @ w\nprint(\"intercept and weights on the features\", w0, w)",
            "w0 <- level - sum(centre * w)\npredict <- function(X) drop(w0 + features(X) %*% w)\ncat(\"intercept and weights on the features\", w0, w, \"\\n\")",
        );
        if one_polynomial {
            let centre = float(variables[0].centre);
            let scale = float(variables[0].scale);
            self.line(
                &format!("u = np.polynomial.Polynomial([-({centre}), 1]) / {scale}\nprint(\"weights on powers of x\", np.polynomial.Polynomial([w0, *w])(u).coef)"),
                &format!("step <- function(a, p) (c(0, p) - ({centre}) * c(p, 0)) / {scale} + c(a, 0 * p)\ncat(\"weights on powers of x\", Reduce(step, c(w0, w), right = TRUE), \"\\n\")"),
            );
        }
    }

    fn squared(&mut self, ridge: f64, intercept: bool) {
        self.assign("ridge", &float(ridge));
        let level = if intercept {
            self.pick("y.mean()", "mean(y)")
        } else {
            "0.0"
        };
        self.assign("level", level);
        self.line(
            "w = V @ (s / (s**2 + ridge) * (U.T @ (y - level)))",
            "w <- V %*% (s / (s^2 + ridge) * crossprod(U, y - level))",
        );
    }

    fn absolute(&mut self, intercept: bool) {
        self.assign(
            "A",
            if intercept {
                self.pick("np.column_stack([U, np.ones(len(y))])", "cbind(U, 1)")
            } else {
                "U"
            },
        );
        self.line(
            "# Least absolute deviations, from the dual linear programme.\nfrom scipy.optimize import linprog\nsize = np.abs(y).max() or 1.0\nb = -size * linprog(-y / size, A_eq=A.T, b_eq=np.zeros(A.shape[1]), bounds=(-1, 1)).eqlin.marginals\nw = V @ (b[: len(s)] / s)",
            "b <- if (nrow(A) > ncol(A)) quantreg::rq.fit(A, y)$coefficients else solve(A, y)\nw <- V %*% (b[seq_along(s)] / s)",
        );
        self.assign(
            "level",
            if intercept {
                self.pick("b[-1]", "b[[length(b)]]")
            } else {
                "0.0"
            },
        );
    }

    fn local(&mut self, fit: &LocalFit) {
        self.text += "\n";
        self.assign("tau", &float(fit.tau()));
        self.assign(
            "spread",
            match fit.points().inputs {
                1 => "1.0",
                _ => self.pick(
                    "np.where(X.std(axis=0) > 0, X.std(axis=0), 1)",
                    "apply(X, 2, function(x) if (sd(x) > 0) sqrt(mean((x - mean(x))^2)) else 1)",
                ),
            },
        );
        self.line(
            "
def local_fit(q):
    d = (((X - q) / spread) ** 2).sum(axis=1) / (2 * tau**2)
    near = d.argmin()  # measuring from the nearest point keeps tiny kernel weights exact
    root = np.exp((d[near] - d) / 2)
    k = root**2 / (root**2).sum()
    Z, v = (X - X[near]) / spread, y - y[near]
    slopes = np.linalg.lstsq(root[:, None] * (Z - k @ Z), root * (v - k @ v), rcond=None)[0]
    return y[near] + k @ v + ((q - X[near]) / spread - k @ Z) @ slopes

predict = lambda Q: np.array([local_fit(q) for q in Q])",
            "
local_fit <- function(q) {
  d <- colSums(((t(X) - q) / spread)^2) / (2 * tau^2)
  near <- which.min(d)  # measuring from the nearest point keeps tiny kernel weights exact
  root <- exp((d[near] - d) / 2)
  k <- root^2 / sum(root^2)
  Z <- t((t(X) - X[near, ]) / spread); v <- y - y[near]
  f <- svd(root * sweep(Z, 2, colSums(k * Z)))
  slopes <- f$v %*% ifelse(f$d > 1e-14 * f$d[1], crossprod(f$u, root * (v - sum(k * v))) / f$d, 0)
  y[near] + sum(k * v) + sum(((q - X[near, ]) / spread - colSums(k * Z)) * slopes)
}
predict <- function(Q) apply(Q, 1, local_fit)",
        );
    }
}
