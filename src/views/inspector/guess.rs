//! "Draw your guess": the student's sketch against the models, on seen and unseen points.

use super::{Shown, needs};
use crate::analysis::Study;
use crate::data::random::Purpose;
use crate::data::sketch::Sketch;
use crate::plot::{Axis, Chart, Ink, Mark, Marker, Scale};
use crate::regression::vector::difference;
use crate::regression::{Model, Points, Span, root_mean_square};
use crate::scene::Action;
use crate::text::number::{counted, score, short};
use crate::views::block::{Item, Table, Tone};
use crate::views::charts::{model_text, point_radius};
use crate::views::report::Report;

/// The share of the points' range that a sketch must cover before it is scored.
const ENOUGH: f64 = 0.85;
/// Fresh points to score on, for generated data that has no test points.
const FRESH: usize = 120;

struct Contestant {
    name: String,
    ink: Ink,
    training: f64,
    unseen: f64,
}

pub async fn guess(study: &Study, out: &mut Report) -> Shown {
    needs::one_input(study)?;
    needs::points(study, 3)?;
    let scene = &study.scene;
    let range = Span::of(&study.points().x);
    let drawn = scene
        .guess
        .as_ref()
        .and_then(|sketch| Some((sketch, sketch.drawn()?)));
    if let Some((sketch, span)) = drawn {
        let x = if scene.guess_revealed {
            span.union(range)
        } else {
            span
        }
        .grid(240);
        let y = sketch.values(&x);
        out.overlay
            .under
            .push(Mark::line(&x, &y, Ink::Mine.line(9.0).faded(0.14)));
        out.overlay
            .under
            .push(Mark::labelled(&x, &y, Ink::Mine.line(3.2), "You"));
    }
    let unseen = match scene.data.generator() {
        Some(recipe) if study.sample.test.is_empty() => recipe.points(FRESH, Purpose::Test),
        _ => Points::clone(&study.sample.test),
    };
    if let Some((sketch, _)) = drawn.filter(|_| scene.guess_revealed) {
        return reveal(study, sketch, &unseen, out).await;
    }
    out.hint("The fits are hidden. Drag across the plot to draw the curve that you think made these points.");
    let covered = drawn.map_or(0.0, |(_, span)| {
        (range.clamp(span.high) - range.clamp(span.low)) / range.length()
    });
    out.text(match covered {
        0.0 => "You will be scored on points that you have not seen, so chasing every dot will not pay.",
        ..ENOUGH => "Keep going: your curve should reach from the first point to the last.",
        _ => "Draw over any part to change it. Ready?",
    });
    out.buttons(vec![
        Item::setting(
            "Reveal",
            "guess_revealed=1&show_test=1&hide_fit=0&hide_scores=0",
        )
        .on(true)
        .enabled(covered >= ENOUGH),
        Item::setting("Rub out", "guess=&guess_revealed=0").enabled(drawn.is_some()),
    ]);
    needs::require(
        !unseen.is_empty(),
        "There are no unseen points to score you on yet.",
        "Hide 30% of the points",
        "test_share=0.3",
    )
}

