//! What each view's chip says.

use crate::scene::Panel;

/// The part of a title that stands for it, so that no tab's chips take more than two rows.
const SHORTENED: [(Panel, &str); 12] = [
    (Panel::Guess, "Your guess"),
    (Panel::Shares, "Kernel"),
    (Panel::Discard, "Parametric"),
    (Panel::Slope, "Slope"),
    (Panel::Squares, "R²"),
    (Panel::Contours, "Landscape"),
    (Panel::Descent, "Descent"),
    (Panel::Logistic, "Logistic"),
    (Panel::NoiseToLoss, "Noise to loss"),
    (Panel::Bayes, "Bayesian"),
    (Panel::Residuals, "Q–Q"),
    (Panel::Coverage, "Intervals"),
];

/// `None` if the chip has the whole title.
pub fn chip_label(panel: Panel) -> Option<&'static str> {
    let shortened = SHORTENED.iter().find(|(other, _)| *other == panel);
    shortened.map(|&(_, label)| label)
}
