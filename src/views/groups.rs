//! The training points by the levels of their categories: a colour, a shape and a curve for each.

use super::charts::{curve_paint, fit_name};
use crate::analysis::Study;
use crate::data::categories::Levels;
use crate::data::dataset::Dataset;
use crate::data::sample::Sample;
use crate::limits;
use crate::plot::{Ink, Mark, Marker, Paint, opacity};
use crate::regression::basis::Layout;
use crate::regression::vector::{extremes, gather, mean};
use crate::regression::{ModelKind, Points, Span};
use std::collections::BTreeMap;

/// Each with the character that stands for it in a label.
const SHAPES: [(Marker, char); 5] = [
    (Marker::Disc, '●'),
    (Marker::Triangle, '▲'),
    (Marker::Block, '■'),
    (Marker::Diamond, '◆'),
    (Marker::Wedge, '▼'),
];
/// Samples of all the curves together, and the fewest of any one.
const CURVE_SAMPLES: usize = 900;
const LEAST_SAMPLES: usize = 60;
/// A curve runs on past its points by this share of the plot, so that one point has a curve too.
const OVERHANG: f64 = 0.02;

/// The training points that have the same level in every category.
pub struct Group {
    /// One for each category.
    levels: Vec<usize>,
    /// Positions among the training points.
    pub members: Vec<usize>,
    /// "Gentoo", or "Gentoo, female".
    pub name: String,
    /// The inputs that its points have after the measured ones.
    indicators: Vec<f64>,
}

/// In the order of their levels. Empty without a category, and with more groups than one category
/// may have levels, since those could not be told apart.
pub fn groups(data: &Dataset, sample: &Sample) -> Vec<Group> {
    let categories = &sample.levels;
    let points = &sample.training.points;
    if categories.is_empty() {
        return Vec::new();
    }
    let mut groups = BTreeMap::from([(Vec::new(), Vec::from_iter(0..points.len()))]);
    for category in categories {
        let levels = category.of_points(points);
        for (so_far, members) in std::mem::take(&mut groups) {
            let mut parts: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
            for point in members {
                parts.entry(levels[point]).or_default().push(point);
            }
            for (level, part) in parts {
                groups.insert([&so_far[..], &[level]].concat(), part);
            }
        }
        if groups.len() > limits::LEVELS {
            return Vec::new();
        }
    }
    let group = |(levels, members): (Vec<usize>, Vec<usize>)| {
        let pairs = categories.iter().zip(&levels);
        let names = pairs.map(|(category, &level)| level_name(data, category, level));
        Group {
            name: Vec::from_iter(names).join(", "),
            indicators: points.row(members[0]).split_off(points.measured()),
            levels,
            members,
        }
    };
    groups.into_iter().map(group).collect()
}

/// "Gentoo". A number, or a "yes", means nothing by itself, and so is "Cylinders = 4".
pub fn level_name(data: &Dataset, category: &Levels, level: usize) -> String {
    let name = &category.names[level];
    let is_brief = |name: &String| name.chars().count() <= "yes".len();
    if data.is_text(category.column) && !category.names.iter().all(is_brief) {
        name.clone()
    } else {
        format!("{} = {name}", data.column_name(category.column))
    }
}

/// The name of the level that each indicator stands for.
pub fn indicator_names(study: &Study) -> Vec<String> {
    let mut names = Vec::new();
    for category in &study.sample.levels {
        let levels = category.indicated();
        names.extend(levels.map(|(level, _)| level_name(&study.scene.data, category, level)));
    }
    names
}

/// Says so if there are too many groups to draw.
pub fn note(study: &Study, groups: &[Group]) -> Option<String> {
    let are_too_many =
        groups.is_empty() && !study.sample.levels.is_empty() && !study.points().is_empty();
    are_too_many.then(|| format!("The categories make more than {} groups, so the plot does not tell them apart or draw their curves.", limits::LEVELS))
}

impl Group {
    /// The first category gives the colour.
    pub fn ink(&self) -> Ink {
        Ink::Level(self.levels[0])
    }

    /// The second category, or else the first, gives the shape.
    fn shape(&self) -> (Marker, char) {
        SHAPES[self.levels.get(1).unwrap_or(&self.levels[0]) % SHAPES.len()]
    }

    fn label(&self) -> String {
        format!("{} {}", self.shape().1, self.name)
    }

    /// Its name by the middle of those dots, for a chart on which it has no curve to carry it.
    pub fn name_among(&self, x: &[f64], y: &[f64]) -> Mark {
        // A shape in front would look like one of the dots.
        let name = format!("{} ({})", self.name, self.shape().1);
        let middle = |values: &[f64]| mean(&gather(values, &self.members));
        Mark::label((middle(x), middle(y)), 16.0, &name, self.ink())
    }

