//! The drop-downs that choose y above the main plot, and x under it.

use super::blocks::blocks;
use super::drop_down::drop_down;
use super::scroller::scroller;
use super::widgets::{Button, group, live, nothing, text, when};
use crate::data::dataset::Dataset;
use crate::ui::platform::resizing::on_resize;
use crate::ui::store::commands::run;
use crate::ui::store::{Lab, set_if_changed};
use crate::views::{AxisChoices, Blocks, Item, scale_switch};
use leptos::html::Div;
use leptos::prelude::*;

/// With less height than this for them and the plot, in pixels, x and y share one row.
const LEAST_FOR_TWO_ROWS: i32 = 310;
/// With several inputs the plot keeps its own titles, and under this height it has no row to spare.
const LEAST_BESIDE_TITLES: i32 = 190;

pub fn has_axis_pickers(lab: Lab) -> bool {
    AxisChoices::are_offered(&lab.document.workspace())
}

pub fn with_axis_pickers(lab: Lab, plot: AnyView) -> AnyView {
    let frame = NodeRef::<Div>::new();
    let height = RwSignal::new(LEAST_FOR_TWO_ROWS);
    let is_low = move || height.get() < LEAST_FOR_TWO_ROWS;
    on_resize(frame, move || {
        if let Some(frame) = frame.get_untracked() {
            set_if_changed(height, frame.client_height());
        }
    });
    // Without the edits, so that dragging a point does not list the columns again.
    let columns = Memo::new(move |_| {
        let data = &lab.scene().data;
        has_axis_pickers(lab).then(|| Dataset {
            inputs: data.inputs.clone(),
            output: data.output,
            transforms: data.transforms.clone(),
            categories: data.categories.clone(),
            ..Dataset::new(data.origin.clone())
        })
    });
    let is_original = Memo::new(move |_| lab.scene().is_on_original_scale());
    let choices = Memo::new(move |_| {
        let of = |data| AxisChoices::new(data).with_transforms(data, is_original.get());
        columns.read().as_ref().map(of)
    });
    let part = move |render: fn(Lab, AxisChoices) -> AnyView| {
        live(move || {
            lab.messages.controls_reset.track();
            let choices = choices.get();
            choices.map_or_else(nothing, |choices| render(lab, choices))
        })
    };
    let is_offered = move || {
        let fits =
            |choices: &AxisChoices| !choices.is_projected || height.get() >= LEAST_BESIDE_TITLES;
        choices.read().as_ref().is_some_and(fits)
    };
    let above = when(
        move || is_offered() && !is_low(),
        move || group("axis-pickers for-y", vec![part(y_picker), scale(lab)]),
    );
    let below = when(is_offered, move || {
        let y = when(is_low, move || {
            group("picked beside-x", vec![part(y_picker), text("aside", "by")])
        });
        let row = vec![y, part(x_picker), part(further_inputs), part(adder)];
        scroller(group("axis-pickers for-x", row))
    });
    view! {
        <div class="plot-and-axes" node_ref=frame>
            {above}
            {plot}
            {below}
        </div>
    }
    .into_any()
}

/// With several inputs the axes are not the columns, so a list has to say what it chooses.
fn caption(choices: &AxisChoices, words: &str) -> AnyView {
    text(
        "aside caption",
        if choices.is_projected { words } else { "" },
    )
}

fn scale(lab: Lab) -> AnyView {
    let switch = blocks(lab, move || {
        let scene = lab.scene();
        let mut out = Blocks::new(&scene);
        scale_switch(&scene, &mut out);
        out.list
    });
    group("scale-switch", vec![switch])
}

fn y_picker(lab: Lab, choices: AxisChoices) -> AnyView {
    let caption = caption(&choices, "y");
    group(
        "picked",
        vec![caption, drop_down(lab, "output", "Column for y", choices.y)],
    )
}

fn x_picker(lab: Lab, choices: AxisChoices) -> AnyView {
    let caption = caption(&choices, "Inputs");
    group(
        "picked",
        vec![caption, drop_down(lab, "inputs", "Column for x", choices.x)],
    )
}

fn further_inputs(lab: Lab, choices: AxisChoices) -> AnyView {
    let button = |Item { label, command, .. }: Item| {
        let name = format!("Remove the input {label}");
        Button::symbol("further-input", &label, &name)
            .view(move || command.iter().for_each(|command| run(lab, command)))
    };
    group("picked", choices.further.into_iter().map(button).collect())
}

fn adder(lab: Lab, choices: AxisChoices) -> AnyView {
    if choices.addable.is_empty() {
        return nothing();
    }
    let list = drop_down(lab, "add_input", "Add an input", choices.addable);
    group("adder", vec![list])
}
