//! Changes laid over a table, so that links stay short and undo never copies the table.

/// A row's identity: its position in the table or, from [`FIRST_ADDED`] up, its place among added rows.
pub type Row = u32;

pub const FIRST_ADDED: Row = 1_000_000;

/// A sorted set of rows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rows(std::sync::Arc<Vec<Row>>);

impl Rows {
    pub fn from_ascending(rows: Vec<Row>) -> Rows {
        Rows(rows.into())
    }

    pub fn as_slice(&self) -> &[Row] {
        &self.0
    }

    pub fn contains(&self, row: Row) -> bool {
        self.0.binary_search(&row).is_ok()
    }

    pub fn toggle(&mut self, row: Row) {
        let rows = std::sync::Arc::make_mut(&mut self.0);
        match rows.binary_search(&row) {
            Ok(position) => drop(rows.remove(position)),
            Err(position) => rows.insert(position, row),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub row: Row,
    pub column: usize,
    pub value: f64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edits {
    /// In order of row and column. An added row exists by having cells.
    pub cells: Vec<Cell>,
    pub removed: Rows,
}

impl Edits {
    pub fn set(&mut self, cell: Cell) {
        match self
            .cells
            .binary_search_by_key(&(cell.row, cell.column), |other| (other.row, other.column))
        {
            Ok(position) => self.cells[position] = cell,
            Err(position) => self.cells.insert(position, cell),
        }
    }

    pub fn added(&self) -> Vec<Row> {
        let mut rows: Vec<Row> = self
            .cells
            .iter()
            .map(|cell| cell.row)
            .filter(|&row| row >= FIRST_ADDED)
            .collect();
        rows.dedup();
        rows
    }

    pub fn next_added(&self) -> Row {
        self.cells
            .last()
            .map_or(FIRST_ADDED, |last| FIRST_ADDED.max(last.row + 1))
    }

    pub fn remove(&mut self, row: Row) {
        self.cells.retain(|cell| cell.row != row);
        if row < FIRST_ADDED && !self.removed.contains(row) {
            self.removed.toggle(row);
        }
    }
}
