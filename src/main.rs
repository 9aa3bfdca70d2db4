fn main() {
    #[cfg(target_arch = "wasm32")]
    regression_lab::ui::start();
}
