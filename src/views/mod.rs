//! What the page shows for a scene, as plain values: controls, sentences, tables and figures.
//! Nothing here knows a browser, so every view is tested natively.

mod at_hand;
mod block;
mod blocks;
mod caption;
mod cards;
mod category_choice;
mod centres;
mod centres_entry;
mod charts;
mod column_choice;
mod column_widths;
mod command;
mod control;
mod copied_equation;
mod correlation_matrix;
mod data_table;
mod drawn_curve;
mod excluded;
pub mod formula;
mod gallery;
mod groups;
mod heat_map;
mod input;
mod inspector;
mod layers;
mod main_plot;
mod matrix;
mod menus;
pub mod messages;
mod overlay;
mod pasted_block;
mod penalties;
pub mod phone;
mod pins;
mod plot_keys;
mod point_labels;
pub mod reading;
mod readout;
mod report;
mod role_files;
mod scales;
mod scorecard;
mod several;
mod slider;
mod staircase;
mod stand_in;
mod surprise;
mod trace;

pub use block::{
    Block, Choices, Drawing, Finding, Item, Pick, Ruling, Style, TableRow, TextTable, Tone, Touch,
};
pub use blocks::Blocks;
pub use caption::{Caption, ShownEquation, WrittenEquation};
pub use cards::{basis_card, local_methods, local_title, lwr_card};
pub use centres::{centre_at, next_centre, spoken_centre};
pub use column_choice::{AxisChoices, where_to_choose_columns};
pub use column_widths::ColumnWidths;
pub use command::{Animated, Command, Export, Format, Motion, SharedFigure, Stored};
pub use control::control_named;
pub use copied_equation::copied_equation;
pub use correlation_matrix::{CorrelationCell, CorrelationMatrix};
pub use data_table::{DataRow, DataTable, Direction, RowOrder};
pub use excluded::{include_all, toggle_exclusion};
pub use gallery::{picture_of, views_matching};
pub use heat_map::HeatMap;
pub use input::{Entry, InputError, Reading, read_cell};
pub use inspector::{Subject, Tab, chip_label, inspect, subject_of, view_in, view_of};
pub use main_plot::MainPlot;
pub use matrix::{
    Entries, Matrix, MatrixCell, MatrixEquation, MatrixEquations, MatrixRow, Relation, Working,
};
pub use menus::{data_menu, data_title, layers_menu, model_title, sequence_menu};
pub use overlay::{Grip, Handle, Overlay};
pub use pasted_block::{PasteError, PastedBlock, is_block, read_block};
pub use plot_keys::{cursor_place, held_point, plot_keys, shown_cursor};
pub use readout::{Callout, PlottedPoint, Pointer, Readout, Readouts, Spot, Stride, next_row};
pub use report::{Obstacle, Report};
pub use role_files::{RoleFileOutcome, place_role_file};
pub use scales::scale_switch;
pub use scorecard::{Headline, LaterScores, ModelScores, ScoreColumn, Scorecard};
pub use slider::Slider;
pub use stand_in::{ScoredCurve, StandIn};
pub use trace::{Moment, Silence, Trace, Traced};
