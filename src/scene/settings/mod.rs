//! Each setting's label and range, where a scene keeps it, and the action that changes it.
//! Controls, links and lessons all go through these.

mod data;
mod model;
mod plot;
mod probability;
mod setting;
mod views;

pub use data::*;
pub use model::*;
pub use plot::*;
pub use probability::*;
pub use setting::{ANY, POSITIVE, Setting};
pub use views::*;
