//! What one inspector view shows.

use super::block::{Block, Drawing, Item};
use super::blocks::Blocks;
use super::command::{Command, Motion, SharedFigure};
use super::overlay::Overlay;
use super::readout::Readouts;
use crate::plot::{Chart, Figure};
use crate::scene::{Action, Scene};
use std::sync::Arc;

/// Why a view does not apply.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    pub reason: String,
    /// The label of the button that leads to where it does.
    pub way_out: &'static str,
    pub action: Action,
}

#[derive(Clone)]
pub struct Report {
    pub blocks: Blocks,
    pub overlay: Overlay,
    /// Those among the blocks, to be saved.
    pub figures: Vec<SharedFigure>,
    /// The animation on offer. One that is playing stops when this is gone.
    pub motion: Option<Motion>,
    pub obstacle: Option<Obstacle>,
}

impl Report {
    pub fn new(scene: &Arc<Scene>) -> Report {
        Report {
            blocks: Blocks::new(scene),
            overlay: Overlay::default(),
            figures: Vec::new(),
            motion: None,
            obstacle: None,
        }
    }

    pub fn chart(
        &mut self,
        name: &str,
        summary: &str,
        height: f64,
        chart: Chart,
        readouts: Readouts,
    ) {
        let figure = SharedFigure::from(Figure {
            name: name.into(),
            summary: summary.into(),
            charts: vec![chart],
            ..Figure::default()
        });
        self.blocks.list.push(Block::Drawing(Drawing {
            figure: figure.clone(),
            height,
            pick: readouts.pick(),
            readouts: Some(readouts),
            leads: self.figures.is_empty(),
        }));
        self.figures.push(figure);
    }

    /// Offers `motion`, and returns its button, which is disabled without one.
    pub fn play_button(&mut self, label: &str, motion: Option<Motion>) -> Item {
        self.motion = motion;
        Item::optional(label, motion.map(Command::Play))
    }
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
