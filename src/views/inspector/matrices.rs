//! Φ, y, ΦᵀΦ, Φᵀy and w with their live values.

use super::abridge::abridged;
use super::needs;
use super::selected_weight::{has_weights_on_u, selected_weight, toggle_weight, weight_name};
use super::view::{Need, Shown, Tab, View};
use crate::analysis::Study;
use crate::analysis::algebra::{curve, inverse_formula, normal_equation};
use crate::export::feature_name;
use crate::plot::{Ink, Mark, width};
use crate::regression::basis::{BasisFit, Health, Units, apply_transposed, column};
use crate::regression::vector::{difference, dot, largest_magnitude};
use crate::regression::{Loss, Penalty};
use crate::scene::{Look, settings};
use crate::text::number::{DASH, grouped, short, significant};
use crate::views::block::{Style, TextTable, Tone};
use crate::views::report::Report;

pub static VIEW: View = View {
    tab: Tab::Algebra,
    title: "The matrices",
    needs: &[Need::BasisFit],
    show: |study, out| Box::pin(show(study, out)),
};

const MOST_COLUMNS: usize = 4;
const MOST_POINTS: usize = 7;
const MOST_WEIGHTS: usize = 6;
/// The inverse formula is compared with the solved fit at no more points than this.
const COMPARED_POINTS: usize = 1000;
/// A number this small, relative to those that it came from, is rounding error and is shown as 0.
const ROUNDING: f64 = 1e-13;
const COLUMN_GAP: &str = "⋯";
const ROW_GAP: &str = "⋮";

async fn show(study: &Study, out: &mut Report) -> Shown {
    let fit = needs::fit(study).await?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let state = &study.scene.views.matrices;
    let model = study.basis_model();
    out.hint("Select a point to light its row. Then overlay the inverse formula, and raise the degree until it breaks.");
    let units = if state.show_inverse && model.ridge() > 0.0 {
        // Ridge is defined on u, so the formula can reproduce it only there.
        Units::Scaled
    } else if has_weights_on_u(study) {
        out.choice(&settings::UNITS, Style::Segments);
        state.units
    } else {
        Units::Raw
    };
    let matrices = Matrices::new(study, basis, units);
    let inverse = if state.show_inverse {
        Some(matrices.by_inverse().await)
    } else {
        None
    };
    out.table(matrices.design_table().await);
    out.table(matrices.normal_table());
    out.table(matrices.weight_table(inverse.as_ref()));
    matrices.conditioning(out).await;
    match (model.loss, model.penalty) {
        (Loss::Squared, Penalty::None) => {}
        (Loss::Squared, Penalty::Ridge(_)) => out.aside("With ridge, λ is added to the diagonal of ΦᵀΦ, on the features of u and not for the intercept."),
        (Loss::Absolute, Penalty::None | Penalty::Ridge(_)) => out.aside("Under absolute loss, w does not solve ΦᵀΦw = Φᵀy; the inverse formula gives the least-squares fit."),
    }
    out.toggle(&settings::SHOW_INVERSE);
    match inverse {
        None => {}
        Some(Inverse::Failed) => out.note(
            Tone::Warning,
            "The inverse formula fails:",
            "in f64, ΦᵀΦ cannot be inverted.",
        ),
        Some(Inverse::Weights(weights)) => matrices.compare(&weights, out).await,
    }
    Ok(())
}

/// What (ΦᵀΦ)⁻¹Φᵀy comes to in f64.
enum Inverse {
    Weights(Vec<f64>),
    Failed,
}

/// One fit's matrices, in one choice of units.
struct Matrices<'a> {
    study: &'a Study,
    basis: &'a BasisFit,
    units: Units,
    weight_count: usize,
    selected: Option<usize>,
    /// The columns of Φ that are shown. `None` stands for a gap.
    columns: Vec<Option<usize>>,
}

