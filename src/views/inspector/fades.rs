//! Fading the main plot's points by how much each one counts.

use crate::plot::opacity;

/// Opacities come in this many steps, so that many points share one.
const STEPS: f64 = 16.0;

/// The opacity of a point that counts a `fraction` as much as the one that counts most.
pub fn fade(fraction: f64) -> f64 {
    let stepped = (STEPS * fraction).round().min(STEPS) / STEPS;
    opacity::LIGHT + (opacity::SOLID - opacity::LIGHT) * stepped
}
