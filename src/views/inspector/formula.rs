//! What "linear" means: a formula's derivatives, and its loss as one weight is dragged.

use super::needs;
use super::view::{Driver, Need, Picture, Shown, Subject, Tab, View};
use super::ways_out::{obstacle, use_formula};
use crate::analysis::Study;
use crate::export::formula::Dialect;
use crate::pace;
use crate::plot::{Axis, Chart, Ink, Mark, Marker, radius, width};
use crate::regression::basis::Units;
use crate::regression::formula::{Expression, Guess};
use crate::regression::vector::{add_scaled, all_finite, difference};
use crate::regression::{Fit, ModelKind, Span, root_mean_square};
use crate::scene::{Action, BasisKind, Look, ModelEdit, ViewEdit, names_in, settings};
use crate::text::number::{DASH, rounded, score, short, significant};
use crate::text::words::listed;
use crate::views::at_hand;
use crate::views::block::{Block, Item, Style, TextTable, Tone};
use crate::views::formula::derivative_lines;
use crate::views::input::Entry;
use crate::views::readout::{Readout, Readouts, measured};
use crate::views::report::Report;
use crate::views::slider::Slider;

pub static VIEW: View = View {
    tab: Tab::Algebra,
    title: "Linear or not",
    subtitle: "A typed formula’s derivatives",
    keywords: "nonlinear non-linear formula custom equation partial derivative Jacobian curve fitting exponential logistic local minimum Levenberg Marquardt",
    subject: Subject::Column,
    driver: Driver::Own,
    picture: Picture::LeadingFigure(|| use_formula(WAVE).and(Look::SelectWeight(Some(1)))),
    needs: &[Need::Points(1)],
    show: |study, out| Box::pin(show(study, out)),
};

const WAVE: &str = "a*sin(b*x)";
/// The loss is drawn at this many values of the weight. It is odd, so that the fitted one is there.
const STEPS: usize = 161;
/// At either end, the tangent has moved the curve by this many standard deviations of y.
const LINEAR_REACH: f64 = 2.0;
/// Further, to bring other minima into sight.
const NONLINEAR_REACH: f64 = 10.0;
/// More weights than this are chosen from a list.
const MOST_SEGMENTS: usize = 6;

async fn show(study: &Study, out: &mut Report) -> Shown {
    if study.settings.basis != BasisKind::Formula {
        let reason = "This view is about a typed formula. The other bases are all linear in their weights, however much they bend.";
        // Only a linear formula can take a category.
        let example = if study.points().indicators > 0 {
            "a + b*x"
        } else {
            WAVE
        };
        return Err(obstacle(reason, "Type a formula", use_formula(example)));
    }
    if study.focus() != ModelKind::Basis {
        let focus = ModelEdit::Focus(ModelKind::Basis);
        return Err(obstacle(
            "This view is about the typed formula.",
            "Focus the basis fit",
            focus,
        ));
    }
    let formula = study.settings.formula.formula();
    if let Ok(expression) = &formula.meaning {
        derivatives(study, expression, out);
    }
    let fit = needs::fit(study).await?;
    drag_a_weight(study, &fit, out).await;
    Ok(())
}

fn symbol(expression: &Expression, weight: usize) -> String {
    Dialect::Shown.symbol(&expression.weights[weight]).text
}

fn derivatives(study: &Study, expression: &Expression, out: &mut Report) {
    if expression.weights.is_empty() {
        return out.text("This formula has no weights, so there is nothing to fit. Any letter but x is a weight.");
    }
    let holding = (0..expression.weights.len()).find(|&weight| {
        let derivative = expression.derivatives[weight];
        expression.graph.holds_weight(derivative)
    });
    match holding {
        None => out.note(
            Tone::Good,
            "Linear.",
            "No derivative holds a weight, however it bends in x. So they are fixed features, the columns of Φ, and the fit needs no search.",
        ),
        Some(weight) => {
            let held = expression.weights_in(expression.derivatives[weight]);
            let held = Vec::from_iter(held.into_iter().map(|other| symbol(expression, other)));
            let text = format!(
                "∂ŷ/∂{} still holds {}. So there is no fixed Φ, and in general no closed form. The lab searches for the weights, and the loss may have other minima.",
                symbol(expression, weight),
                listed(&held)
            );
            out.note(Tone::Neutral, "Not linear.", &text);
        }
    }
    let lines = derivative_lines(expression, &names_in(&study.scene.data));
    out.list.extend(lines.into_iter().map(Block::Math));
}

/// A fitted formula with one weight free to move.
struct Dragged<'a> {
    fit: &'a Fit,
    expression: &'a Expression,
    /// In the order that they were typed.
    weights: Vec<f64>,
    chosen: usize,
}

