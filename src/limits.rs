//! The stated limits. Past one, the lab refuses quickly and leaves the scene alone.

pub const DEGREE: usize = 30;
pub const BASIS_FUNCTIONS: usize = 100;
pub const WEIGHTS: usize = 200;
pub const FORMULA_CHARACTERS: usize = 1_000;
pub const FORMULA_BRACKETS: usize = 50;
pub const NONLINEAR_WEIGHTS: usize = 20;
pub const INPUTS: usize = 20;
pub const CATEGORIES: usize = 10;
/// Of one category.
pub const LEVELS: usize = 50;
pub const ROWS: usize = 200_000;
pub const LWR_ROWS_WITH_SEVERAL_INPUTS: usize = 5_000;
pub const ABSOLUTE_LEAVE_ONE_OUT_ROWS: usize = 200;
pub const COLUMNS: usize = 500;
pub const FILE_BYTES: usize = 50_000_000;
/// Of all the parts of a zipped workbook together.
pub const UNZIPPED_BYTES: usize = 500_000_000;
/// The most that a full file can hold, at two bytes a cell. Only ragged rows can ask for more.
pub const CELLS: usize = FILE_BYTES / 2;
pub const LINK_BYTES: usize = 1_000_000;
pub const MAGNITUDE: f64 = 1e100;
pub const PINS: usize = 4;
pub const SLIDES: usize = 100;
pub const FRESH_POINTS: usize = 10_000;
/// Of the validation and test shares together, so that some rows are left to train on.
pub const HELD_OUT_SHARE: f64 = 0.9;
pub const SEED: usize = 999_999_999;
pub const DESCENT_STEPS: usize = 5_000;
pub const TITLE_CHARACTERS: usize = 200;
