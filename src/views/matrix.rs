//! Equations between matrices, as plain values.

use super::heat_map::HeatMap;
use crate::scene::{Action, Look, MatrixEntry, MatrixKind};
use crate::text::number::{ELLIPSIS, grouped};

/// The widths that `style/matrices.css` gives, in digits.
const CELL_PADDING: f64 = 1.0;
const LEAST_CELL: f64 = 3.6;
const BRACKETS: f64 = 1.8;
const SIGN: f64 = 2.2;
const SMALL_MARK: f64 = 0.7;
const OPERATOR: f64 = 1.3;

#[derive(Clone, Default, PartialEq)]
pub struct MatrixEquations {
    pub equations: Vec<MatrixEquation>,
    /// Of the pressed entry.
    pub working: Option<Working>,
}

/// A matrix times a column, set against another column.
#[derive(Clone, PartialEq)]
pub struct MatrixEquation {
    pub left: Matrix,
    pub right: Matrix,
    pub relation: Relation,
    pub result: Matrix,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Equal,
    Near,
    Unequal,
}

/// How an entry comes about.
#[derive(Clone, Debug, PartialEq)]
pub struct Working {
    /// "ΦᵀΦ, row 2, column 2".
    pub place: String,
    /// The pieces between which a line may break: "Σx²", "= 1²", "+ 6²", "= 37".
    pub phrases: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub struct Matrix {
    pub kind: MatrixKind,
    pub name: &'static str,
    pub height: usize,
    pub width: usize,
    /// Those that are shown, in order.
    pub rows: Vec<MatrixRow>,
    /// Empty if the columns have no headings.
    pub column_names: Vec<String>,
    /// The column of the selected weight.
    pub lit_column: Option<usize>,
    pub pressed: Option<MatrixCell>,
    pub entries: Entries,
}

#[derive(Clone, PartialEq)]
pub struct MatrixRow {
    pub index: usize,
    pub lit: bool,
    /// Selects the point or the weight that the row stands for.
    pub selects: Option<Look>,
}

/// A place among the rows that are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MatrixCell {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, PartialEq)]
pub enum Entries {
    /// Row by row.
    Written(Vec<Vec<String>>),
    Heat(HeatMap),
}

impl Relation {
    pub fn sign(self) -> &'static str {
        match self {
            Relation::Equal => "=",
            Relation::Near => "≈",
            Relation::Unequal => "≠",
        }
    }
}

impl MatrixEquations {
    pub fn matrices(&self) -> impl Iterator<Item = &Matrix> {
        self.equations.iter().flat_map(MatrixEquation::matrices)
    }

    /// The width of the widest equation on one line, in digits. The type is sized by it.
    pub fn width_in_digits(&self) -> f64 {
        let width = |equation: &MatrixEquation| {
            let matrices = equation.matrices().map(Matrix::width_in_digits);
            SIGN + matrices.iter().sum::<f64>()
        };
        self.equations.iter().map(width).fold(0.0, f64::max)
    }
}

impl MatrixEquation {
    pub fn matrices(&self) -> [&Matrix; 3] {
        [&self.left, &self.right, &self.result]
    }
}

impl Matrix {
    /// "14×4".
    pub fn shape(&self) -> String {
        format!("{}×{}", grouped(self.height), self.width)
    }

    /// The digits that its row numbers take. Only the rows of Φ are numbered.
    pub fn label_digits(&self) -> usize {
        match self.entries {
            Entries::Written(_) if self.kind == MatrixKind::Design => grouped(self.height).len(),
            Entries::Written(_) | Entries::Heat(_) => 0,
        }
    }

    pub fn press(&self, cell: MatrixCell) -> Option<Action> {
        let row = self.rows.get(cell.line)?;
        let entry = MatrixEntry {
            matrix: self.kind,
            row: row.index,
            column: cell.column.min(self.width - 1),
        };
        let looks = row.selects.iter().cloned();
        Some(Action::several(looks.chain([Look::Entry(Some(entry))])))
    }

    /// Presses a cell, or lets go of it and of its row if it is pressed.
    pub fn toggle(&self, cell: MatrixCell) -> Option<Action> {
        if self.pressed != Some(cell) {
            return self.press(cell);
        }
        let release = Action::from(Look::Entry(None));
        Some(match self.rows.get(cell.line)?.selects {
            Some(Look::Select(_)) => release.and(Look::Select(None)),
            Some(Look::SelectWeight(_)) => release.and(Look::SelectWeight(None)),
            _ => release,
        })
    }

    /// Where the keyboard is: on the pressed cell, or else where the lit row and column begin.
    pub fn cursor(&self) -> MatrixCell {
        self.pressed.unwrap_or(MatrixCell {
            line: self.rows.iter().position(|row| row.lit).unwrap_or(0),
            column: self.lit_column.unwrap_or(0),
        })
    }

    /// Presses the cell this far from the pressed one, or the cursor's if none is pressed.
    pub fn step(&self, down: isize, across: isize) -> Option<Action> {
        let Some(MatrixCell { line, column }) = self.pressed else {
            return self.press(self.cursor());
        };
        self.press(MatrixCell {
            line: line.saturating_add_signed(down).min(self.rows.len() - 1),
            column: column.saturating_add_signed(across),
        })
    }

    pub(super) fn width_in_digits(&self) -> f64 {
        let Entries::Written(rows) = &self.entries else {
            return 0.0;
        };
        let column_width = |column: usize| {
            let cells = rows.iter().map(|row| &row[column]);
            let cells = cells.chain(self.column_names.get(column));
            cells
                .map(|text| text_width(text) + CELL_PADDING)
                .fold(LEAST_CELL, f64::max)
        };
        let labels = match self.label_digits() {
            0 => 0.0,
            digits => digits as f64 + CELL_PADDING,
        };
        labels + BRACKETS + (0..self.width).map(column_width).sum::<f64>()
    }
}

fn text_width(text: &str) -> f64 {
    let width = |mark: char| match mark {
        '.' | ' ' | ELLIPSIS => SMALL_MARK,
        '−' | '×' | 'w' => OPERATOR,
        _ => 1.0,
    };
    text.chars().map(width).sum()
}
