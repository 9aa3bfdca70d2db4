//! The data as an editable table.

use super::emblems;
use super::holdout::role_of_selected;
use super::view::{Driver, Picture, Shown, Subject, Tab, View};
use crate::analysis::Study;
use crate::data::dataset::Dataset;
use crate::data::roles::Role;
use crate::scene::DataEdit;
use crate::views::block::{Block, Item, Style};
use crate::views::caption::incomplete_rows;
use crate::views::command::Command;
use crate::views::menus::provenance;
use crate::views::report::Report;
use crate::views::{at_hand, excluded};

pub static VIEW: View = View {
    tab: Tab::Data,
    title: "Table",
    subtitle: "See and edit the rows",
    keywords: "CSV file sort paste exclude omit data spreadsheet cells type values",
    subject: Subject::Column,
    driver: Driver::Own,
    picture: Picture::Emblem(emblems::table),
    needs: &[],
    show: |study, out| Box::pin(show(study, out)),
};

/// More columns than this seldom fit the inspector's usual width.
const FEW_COLUMNS: usize = 2;

pub fn is_wide(data: &Dataset) -> bool {
    data.column_count() > FEW_COLUMNS
}

async fn show(study: &Study, out: &mut Report) -> Shown {
    let scene = &study.scene;
    out.list.push(Block::Editor);
    out.buttons(vec![
        Item::new("Add a row", DataEdit::AddRow),
        scene
            .plot
            .selected
            .map_or(Item::optional("Exclude", None::<Command>), |row| {
                excluded::toggle_exclusion(scene, row)
            }),
        Item::optional("Delete row", scene.plot.selected.map(DataEdit::Remove)),
        Item::new("Open a file…", Command::ChooseFile(Role::Training)),
    ]);
    if let Some(note) = excluded::note(study) {
        out.items(&note, Style::Buttons, vec![excluded::include_all()]);
    }
    if !scene.data.roles.are_all_training() {
        role_of_selected(study, out);
    }
    out.aside(if at_hand::edits_data(scene) {
        "Type in a cell and press Enter; ↑ and ↓ move between rows. Paste a block of cells at the cursor, or outside the cells for a new table. Press a heading to sort."
    } else {
        "The data is locked, so the table is only for reading."
    });
    if let Some(note) = incomplete_rows(study) {
        out.aside(&note);
    }
    provenance(&scene.data, out);
    Ok(())
}