impl<'a> Matrices<'a> {
    fn new(study: &'a Study, basis: &'a BasisFit, units: Units) -> Matrices<'a> {
        let weight_count = basis.layout().weight_count();
        let selected = selected_weight(study, basis);
        let columns = abridged(weight_count, MOST_COLUMNS, selected);
        Matrices {
            study,
            basis,
            units,
            weight_count,
            selected,
            columns,
        }
    }

    /// A `text` for each column that is shown.
    fn across(&self, text: impl Fn(usize) -> String) -> Vec<String> {
        let cell = |column: &Option<usize>| column.map_or(COLUMN_GAP.into(), &text);
        self.columns.iter().map(cell).collect()
    }

    fn column_names(&self) -> Vec<String> {
        let layout = self.basis.layout();
        let features = layout.features();
        self.across(|j| feature_name(layout, &features[j], self.units).replace("at x = ", "@"))
    }

    /// An empty table with the columns of Φ, between a `first` and a `last` one.
    fn table(&self, caption: String, first: &str, last: &str) -> TextTable {
        let is_selected = |column: &Option<usize>| column.is_some() && *column == self.selected;
        TextTable {
            caption,
            head: [vec![first.into()], self.column_names(), vec![last.into()]].concat(),
            lit_column: self
                .columns
                .iter()
                .position(is_selected)
                .map(|position| position + 1),
            rows: Vec::new(),
        }
    }

    /// Φ beside y.
    async fn design_table(&self) -> TextTable {
        let study = self.study;
        let points = study.points();
        let count = grouped(points.len());
        let caption = format!("Φ is {count}×{}, and y is {count}×1", self.weight_count);
        let mut table = self.table(caption, "Point", "y");
        for point in abridged(points.len(), MOST_POINTS, study.selected()) {
            let Some(point) = point else {
                table.row(ROW_GAP, &[]);
                continue;
            };
            let features = self
                .basis
                .design()
                .matrix(&points.row(point), self.units)
                .await;
            let mut cells = self.across(|j| short(features[j]));
            cells.push(short(points.y[point]));
            let row = table.row(&grouped(point + 1), &cells);
            row.lit = study.selected() == Some(point);
            row.action = Some(Look::Select(Some(study.sample.training.rows[point])).into());
        }
        table
    }

    /// ΦᵀΦ beside Φᵀy. From the QR factorisation Φ = QR, they are RᵀR and Rᵀ(Qᵀy).
    fn normal_table(&self) -> TextTable {
        let (r, target) = self.basis.factors().textbook_factors(self.units);
        let moments = apply_transposed(&r, &target);
        // Entries that cancel to rounding error, such as Σu over even points, are zero.
        let product = |i: usize, j: usize| {
            let a = column(&r, i);
            let b = column(&r, j);
            let sum = dot(a, b);
            if sum.abs() > ROUNDING * dot(a, a).sqrt() * dot(b, b).sqrt() {
                sum
            } else {
                0.0
            }
        };
        let size = self.weight_count;
        let mut table = self.table(
            format!("ΦᵀΦ is {size}×{size}, and Φᵀy is {size}×1"),
            "",
            "Φᵀy",
        );
        for (name, &i) in self.column_names().iter().zip(&self.columns) {
            let Some(i) = i else {
                table.row(ROW_GAP, &[]);
                continue;
            };
            let mut cells = self.across(|j| short(product(i, j)));
            cells.push(short(moments[i]));
            table.row(name, &cells).lit = self.selected == Some(i);
        }
        table
    }

    fn weight_table(&self, inverse: Option<&Inverse>) -> TextTable {
        let (r, target) = self.basis.factors().textbook_factors(self.units);
        let weights = self.basis.weights(self.units);
        let mut table = TextTable::new(&format!("w is {}×1", self.weight_count), &["", "Solved"]);
        if inverse.is_some() {
            table.head.push("Inverse formula".into());
        }
        for j in abridged(self.weight_count, MOST_WEIGHTS, self.selected) {
            let Some(j) = j else {
                table.row(ROW_GAP, &[]);
                continue;
            };
            let effect = (weights[j] * largest_magnitude(column(&r, j))).abs();
            let is_rounding = effect < ROUNDING * largest_magnitude(&target);
            let mut cells = vec![significant(if is_rounding { 0.0 } else { weights[j] }, 6)];
            cells.extend(inverse.map(|inverse| match inverse {
                Inverse::Weights(weights) => significant(weights[j], 6),
                Inverse::Failed => DASH.into(),
            }));
            let row = table.row(&weight_name(self.study, j), &cells);
            row.lit = self.selected == Some(j);
            row.action = Some(toggle_weight(self.study, j));
        }
        table
    }

    async fn conditioning(&self, out: &mut Report) {
        let rank = self.basis.rank();
        let condition = self.basis.factors().condition(self.units).await;
        // Its square must be finite too.
        let sentence = if let Some(condition) = condition.filter(|&condition| condition < 1e150) {
            format!(
                "Condition number of this Φ: {}. Forming ΦᵀΦ squares it, to {}.",
                short(condition),
                short(condition * condition)
            )
        } else if rank == self.weight_count {
            "The condition number of this Φ is too large to represent.".into()
        } else if self.basis.health() == Health::IllConditioned {
            "The other directions are lost in rounding error, so Φ is singular as far as f64 can tell.".into()
        } else {
            "ΦᵀΦ is singular, so it has no inverse; least squares still has solutions, and many of them.".into()
        };
        out.note(
            Tone::Neutral,
            &format!("Rank {rank} of {}.", self.weight_count),
            &sentence,
        );
    }

    async fn by_inverse(&self) -> Inverse {
        let model = self.study.basis_model();
        let (gram, moments) = normal_equation(self.basis, self.units).await;
        inverse_formula(gram, &moments, model.ridge(), model.intercept)
            .map_or(Inverse::Failed, Inverse::Weights)
    }

    /// Sets the curve of the inverse formula's `weights` against the solved fit.
    async fn compare(&self, weights: &[f64], out: &mut Report) {
        let study = self.study;
        let count = study.points().len();
        let positions: Vec<usize> = (0..count)
            .step_by(count.div_ceil(COMPARED_POINTS))
            .collect();
        let x = study.points().select(&positions).x;
        let by_formula = curve(self.basis, weights, self.units, &x).await;
        let gap = largest_magnitude(&difference(&by_formula, &self.basis.predict(&x).await));
        let (tone, lead) = if gap < 1e-3 * study.y_scale() {
            (Tone::Good, "It agrees.")
        } else {
            (Tone::Warning, "It differs.")
        };
        let sentence = format!(
            "At the points, (ΦᵀΦ)⁻¹Φᵀy in f64 is up to {} from the solved fit.",
            significant(gap, 2)
        );
        out.note(tone, lead, &sentence);
        if !study.scene.has_several_inputs() {
            let y = curve(self.basis, weights, self.units, &study.grid).await;
            let paint = Ink::Unseen.line(width::MEDIUM).dotted();
            out.overlay
                .over
                .push(Mark::labelled(&study.grid, &y, paint, "Inverse formula"));
        }
    }
}
