//! The page: Leptos components, pointer and keyboard input, files and storage.

mod address;
mod app;
mod blocks;
mod browser;
mod canvas;
mod commands;
mod editor;
mod engine;
mod figure;
mod files;
mod gestures;
mod header;
mod lab;
mod lesson;
mod menu;
mod models;
mod plot;
mod plot_keys;
mod scores;
mod share;
mod shelf;
mod shortcuts;
mod tabs;
mod widgets;

pub use app::start;
