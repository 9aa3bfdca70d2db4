//! The search for the weights of a nonlinear formula. It is deterministic, and can miss the
//! deepest minimum.
//!
//! Each round draws many [starts](super::starts), and descends a short way from the most promising.
//! Later rounds also keep the best weights so far and draw only some afresh, which finds the peaks
//! or waves of a sum one at a time. All this runs on a sample of the points. The best few landings
//! then descend to the end, and the winner does so on all the points.

use super::expression::Expression;
use super::graph::{Node, WeightSet, only};
use super::levenberg::{Effort, Landing, descend};
use super::projection::Projection;
use super::starts::Starts;
use crate::pace;
use crate::regression::Points;
use crate::regression::vector::{argsort, extremes};
use std::borrow::Cow;
use std::f64::consts::{PI, TAU};

/// The search runs on about this many points.
const SAMPLE: usize = 256;
/// Starts take their scale from about this many.
const SCALE_SAMPLE: usize = 40;
/// On many more points than this, a descent begins on this many.
const APPROACH_SAMPLE: usize = 2048;
/// Waves are tried up to the fastest that this many evenly spaced points could show.
const MOST_GAPS: usize = 1000;
/// Starts in a round, for each searched weight that is drawn.
const DRAWS: usize = 16;
/// Further starts in a round that draws a wave, for each gap between points.
const WAVE_DRAWS: usize = 2;
/// Descents in a round.
const DESCENTS: usize = 3;
const FINALISTS: usize = 3;
/// Losses that differ by less than this part are the same minimum.
const SAME: f64 = 1e-5;
/// A loss below this part of Σy² is an exact fit.
const EXACT: f64 = 1e-26;
const SCOUTING: Effort = Effort {
    steps: 25,
    gain: 1e-6,
};
const CLOSING: Effort = Effort {
    steps: 200,
    gain: 1e-8,
};
const FINAL: Effort = Effort {
    steps: 500,
    gain: 1e-20,
};
/// A final descent takes fewer steps where they would come to more rows than this.
const MOST_ROWS: usize = 5_000_000;

/// The best weights that it finds, from `guesses` where there are any.
pub async fn search(expression: &Expression, points: &Points, guesses: &[Option<f64>]) -> Landing {
    let start = Vec::from_iter(guesses.iter().map(|guess| guess.unwrap_or(1.0)));
    let unguessed = (0..start.len()).filter(|&weight| guesses[weight].is_none());
    let open = unguessed.fold(0, |set, weight| set | only(weight));
    if open & !expression.separable != 0 {
        return Box::pin(explore(expression, points, &start, open)).await;
    }
    let near = settle(expression, points, start.clone()).await;
    if near.is_settled && !near.is_degenerate {
        return near;
    }
    // The guesses lead to no minimum, so they are only one start among many.
    let far = Box::pin(explore(expression, points, &start, WeightSet::MAX)).await;
    if far.loss < near.loss * (1.0 - SAME) {
        far
    } else {
        near
    }
}

/// Descends from `weights` to the last digits.
pub async fn settle(expression: &Expression, points: &Points, mut weights: Vec<f64>) -> Landing {
    if points.len() > 4 * APPROACH_SAMPLE {
        let sample = sample(points, APPROACH_SAMPLE);
        let mut problem = Projection::new(expression, &sample);
        weights = Box::pin(descend(&mut problem, weights, CLOSING))
            .await
            .weights;
    }
    let steps = FINAL.steps.min(MOST_ROWS / points.len());
    let mut problem = Projection::new(expression, points);
    Box::pin(descend(&mut problem, weights, Effort { steps, ..FINAL })).await
}

