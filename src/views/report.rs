//! Building a list of blocks, and what a view adds to the main plot.

use super::block::{Block, Choices, Drawing, Item, Pick, Style, Table, Tone};
use super::slider::Slider;
use crate::plot::{Chart, Figure, Ink, Mark, Point};
use crate::scene::{Action, Key, Scene};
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

    pub fn table(&mut self, table: Table) {
        self.list.push(Block::Table(table));
    }

    pub fn slider(&mut self, slider: Slider) {
        self.list.push(Block::Slider(slider));
    }

    pub fn entry(&mut self, key: &'static Key, text: String) {
        self.list.push(Block::Entry { key, text });
    }

    pub fn chart(
        &mut self,
        name: &str,
        summary: &str,
        height: f64,
        chart: Chart,
        pick: Option<Pick>,
    ) {
        let figure = Arc::new(Figure {
            name: name.into(),
            summary: summary.into(),
            charts: vec![chart],
        });
        self.list.push(Block::Drawing(Drawing {
            figure,
            height,
            pick,
        }));
    }

    pub fn items(&mut self, label: &str, style: Style, items: Vec<Item>) {
        self.list.push(Block::Choices(Choices {
            name: "",
            label: label.into(),
            style,
            items,
        }));
    }

    pub fn buttons(&mut self, items: Vec<Item>) {
        self.items("", Style::Buttons, items);
    }

    /// A control for a key with named values, leaving out those that are not `offered`.
    pub fn choice_among(
        &mut self,
        key: &'static Key,
        style: Style,
        chosen: &str,
        offered: &dyn Fn(&str) -> bool,
    ) {
        let item = |(name, label): (&str, &str)| {
            let mut names: Vec<&str> = chosen
                .split(',')
                .filter(|other| !other.is_empty())
                .collect();
            let on = names.contains(&name);
            names.retain(|other| style == Style::Ticks && *other != name);
            names.extend((style != Style::Ticks || !on).then_some(name));
            Item::new(label, Action::Set(key, names.join(","))).on(on)
        };
        let items = key
            .names(&self.scene)
            .into_iter()
            .filter(|(name, _)| offered(name))
            .map(item)
            .collect();
        self.list.push(Block::Choices(Choices {
            name: key.name,
            label: key.label.into(),
            style,
            items,
        }));
    }

    pub fn choice(&mut self, key: &'static Key, style: Style) {
        self.choice_among(key, style, &key.text(&self.scene), &|_| true);
    }

    pub fn toggle(&mut self, key: &'static Key) {
        let on = key.text(&self.scene) == "1";
        let item = Item::new(key.label, Action::Set(key, u8::from(!on).to_string())).on(on);
        self.list.push(Block::Choices(Choices {
            name: key.name,
            label: String::new(),
            style: Style::Ticks,
            items: vec![item],
        }));
    }

    /// Folds away the blocks from position `start` on.
    pub fn fold_from(&mut self, start: usize, title: &'static str) {
        let inner = self.list.split_off(start);
        self.list.push(Block::Fold(title, inner));
    }
}

/// What dragging a handle on the main plot does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Probe,
    /// Turns the student's line about this other handle.
    Line(Point),
}

#[derive(Clone, Copy, Debug)]
pub struct Handle {
    pub at: Point,
    pub grip: Grip,
}

impl Handle {
    pub fn dragged_to(&self, (x, y): Point) -> Action {
        use crate::scene::keys;
        use crate::text::number::{exact, rounded};
        match self.grip {
            Grip::Probe => Action::Set(&keys::PROBE, exact(x)),
            Grip::Line(pivot) => {
                let slope = rounded((y - pivot.1) / (self.at.0 - pivot.0), 6);
                Action::Set(
                    &keys::LINE,
                    format!(
                        "{},{}",
                        exact(rounded(pivot.1 - slope * pivot.0, 14)),
                        exact(slope)
                    ),
                )
            }
        }
    }
}

/// A view's additions to the main plot.
#[derive(Clone, Default)]
pub struct Overlay {
    pub under: Vec<Mark>,
    pub over: Vec<Mark>,
    pub handles: Vec<Handle>,
    /// An opacity for each training point, unless empty.
    pub fades: Vec<f64>,
    /// Residuals that stand in for the models', whose curves are then left out.
    pub residuals: Option<(Vec<f64>, Ink)>,
}

impl Overlay {
    pub fn is_empty(&self) -> bool {
        self.under.is_empty() && self.over.is_empty() && self.residuals.is_none()
    }
}

/// One inspector view.
#[derive(Clone)]
pub struct Report {
    pub blocks: Blocks,
    pub overlay: Overlay,
}

impl std::ops::Deref for Report {
    type Target = Blocks;
    fn deref(&self) -> &Blocks {
        &self.blocks
    }
}

impl std::ops::DerefMut for Report {
    fn deref_mut(&mut self) -> &mut Blocks {
        &mut self.blocks
    }
}