    /// Where to sample its curve along an `input`: over its own `points`, as far as they are
    /// `shown`. It is one of `count` groups.
    pub fn grid(&self, points: &Points, input: usize, shown: Span, count: usize) -> Vec<f64> {
        let (low, high) = extremes(&gather(points.input(input), &self.members));
        let overhang = OVERHANG * shown.length();
        let reach = Span::new(shown.clamp(low - overhang), shown.clamp(high + overhang));
        reach.grid((CURVE_SAMPLES / count).max(LEAST_SAMPLES))
    }

    /// Rows of inputs in this group. One `input` follows `grid`, and any other is as `held`.
    pub fn inputs(&self, held: &[f64], input: usize, grid: &[f64]) -> Vec<f64> {
        along_one_input(&[held, &self.indicators].concat(), input, grid)
    }

    /// Its curve under one of the two models. That of the model in focus carries its name.
    pub fn curve(&self, study: &Study, kind: ModelKind, x: &[f64], y: &[f64]) -> Mark {
        let is_focused = kind == study.focus();
        let paint = Paint {
            ink: self.ink(),
            ..curve_paint(kind, is_focused)
        };
        let label = if is_focused {
            self.label()
        } else {
            String::new()
        };
        let curve = Mark::labelled(x, y, paint, &label).with_arrows();
        curve.with_detail(&fit_name(study, kind))
    }
}

/// A dot for each training point: in `paint`, or else in its group's colour and shape. `fades` may
/// be empty.
pub fn dots(groups: &[Group], x: &[f64], y: &[f64], fades: &[f64], paint: Paint) -> Vec<Mark> {
    if groups.is_empty() {
        return vec![Mark::Dots {
            x: x.to_vec(),
            y: y.to_vec(),
            shape: Marker::Disc,
            paint,
            fades: fades.to_vec(),
        }];
    }
    let own = |group: &Group| Mark::Dots {
        x: gather(x, &group.members),
        y: gather(y, &group.members),
        shape: group.shape().0,
        paint: group.ink().dot(paint.size).faded(opacity::HALF),
        fades: if fades.is_empty() {
            Vec::new()
        } else {
            gather(fades, &group.members)
        },
    };
    groups.iter().map(own).collect()
}

/// Unseen points keep their hollow shape, and take the colour of their level.
pub fn coloured_by_level(
    study: &Study,
    groups: &[Group],
    points: &Points,
    dots: Mark,
) -> Vec<Mark> {
    let (
        Some(category),
        [_, ..],
        Mark::Dots {
            x, y, shape, paint, ..
        },
    ) = (study.sample.levels.first(), groups, &dots)
    else {
        return vec![dots];
    };
    let of_level = |(level, own): (usize, Vec<usize>)| {
        let paint = Paint {
            ink: Ink::Level(level),
            ..*paint
        };
        Mark::dots(&gather(x, &own), &gather(y, &own), *shape, paint)
    };
    category
        .members(points)
        .into_iter()
        .enumerate()
        .map(of_level)
        .collect()
}

/// A level with too few different x for the weights that own slopes give it.
pub fn thin_level(study: &Study, layout: &Layout) -> Option<String> {
    let points = study.points();
    let needed = layout.measured() * layout.model.basis.feature_count() + 1;
    let categories = study
        .sample
        .levels
        .iter()
        .filter(|_| layout.model.own_slopes && layout.indicators > 0);
    for category in categories {
        for (level, own) in category.members(points).iter().enumerate() {
            let distinct = points.select(own).distinct_rows(needed);
            if distinct < needed {
                let name = level_name(&study.scene.data, category, level);
                return Some(format!(
                    "“{name}” has {distinct} distinct x, too few for the {needed} weights of a curve of its own."
                ));
            }
        }
    }
    None
}

/// Rows of inputs that are all `row`, but for one `input`, which follows `grid`.
pub fn along_one_input(row: &[f64], input: usize, grid: &[f64]) -> Vec<f64> {
    let mut columns = Vec::from_iter(row.iter().map(|&value| vec![value; grid.len()]));
    columns[input] = grid.to_vec();
    columns.concat()
}

/// The position of the group that the audio trace follows: the selected point's, or else the first.
pub fn leading(study: &Study, groups: &[Group]) -> usize {
    let selected = study.selected();
    let has_it = |group: &Group| selected.is_some_and(|point| group.members.contains(&point));
    groups.iter().position(has_it).unwrap_or(0)
}
