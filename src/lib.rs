//! Regression Lab. Each module imports only from those below it in this list:
//! `ui` and `api`, `lessons`, `views`, `export`, `plot`, `analysis`, `scene`, `data`, `regression`.

pub mod analysis;
pub mod data;
pub mod export;
pub mod import;
pub mod lessons;
pub mod limits;
pub mod pace;
pub mod plot;
pub mod regression;
pub mod scene;
pub mod text;
pub mod views;

#[cfg(target_arch = "wasm32")]
pub mod api;
#[cfg(target_arch = "wasm32")]
pub mod ui;
