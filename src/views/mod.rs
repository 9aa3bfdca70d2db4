//! What the page shows for a scene, as plain values: controls, sentences, tables and figures.
//! Nothing here knows a browser, so every view is tested natively.

mod block;
mod cards;
mod charts;
mod inspector;
mod menus;
mod report;
mod scorecard;
mod several;
mod slider;
mod stage;
mod surprise;

pub use block::*;
pub use cards::{basis_card, control, lwr_card};
pub use inspector::inspect;
pub use menus::{data_menu, data_title, layers_menu, sequence_menu};
pub use report::{Blocks, Grip, Handle, Overlay, Report};
pub use scorecard::{Column, Scorecard};
pub use slider::Slider;
pub use stage::Stage;