impl Dragged<'_> {
    fn moved_by(&self, amount: f64) -> Vec<f64> {
        let mut weights = self.weights.clone();
        weights[self.chosen] += amount;
        weights
    }

    async fn values(&self, node: usize, amount: f64, x: &[f64]) -> Vec<f64> {
        let height = x.len() / self.fit.points().inputs;
        pace::spend(height * 8 * self.expression.root).await;
        self.expression
            .values(node, &self.moved_by(amount), x, height)
    }

    async fn curve(&self, amount: f64, x: &[f64]) -> Vec<f64> {
        self.values(self.expression.root, amount, x).await
    }

    /// How far the weight can usefully be moved.
    async fn reach(&self, study: &Study) -> f64 {
        let derivative = self.expression.derivatives[self.chosen];
        let mut slopes = self.values(derivative, 0.0, &study.points().x).await;
        slopes.retain(|slope| slope.is_finite());
        let deviations = if self.expression.is_linear() {
            LINEAR_REACH
        } else {
            NONLINEAR_REACH
        };
        let reach = deviations * study.y_scale() / root_mean_square(&slopes).unwrap_or(0.0);
        let size = self.weights[self.chosen].abs();
        // An axis needs ends that differ in more than their last digits.
        let reach = if reach.is_normal() {
            reach
        } else {
            size.max(1.0)
        };
        reach
            .min(settings::NUDGE.range.high)
            .max(1e-9 * size)
            .max(1e-200)
    }
}

/// The chart, slider and table of a formula's weights, with the moved curve on the main plot.
pub(super) async fn drag_a_weight(study: &Study, fit: &Fit, out: &mut Report) {
    let formula = study.settings.formula.formula();
    let Some(expression) = formula
        .meaning
        .as_ref()
        .ok()
        .filter(|read| !read.weights.is_empty())
    else {
        return;
    };
    let count = expression.weights.len();
    let mut weights = fit.typed_weights(|basis| basis.weights(Units::Raw));
    weights.truncate(count);
    if !all_finite(&weights) {
        return out.text("The weights are too large to represent.");
    }
    // A selection counts the intercept first, as the other views do.
    let by_position = expression.intercept_first();
    let holds_itself = |&weight: &usize| {
        expression
            .weights_in(expression.derivatives[weight])
            .contains(&weight)
    };
    let selected = study.scene.views.weights.selected;
    let chosen = selected.and_then(|position| by_position.get(position).copied());
    let chosen = chosen
        .or((0..count).find(holds_itself))
        .unwrap_or(count - 1);
    let dragged = Dragged {
        fit,
        expression,
        weights,
        chosen,
    };
    let item = |weight: usize| {
        let position = by_position.iter().position(|&other| other == weight);
        Item::new(
            &symbol(expression, weight),
            Action::from(Look::SelectWeight(position)),
        )
        .on(weight == chosen)
    };
    let style = if count > MOST_SEGMENTS {
        Style::Menu
    } else {
        Style::Segments
    };
    loss_and_slider(study, &dragged, out).await;
    out.items("Weight to drag", style, (0..count).map(item).collect());
    out.hint(match expression.is_linear() {
        true => "Drag a weight. In a linear formula the MSE is a parabola along every one of them.",
        false => {
            "Drag a weight, and watch the MSE. If it falls into another valley, search from there."
        }
    });
    table(study, &dragged, out).await;
    if !expression.is_linear() && at_hand::has_basis_card(&study.scene) {
        let start = out.list.len();
        out.entry(Entry::start(&study.scene, expression));
        out.aside("Optional, such as a:500, b:0.001. The search then goes downhill from these.");
        out.fold_from(start, "First guesses");
    }
}

