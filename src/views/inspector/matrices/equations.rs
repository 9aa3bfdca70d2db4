//! Φw ≈ y, the normal equation and the inverse formula, as numbers or as heat maps.

use super::system::{System, rounded_once};
use crate::analysis::algebra::{
    InverseFormula, normal_equation_from_factors, solves_normal_equation,
};
use crate::analysis::entries::normal_rows;
use crate::analysis::precision::Computed;
use crate::regression::vector::largest_magnitude;
use crate::scene::{Look, MatrixKind};
use crate::text::number::{ELLIPSIS, typeset};
use crate::views::heat_map::HeatMap;
use crate::views::inspector::abridge::abridged;
use crate::views::inspector::selected_weight::{selected_weight, weight_name};
use crate::views::matrix::{Entries, Matrix, MatrixCell, MatrixEquation, MatrixRow, Relation};
use std::ops::Range;

/// Up to this many weights, the matrices are written out.
const MOST_WRITTEN: usize = 4;
/// So they are with this many, if the entries of ΦᵀΦ are whole numbers that fit on a phone.
const MOST_WRITTEN_WHOLE: usize = 6;
const PHONE_DIGITS: f64 = 44.0;
const MOST_WRITTEN_POINTS: usize = 7;
const MOST_HEAT_POINTS: usize = 48;
/// An entry with more decimals than this is cut short.
const EXACT_DECIMALS: usize = 4;
/// Entries of these sizes are cut at a decimal place, which keeps their columns narrow and aligned.
const PLAIN_SIZES: Range<f64> = 0.1..1e7;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Written,
    Heat,
}

type Rows = Vec<Vec<Computed>>;

pub async fn equations(system: &System<'_>) -> Vec<MatrixEquation> {
    let (builder, normal) = match written_normal_equation(system).await {
        Some(written) => written,
        None => {
            let builder = Builder {
                system,
                form: Form::Heat,
            };
            let (gram, moments) = normal_equation_from_factors(system.basis, system.units);
            let row = |row: usize| {
                let entries = (0..system.size()).map(|column| gram[(row, column)]);
                entries.chain([moments[row]]).map(Computed::given).collect()
            };
            (
                builder,
                builder.normal((0..system.size()).map(row).collect()),
            )
        }
    };
    let inverse = system.inverse.as_ref();
    let formula = inverse.map(|inverse| builder.formula(inverse, normal.result.clone()));
    [builder.fit().await, normal]
        .into_iter()
        .chain(formula)
        .collect()
}

/// `None` if it is too large to write out.
async fn written_normal_equation<'a>(
    system: &'a System<'a>,
) -> Option<(Builder<'a>, MatrixEquation)> {
    let size = system.size();
    if size > MOST_WRITTEN_WHOLE {
        return None;
    }
    let sums = normal_rows(system.basis, system.units, &Vec::from_iter(0..size)).await;
    let mut gram = sums.iter().flat_map(|row| &row[..size]);
    let is_whole = gram.all(|entry| entry.tidy().fract() == 0.0);
    let builder = Builder {
        system,
        form: Form::Written,
    };
    let equation = builder.normal(sums);
    let fits =
        size <= MOST_WRITTEN || (is_whole && equation.left.width_in_digits() <= PHONE_DIGITS);
    fits.then_some((builder, equation))
}

#[derive(Clone, Copy)]
struct Builder<'a> {
    system: &'a System<'a>,
    form: Form,
}

