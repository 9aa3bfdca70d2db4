//! Φ, y, ΦᵀΦ, Φᵀy and w with their live values.

use super::abridge::abridged;
use super::emblems;
use super::needs;
use super::selected_weight::{has_weights_on_u, selected_weight, toggle_weight, weight_name};
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use crate::analysis::Study;
use crate::analysis::algebra::{curve, inverse_formula, normal_equation};
use crate::analysis::entries::{design_columns, normal_rows};
use crate::analysis::precision::{Computed, computed_weights};
use crate::export::feature_name;
use crate::plot::{Ink, Mark, width};
use crate::regression::basis::{BasisFit, Health, Units};
use crate::regression::vector::{all_finite, difference, largest_magnitude};
use crate::regression::{Loss, Penalty};
use crate::scene::{Look, settings};
use crate::text::number::{Numeral, grouped, short, significant};
use crate::views::block::{Style, TextTable, Tone};
use crate::views::report::Report;

pub static VIEW: View = View {
    tab: Tab::Algebra,
    title: "Matrices",
    subtitle: "The normal equation",
    keywords: "design matrix Phi Gram inverse closed form linear algebra heat map",
    subject: Subject::HalfStage,
    driver: Driver::MainKnob,
    picture: Picture::Emblem(emblems::matrix_equation),
    needs: &[Need::BasisFit],
    show: |study, out| Box::pin(show(study, out)),
};

const MOST_COLUMNS: usize = 4;
const MOST_POINTS: usize = 7;
const MOST_WEIGHTS: usize = 6;
/// The inverse formula is compared with the solved fit at no more points than this.
const COMPARED_POINTS: usize = 1000;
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
    out.numeral_tables(vec![
        matrices.design_table().await,
        matrices.normal_table().await,
        matrices.weight_table(inverse.as_ref()).await,
    ]);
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

    /// The positions of the columns that are shown.
    fn chosen(&self) -> Vec<usize> {
        self.columns.iter().flatten().copied().collect()
    }

    /// An entry for each column that is shown, with the gaps between them. Any further ones follow.
    fn across(&self, entries: impl IntoIterator<Item = Computed>) -> Vec<Numeral> {
        let mut numerals = entries.into_iter().map(Computed::numeral);
        let mut cells = Vec::new();
        for column in &self.columns {
            match column {
                Some(_) => cells.extend(numerals.next()),
                None => cells.push(COLUMN_GAP.to_string().into()),
            }
        }
        cells.extend(numerals);
        cells
    }

    fn column_names(&self) -> Vec<String> {
        let layout = self.basis.layout();
        let features = layout.features();
        let name =
            |j: usize| feature_name(layout, &features[j], self.units).replace("at x = ", "@");
        let cell = |column: &Option<usize>| column.map_or(COLUMN_GAP.into(), name);
        self.columns.iter().map(cell).collect()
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
            let x = points.row(point);
            let columns = design_columns(self.basis, self.units, &x, &self.chosen()).await;
            let mut cells = self.across(columns.concat());
            cells.push(Numeral::given(points.y[point]));
            let row = table.numerals(&grouped(point + 1), cells);
            row.lit = study.selected() == Some(point);
            row.action = Some(Look::Select(Some(study.sample.training.rows[point])).into());
        }
        table
    }

    /// ΦᵀΦ beside Φᵀy.
    async fn normal_table(&self) -> TextTable {
        let rows = normal_rows(self.basis, self.units, &self.chosen()).await;
        let mut rows = rows.into_iter();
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
            let cells = self.across(rows.next().unwrap_or_default());
            table.numerals(name, cells).lit = self.selected == Some(i);
        }
        table
    }

    async fn weight_table(&self, inverse: Option<&Inverse>) -> TextTable {
        let weights = computed_weights(self.basis, self.units).await;
        let mut table = TextTable::new(&format!("w is {}×1", self.weight_count), &["", "Solved"]);
        if inverse.is_some() {
            table.head.push("Inverse formula".into());
        }
        for j in abridged(self.weight_count, MOST_WEIGHTS, self.selected) {
            let Some(j) = j else {
                table.row(ROW_GAP, &[]);
                continue;
            };
            let mut cells = vec![weights[j].numeral()];
            // What the formula loses beyond the solver's precision is what this column is for.
            cells.extend(inverse.map(|inverse| match inverse {
                Inverse::Weights(by_formula) => weights[j].precision.numeral(by_formula[j]),
                Inverse::Failed => Numeral::undefined(),
            }));
            let row = table.numerals(&weight_name(self.study, j), cells);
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
        let gaps = difference(&by_formula, &self.basis.predict(&x).await);
        let gap = study.precision().clean(largest_magnitude(&gaps));
        let (tone, lead) = if all_finite(&gaps) && gap < 1e-3 * study.y_scale() {
            (Tone::Good, "It agrees.")
        } else {
            (Tone::Warning, "It differs.")
        };
        let outcome = if !all_finite(&gaps) {
            "overflows".into()
        } else if gap == 0.0 {
            "gives the solved fit".into()
        } else {
            format!("is up to {} from the solved fit", significant(gap, 2))
        };
        out.note(
            tone,
            lead,
            &format!("At the points, (ΦᵀΦ)⁻¹Φᵀy in f64 {outcome}."),
        );
        if !study.scene.has_several_inputs() {
            let y = curve(self.basis, weights, self.units, &study.grid).await;
            let paint = Ink::Unseen.line(width::MEDIUM).dotted();
            out.overlay
                .over
                .push(Mark::labelled(&study.grid, &y, paint, "Inverse formula"));
        }
    }
}
