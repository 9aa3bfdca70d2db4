//! Writes a workspace as a link. Defaults are left out.

use super::audience::Audience;
use super::keys::KEYS;
use super::pairs::{FileKeys, VERSION, column_key, encode_name, push, push_encoded};
use super::value::list;
use crate::data::dataset::{Dataset, Origin};
use crate::data::roles::Unseen;
use crate::data::table::{Column, SharedTable, Table};
use crate::scene::{ModelSettings, Scene, Workspace};
use crate::text::number::exact;
use strum::VariantArray;

/// The text would be past the audience's limit. Writing stops as soon as that is clear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TooLong;

type Written = Result<(), TooLong>;

/// The fragment, without the #.
pub fn write(workspace: &Workspace, audience: Audience) -> Result<String, TooLong> {
    let mut writer = Writer {
        link: format!("v={VERSION}"),
        audience,
        workspace,
    };
    writer.write_workspace(None)?;
    Ok(writer.link)
}

struct Writer<'a> {
    link: String,
    audience: Audience,
    workspace: &'a Workspace,
}

fn from_one(columns: &[usize]) -> String {
    list(columns.iter().map(|column| (column + 1).to_string()))
}

impl<'a> Writer<'a> {
    fn check_length(&self) -> Written {
        // The # counts too.
        (self.link.len() < self.audience.most_bytes() - 1)
            .then_some(())
            .ok_or(TooLong)
    }

    fn push(&mut self, key: &str, value: &str) -> Written {
        push(&mut self.link, key, value);
        self.check_length()
    }

