//! A revealed guess against the two models: the ruling, the podium and the table.

use crate::analysis::Study;
use crate::analysis::precision::unseen_scores;
use crate::data::sketch::Sketch;
use crate::plot::{Axis, Chart, Ink, Mark, Scale, opacity};
use crate::regression::vector::{argsort, difference};
use crate::regression::{ModelKind, Points, Span, root_mean_square};
use crate::scene::{Choice, ErrorMeasure};
use crate::text::number::{counted, score, short};
use crate::views::block::{TextTable, Tone};
use crate::views::charts::model_text;
use crate::views::inspector::needs;
use crate::views::inspector::view::Shown;
use crate::views::readout::{Readout, Readouts, measured};
use crate::views::report::{Obstacle, Report};

/// An RMSE below this many times the better model's is "very close".
const CLOSE: f64 = 1.15;

/// A curve with its RMSEs, which are infinite where it has none, so that it then comes last.
struct Contestant {
    name: String,
    ink: Ink,
    training: f64,
    unseen: f64,
}

fn rmse(study: &Study, residuals: &[f64]) -> f64 {
    as_shown(study, root_mean_square(residuals))
}

fn as_shown(study: &Study, rmse: Option<f64>) -> f64 {
    rmse.map_or(f64::INFINITY, |rmse| study.precision().clean(rmse))
}

impl Contestant {
    fn of_curve(
        study: &Study,
        unseen: &Points,
        name: &str,
        ink: Ink,
        curve: impl Fn(&[f64]) -> Vec<f64>,
    ) -> Contestant {
        let rmse_on = |points: &Points| rmse(study, &difference(&points.y, &curve(&points.x)));
        Contestant {
            name: name.into(),
            ink,
            training: rmse_on(study.points()),
            unseen: rmse_on(unseen),
        }
    }

    async fn of_model(
        study: &Study,
        unseen: &Points,
        kind: ModelKind,
    ) -> Result<Contestant, Obstacle> {
        let fit = needs::fit_of(study, kind).await?;
        Ok(Contestant {
            name: model_text(&study.settings.model(kind), study.domain, 1),
            ink: Ink::of(kind),
            training: rmse(study, fit.residuals().await),
            unseen: as_shown(study, unseen_scores(&fit, unseen).await.rmse),
        })
    }
}

pub async fn show(study: &Study, sketch: &Sketch, unseen: &Points, out: &mut Report) -> Shown {
    let measure = study.scene.plot.error_measure;
    let you = Contestant::of_curve(study, unseen, "You", Ink::Mine, |x| sketch.values(x));
    let basis = Contestant::of_model(study, unseen, ModelKind::Basis).await?;
    let local = Contestant::of_model(study, unseen, ModelKind::Local).await?;
    let truth = study.scene.data.recipe().map(|recipe| {
        Contestant::of_curve(study, unseen, "True curve", Ink::Truth, |x| recipe.truth(x))
    });

    let judge = Judge {
        unseen_count: unseen.len(),
        measure,
    };
    let (better, worse) = if judge.rmse(&local) < judge.rmse(&basis) {
        (&local, &basis)
    } else {
        (&basis, &local)
    };
    let (tone, lead) = judge.outcome(&you, better, worse);
    let sentence = judge.sentence(&you, better);
    out.note(tone, lead, &sentence);

    let field: Vec<&Contestant> = [&you, &basis, &local].into_iter().chain(&truth).collect();
    if !unseen.is_empty() {
        let height = 36.0 * field.len() as f64;
        let (chart, readouts) = podium(&field, &you, measure);
        out.chart(
            "Guess against the models",
            &sentence,
            height,
            chart,
            readouts,
        );
    }
    let caption = format!("{}: lower is better", measure.label());
    let mut table = TextTable::new(&caption, &["", "Training", "Unseen"]);
    for contestant in field {
        let cells =
            [contestant.training, contestant.unseen].map(|rmse| score(Some(measure.of(rmse))));
        table.row(&contestant.name, &cells).ink = Some(contestant.ink);
    }
    out.table(table);
    if unseen.is_empty() {
        out.aside("There are no unseen points to score.");
    }
    Ok(())
}

