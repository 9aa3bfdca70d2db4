//! What has been computed for the page. Any of it may still be that of an earlier scene.

use super::signals::LocalSignal;
use crate::analysis::Study;
use crate::scene::Panel;
use crate::schedule::Behind;
use crate::views::{Block, Drawing, MainPlot, Motion, Overlay, Scorecard, SharedFigure};
use leptos::prelude::*;
use std::rc::Rc;
use std::sync::Arc;

/// A view's report, apart from its overlay.
#[derive(Clone)]
pub struct Inspected {
    pub panel: Panel,
    pub blocks: Vec<Block>,
    pub figures: Vec<SharedFigure>,
    pub motion: Option<Motion>,
}

#[derive(Clone, Copy)]
pub struct Results {
    pub main_plot: LocalSignal<Option<Rc<MainPlot>>>,
    pub overlay: RwSignal<Arc<Overlay>>,
    /// The main plot as last drawn.
    pub drawing: StoredValue<Drawing>,
    pub scores: RwSignal<Scorecard>,
    pub inspected: RwSignal<Option<Inspected>>,
    pub behind: RwSignal<Behind>,
    /// Of long analysis, from 0 to 1.
    pub progress: RwSignal<Option<f64>>,
}

impl Results {
    pub fn new(study: &Study) -> Results {
        Results {
            main_plot: RwSignal::new_local(None),
            overlay: RwSignal::default(),
            drawing: StoredValue::default(),
            scores: RwSignal::new(Scorecard::new(study)),
            inspected: RwSignal::default(),
            behind: RwSignal::default(),
            progress: RwSignal::default(),
        }
    }

    /// The scores of the curves that are drawn, which need not be the models'.
    pub fn visible_scores(&self) -> Scorecard {
        self.scores.read().beside(&self.overlay.read())
    }
}
