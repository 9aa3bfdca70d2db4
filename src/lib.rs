//! Regression Lab. Each module imports only from those after it in this list: `ui` and `api`,
//! `lessons`, `views`, `export`, `plot`, `analysis`, `reader`, `link`, `scene`, `import`, `data`,
//! `regression`, `text`, and last `schedule`, `pace` and `limits`.

pub mod analysis;
pub mod data;
pub mod export;
pub mod import;
pub mod lessons;
pub mod limits;
pub mod link;
pub mod pace;
pub mod plot;
pub mod reader;
pub mod regression;
pub mod scene;
pub mod schedule;
pub mod text;
pub mod views;

#[cfg(target_arch = "wasm32")]
pub mod ui;
