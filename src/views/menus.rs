//! The contents of the data, layers and sequence menus.

use super::at_hand;
use super::block::{Block, Item, Style};
use super::blocks::Blocks;
use super::charts::model_text;
use super::command::Command;
use super::control;
use super::input::Entry;
use super::scales::scale_switch;
use super::trace::Traced;
use crate::analysis::Study;
use crate::data::builtin::SETS;
use crate::data::dataset::{Dataset, Origin};
use crate::data::recipe::{Curve, Noise};
use crate::data::roles::Role;
use crate::scene::{
    Action, Change, Choice, DataEdit, Layer, RecipeEdit, SequenceEdit, Workspace, settings,
};
use crate::text::number::counted;
use strum::VariantArray;

/// Whether real data is no longer as it came.
fn is_edited(data: &Dataset) -> bool {
    data.is_observed() && !data.edits.is_empty()
}

pub fn data_title(study: &Study) -> String {
    let data = &study.scene.data;
    let name = match &data.origin {
        Origin::Generated(recipe) if recipe.noise > 0.0 && recipe.curve != Curve::Runge => {
            format!("Noisy {}", recipe.curve.label().to_ascii_lowercase())
        }
        Origin::Generated(recipe) => recipe.curve.label().into(),
        Origin::BuiltIn(set) => set.title.into(),
        Origin::Own(_) => "My points".into(),
        Origin::Imported(_) => "Imported data".into(),
        Origin::Received(_) => "Shared data".into(),
    };
    let edited = if is_edited(data) { " (edited)" } else { "" };
    let sample = &study.sample;
    let has_unseen_rows = !sample.test.rows.is_empty() || !sample.validation.rows.is_empty();
    let noun = if has_unseen_rows {
        "training point"
    } else {
        "point"
    };
    format!("{name}{edited}, {}", counted(study.points().len(), noun))
}

pub fn model_title(study: &Study) -> String {
    model_text(&study.model(), study.domain, study.points().inputs)
}

pub fn data_menu(study: &Study) -> Vec<Block> {
    let data = &study.scene.data;
    let mut out = Blocks::new(&study.scene);
    out.items("Data", Style::Menu, sources(study));
    if let Some(recipe) = data.recipe() {
        if recipe.curve == Curve::Drawn {
            out.toggle(&settings::DRAWING);
        }
        control::point_count(&mut out);
        control::noise(&mut out);
        out.toggle(&settings::SHOW_TRUTH);
        let start = out.list.len();
        out.choice(&settings::NOISE_SHAPE, Style::Segments);
        if settings::NOISE_SHAPE.get(&study.scene) == Noise::Laplace {
            out.aside("σ is the standard deviation of Laplace noise too. Its scale b is σ/√2.");
        }
        out.choice(&settings::SPACING, Style::Segments);
        control::outliers(&mut out);
        control::seed(&mut out);
        out.fold_from(start, "Noise shape, spacing, outliers, seed");
    }
    provenance(data, &mut out);
    if data.is_observed() {
        out.toggle(&settings::CLICK_ADDS);
    }
    out.buttons(vec![
        Item::new("Open a file…", Command::ChooseFile(Role::Training)),
        Item::new("Start empty", DataEdit::Clear),
    ]);
    if at_hand::edits_data(&study.scene) {
        out.aside("You can also drop a CSV file or a workbook on the page, or paste cells from a spreadsheet.");
    }
    out.list
}

fn sources(study: &Study) -> Vec<Item> {
    let data = &study.scene.data;
    let mut items = Vec::new();
    if matches!(
        data.origin,
        Origin::Own(_) | Origin::Imported(_) | Origin::Received(_)
    ) {
        items.push(Item::optional(&data_title(study), None::<Command>).on(true));
    }
    for &curve in Curve::VARIANTS {
        let label = if curve == Curve::Drawn {
            "draw your own curve"
        } else {
            curve.label()
        };
        let is_chosen = data.recipe().is_some_and(|recipe| recipe.curve == curve);
        items.push(
            Item::new(&format!("Generated: {label}"), RecipeEdit::Curve(curve)).on(is_chosen),
        );
    }
    for set in &SETS {
        let origin = Origin::BuiltIn(set);
        let is_chosen = data.origin == origin;
        items.push(Item::new(set.title, Action::load(Dataset::new(origin))).on(is_chosen));
    }
    items
}