    /// Writes a link of its own, as one value.
    fn nest(&mut self, key: &str, write: impl FnOnce(&mut Writer<'a>) -> Written) -> Written {
        let mut inner = Writer {
            link: String::new(),
            ..*self
        };
        write(&mut inner)?;
        self.push(key, &inner.link)
    }

    fn write_workspace(&mut self, outer: Option<&Dataset>) -> Written {
        let workspace = self.workspace;
        let data = self.write_settings(workspace.scene(), outer)?;
        if workspace.at() > 0 {
            self.push("at", &(workspace.at() + 1).to_string())?;
        }
        if let Some(lesson) = &workspace.lesson {
            self.push("lesson", &lesson.id)?;
            if lesson.step > 1 {
                self.push("lesson_step", &lesson.step.to_string())?;
            }
        }
        self.write_pins(workspace.scene(), &data)?;
        let slides = workspace
            .scenes()
            .iter()
            .filter(|_| workspace.is_sequence());
        for (position, slide) in slides.enumerate() {
            self.nest("slide", |inner| {
                // The enclosing scene stands in for the open one.
                if position == workspace.at() {
                    return Ok(());
                }
                let data = inner.write_settings(slide, Some(&data))?;
                inner.write_pins(slide, &data)
            })?;
        }
        // What the user was doing before a lesson or the lecture is not for others to see.
        if let (Some(own), Audience::AddressBar) = (&workspace.own, self.audience) {
            self.nest("own", |inner| {
                inner.workspace = own;
                inner.write_workspace(Some(&data))
            })?;
        }
        Ok(())
    }

    fn write_pins(&mut self, scene: &Scene, outer: &Dataset) -> Written {
        for (pin, usual_letter) in scene.pins.iter().zip('A'..) {
            let held = Scene {
                data: pin.data.clone(),
                model: ModelSettings::showing(pin.model.clone()),
                ..Scene::default()
            };
            self.nest("pin", |inner| {
                inner.write_settings(&held, Some(outer))?;
                let are_usual = scene.pins.iter().zip('A'..=usual_letter);
                if are_usual
                    .into_iter()
                    .any(|(pin, usual)| pin.letter != usual)
                {
                    inner.push("letter", &pin.letter.to_string())?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Writes a scene apart from its pins, and returns its data as written.
    fn write_settings(
        &mut self,
        scene: &Scene,
        outer: Option<&Dataset>,
    ) -> Result<Dataset, TooLong> {
        let written = Scene {
            data: self.audience.share_of(&scene.data, self.workspace),
            ..scene.clone()
        };
        let implied = Scene {
            data: self.write_tables(&written.data, outer)?,
            ..Scene::default()
        };
        if written.data.chosen_columns() != implied.data.chosen_columns() {
            self.push("inputs", &from_one(&written.data.inputs))?;
            self.push("output", &from_one(&[written.data.output]))?;
        }
        for key in KEYS.iter().filter(|key| key.differs(&written, &implied)) {
            self.push(key.name, &key.text(&written))?;
        }
        Ok(written.data)
    }

    /// Writes where the rows come from, and returns the data set that this alone stands for.
    fn write_tables(
        &mut self,
        data: &Dataset,
        outer: Option<&Dataset>,
    ) -> Result<Dataset, TooLong> {
        let by_name = self.audience == Audience::AddressBar;
        let is_bulky = matches!(data.origin, Origin::Own(_) | Origin::Received(_))
            || (!by_name && data.imported_tables().next().is_some());
        let has_same_tables = |outer: &&Dataset| {
            let same_file = |&role: &Unseen| outer.roles.of(role).file == data.roles.of(role).file;
            outer.origin == data.origin && Unseen::VARIANTS.iter().all(same_file)
        };
        if let Some(outer) = outer.filter(has_same_tables).filter(|_| is_bulky) {
            self.push("data", "same")?;
            return Ok(outer.clone());
        }
        match &data.origin {
            Origin::Generated(_) => {}
            Origin::BuiltIn(set) => self.push("set", set.id)?,
            Origin::Imported(table) if by_name => self.write_name("stored", table)?,
            Origin::Imported(table) => {
                self.write_table(table)?;
                self.push("data", "imported")?;
            }
            Origin::Received(table) => {
                self.write_table(table)?;
                self.push("data", "shared")?;
            }
            Origin::Own(table) => self.write_table(table)?,
        }
        for &role in Unseen::VARIANTS {
            let keys = FileKeys::of(role);
            match &data.roles.of(role).file {
                Some(file) if by_name => self.write_name(keys.stored, file)?,
                Some(file) => self.nest(keys.inline, |inner| inner.write_values(file))?,
                None => {}
            }
        }
        Ok(match data.origin {
            Origin::Generated(_) => Dataset::default(),
            _ => Dataset::new(data.origin.clone()),
        })
    }

    fn write_name(&mut self, key: &str, table: &SharedTable) -> Written {
        self.push(key, &format!("{:016x}", table.fingerprint()))
    }

    fn write_table(&mut self, table: &Table) -> Written {
        self.write_values(table)?;
        if table.columns.iter().any(|column| !column.name.is_empty()) {
            let names = table.columns.iter().map(|column| encode_name(&column.name));
            push_encoded(&mut self.link, "names", &list(names));
        }
        self.write_columns("dates", table, |column| column.is_date)?;
        self.write_columns("texts", table, Column::is_text)?;
        self.write_columns("commas", table, |column| column.decimal_comma)?;
        self.check_length()
    }

    /// The numbers of the columns that `are` so, if there are any.
    fn write_columns(&mut self, key: &str, table: &Table, are: fn(&Column) -> bool) -> Written {
        let mut columns: Vec<usize> = (0..table.columns.len()).collect();
        columns.retain(|&column| are(&table.columns[column]));
        if columns.is_empty() {
            return Ok(());
        }
        self.push(key, &from_one(&columns))
    }

    fn write_values(&mut self, table: &Table) -> Written {
        let rows = table.rows();
        let columns = table.columns.iter().enumerate();
        for (position, column) in columns.filter(|(_, column)| column.values.len() == rows) {
            self.push(&column_key(position), "")?;
            for (row, &value) in column.values.iter().enumerate() {
                let text = match (column.is_text(), value.is_nan()) {
                    (false, false) => exact(value),
                    (false, true) => "NA".into(),
                    // A last comma only ends the list, so an empty last cell needs one more.
                    (true, true) => if row + 1 == rows { "," } else { "" }.into(),
                    (true, false) => encode_name(column.text(row).unwrap_or_default()),
                };
                self.link.extend([if row == 0 { "" } else { "," }, &text]);
                self.check_length()?;
            }
        }
        Ok(())
    }
}