/// Rules on the unseen points, or on the training points if there are none.
struct Judge {
    unseen_count: usize,
    measure: ErrorMeasure,
}

impl Judge {
    fn rmse(&self, contestant: &Contestant) -> f64 {
        if self.unseen_count > 0 {
            contestant.unseen
        } else {
            contestant.training
        }
    }

    fn outcome(
        &self,
        you: &Contestant,
        better: &Contestant,
        worse: &Contestant,
    ) -> (Tone, &'static str) {
        let beats = |model: &Contestant| self.rmse(you) < self.rmse(model);
        if beats(better) && beats(worse) {
            (Tone::Good, "You beat both models.")
        } else if beats(better) || beats(worse) {
            (Tone::Good, "You beat one of the two.")
        } else if self.rmse(you) <= CLOSE * self.rmse(better) {
            (Tone::Neutral, "Very close.")
        } else {
            (Tone::Neutral, "The models win this one.")
        }
    }

    fn sentence(&self, you: &Contestant, rival: &Contestant) -> String {
        let scored = match self.unseen_count {
            0 => "the training points".into(),
            count => counted(count, "unseen point"),
        };
        let yours = short(self.measure.of(self.rmse(you)));
        let theirs = short(self.measure.of(self.rmse(rival)));
        let name = &rival.name;
        let scores = match self.measure {
            ErrorMeasure::Rmse => format!(
                "On {scored} you miss by {yours}; the better model ({name}) misses by {theirs}."
            ),
            ErrorMeasure::Mse => format!(
                "On {scored} you have an MSE of {yours}; the better model ({name}) has {theirs}."
            ),
        };
        let moral = if you.training < rival.training && you.unseen > rival.unseen {
            " You were closer on the points that you could see: that is overfitting, by hand."
        } else if you.training > rival.training && you.unseen < rival.unseen {
            " It was closer on the training points, and you generalised better."
        } else {
            ""
        };
        scores + moral
    }
}

/// Bars of the error on unseen points, the best on top.
fn podium(field: &[&Contestant], you: &Contestant, measure: ErrorMeasure) -> (Chart, Readouts) {
    let errors: Vec<f64> = field.iter().map(|contestant| contestant.unseen).collect();
    let order = argsort(&errors);
    let least = errors[order[0]];
    let greatest = errors[order[order.len() - 1]];
    // A wild model runs off the chart, so that the student's bar stays readable.
    let longest = measure.of(greatest.min(4.0 * you.unseen.max(least)));
    let mut marks = Vec::new();
    let mut bars = Vec::new();
    for (rank, &position) in order.iter().enumerate() {
        let contestant = field[position];
        let level = -(rank as f64);
        let bar = [
            (0.0, level - 0.58),
            (measure.of(contestant.unseen), level - 0.88),
        ];
        let label = format!("{}. {}", rank + 1, contestant.name);
        let error = |rmse: f64| measured(measure.of(rmse));
        let readout = Readout::new(&label)
            .with(
                &format!("{}, training", measure.label()),
                error(contestant.training),
            )
            .with(
                &format!("{}, unseen", measure.label()),
                error(contestant.unseen),
            );
        bars.push(((bar[1].0, bar[0].1.midpoint(bar[1].1)), readout));
        marks.extend([
            Mark::Boxes(vec![bar], contestant.ink.fill(opacity::STRONG)),
            Mark::label(bar[0], 8.0, &label, contestant.ink),
        ]);
    }
    let axis = |low: f64, high: f64| Axis::new(Span::new(low, high), Scale::Bare, "");
    let chart = Chart::new(axis(0.0, longest), axis(-(field.len() as f64), 0.0), marks);
    (chart, Readouts::rows(bars))
}