/// About `count` of the points, with the extremes of each input and of y among them.
fn sample(points: &Points, count: usize) -> Cow<'_, Points> {
    if points.len() <= count {
        return Cow::Borrowed(points);
    }
    // One from each of `count` equal runs, at a place that falls in step with no period in the data.
    let run = points.len() as f64 / count as f64;
    let place = |k: usize| (k * k) as f64 * 0.618_033_988_749_895;
    let mut rows =
        Vec::from_iter((0..count).map(|k| ((k as f64 + place(k).fract()) * run) as usize));
    for column in points.x.chunks(points.len()).chain([&points.y[..]]) {
        let (low, high) = extremes(column);
        for end in [low, high] {
            rows.extend(column.iter().position(|&value| value == end));
        }
    }
    Cow::Owned(points.select(&rows))
}

async fn explore(
    expression: &Expression,
    points: &Points,
    start: &[f64],
    open: WeightSet,
) -> Landing {
    let few = sample(points, SAMPLE);
    let fewer = sample(&few, SCALE_SAMPLE);
    let gaps = points.len().saturating_sub(1).min(MOST_GAPS);
    let mut search = Search {
        problem: Projection::new(expression, &few),
        starts: Starts::new(expression, &fewer, gaps),
        waves: wave_weights(expression),
        gaps,
        landings: Vec::new(),
    };
    search.rounds(start, open).await;
    let mut best: Option<Landing> = None;
    for landing in std::mem::take(&mut search.landings) {
        let mut landing = Box::pin(descend(&mut search.problem, landing.weights, CLOSING)).await;
        search.tidy(&mut landing).await;
        // A sample may favour a curve that is undefined, or wild, at one of the other points.
        if points.len() > few.len() || best.is_none() {
            landing.loss = Projection::new(expression, points)
                .project(&mut landing.weights)
                .await;
        }
        if best
            .as_ref()
            .is_none_or(|best| landing.loss < best.loss * (1.0 - SAME))
        {
            best = Some(landing);
        }
    }
    settle(
        expression,
        points,
        best.map_or(start.to_vec(), |best| best.weights),
    )
    .await
}

/// The weights inside a sine, cosine or tangent of an input.
fn wave_weights(expression: &Expression) -> WeightSet {
    let graph = &expression.graph;
    let inside = |id| match graph.node(id) {
        Node::Call(function, u) if function.is_periodic() && graph.holds_input(u) => {
            graph.weights_in(u)
        }
        _ => 0,
    };
    let nodes = graph.reached_from(&[expression.root]);
    nodes.into_iter().fold(0, |set, id| set | inside(id))
}

struct Search<'a> {
    problem: Projection<'a>,
    starts: Starts<'a>,
    waves: WeightSet,
    gaps: usize,
    /// The best few different ones, the best first.
    landings: Vec<Landing>,
}

