//! Choosing which columns are x and y, at the plot's axes and in the Columns view.

use super::at_hand;
use super::block::Item;
use super::category_choice::{suits_a_category, toggle_category};
use super::command::Command;
use super::scales::transform_items;
use crate::data::dataset::Dataset;
use crate::data::transform::Transform;
use crate::limits;
use crate::scene::{DataEdit, Part, Workspace};

/// The controls that stand in for the names of the main plot's axes.
#[derive(Clone, PartialEq)]
pub struct AxisChoices {
    pub y: Vec<Item>,
    /// For the first input.
    pub x: Vec<Item>,
    /// Whether there is more than one x, so that the axes are not these columns.
    pub is_projected: bool,
    /// The other inputs, and the categories. Pressing one removes it.
    pub further: Vec<Item>,
    /// A prompt, then the columns that can become one more input. Empty if none can.
    pub addable: Vec<Item>,
}

impl AxisChoices {
    /// A lesson shows only the controls that its step is about.
    pub fn are_offered(workspace: &Workspace) -> bool {
        let scene = workspace.scene();
        let columns = &scene.data.headings().columns;
        let has_choice = columns.len() > 2 || columns.iter().any(|column| !column.name.is_empty());
        has_choice
            && workspace.lesson.is_none()
            && at_hand::edits_data(scene)
            && !scene.hidden.contains(Part::Toolbar)
    }

    pub fn new(data: &Dataset) -> AxisChoices {
        let with_inputs = |column: usize, inputs: Vec<usize>| {
            let output = data.output;
            Item::new(
                &data.variable_name(column),
                DataEdit::Columns { inputs, output },
            )
        };
        let removing = |&column: &usize| {
            let others = data.inputs.iter().copied().filter(|&input| input != column);
            with_inputs(column, others.collect())
        };
        let chosen = data.fitted_columns();
        let mut addable: Vec<Item> = (data.number_columns().into_iter())
            .filter(|column| !chosen.contains(column) && data.inputs.len() < limits::INPUTS)
            .map(|column| with_inputs(column, [&data.inputs[..], &[column]].concat()))
            .collect();
        let category =
            |column: usize| Item::new(&data.column_name(column), toggle_category(data, column));
        let texts = data.text_columns().into_iter();
        addable.extend(
            texts
                .filter(|&column| !chosen.contains(&column) && suits_a_category(data, column))
                .map(category),
        );
        let mut further = Vec::from_iter(data.inputs[1..].iter().map(removing));
        further.extend(data.category_columns().into_iter().map(category));
        if !addable.is_empty() {
            addable.insert(0, Item::optional("+ input", None::<Command>).on(true));
        }
        AxisChoices {
            y: y_items(data),
            x: x_items(data),
            is_projected: data.inputs.len() > 1,
            further,
            addable,
        }
    }

    /// The lists for x and y then end with the transforms of their present column.
    pub fn with_transforms(mut self, data: &Dataset, is_on_original_scale: bool) -> AxisChoices {
        for (items, column) in [(&mut self.x, data.inputs[0]), (&mut self.y, data.output)] {
            let name = data.column_name(column);
            // The chosen item is the axis's title, so it must name the units of the ticks.
            let label = |transform: Transform| match transform.symbol() {
                symbol if is_on_original_scale && transform.is_some() => {
                    format!("{name}, fitted as {symbol}")
                }
                _ => transform.of_name(&name),
            };
            let mut ways = transform_items(data, column, label).into_iter();
            if let Some((item, plain)) = items.iter_mut().find(|item| item.on).zip(ways.next()) {
                *item = plain;
            }
            items.extend(ways);
        }
        self
    }
}

/// For the note on a table that has just been loaded. `None` if there is no such place.
pub fn where_to_choose_columns(workspace: &Workspace) -> Option<&'static str> {
    if AxisChoices::are_offered(workspace) {
        return Some("Change x and y at the plot’s axes.");
    }
    let has_views =
        workspace.lesson.is_none() && !workspace.scene().hidden.contains(Part::Inspector);
    has_views.then_some("Change x and y under Data, in Columns.")
}

pub(super) fn x_items(data: &Dataset) -> Vec<Item> {
    replacements(data, data.inputs[0])
}

pub(super) fn y_items(data: &Dataset) -> Vec<Item> {
    replacements(data, data.output)
}

/// Every column of numbers or dates, to take the place of the `present` one. One that is in use swaps places with it.
fn replacements(data: &Dataset, present: usize) -> Vec<Item> {
    let item = |new: usize| {
        let swapped = |column: usize| match column {
            _ if column == present => new,
            _ if column == new => present,
            _ => column,
        };
        let edit = DataEdit::Columns {
            inputs: data.inputs.iter().copied().map(swapped).collect(),
            output: swapped(data.output),
        };
        Item::new(&data.variable_name(new), edit).on(new == present)
    };
    data.number_columns().into_iter().map(item).collect()
}
