//! The page. Each folder imports only from those after it: `dialogs`, `layout`, `plot`, `controls`,
//! `store`, `platform`.

mod app;
mod controls;
mod dialogs;
mod layout;
mod platform;
mod plot;
mod shortcuts;
mod store;

pub use app::start;
