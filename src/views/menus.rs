//! The contents of the data, layers and sequence menus.

use super::block::{Block, Command, Item, Style};
use super::cards::controls;
use super::report::Blocks;
use crate::analysis::Study;
use crate::data::builtin::SETS;
use crate::data::dataset::{Dataset, Origin};
use crate::data::recipe::Curve;
use crate::scene::{Action, Named, keys};
use crate::text::number::counted;
use std::sync::Arc;

pub fn data_title(study: &Study) -> String {
    let data = &study.scene.data;
    let name = match &data.origin {
        Origin::Generated if data.recipe.noise > 0.0 && data.recipe.curve != Curve::Runge => {
            format!("Noisy {}", data.recipe.curve.label().to_ascii_lowercase())
        }
        Origin::Generated => data.recipe.curve.label().into(),
        Origin::BuiltIn(set, _) => set.title.into(),
        Origin::Own(_) => "My points".into(),
        Origin::Imported(..) => "Imported data".into(),
    };
    format!("{name}, {}", counted(study.points().len(), "point"))
}

pub fn data_menu(study: &Study) -> Vec<Block> {
    let data = &study.scene.data;
    let mut out = Blocks::new(&study.scene);
    let generated = data.generator().is_some();
    let mut items = Vec::new();
    if matches!(data.origin, Origin::Own(_) | Origin::Imported(..)) {
        items.push(Item::setting(&data_title(study), "").on(true));
    }
    for &curve in Curve::ALL {
        let label = if curve == Curve::Drawn {
            "Generated: draw your own curve".into()
        } else {
            format!("Generated: {}", curve.label())
        };
        items.push(
            Item::new(&label, Action::Set(&keys::CURVE, curve.key().into()))
                .on(generated && curve == data.recipe.curve),
        );
    }
    for set in &SETS {
        let on = matches!(data.origin, Origin::BuiltIn(chosen, _) if chosen.id == set.id);
        items.push(Item::new(set.title, Action::LoadSet(set.id)).on(on));
    }
    out.items("Data", Style::Menu, items);
    if generated {
        if data.recipe.curve == Curve::Drawn {
            out.toggle(&keys::DRAWING);
        }
        controls(
            study,
            &[&keys::N, &keys::NOISE, &keys::SHOW_TRUTH],
            &mut out,
        );
        let start = out.list.len();
        controls(
            study,
            &[
                &keys::NOISE_SHAPE,
                &keys::SPACING,
                &keys::OUTLIERS,
                &keys::SEED,
            ],
            &mut out,
        );
        out.fold_from(start, "Noise shape, spacing, outliers, seed");
    }
    credit(data, &mut out);
    out.buttons(vec![
        Item::new("Open a file…", Command::Open(false)),
        Item::new("Start empty", Action::Clear),
    ]);
    out.aside("You can also drop a CSV file on the page, or paste cells from a spreadsheet.");
    out.list
}

/// A built-in set's question, source and licence.
pub(super) fn credit(data: &Dataset, out: &mut Blocks) {
    if let Origin::BuiltIn(set, _) = data.origin {
        out.hint(set.question);
        out.aside(&format!(
            "Source: {}. Licence: {}.",
            set.source, set.licence
        ));
    }
}

pub fn layers_menu(study: &Study) -> Vec<Block> {
    let scene = &study.scene;
    let mut out = Blocks::new(&study.scene);
    if scene.has_several_inputs() {
        out.choice(&keys::LOOK, Style::Menu);
    } else {
        controls(
            study,
            &[&keys::SHOW_BASIS, &keys::SHOW_LWR, &keys::SHOW_RESIDUALS],
            &mut out,
        );
        if scene.data.generator().is_some() {
            out.toggle(&keys::SHOW_TRUTH);
        }
        controls(
            study,
            &[
                &keys::SHOW_CONFIDENCE,
                &keys::SHOW_PREDICTION,
                &keys::SHOW_OUTSIDE,
                &keys::SHOW_PROBE,
            ],
            &mut out,
        );
        if scene.show_probe {
            controls(study, &[&keys::PROBE], &mut out);
        }
    }
    if !study.sample.test.is_empty() {
        out.toggle(&keys::SHOW_TEST);
    }
    controls(
        study,
        &[&keys::LOCKED, &keys::HIDE_FIT, &keys::HIDE_SCORES],
        &mut out,
    );
    out.list
}

pub fn sequence_menu(scene: &Arc<crate::scene::Scene>) -> Vec<Block> {
    let count = scene.slides.len();
    let at = scene.slide;
    let mut out = Blocks::new(scene);
    out.entry(&keys::TITLE, scene.title.clone());
    if count > 0 {
        let item = |(number, slide): (usize, &Arc<crate::scene::Scene>)| {
            let title = if number == at {
                &scene.title
            } else {
                &slide.title
            };
            Item::new(
                &format!(
                    "{number}. {}",
                    if title.is_empty() { "Untitled" } else { title }
                ),
                Action::GoToSlide(number),
            )
            .on(number == at)
        };
        out.items(
            "Scene",
            Style::Menu,
            (1..).zip(&scene.slides).map(item).collect(),
        );
    }
    let mut buttons = vec![Item::new(
        "Save, and start the next scene",
        Action::AddSlide,
    )];
    if count > 0 {
        buttons.push(Item::new("Move earlier", Action::MoveSlide(at - 1)).enabled(at > 1));
        buttons.push(Item::new("Move later", Action::MoveSlide(at + 1)).enabled(at < count));
        buttons.push(Item::new("Remove", Action::RemoveSlide));
        buttons.push(Item::new(
            "Close the sequence",
            Action::Replace(
                scene
                    .own
                    .clone()
                    .unwrap_or_else(|| Arc::new(scene.as_slide())),
            ),
        ));
    }
    out.buttons(buttons);
    out.aside("PageDown and PageUp step through the scenes, and keep your edits. Share gives the whole sequence as one link or file.");
    out.list
}
