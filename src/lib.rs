pub mod data;
pub mod limits;
pub mod pace;
pub mod regression;
