//! Φ, y, ΦᵀΦ, Φᵀy and w with their live values.

use super::weights::{select_weight, selected_weight, weight_name};
use super::{Shown, needs};
use crate::analysis::Study;
use crate::analysis::algebra::{curve, inverse_formula, normal_equation};
use crate::export::feature_name;
use crate::plot::{Ink, Mark};
use crate::regression::basis::{BasisFit, Health, Units, apply_transposed, column};
use crate::regression::vector::{difference, dot, largest_magnitude};
use crate::regression::{Basis, Fit, Loss};
use crate::scene::{Action, keys};
use crate::text::number::{grouped, short, significant};
use crate::views::block::{Style, Table, Tone};
use crate::views::report::Report;

/// Positions to show out of `count`: all if they fit, else the first few, the `chosen` one and the
/// last. `None` stands for a gap.
pub fn abridged(count: usize, most: usize, chosen: Option<usize>) -> Vec<Option<usize>> {
    let head = most
        - 2
        - usize::from(chosen.is_some_and(|chosen| chosen >= most - 2 && chosen + 1 < count));
    let mut shown: Vec<Option<usize>> = Vec::new();
    for position in 0..count {
        let entry =
            (count <= most || position < head || position + 1 == count || Some(position) == chosen)
                .then_some(position);
        if entry.is_some() || shown.last() != Some(&None) {
            shown.push(entry);
        }
    }
    shown
}

pub async fn matrices(study: &Study, out: &mut Report) -> Shown {
    let fit = needs::basis_fit(study).await?;
    let Some(basis) = fit.basis() else {
        return Ok(());
    };
    let scene = &study.scene;
    let points = study.points();
    let layout = basis.layout();
    let polynomial = study.settings.basis == Basis::Polynomial;
    // Ridge is defined on u, so the formula can reproduce it only there.
    let forced = scene.show_inverse && study.settings.penalty() > 0.0;
    let units = if forced {
        Units::Scaled
    } else if polynomial {
        scene.units
    } else {
        Units::Raw
    };
    let count = grouped(points.len());
    let width = layout.weight_count();
    let weight = selected_weight(study, basis);
    out.hint(
        "Select a point to light its row. Then overlay the inverse formula, and raise the degree until it breaks.",
    );
    if polynomial && !forced {
        out.choice(&keys::UNITS, Style::Segments);
    }
    let features = layout.features();
    let columns = abridged(width, 4, weight);
    let gap = || String::from("⋯");
    let names: Vec<String> = columns
        .iter()
        .map(|j| {
            j.map_or(gap(), |j| {
                feature_name(layout, &features[j], units).replace("at x = ", "@")
            })
        })
        .collect();
    let head =
        |first: &str, last: &str| [&[first.to_string()], names.as_slice(), &[last.into()]].concat();
    let lit_column = columns
        .iter()
        .position(|j| j.is_some() && *j == weight)
        .map(|position| position + 1);
    let cells = |entry: &dyn Fn(usize) -> f64, last: f64| {
        columns
            .iter()
            .map(|j| j.map_or(gap(), |j| short(entry(j))))
            .chain([short(last)])
            .collect::<Vec<_>>()
    };

    let mut table = Table {
        caption: format!("Φ is {count}×{width}, and y is {count}×1"),
        head: head("Point", "y"),
        lit_column,
        rows: Vec::new(),
    };
    for point in abridged(points.len(), 7, study.selected()) {
        let Some(point) = point else {
            table.row("⋮", &[]);
            continue;
        };
        let values = basis.design().matrix(&points.row(point), units).await;
        let row = table.row(&grouped(point + 1), &cells(&|j| values[j], points.y[point]));
        row.lit = study.selected() == Some(point);
        row.action = Some(Action::Select(Some(study.sample.training_rows[point])));
    }
    out.table(table);

    let (r, target) = basis.factors().textbook_factors(units);
    let moments = apply_transposed(&r, &target);
    let weights = basis.weights(units);
    let mut normal = Table {
        caption: format!("ΦᵀΦ is {width}×{width}, and Φᵀy is {width}×1"),
        head: head("", "Φᵀy"),
        lit_column,
        rows: Vec::new(),
    };
    // Entries that cancel to rounding error, such as Σu over even points, are zero.
    let product = |i: usize, j: usize| {
        let a = column(&r, i);
        let b = column(&r, j);
        Some(dot(a, b))
            .filter(|sum| sum.abs() > 1e-13 * dot(a, a).sqrt() * dot(b, b).sqrt())
            .unwrap_or(0.0)
    };
    for (name, i) in names.iter().zip(&columns) {
        match *i {
            Some(i) => {
                normal.row(name, &cells(&|j| product(i, j), moments[i])).lit = weight == Some(i)
            }
            None => normal.row("⋮", &[]).lit = false,
        }
    }
    out.table(normal);

    let inverse = if scene.show_inverse {
        Some(textbook(study, basis, units).await)
    } else {
        None
    };
    let mut table = Table::new(
        &format!("w is {width}×1"),
        if inverse.is_some() {
            &["", "Solved", "Inverse formula"]
        } else {
            &["", "Solved"]
        },
    );
    for j in abridged(width, 6, weight) {
        let Some(j) = j else {
            table.row("⋮", &[]);
            continue;
        };
        let by_inverse = inverse
            .as_ref()
            .map(|inverse| significant(inverse.as_ref().map_or(f64::NAN, |weights| weights[j]), 6));
        let noise = (weights[j] * largest_magnitude(column(&r, j))).abs()
            < 1e-13 * largest_magnitude(&target);
        let cells: Vec<String> = [significant(if noise { 0.0 } else { weights[j] }, 6)]
            .into_iter()
            .chain(by_inverse)
            .collect();
        let row = table.row(&weight_name(study, j), &cells);
        row.lit = weight == Some(j);
        row.action = Some(select_weight(study, j));
    }
    out.table(table);
    conditioning(basis, units, out).await;
    if study.settings.loss == Loss::Absolute {
        out.aside("Under absolute loss, w does not solve ΦᵀΦw = Φᵀy; the inverse formula gives the least-squares fit.");
    } else if study.settings.ridge > 0.0 {
        out.aside("With ridge, λ is added to the diagonal of ΦᵀΦ, on the features of u and not for the intercept.");
    }
    out.toggle(&keys::SHOW_INVERSE);
    if let Some(inverse) = inverse {
        compare(study, &fit, basis, inverse, units, out).await;
    }
    Ok(())
}