impl Builder<'_> {
    /// Φw ≈ y.
    async fn fit(self) -> MatrixEquation {
        let system = self.system;
        let points = self.shown_points();
        let columns = system
            .design(&points, &Vec::from_iter(0..system.size()))
            .await;
        let row = |line: usize| columns.iter().map(|column| column[line]).collect();
        let design = (0..points.len()).map(row).collect();
        let outputs = points.iter().map(|&point| vec![system.output(point)]);
        let mut unknowns = self.column(MatrixKind::Unknowns, |row| system.weights[row]);
        if self.form == Form::Written {
            let name = |row: usize| vec![weight_name(system.study, row)];
            unknowns.entries = Entries::Written((0..system.size()).map(name).collect());
        }
        MatrixEquation {
            left: self.matrix(MatrixKind::Design, &points, design),
            right: unknowns,
            relation: Relation::Near,
            result: self.matrix(MatrixKind::Outputs, &points, outputs.collect()),
        }
    }

    /// ΦᵀΦw = Φᵀy, from rows of ΦᵀΦ that each end with their entry of Φᵀy.
    fn normal(self, sums: Rows) -> MatrixEquation {
        let system = self.system;
        let entry = |row: usize, column: usize| match system.penalty(row, column) {
            Some(penalty) => sums[row][column].plus(penalty),
            None => sums[row][column],
        };
        let is_solved = solves_normal_equation(system.study, system.basis, system.ridge.as_deref());
        MatrixEquation {
            left: self.square(MatrixKind::Gram, entry),
            right: self.column(MatrixKind::Weights, |row| system.weights[row]),
            relation: if is_solved {
                Relation::Equal
            } else {
                Relation::Unequal
            },
            result: self.column(MatrixKind::Moments, |row| sums[row][system.size()]),
        }
    }

    /// (ΦᵀΦ)⁻¹Φᵀy = w.
    fn formula(self, formula: &InverseFormula, moments: Matrix) -> MatrixEquation {
        let entry = |row, column| rounded_once(formula.inverse[(row, column)]);
        MatrixEquation {
            left: self.square(MatrixKind::Inverse, entry),
            right: moments,
            relation: Relation::Equal,
            result: self.column(MatrixKind::ByFormula, |row| {
                self.system.by_formula(formula, row)
            }),
        }
    }

    /// They include the selected one.
    fn shown_points(self) -> Vec<usize> {
        let count = self.system.study.points().len();
        let selected = self.system.study.selected();
        if self.form == Form::Written {
            let points = abridged(count, MOST_WRITTEN_POINTS, selected);
            return points.into_iter().flatten().collect();
        }
        // Each line stands for a run of points, and shows the first unless another is selected.
        let lines = count.min(MOST_HEAT_POINTS);
        let point = |line: usize| {
            let run = line * count / lines..(line + 1) * count / lines;
            selected
                .filter(|point| run.contains(point))
                .unwrap_or(run.start)
        };
        (0..lines).map(point).collect()
    }

    fn square(self, kind: MatrixKind, entry: impl Fn(usize, usize) -> Computed) -> Matrix {
        let all = Vec::from_iter(0..self.system.size());
        let row = |&row: &usize| all.iter().map(|&column| entry(row, column)).collect();
        self.matrix(kind, &all, all.iter().map(row).collect())
    }

    fn column(self, kind: MatrixKind, entry: impl Fn(usize) -> Computed) -> Matrix {
        let all = Vec::from_iter(0..self.system.size());
        self.matrix(
            kind,
            &all,
            all.iter().map(|&row| vec![entry(row)]).collect(),
        )
    }

    fn matrix(self, kind: MatrixKind, shown: &[usize], rows: Rows) -> Matrix {
        let system = self.system;
        let (height, width) = system.shape(kind);
        let has_features = matches!(kind, MatrixKind::Design | MatrixKind::Gram);
        let named = if has_features && self.form == Form::Written {
            width
        } else {
            0
        };
        let pressed = system.pressed().filter(|entry| entry.matrix == kind);
        Matrix {
            kind,
            name: system.name(kind),
            height,
            width,
            rows: shown.iter().map(|&index| self.row(kind, index)).collect(),
            column_names: (0..named)
                .map(|column| system.feature_name(column))
                .collect(),
            lit_column: selected_weight(system.study, system.basis).filter(|_| has_features),
            pressed: pressed.and_then(|entry| {
                Some(MatrixCell {
                    line: shown.iter().position(|&row| row == entry.row)?,
                    column: entry.column,
                })
            }),
            entries: match self.form {
                Form::Written => Entries::Written(written(kind, &rows)),
                Form::Heat => {
                    let values = Vec::from_iter(rows.iter().flatten().map(|entry| entry.clean()));
                    Entries::Heat(HeatMap::new(&values, width))
                }
            },
        }
    }

    fn row(self, kind: MatrixKind, index: usize) -> MatrixRow {
        let study = self.system.study;
        let weight = selected_weight(study, self.system.basis);
        let (selected, selects) = match kind {
            MatrixKind::Design | MatrixKind::Outputs => {
                let point = study.sample.training.rows[index];
                (study.selected(), Some(Look::Select(Some(point))))
            }
            MatrixKind::Unknowns | MatrixKind::Weights => {
                (weight, Some(Look::SelectWeight(Some(index))))
            }
            MatrixKind::Gram | MatrixKind::Moments | MatrixKind::ByFormula => (weight, None),
            MatrixKind::Inverse => (None, None),
        };
        MatrixRow {
            index,
            lit: selected == Some(index),
            selects,
        }
    }
}

/// The entries of a column of Φ or y share their units, and so are cut at the same place.
fn written(kind: MatrixKind, rows: &Rows) -> Vec<Vec<String>> {
    let shares_units = matches!(kind, MatrixKind::Design | MatrixKind::Outputs);
    let text = |(column, entry): (usize, &Computed)| {
        let size = if shares_units {
            largest_magnitude(&Vec::from_iter(rows.iter().map(|row| row[column].value)))
        } else {
            entry.value.abs()
        };
        cut_short(*entry, size)
    };
    let line = |row: &Vec<Computed>| row.iter().enumerate().map(text).collect();
    rows.iter().map(line).collect()
}

/// An entry among others of this `size`: exact if that is short, and otherwise its first digits.
fn cut_short(entry: Computed, size: f64) -> String {
    if !PLAIN_SIZES.contains(&size) || !entry.value.is_finite() {
        return entry.numeral().shown;
    }
    let kept = match size {
        ..10.0 => 3,
        ..100.0 => 2,
        _ => 1,
    };
    let plain = entry.tidy().to_string();
    typeset(&match plain.split_once('.') {
        Some((whole, decimals)) if decimals.len() > EXACT_DECIMALS => {
            format!("{whole}.{}{ELLIPSIS}", &decimals[..kept])
        }
        _ => plain,
    })
}
