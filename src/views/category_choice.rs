//! Choosing the categories, their baselines, and the column that labels the points.

use super::block::{Item, Style};
use super::blocks::Blocks;
use super::point_labels::{FEW_POINTS, MOST_LABELS};
use crate::analysis::Study;
use crate::data::categories::{Category, LevelId};
use crate::data::dataset::Dataset;
use crate::data::rows::RowId;
use crate::limits;
use crate::regression::Basis;
use crate::scene::{Action, DataEdit, ModelEdit, Scene};
use crate::text::words::listed;

/// A column of numbers with more different values than this is not offered as a category.
const FEW_NUMBERS: usize = 12;
/// Whether to offer a column is judged by this many of its rows.
const JUDGED_ROWS: usize = 2_000;

/// Whether its table has at least two levels of it, few enough, and fewer than it has rows.
pub fn suits_a_category(data: &Dataset, column: usize) -> bool {
    let count = data.table_rows();
    let stride = count.div_ceil(JUDGED_ROWS).max(1);
    let rows = Vec::from_iter((0..count).step_by(stride).map(RowId::in_table));
    let cells = &data.headings().columns[column];
    let (levels, most) = match &cells.texts {
        Some(texts) => (texts.len(), limits::LEVELS),
        None => (data.level_count(column, &rows), FEW_NUMBERS),
    };
    (2..=most).contains(&levels) && levels < count
}

/// Makes `column` a category, or one no longer.
pub fn toggle_category(data: &Dataset, column: usize) -> DataEdit {
    let mut categories = data.categories.clone();
    categories.retain(|category| category.column != column);
    if categories.len() == data.categories.len() {
        categories.push(Category::of(column));
    }
    DataEdit::Categories(categories)
}

/// Whether the levels have only means, or share the shape of one curve. Nothing is offered without a category.
pub fn offer_slopes(scene: &Scene, out: &mut Blocks) {
    if scene.data.categories.is_empty() {
        return;
    }
    let basis = scene.model.basis_model().basis;
    let own = match basis {
        Basis::Formula(_) => return,
        Basis::Polynomial { degree: 0 | 1 } => "Own slopes",
        _ => "Own curves",
    };
    let are_means = basis.degree() == Some(0);
    let item = |label: &str, on: bool| {
        let edits = are_means
            .then_some(ModelEdit::Degree(1))
            .into_iter()
            .chain([ModelEdit::OwnSlopes(on)]);
        Item::new(label, Action::several(edits)).on(!are_means && scene.model.own_slopes == on)
    };
    let means = basis
        .degree()
        .map(|_| Item::new("Means", ModelEdit::Degree(0)).on(are_means));
    let items = means
        .into_iter()
        .chain([item("Parallel", false), item(own, true)]);
    out.items("Levels", Style::Segments, items.collect());
}

/// For the Columns view.
pub fn offer_categories(study: &Study, out: &mut Blocks) {
    let data = &study.scene.data;
    let chosen = data.chosen_columns();
    let categories = data.category_columns();
    let is_offered = |column: &usize| {
        categories.contains(column) || (!chosen.contains(column) && suits_a_category(data, *column))
    };
    let item = |column: usize| {
        Item::new(&data.column_name(column), toggle_category(data, column))
            .on(categories.contains(&column))
    };
    let items = Vec::from_iter(data.all_columns().into_iter().filter(is_offered).map(item));
    if !items.is_empty() {
        out.items("Categories", Style::Ticks, items);
    }
    let mut crowded = data.text_columns();
    crowded.retain(|&column| {
        data.headings().columns[column].levels().is_empty() && !categories.contains(&column)
    });
    if !crowded.is_empty() {
        let names = Vec::from_iter(
            crowded
                .iter()
                .map(|&column| format!("“{}”", data.column_name(column))),
        );
        out.aside(&format!(
            "Too many different texts for a category, which can have {}: {}.",
            limits::LEVELS,
            listed(&names)
        ));
    }
    offer_baselines(study, out);
    offer_labels(study, out);
}

pub fn offer_baselines(study: &Study, out: &mut Blocks) {
    let data = &study.scene.data;
    for (position, levels) in study.sample.levels.iter().enumerate() {
        let item = |(level, name): (usize, &String)| {
            let mut categories = data.categories.clone();
            categories[position].baseline = Some(LevelId::of(name));
            Item::new(name, DataEdit::Categories(categories)).on(level == levels.baseline)
        };
        if levels.names.len() > 1 {
            let label = format!("Measure {} from", data.column_name(levels.column));
            let items = levels.names.iter().enumerate().map(item).collect();
            out.items(&label, Style::Menu, items);
        }
    }
}

fn offer_labels(study: &Study, out: &mut Blocks) {
    let data = &study.scene.data;
    let texts = data.text_columns();
    if texts.is_empty() {
        return;
    }
    let item = |column: Option<usize>| {
        let name = column.map_or("No labels".into(), |column| data.column_name(column));
        Item::new(&name, DataEdit::Label(column)).on(column == data.label)
    };
    let columns = [None].into_iter().chain(texts.into_iter().map(Some));
    out.items(
        "Label the points with",
        Style::Menu,
        columns.map(item).collect(),
    );
    if data.label.is_some() && study.points().len() > FEW_POINTS {
        let middle = if study.scene.conceals_fit() {
            "the mean"
        } else {
            "the fit"
        };
        out.aside(&format!(
            "Labels go to the {MOST_LABELS} training points farthest from {middle} and to the selected one, where there is room."
        ));
    }
}