impl Search<'_> {
    /// Goes on until several rounds in a row have found nothing better.
    async fn rounds(&mut self, start: &[f64], open: WeightSet) {
        let expression = self.problem.expression;
        let searched = expression.graph.weights_in(expression.root) & open & !expression.separable;
        let count = searched.count_ones() as usize;
        let terms = expression.graph.terms(expression.root);
        let mut parts: Vec<WeightSet> = Vec::new();
        for part in terms
            .iter()
            .map(|&(_, term)| expression.graph.weights_in(term) & searched)
        {
            if part != 0 && part != searched && !parts.contains(&part) {
                parts.push(part);
            }
        }
        let patience = 2 * count - 1 + 2 * parts.len();
        parts.push(searched);
        let mut idle = 0;
        for round in 0..4 * patience + 4 {
            let part = parts[(round + parts.len() - 1) % parts.len()];
            let before = self
                .landings
                .first()
                .map_or(f64::INFINITY, |best| best.loss);
            if idle == patience || before <= EXACT * self.problem.total {
                break;
            }
            match self.landings.first().filter(|_| part != searched) {
                Some(best) => self.round(&best.weights.clone(), part).await,
                None => self.round(start, open).await,
            }
            idle = match self.landings.first() {
                Some(best) if best.loss >= before * (1.0 - SAME) => idle + 1,
                Some(_) | None => 0,
            };
        }
    }

    async fn round(&mut self, kept: &[f64], open: WeightSet) {
        let drawn = self
            .problem
            .searched
            .iter()
            .filter(|&&w| open & only(w) != 0);
        let for_waves = if open & self.waves == 0 {
            0
        } else {
            WAVE_DRAWS * self.gaps
        };
        let count = DRAWS * drawn.count() + for_waves;
        let mut candidates = Vec::with_capacity(count);
        let mut losses = Vec::with_capacity(count);
        for _ in 0..count {
            let mut weights = self.starts.draw(kept, open);
            pace::spend(std::mem::take(&mut self.starts.spent)).await;
            losses.push(self.problem.project(&mut weights).await);
            candidates.push(weights);
        }
        for position in argsort(&losses).into_iter().take(DESCENTS) {
            let weights = std::mem::take(&mut candidates[position]);
            let landing = Box::pin(descend(&mut self.problem, weights, SCOUTING)).await;
            self.keep(landing);
        }
    }

    fn keep(&mut self, landing: Landing) {
        let is_known = |known: &Landing| (known.loss - landing.loss).abs() <= SAME * known.loss;
        if landing.loss.is_finite() && !self.landings.iter().any(is_known) {
            let place = self
                .landings
                .partition_point(|known| known.loss < landing.loss);
            self.landings.insert(place, landing);
            self.landings.truncate(FINALISTS);
        }
    }

    /// Among weights that give the same curve, moves to those with positive widths, frequencies
    /// and amplitudes, and with phases within ±π.
    async fn tidy(&mut self, landing: &mut Landing) {
        let searched = self.problem.searched.clone();
        let in_waves = Vec::from_iter(
            searched
                .iter()
                .copied()
                .filter(|&w| self.waves & only(w) != 0),
        );
        let graph = &self.problem.expression.graph;
        let is_phase = |&weight: &usize| {
            let mut nodes = graph
                .reached_from(&[self.problem.expression.root])
                .into_iter();
            nodes.any(|id| match graph.node(id) {
                Node::Call(function, u) if function.is_periodic() => {
                    let mut terms = graph.terms(u).into_iter();
                    terms.any(|(_, term)| graph.node(term) == Node::Weight(weight))
                }
                _ => false,
            })
        };
        let phases = Vec::from_iter(in_waves.iter().copied().filter(is_phase));
        for &weight in searched.iter().filter(|weight| !phases.contains(weight)) {
            for other in std::iter::once(&weight).chain(&phases) {
                let mut weights = landing.weights.clone();
                if weights[weight] < 0.0 {
                    weights[*other] *= -1.0;
                    weights[weight] = weights[weight].abs();
                    self.take_if_same(landing, weights, usize::MAX).await;
                }
            }
        }
        for &phase in &phases {
            for turn in [0.0, PI] {
                let mut weights = landing.weights.clone();
                let turned = weights[phase] + turn;
                weights[phase] = turned - TAU * (turned / TAU).round();
                let most = if turn == 0.0 {
                    usize::MAX
                } else {
                    self.negative_factors(&landing.weights)
                };
                self.take_if_same(landing, weights, most).await;
            }
        }
    }

    fn negative_factors(&self, weights: &[f64]) -> usize {
        let is_negative = |w: &usize| weights[*w] < 0.0 && !self.problem.searched.contains(w);
        (0..weights.len()).filter(is_negative).count()
    }

    /// Takes `weights` if they fit as well, and have fewer negative separable ones than `bound`.
    async fn take_if_same(&mut self, landing: &mut Landing, mut weights: Vec<f64>, bound: usize) {
        let loss = self.problem.project(&mut weights).await;
        let slack = SAME * landing.loss + EXACT.sqrt() * self.problem.total;
        if (loss - landing.loss).abs() <= slack && self.negative_factors(&weights) < bound {
            landing.weights = weights;
        }
    }
}