async fn conditioning(basis: &BasisFit, units: Units, out: &mut Report) {
    let rank = basis.rank();
    let width = basis.layout().weight_count();
    let lead = format!("Rank {rank} of {width}.");
    let sentence = match (basis.factors().condition(units).await, basis.health()) {
        (Some(condition), _) if condition < 1e150 => format!(
            "Condition number of this Φ: {}. Forming ΦᵀΦ squares it, to {}.",
            short(condition),
            short(condition * condition)
        ),
        (_, _) if rank == width => "The condition number of this Φ is too large to represent.".into(),
        (_, Health::IllConditioned) => {
            "The other directions are lost in rounding error, so Φ is singular as far as f64 can tell.".into()
        }
        _ => "ΦᵀΦ is singular, so it has no inverse; least squares still has solutions, and many of them.".into(),
    };
    out.note(Tone::Neutral, &lead, &sentence);
}

async fn textbook(study: &Study, basis: &BasisFit, units: Units) -> Option<Vec<f64>> {
    let (gram, moments) = normal_equation(basis, units).await;
    inverse_formula(
        gram,
        &moments,
        study.settings.penalty(),
        study.settings.intercept,
    )
}

async fn compare(
    study: &Study,
    fit: &Fit,
    basis: &BasisFit,
    inverse: Option<Vec<f64>>,
    units: Units,
    out: &mut Report,
) {
    let Some(weights) = inverse else {
        return out.note(
            Tone::Warning,
            "The inverse formula fails:",
            "in f64, ΦᵀΦ cannot be inverted.",
        );
    };
    let some = study.points().select(
        &(0..study.points().len())
            .step_by(study.points().len().div_ceil(1000))
            .collect::<Vec<_>>(),
    );
    let gap = largest_magnitude(&difference(
        &curve(basis, &weights, units, &some.x).await,
        &fit.predict(&some.x).await,
    ));
    let (tone, lead) = if gap < 1e-3 * study.y_scale() {
        (Tone::Good, "It agrees.")
    } else {
        (Tone::Warning, "It differs.")
    };
    out.note(
        tone,
        lead,
        &format!(
            "At the points, (ΦᵀΦ)⁻¹Φᵀy in f64 is up to {} from the solved fit.",
            significant(gap, 2)
        ),
    );
    if !study.scene.has_several_inputs() {
        out.overlay.over.push(Mark::labelled(
            &study.grid,
            &curve(basis, &weights, units, &study.grid).await,
            Ink::Unseen.line(2.2).dotted(),
            "Inverse formula",
        ));
    }
}
