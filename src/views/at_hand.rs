//! Which controls a scene puts at the student's hand. A hint asks here before it names one.

use crate::scene::{BasisKind, Part, Scene};

/// Whether the points can be edited by any means.
pub fn edits_data(scene: &Scene) -> bool {
    !scene.locked
}

/// Whether a drag on the main plot moves a point.
pub fn drags_points(scene: &Scene) -> bool {
    let draws_instead = scene.plot.drawing && scene.data.recipe().is_some();
    edits_data(scene) && !scene.is_projected() && !draws_instead
}

/// Whether Share and the data menu are on the page.
pub fn has_header(scene: &Scene) -> bool {
    !scene.hidden.contains(Part::Header)
}

/// Whether N, the noise and the generator's other settings can be changed.
pub fn has_generator(scene: &Scene) -> bool {
    scene.data.recipe().is_some() && edits_data(scene) && has_header(scene)
}

pub fn has_basis_card(scene: &Scene) -> bool {
    !scene.hidden.contains(Part::BasisCard)
}

pub fn has_both_cards(scene: &Scene) -> bool {
    has_basis_card(scene) && !scene.hidden.contains(Part::LocalCard)
}

pub fn has_degree(scene: &Scene) -> bool {
    has_basis_card(scene) && scene.model.basis == BasisKind::Polynomial
}
