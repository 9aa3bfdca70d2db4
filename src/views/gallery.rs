//! The gallery of all views: finding one by name, and its picture.

use super::block::Drawing;
use super::inspector::{Picture, inspect, view_of};
use super::main_plot::MainPlot;
use super::report::Report;
use crate::analysis::Study;
use crate::plot::Figure;
use crate::scene::{Action, Look, Panel, Scene};
use std::rc::Rc;
use std::sync::Arc;
use strum::VariantArray;

/// In lower case and without punctuation, so that "qq" and "Q-Q" both find "Q–Q".
fn searchable(text: &str) -> String {
    let kept = |letter: &char| letter.is_alphanumeric() || letter.is_whitespace();
    text.chars().filter(kept).collect::<String>().to_lowercase()
}

/// The views that have every word of `query`. Those with the most in their title come first.
pub fn views_matching(query: &str) -> Vec<Panel> {
    let query = searchable(query);
    let has_every_word = |text: &str| {
        let text = searchable(text);
        // A plural finds its singular.
        let mut stems = query.split_whitespace().map(|word| {
            word.strip_suffix('s')
                .filter(|stem| stem.len() > 2)
                .unwrap_or(word)
        });
        stems.all(|stem| text.contains(stem))
    };
    let (mut found, mut others): (Vec<Panel>, Vec<Panel>) = Panel::VARIANTS
        .iter()
        .partition(|&&panel| has_every_word(view_of(panel).title));
    others.retain(|&panel| {
        let view = view_of(panel);
        let names = [view.tab.label(), view.title, view.subtitle, view.keywords];
        has_every_word(&names.join(" "))
    });
    others.sort_by_key(|&panel| {
        let title = searchable(view_of(panel).title);
        let is_missing = |word: &&str| !title.contains(word);
        query.split_whitespace().filter(is_missing).count()
    });
    found.append(&mut others);
    found
}

/// What the view itself draws for its example, as a thumbnail.
pub async fn picture_of(panel: Panel) -> Drawing {
    let figure = match view_of(panel).picture {
        Picture::LeadingFigure(example) => {
            let report = finished_report(&study_of(panel, example())).await;
            let leading = report.figures.first();
            leading.map(|figure| figure.thumbnail()).unwrap_or_default()
        }
        Picture::MainPlot(example) => {
            let study = study_of(panel, example());
            let overlay = finished_report(&study).await.overlay;
            let plot = MainPlot::new(study).await;
            plot.drawing(&overlay, None).figure.thumbnail()
        }
        Picture::Emblem(chart) => Figure {
            charts: vec![chart()],
            ..Figure::default()
        },
    };
    Drawing {
        figure: figure.into(),
        ..Drawing::default()
    }
}

fn study_of(panel: Panel, example: Action) -> Rc<Study> {
    let action = Action::from(Look::Open(panel)).and(example);
    let scene = Scene::default().after(&action).unwrap_or_default();
    Rc::new(Study::new(Arc::new(scene), Rc::default()))
}

async fn finished_report(study: &Study) -> Report {
    study.complete(async || inspect(study).await).await
}
