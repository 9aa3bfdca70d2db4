//! The choice of inputs and output, and of how several inputs are plotted.

use super::examples;
use super::view::{Driver, Picture, Shown, Subject, Tab, View};
use super::ways_out::{USE_LINE, obstacle};
use crate::analysis::Study;
use crate::data::builtin::BuiltInSet;
use crate::data::dataset::{Dataset, Origin};
use crate::export::input_symbol;
use crate::regression::{Basis, ModelKind, Span, Term};
use crate::scene::{Action, DataEdit, Look, Projection, Scene, settings};
use crate::views::block::{Item, Style};
use crate::views::category_choice::offer_categories;
use crate::views::column_choice::{x_items, y_items};
use crate::views::correlation_matrix::{correlated_columns, show_correlations};
use crate::views::report::Report;
use crate::views::scales::{scale_switch, transform_controls};
use crate::views::several::{along, held};
use crate::views::slider::Slider;
use crate::views::{at_hand, control};

pub static VIEW: View = View {
    tab: Tab::Data,
    title: "Columns",
    subtitle: "Choose x and y",
    keywords: "inputs multiple regression several variables features plane correlation matrix pairs collinearity logarithm log ln square root sqrt transform scale category factor group dummy indicator interaction ANCOVA Simpson label",
    subject: Subject::MainPlot,
    driver: Driver::Own,
    picture: Picture::MainPlot(examples::penguins),
    needs: &[],
    show: |study, out| Box::pin(show(study, out)),
};

/// A correlation matrix of more columns than this does not fit the inspector's usual width.
const FEW_COLUMNS: usize = 4;

pub fn is_wide(scene: &Scene) -> bool {
    correlated_columns(scene).len() > FEW_COLUMNS
}

async fn show(study: &Study, out: &mut Report) -> Shown {
    let data = &study.scene.data;
    if data.recipe().is_some() {
        let load = |set| Action::load(Dataset::new(Origin::BuiltIn(set)));
        return Err(obstacle(
            "Generated data has one x and one y. Open a file or a built-in set to choose columns.",
            "Load the penguins",
            Action::several(BuiltInSet::named("penguins").map(load)),
        ));
    }
    let is_projected = study.scene.is_projected();
    let has_spare_columns = data.number_columns().len() > 2;
    if !is_projected {
        out.items("x", Style::Menu, x_items(data));
    }
    out.items("y", Style::Menu, y_items(data));
    if has_spare_columns {
        out.items("Inputs", Style::Ticks, input_items(data));
    }
    offer_categories(study, out);
    transform_controls(data, out);
    scale_switch(&study.scene, out);
    if is_projected {
        projection_controls(study, out);
    } else if at_hand::edits_data(&study.scene) && data.categories.is_empty() {
        suggest_columns(study, out);
    }
    show_correlations(out).await;
    Ok(())
}

/// Whether the fit in focus is linear in the inputs: a line, a plane or a hyperplane.
fn is_flat(study: &Study) -> bool {
    let model = study.basis_model();
    let is_linear = match model.basis {
        Basis::Polynomial { degree } => degree == 1,
        Basis::Terms(terms) => terms == Term::Linear,
        Basis::Shifted(_) | Basis::Formula(_) | Basis::Spline(_) => false,
    };
    study.focus() == ModelKind::Basis && is_linear && !model.products
}

/// What to try with one input.
fn suggest_columns(study: &Study, out: &mut Report) {
    let data = &study.scene.data;
    let chosen = data.chosen_columns();
    let Some(spare) = data
        .number_columns()
        .into_iter()
        .find(|column| !chosen.contains(column))
    else {
        out.hint("Swap x and y. The fit is seldom the same one, mirrored: its residuals now run the other way.");
        return;
    };
    if study.focus() == ModelKind::Basis && study.basis_model().formula().is_some() {
        out.hint("Tick a second input, and then use its name in the formula.");
        return;
    }
    if is_flat(study) {
        out.hint("Tick a second input to fit a plane.");
        return;
    }
    out.hint("Tick a second input, and this model becomes a surface. Or start with a flat one.");
    let mut inputs = vec![data.inputs[0], spare];
    inputs.sort_unstable();
    let columns = DataEdit::Columns {
        inputs,
        output: data.output,
    };
    // The model comes first, so that the present one cannot pass the limit on weights.
    let plane = Action::from(USE_LINE).and(columns);
    out.buttons(vec![Item::new("Fit a plane", plane)]);
}

/// The last input cannot be unticked.
fn input_items(data: &Dataset) -> Vec<Item> {
    let item = |column: usize| {
        let is_input = data.inputs.contains(&column);
        let mut inputs = data.inputs.clone();
        if is_input {
            inputs.retain(|&input| input != column);
        } else {
            inputs.push(column);
        }
        inputs.sort_unstable();
        let leaves_an_input = !inputs.is_empty();
        let edit = DataEdit::Columns {
            inputs,
            output: data.output,
        };
        Item::new(&data.variable_name(column), edit)
            .on(is_input)
            .enabled(leaves_an_input)
    };
    let candidates = data
        .number_columns()
        .into_iter()
        .filter(|&column| column != data.output);
    candidates.map(item).collect()
}

fn projection_controls(study: &Study, out: &mut Report) {
    out.toggle(&settings::PRODUCTS);
    control::projection(Style::Segments, out);
    match study.scene.projection() {
        Projection::Observed | Projection::Residuals => {
            if study.focus() == ModelKind::Basis {
                out.hint("The Model tab has the weights.");
            }
        }
        Projection::Slice => slice_controls(study, out),
        Projection::Surface => {
            out.hint("Drag the plot, or use the arrow keys on it, to turn the surface.")
        }
    }
    if !is_flat(study) {
        let label = match study.points().measured() {
            2 => "Fit a plane",
            _ => "Fit a hyperplane",
        };
        out.buttons(vec![Item::new(label, USE_LINE)]);
    }
}

fn slice_controls(study: &Study, out: &mut Report) {
    let data = &study.scene.data;
    let count = data.inputs.len();
    let along = along(study);
    let name = |input: usize| {
        format!(
            "{}: {}",
            input_symbol('x', input, count),
            data.variable_name(data.inputs[input])
        )
    };
    let item = |input: usize| Item::new(&name(input), Look::Along(input + 1)).on(input == along);
    out.items(
        settings::ALONG.label,
        Style::Menu,
        (0..count).map(item).collect(),
    );
    for (input, value) in held(study).into_iter().take(count).enumerate() {
        if input != along {
            let range = Span::of(study.points().input(input));
            let mut label = format!("Hold {}", name(input));
            if data.is_date(data.inputs[input]) {
                label += ", in days since 1970-01-01";
            }
            out.slider(Slider::held(input, value, range).labelled(&label));
        }
    }
    out.hint(match study.focus() {
        ModelKind::Basis if study.settings.products => {
            "Move a held value. With products, the slice can tilt as well as shift."
        }
        ModelKind::Basis => {
            "Move a held value. Without products, the slice can only shift: it keeps its shape."
        }
        ModelKind::Local => {
            "Move a held value. Other points are then the nearest, so the slice can change its shape."
        }
    });
}
