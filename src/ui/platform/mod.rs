//! The browser's own services. Nothing here knows the page's state.

pub mod audio;
pub mod browser;
pub mod canvas;
pub mod catalogue;
pub mod eviction;
pub mod keyboard;
pub mod reader;
pub mod resizing;
pub mod table_store;
pub mod web_storage;
