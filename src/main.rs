//! The page's binary.

// What a library exports to JavaScript is linked into every binary, and the reader has no use for this.
#[cfg(target_arch = "wasm32")]
mod api;

#[cfg(target_arch = "wasm32")]
use regression_lab::*;

fn main() {
    #[cfg(target_arch = "wasm32")]
    ui::start();
}
