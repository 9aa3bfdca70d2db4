//! Every way to change a scene.

use super::choices::Panel;
use super::field::ANY;
use super::keys::{self, Group, Key};
use super::pairs::{decode, pairs};
use super::state::{Pin, Scene};
use super::window::Window;
use crate::data::dataset::{Dataset, Origin};
use crate::data::edits::{Cell, Edits, Row, Rows};
use crate::data::recipe::{Curve, Recipe};
use crate::data::sketch::Sketch;
use crate::data::table::{Column, Table};
use crate::limits;
use crate::regression::vector::mean;
use crate::regression::{Model, Outcome, Span};
use std::sync::Arc;

/// What a drag on the plot is drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pen {
    Guess,
    Truth,
}

#[derive(Clone, PartialEq)]
pub enum Action {
    Set(&'static Key, String),
    /// Several settings, in link syntax.
    Apply(String),
    Select(Option<Row>),
    Add(f64, f64),
    /// A new row at the means of the chosen columns.
    AddRow,
    Move(Row, f64, f64),
    Edit(Cell),
    Remove(Row),
    ToggleTest(Row),
    Stroke(Pen, (f64, f64), (f64, f64)),
    Clear,
    View(Window),
    FitView,
    NewSample,
    /// Other data under the same model.
    Load(Box<Dataset>),
    /// A built-in set, by its name in links.
    LoadSet(&'static str),
    /// The input columns and the output column.
    Columns(Vec<usize>, usize),
    Pin,
    Unpin(usize),
    Replace(Arc<Scene>),
    AddSlide,
    RemoveSlide,
    /// From 1.
    GoToSlide(usize),
    /// Swaps the current scene with its neighbour at this position.
    MoveSlide(usize),
}

impl Action {
    pub fn apply(settings: &str) -> Action {
        Action::Apply(settings.into())
    }

    pub fn changes_points(&self) -> bool {
        use Action::*;
        matches!(
            self,
            Add(..) | AddRow | Move(..) | Edit(_) | Remove(_) | Clear
        )
    }
}

impl Scene {
    /// The scene after `action`, or the reason that it is refused.
    pub fn after(&self, action: &Action) -> Outcome<Scene> {
        let mut next = self.clone();
        next.perform(action)?;
        let weights = |scene: &Scene| scene.settings.weight_count(scene.data.inputs.len());
        if weights(&next) > limits::WEIGHTS.max(weights(self))
            && !matches!(action, Action::Replace(_) | Action::GoToSlide(_))
        {
            return Err(format!(
                "That model would have {} weights; the limit is {}.",
                weights(&next),
                limits::WEIGHTS
            ));
        }
        Ok(next)
    }

    pub fn pen(&self) -> Option<Pen> {
        let drawing = self.drawing
            && self
                .data
                .generator()
                .is_some_and(|recipe| recipe.curve == Curve::Drawn);
        if drawing {
            Some(Pen::Truth)
        } else {
            self.is_guessing().then_some(Pen::Guess)
        }
    }

    fn perform(&mut self, action: &Action) -> Outcome<()> {
        if action.changes_points() {
            if self.locked {
                return Err(if self.lesson.is_empty() {
                    "The data is locked. Press L, or switch the lock off, to change it."
                } else {
                    "The points stay as they are in this step."
                }
                .into());
            }
            self.hold_axes();
        }
        match *action {
            Action::Set(key, ref text) => self.set(key, text)?,
            Action::Apply(ref settings) => {
                for (name, value) in pairs(settings) {
                    Key::named(name).map_or(Ok(()), |key| self.set(key, &decode(value)))?;
                }
            }
            Action::Select(row) => self.selected = row,
            Action::Add(x, y) => self.add(&[x, y])?,
            Action::AddRow => {
                let points = self.data.sample().training;
                let mut means: Vec<f64> = (0..points.inputs)
                    .map(|input| mean(points.input(input)))
                    .collect();
                means.insert(1, mean(&points.y));
                self.add(
                    &means
                        .iter()
                        .map(|&mean| crate::text::number::rounded(mean, 6))
                        .collect::<Vec<_>>(),
                )?;
            }
            Action::Move(row, x, y) => self.place(row, &[x, y]),
            Action::Edit(cell) => self.data.edits.set(cell),
            Action::Remove(row) => {
                self.data.edits.remove(row);
                if self.data.marked.contains(row) {
                    self.data.marked.toggle(row);
                }
                self.selected = None;
            }
            Action::ToggleTest(row) => self.data.marked.toggle(row),
            Action::Stroke(pen, from, to) => self.stroke(pen, from, to),
            Action::Clear => {
                let window = self.window(&self.data.sample());
                let headings = self.data.chosen_columns().into_iter().take(2);
                let mut columns: Vec<Column> = headings
                    .map(|column| self.data.table().columns[column].heading())
                    .collect();
                // Own points go in the address bar, which an imported file's names must stay out of.
                if let Origin::Imported(..) = self.data.origin {
                    columns.iter_mut().for_each(|column| column.name.clear());
                }
                self.data = Dataset::new(Origin::Own(Arc::new(Table { columns })));
                self.window = Some(window);
                self.settings.domain = Some(window.x);
                self.selected = None;
            }
            Action::View(window) => self.window = Some(window),
            Action::FitView if self.data.sample().training.is_empty() => {}
            Action::FitView => (self.window, self.settings.domain) = (None, None),
            Action::NewSample if self.data.generator().is_none() => {
                return Err("Only generated data has a new sample.".into());
            }
            Action::NewSample => self.set(
                &keys::SEED,
                &((self.data.recipe.seed + 1) % 1_000_000_000).to_string(),
            )?,
            Action::Load(ref data) => self.load(Dataset::clone(data)),
            Action::LoadSet(id) => self.load(Dataset::new(
                Origin::built_in(id).ok_or("There is no such data set.")?,
            )),
            Action::Columns(ref inputs, output) => {
                if !(1..=limits::INPUTS).contains(&inputs.len()) {
                    return Err(format!("Choose from 1 to {} inputs.", limits::INPUTS));
                }
                self.load(Dataset {
                    inputs: inputs.clone(),
                    output,
                    ..self.data.clone()
                });
            }
            Action::Pin => {
                self.pins
                    .drain(..self.pins.len().saturating_sub(limits::PINS - 1));
                self.pins.push(Pin {
                    data: self.data.clone(),
                    settings: self.settings.only_for(self.settings.model),
                });
            }
            Action::Unpin(position) => drop(
                self.pins
                    .drain(position.min(self.pins.len())..self.pins.len().min(position + 1)),
            ),
            Action::Replace(ref scene) => *self = Scene::clone(scene),
            Action::AddSlide
            | Action::RemoveSlide
            | Action::GoToSlide(_)
            | Action::MoveSlide(_) => self.sequence(action)?,
        }
        Ok(())
    }

    /// Fixes the domain and the view, so that they do not drift as points change.
    fn hold_axes(&mut self) {
        if !self.has_several_inputs() && (self.window.is_none() || self.settings.domain.is_none()) {
            let sample = self.data.sample();
            self.window = Some(self.window(&sample));
            self.settings.domain = Some(self.domain(&sample));
        }
    }

    fn set(&mut self, key: &'static Key, text: &str) -> Outcome<()> {
        if key.group == Group::Recipe {
            return self.regenerate(key, text);
        }
        key.read(self, text)?;
        match key.group {
            Group::Basis => {
                (self.settings.model, self.show_basis, self.nudge) = (Model::Basis, true, 0.0)
            }
            Group::Lwr => (self.settings.model, self.show_lwr) = (Model::Lwr, true),
            _ if *key == keys::MODEL => {
                *[&mut self.show_basis, &mut self.show_lwr][self.settings.model as usize] = true
            }
            _ if *key == keys::SHOW_LWR && !self.show_lwr && self.show_basis => {
                self.settings.model = Model::Basis
            }
            _ if *key == keys::SHOW_BASIS && !self.show_basis && self.show_lwr => {
                self.settings.model = Model::Lwr
            }
            _ if *key == keys::WEIGHT => self.nudge = 0.0,
            _ if *key == keys::PANEL && self.panel == Panel::Window => {
                self.set(&keys::MODEL, "lwr")?
            }
            _ => {}
        }
        Ok(())
    }

    fn regenerate(&mut self, key: &'static Key, text: &str) -> Outcome<()> {
        if self.data.generator().is_none() {
            self.load(Dataset::new(Origin::Generated));
        }
        let before = self.window(&self.data.sample());
        let old = self.data.recipe.clone();
        key.read(self, text)?;
        let Recipe { curve, seed, .. } = self.data.recipe;
        if curve != old.curve || seed != old.seed {
            self.data.edits = Edits::default();
            self.data.marked = Rows::default();
            self.selected = None;
            self.guess_revealed = false;
        }
        self.drawing = curve == Curve::Drawn && (self.drawing || *key == keys::CURVE);
        self.settings.domain = None;
        // The axes stay, so that samples can be compared, unless that would hide points.
        let heights = Span::of(&self.data.sample().training.y);
        let keep =
            (curve == old.curve || curve == Curve::Drawn) && before.y.union(heights) == before.y;
        self.window = keep.then_some(before);
        Ok(())
    }

    /// Whatever was in the units of the old data goes back to following the data.
    fn load(&mut self, data: Dataset) {
        self.data = data;
        self.settings.domain = None;
        self.settings.tau = None;
        self.settings.width = None;
        self.window = None;
        self.selected = None;
        self.probe = None;
        self.line = None;
        self.sigma = None;
        self.guess = None;
        self.guess_revealed = false;
        self.pins = Vec::new();
        self.held = Vec::new();
        self.nudge = 0.0;
        self.descent_steps = 0;
        self.along = 1;
    }

    fn add(&mut self, values: &[f64]) -> Outcome<()> {
        if self.data.rows().len() >= limits::ROWS {
            return Err("The data is at the limit of 200,000 rows.".into());
        }
        self.place(self.data.edits.next_added(), values);
        Ok(())
    }

    /// Sets and selects a row; `values` are in the order of the chosen columns.
    fn place(&mut self, row: Row, values: &[f64]) {
        for (column, &value) in self.data.chosen_columns().into_iter().zip(values) {
            self.data.edits.set(Cell {
                row,
                column,
                value: ANY.clamp(value),
            });
        }
        self.selected = Some(row);
    }

    fn stroke(&mut self, pen: Pen, from: (f64, f64), to: (f64, f64)) {
        let window = self.window(&self.data.sample());
        let (sketch, span, heights) = match pen {
            Pen::Guess => (&mut self.guess, window.x, window.y),
            Pen::Truth => (&mut self.data.recipe.drawn, Span::UNIT, keys::DRAWN.range),
        };
        let [from, to] = [from, to].map(|(x, y)| (x, heights.clamp(y)));
        sketch.get_or_insert_with(|| Sketch::blank(span)).stroke(
            from,
            to,
            window.y.length() / 300.0,
        );
        self.window = Some(window);
    }

    /// The sequence's actions. The live scene is saved into its place first, so edits survive a step.
    fn sequence(&mut self, action: &Action) -> Outcome<()> {
        let mut slides = self.slides.clone();
        let mut at = self.slide - 1;
        let live = Arc::new(self.as_slide());
        if let Some(slot) = slides.get_mut(at) {
            *slot = live.clone();
        }
        match *action {
            Action::AddSlide if slides.len() + 1 > limits::SLIDES => {
                return Err("A sequence holds at most 100 scenes.".into());
            }
            // The saved scene stays behind as it is, and work goes on in a copy after it.
            Action::AddSlide => {
                slides.resize(slides.len().max(1), live.clone());
                at += 1;
                slides.insert(
                    at,
                    Arc::new(Scene {
                        title: String::new(),
                        ..Scene::clone(&live)
                    }),
                );
            }
            Action::RemoveSlide if at < slides.len() => drop(slides.remove(at)),
            Action::GoToSlide(number) if (1..=slides.len()).contains(&number) => at = number - 1,
            Action::MoveSlide(number) if (1..=slides.len()).contains(&number) => {
                slides.swap(at, number - 1);
                at = number - 1;
            }
            _ => return Ok(()),
        }
        at = at.min(slides.len().saturating_sub(1));
        *self = Scene {
            slide: at + 1,
            slides: slides.clone(),
            own: self.own.take(),
            ..Scene::clone(slides.get(at).unwrap_or(&live))
        };
        Ok(())
    }
}
