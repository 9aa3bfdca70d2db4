//! Building a list of blocks.

use super::block::{Block, Choices, Item, Style, TextTable, Tone};
use super::input::Entry;
use super::slider::Slider;
use crate::link::name_of;
use crate::scene::{Choice, Scene, Setting};
use crate::text::number::DASH;
use enumset::{EnumSet, EnumSetType};
use std::sync::Arc;

/// Blocks in the making. Controls show the values of `scene`.
#[derive(Clone)]
pub struct Blocks {
    pub scene: Arc<Scene>,
    pub list: Vec<Block>,
}

impl Blocks {
    pub fn new(scene: &Arc<Scene>) -> Blocks {
        Blocks {
            scene: scene.clone(),
            list: Vec::new(),
        }
    }

    pub fn note(&mut self, tone: Tone, lead: &str, text: &str) {
        self.list.push(Block::Text {
            tone,
            lead: lead.into(),
            text: text.into(),
        });
    }

    pub fn text(&mut self, text: &str) {
        self.note(Tone::Plain, "", text);
    }

    /// The one line on what to try.
    pub fn hint(&mut self, text: &str) {
        self.note(Tone::Hint, "", text);
    }

    pub fn aside(&mut self, text: &str) {
        self.note(Tone::Aside, "", text);
    }

    pub fn table(&mut self, table: TextTable) {
        self.list.push(Block::Table(table));
    }

    /// Tables of numerals, followed by what their ellipses and dashes mean, if they have any.
    pub fn numeral_tables(&mut self, tables: Vec<TextTable>) {
        let mut rows = tables.iter().flat_map(|table| &table.rows);
        let has_shortened = rows.clone().any(|row| !row.shortened.is_empty());
        let has_dash = rows.any(|row| row.cells.iter().any(|cell| cell == DASH));
        self.list.extend(tables.into_iter().map(Block::Table));
        self.explain_numerals(has_shortened, has_dash);
    }

    pub fn explain_numerals(&mut self, has_shortened: bool, has_dash: bool) {
        if has_shortened {
            self.aside("A number with “…” is cut short. Press it for its full value.");
        }
        if has_dash {
            self.aside("A dash stands for a number that cannot be computed in f64.");
        }
    }

    pub fn slider(&mut self, slider: Slider) {
        self.list.push(Block::Slider(slider));
    }

    pub fn entry(&mut self, entry: Entry) {
        self.list.push(Block::Entry(entry));
    }

    pub fn items(&mut self, label: &str, style: Style, items: Vec<Item>) {
        self.named_items("", label, style, items);
    }

    pub(super) fn named_items(
        &mut self,
        name: &'static str,
        label: &str,
        style: Style,
        items: Vec<Item>,
    ) {
        self.list.push(Block::Choices(Choices {
            name,
            label: label.into(),
            style,
            items,
        }));
    }

    pub fn buttons(&mut self, items: Vec<Item>) {
        self.items("", Style::Buttons, items);
    }

    /// A choice among all the values of a setting.
    pub fn choice<T: Choice>(&mut self, setting: &Setting<T>, style: Style) {
        self.choice_among(setting, style, setting.get(&self.scene), T::VARIANTS);
    }

    /// A choice among the `offered` values. The setting may be optional.
    pub fn choice_among<T: Choice, Held: From<T>>(
        &mut self,
        setting: &Setting<Held>,
        style: Style,
        chosen: T,
        offered: &[T],
    ) {
        let item =
            |&value: &T| Item::new(value.label(), setting.set(value.into())).on(value == chosen);
        let items = offered.iter().map(item).collect();
        self.named_items(name_of(setting), setting.label, style, items);
    }

    /// A tick for each member that the set can have.
    pub fn ticks<T: Choice + EnumSetType>(&mut self, setting: &Setting<EnumSet<T>>) {
        let members = setting.get(&self.scene);
        let item = |&member: &T| {
            Item::new(member.label(), setting.set(members ^ member)).on(members.contains(member))
        };
        let items = T::VARIANTS.iter().map(item).collect();
        self.named_items(name_of(setting), setting.label, Style::Ticks, items);
    }

    pub fn toggle(&mut self, setting: &Setting<bool>) {
        self.toggle_as(setting, setting.label);
    }

    pub fn toggle_as(&mut self, setting: &Setting<bool>, label: &str) {
        let on = setting.get(&self.scene);
        let item = Item::new(label, setting.set(!on)).on(on);
        self.named_items(name_of(setting), "", Style::Ticks, vec![item]);
    }

    /// Folds away the blocks from position `start` on.
    pub fn fold_from(&mut self, start: usize, title: &'static str) {
        let inner = self.list.split_off(start);
        self.list.push(Block::Fold(title, inner));
    }
}