async fn reveal(study: &Study, sketch: &Sketch, unseen: &Points, out: &mut Report) -> Shown {
    needs::revealed(study)?;
    let scene = &study.scene;
    let points = study.points();
    let rmse = |misses: &[f64]| root_mean_square(misses).unwrap_or(f64::NAN);
    let of_curve = |name: &str, ink: Ink, curve: &dyn Fn(&[f64]) -> Vec<f64>| {
        let [training, unseen] =
            [points, unseen].map(|points| rmse(&difference(&points.y, &curve(&points.x))));
        Contestant {
            name: name.into(),
            ink,
            training,
            unseen,
        }
    };
    let mut field = vec![of_curve("You", Ink::Mine, &|x| sketch.values(x))];
    for model in Model::BOTH {
        let fit = study.fit(model).await?;
        let name = model_text(&study.settings.only_for(model), study.domain, 1);
        field.push(Contestant {
            name,
            ink: Ink::of(model),
            training: rmse(fit.residuals().await),
            unseen: rmse(&fit.residuals_on(unseen).await),
        });
    }
    let (tone, lead, sentence) = ruling(&field, unseen.len());
    out.note(tone, lead, &sentence);
    if let Some(recipe) = scene.data.generator() {
        field.push(of_curve("True curve", Ink::Truth, &|x| recipe.truth(x)));
        if !scene.show_truth {
            out.overlay.under.push(Mark::labelled(
                &study.grid,
                &recipe.truth(&study.grid),
                Ink::Truth.line(2.2).dotted(),
                "True curve",
            ));
        }
    }
    if study.sample.test.is_empty() {
        out.overlay.under.insert(
            0,
            Mark::dots(
                &unseen.x,
                &unseen.y,
                Marker::Square,
                Ink::Unseen
                    .line(0.6 * point_radius(unseen.len()))
                    .faded(0.6),
            ),
        );
    }
    if !unseen.is_empty() {
        out.chart(
            "Guess against the models",
            &sentence,
            36.0 * field.len() as f64,
            podium(&field),
            None,
        );
    }
    let mut table = Table::new("RMSE: lower is better", &["", "Training", "Unseen"]);
    for one in &field {
        table
            .row(
                &one.name,
                &[score(Some(one.training)), score(Some(one.unseen))],
            )
            .ink = Some(one.ink);
    }
    out.table(table);
    let mut buttons = vec![Item::setting("Draw again", "guess=&guess_revealed=0")];
    if let Some(recipe) = scene.data.generator() {
        let next = format!(
            "guess=&guess_revealed=0&seed={}",
            recipe.seed % 999_999_999 + 1
        );
        buttons.insert(0, Item::new("New round", Action::Apply(next)).on(true));
    }
    out.buttons(buttons);
    Ok(())
}

/// The student is first in `field`, then the two models.
fn ruling(field: &[Contestant], unseen_count: usize) -> (Tone, &'static str, String) {
    let error = |one: &Contestant| {
        if unseen_count > 0 {
            one.unseen
        } else {
            one.training
        }
    };
    let you = &field[0];
    let rival = if error(&field[2]) < error(&field[1]) {
        &field[2]
    } else {
        &field[1]
    };
    let scored = if unseen_count > 0 {
        counted(unseen_count, "unseen point")
    } else {
        "the training points".into()
    };
    let mut sentence = format!(
        "On {scored} you miss by {}; the better model ({}) misses by {}.",
        short(error(you)),
        rival.name,
        short(error(rival))
    );
    if you.training < rival.training && you.unseen > rival.unseen {
        sentence +=
            " You were closer on the points that you could see: that is overfitting, by hand.";
    } else if you.training > rival.training && you.unseen < rival.unseen {
        sentence += " It was closer on the training points, and you generalised better.";
    }
    match field[1..]
        .iter()
        .filter(|model| error(you) < error(model))
        .count()
    {
        2 => (Tone::Good, "You beat both models.", sentence),
        1 => (Tone::Good, "You beat one of the two.", sentence),
        _ if error(you) < 1.15 * error(rival) => (Tone::Neutral, "Very close.", sentence),
        _ => (Tone::Neutral, "The models win this one.", sentence),
    }
}

/// Bars of the error on unseen points, the best on top.
fn podium(field: &[Contestant]) -> Chart {
    let errors: Vec<f64> = field.iter().map(|one| one.unseen).collect();
    let order = crate::regression::vector::argsort(&errors);
    let longest = errors[order[order.len() - 1]].min(4.0 * errors[0].max(errors[order[0]]));
    let mut marks = Vec::new();
    for (rank, &index) in order.iter().enumerate() {
        let one = &field[index];
        let level = -(rank as f64);
        marks.push(Mark::Boxes(
            vec![[(0.0, level - 0.58), (one.unseen, level - 0.88)]],
            one.ink.fill(0.9),
        ));
        marks.push(Mark::label(
            (0.0, level - 0.3),
            0.0,
            &format!("{}. {}", rank + 1, one.name),
            one.ink,
        ));
    }
    let axis = |low: f64, high: f64| Axis::new(Span::new(low, high), Scale::Bare, "");
    Chart::new(axis(0.0, longest), axis(-(field.len() as f64), 0.0), marks)
}