async fn loss_and_slider(study: &Study, dragged: &Dragged<'_>, out: &mut Report) {
    let points = study.points();
    let expression = dragged.expression;
    let name = symbol(expression, dragged.chosen);
    let fitted = dragged.weights[dragged.chosen];
    let amount = study.scene.views.weights.nudge;
    // What the formula is fitted to: y, less the shifts of any categories.
    let mut targets = dragged.curve(0.0, &points.x).await;
    add_scaled(&mut targets, 1.0, dragged.fit.residuals().await);
    let mse = async |amount: f64| {
        let rmse = root_mean_square(&difference(
            &targets,
            &dragged.curve(amount, &points.x).await,
        ));
        rmse.map(|rmse| study.precision().clean(rmse).powi(2))
            .filter(|mse| mse.is_finite())
    };
    let reach = dragged.reach(study).await;
    let amounts = Span::new(-reach, reach).grid(STEPS);
    let mut losses = Vec::with_capacity(STEPS);
    for &amount in &amounts {
        losses.push(mse(amount).await.unwrap_or(f64::NAN));
    }
    let least = mse(0.0).await;
    let here = mse(amount).await;
    let values = Vec::from_iter(amounts.iter().map(|amount| fitted + amount));
    let highest = losses.iter().fold(0.0, |highest, &loss| loss.max(highest));
    let top = highest.min(least.unwrap_or(0.0) + 6.0 * study.y_scale().powi(2));
    let top = if (1.1 * top).is_normal() {
        1.1 * top
    } else {
        1.0
    };
    let mut marks = vec![Mark::line(
        &values,
        &losses,
        Ink::Basis.line(width::MEDIUM).meaning("MSE"),
    )];
    let dot = |at, ink: Ink, meaning| {
        Mark::dot(at, Marker::Knob, ink.dot(radius::LANDMARK).meaning(meaning))
    };
    marks.extend(least.map(|mse| dot((fitted, mse), Ink::Basis, "As fitted")));
    let by_hand = here.filter(|_| amount != 0.0);
    marks.extend(by_hand.map(|mse| dot((fitted + amount, mse.min(top)), Ink::Mine, "By hand")));
    let x = Axis::linear(Span::new(values[0], values[STEPS - 1]), &name);
    let chart = Chart::new(x, Axis::linear(Span::new(0.0, top), "MSE"), marks);
    let read = |(&value, &loss): (&f64, &f64)| {
        let loss = if loss.is_nan() {
            "undefined".into()
        } else {
            measured(loss)
        };
        Readout::new(&format!("{name} = {}", measured(value))).with("MSE", loss)
    };
    let each = Vec::from_iter(values.iter().zip(&losses).map(read));
    let nearest = (Span::new(-reach, reach).fraction(amount) * (STEPS - 1) as f64).round() as usize;
    let range = settings::NUDGE.range;
    let readouts = Readouts::columns(&values, move |step| each[step].clone())
        .choosing(Some(nearest.min(STEPS - 1)), move |step| {
            ViewEdit::Nudge(range.clamp(rounded(amounts[step], 6))).into()
        });
    let summary = format!("The MSE as {name} moves, with the other weights held.");
    out.chart("Loss along a weight", &summary, 170.0, chart, readouts);
    let slider = Slider::linear(&settings::NUDGE, amount, Span::new(-reach, reach));
    out.slider(slider.labelled(&format!("Move {name} by")));

    let mut buttons = Vec::new();
    if amount != 0.0 {
        out.text(&match here {
            Some(_) => format!(
                "MSE {} by hand, against {} as fitted.",
                score(here),
                score(least)
            ),
            None => {
                "With this weight the formula is undefined, or too large, at some point.".into()
            }
        });
        buttons.push(Item::new("Put it back", ViewEdit::Nudge(0.0)));
        if !expression.is_linear() {
            let guess = |(weight, value): (&String, f64)| Guess {
                weight: weight.clone(),
                value: rounded(value, 12),
            };
            let start = expression
                .weights
                .iter()
                .zip(dragged.moved_by(amount))
                .map(guess);
            let search = Action::from(ModelEdit::Start(start.collect())).and(ViewEdit::Nudge(0.0));
            buttons.push(Item::new("Search from here", search).enabled(here.is_some()));
        }
        if !study.scene.has_several_inputs() {
            let curve = dragged.curve(amount, &study.grid).await;
            let paint = Ink::Mine.line(width::BOLD);
            out.overlay
                .over
                .push(Mark::labelled(&study.grid, &curve, paint, "By hand"));
        }
    }
    if !expression.is_linear() && !study.settings.formula.start.is_empty() {
        buttons.push(Item::new("Search everywhere", ModelEdit::Start(Vec::new())));
    }
    if !buttons.is_empty() {
        out.buttons(buttons);
    }
}

async fn table(study: &Study, dragged: &Dragged<'_>, out: &mut Report) {
    let Some(fit) = dragged.fit.nonlinear() else {
        return;
    };
    let clean = |&residual: &f64| study.precision().clean(residual);
    let residuals = Vec::from_iter(dragged.fit.residuals().await.iter().map(clean));
    let errors = fit.standard_errors(&residuals).await;
    let mut table = TextTable::new("", &["", "As fitted", "Std. error"]);
    for (weight, &value) in dragged.weights.iter().enumerate() {
        let error = errors
            .as_ref()
            .map_or(DASH.into(), |errors| short(errors[weight]));
        let row = table.row(
            &symbol(dragged.expression, weight),
            &[significant(value, 6), error],
        );
        row.lit = weight == dragged.chosen;
    }
    out.table(table);
    out.aside(match errors {
        Some(_) => "These standard errors are approximate: they treat the derivatives at the fit as fixed features.",
        None => "Standard errors need a minimum that settles every weight, and more points than weights.",
    });
}