/// A built-in set's question, source and licence, and the way back from edits to real data.
pub(super) fn provenance(data: &Dataset, out: &mut Blocks) {
    if let Origin::BuiltIn(set) = data.origin {
        out.hint(set.question);
        out.aside(&format!(
            "Source: {}. Licence: {}.",
            set.source, set.licence
        ));
    }
    if is_edited(data) {
        let restore = Item::new("Restore the original", DataEdit::Restore);
        out.items("This data has been edited.", Style::Buttons, vec![restore]);
    }
}

pub fn layers_menu(study: &Study) -> Vec<Block> {
    let scene = &study.scene;
    let mut out = Blocks::new(scene);
    scale_switch(scene, &mut out);
    if scene.is_projected() {
        control::projection(Style::Menu, &mut out);
    } else {
        out.toggle(&settings::SHOW_BASIS);
        control::show_local(&mut out);
        out.toggle(&settings::SHOW_RESIDUALS);
        if scene.data.recipe().is_some() {
            out.toggle(&settings::SHOW_TRUTH);
        }
        out.toggle(&settings::SHOW_CONFIDENCE);
        out.toggle(&settings::SHOW_PREDICTION);
        out.toggle(&settings::SHOW_OUTSIDE);
    }
    if !scene.has_several_inputs() {
        out.toggle(&settings::SHOW_PROBE);
        if scene.plot.shows(Layer::Probe) {
            control::probe(study, &mut out);
        }
    }
    if !study.sample.test.points.is_empty() {
        out.toggle(&settings::SHOW_TEST);
    }
    out.toggle(&settings::LOCKED);
    out.toggle(&settings::HIDE_FIT);
    out.toggle(&settings::HIDE_SCORES);
    let sounds = vec![
        Item::new("Play the curve", Command::Sound(Traced::Curve)),
        Item::new("Play the residuals", Command::Sound(Traced::Residuals)),
    ];
    out.items("As sound", Style::Buttons, sounds);
    out.list
}

pub fn sequence_menu(workspace: &Workspace) -> Vec<Block> {
    let at = workspace.at();
    let mut out = Blocks::new(workspace.scene());
    out.entry(Entry::title(workspace.scene()));
    let button = |label: &str, edit: SequenceEdit| Item::new(label, Change::Sequence(edit));
    let mut buttons = vec![button("Save, and start the next scene", SequenceEdit::Add)];
    if workspace.is_sequence() {
        let scenes = workspace.scenes().iter().enumerate();
        let items = scenes.map(|(position, scene)| {
            let title = if scene.title.is_empty() {
                "Untitled"
            } else {
                &scene.title
            };
            Item::new(
                &format!("{}. {title}", position + 1),
                Change::GoTo(position),
            )
            .on(position == at)
        });
        out.items("Scene", Style::Menu, items.collect());
        buttons.extend([
            button("Move earlier", SequenceEdit::Swap(at.saturating_sub(1))).enabled(at > 0),
            button("Move later", SequenceEdit::Swap(at + 1))
                .enabled(at + 1 < workspace.scenes().len()),
            button("Remove", SequenceEdit::Remove),
        ]);
    }
    if workspace.is_sequence() || workspace.own.is_some() {
        buttons.push(button("Close the sequence", SequenceEdit::Close));
    }
    out.buttons(buttons);
    out.aside("PageDown and PageUp step through the scenes, and keep your edits. Share gives the whole sequence as one link or file.");
    out.list
}
