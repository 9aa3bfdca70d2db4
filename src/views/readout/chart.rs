//! What a chart reads out, where, and what choosing a place there does.

use super::text::{Callout, Pointer, Readout};
use crate::plot::{Frame, Point};
use crate::regression::vector::argsort;
use crate::scene::Action;
use crate::views::block::{Pick, Touch};
use std::sync::{Arc, OnceLock};

type Shared<Input, Output> = Arc<dyn Fn(Input) -> Output + Send + Sync>;

/// An arrow key moves a handle by this share of the chart.
const SHORT_STRIDE: f64 = 0.01;
/// A long stride is this share of the chart, or of its stops.
const LONG_STRIDE: f64 = 0.1;

/// The coordinates that say which value is meant.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Across,
    Down,
    Both,
}

/// Separate values, such as dots or bars.
struct Stops {
    x: Vec<f64>,
    y: Vec<f64>,
    describe: Shared<usize, Readout>,
    /// The stops from left to right, once the keyboard has asked.
    by_x: OnceLock<Vec<usize>>,
}

/// A value at every place, and a handle that a drag moves among them.
#[derive(Clone)]
struct Field {
    handle: Point,
    describe: Shared<Point, Readout>,
    pick: Pick,
}

#[derive(Clone)]
enum Values {
    Stops(Arc<Stops>),
    Field(Field),
}

#[derive(Clone)]
pub struct Readouts {
    values: Values,
    aim: Aim,
    choose: Option<Shared<usize, Action>>,
    /// The stop that the keyboard starts from.
    current: Option<usize>,
    /// Whether the keyboard takes the stops from left to right, or else as they were given.
    goes_by_x: bool,
}

/// What is being read on a chart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Stop(usize),
    /// In the units of the axes.
    Place(Point),
    Handle,
}

/// How far a key goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stride {
    Short,
    Long,
    ToEnd,
}

impl Readouts {
    /// One for each dot. A pointer reads the nearest.
    pub fn dots(
        x: &[f64],
        y: &[f64],
        describe: impl Fn(usize) -> Readout + Send + Sync + 'static,
    ) -> Readouts {
        Readouts::stops(Aim::Both, x, y, Arc::new(describe))
    }

    /// One for each x, whatever the pointer's height.
    pub fn columns(
        x: &[f64],
        describe: impl Fn(usize) -> Readout + Send + Sync + 'static,
    ) -> Readouts {
        Readouts::stops(Aim::Across, x, &vec![1.0; x.len()], Arc::new(describe))
    }

    /// One for each horizontal bar, at its end.
    pub fn rows(bars: Vec<(Point, Readout)>) -> Readouts {
        let (x, y): (Vec<f64>, Vec<f64>) = bars.iter().map(|(end, _)| *end).unzip();
        let describe = move |bar: usize| bars[bar].1.clone();
        Readouts::stops(Aim::Down, &x, &y, Arc::new(describe))
    }

    /// One for every place. `pick` moves the `handle`.
    pub fn map(
        handle: Point,
        pick: Pick,
        describe: impl Fn(Point) -> Readout + Send + Sync + 'static,
    ) -> Readouts {
        let field = Field {
            handle,
            describe: Arc::new(describe),
            pick,
        };
        Readouts::of(Values::Field(field), Aim::Both)
    }

    /// One for every x along a curve. `pick` moves the `handle`.
    pub fn curve(
        handle: Point,
        pick: Pick,
        describe: impl Fn(f64) -> Readout + Send + Sync + 'static,
    ) -> Readouts {
        Readouts {
            aim: Aim::Across,
            ..Readouts::map(handle, pick, move |(x, _)| describe(x))
        }
    }

    fn stops(aim: Aim, x: &[f64], y: &[f64], describe: Shared<usize, Readout>) -> Readouts {
        let stops = Stops {
            x: x.to_vec(),
            y: y.to_vec(),
            describe,
            by_x: OnceLock::new(),
        };
        Readouts::of(Values::Stops(Arc::new(stops)), aim)
    }

    fn of(values: Values, aim: Aim) -> Readouts {
        Readouts {
            values,
            aim,
            choose: None,
            current: None,
            goes_by_x: false,
        }
    }

    /// A press, or Enter, does this with a stop. The `current` one is chosen already.
    pub fn choosing(
        self,
        current: Option<usize>,
        choose: impl Fn(usize) -> Action + Send + Sync + 'static,
    ) -> Readouts {
        Readouts {
            choose: Some(Arc::new(choose)),
            current,
            ..self
        }
    }

    pub fn starting_at(self, stop: usize) -> Readouts {
        Readouts {
            current: Some(stop),
            ..self
        }
    }

    pub fn left_to_right(self) -> Readouts {
        Readouts {
            goes_by_x: true,
            ..self
        }
    }

    /// What a press does. It chooses the very stop that is read out there.
    pub fn pick(&self) -> Option<Pick> {
        if let Values::Field(field) = &self.values {
            return Some(field.pick.clone());
        }
        let readouts = self.choose.is_some().then(|| self.clone())?;
        Some(Arc::new(move |touch| {
            readouts.choice(readouts.spot_at(&touch.frame, touch.now)?)
        }))
    }

    pub fn choice(&self, spot: Spot) -> Option<Action> {
        match spot {
            Spot::Stop(stop) if stop < self.count() => Some(self.choose.as_ref()?(stop)),
            Spot::Stop(_) | Spot::Place(_) | Spot::Handle => None,
        }
    }

    /// In the units of the axes.
    pub fn handle(&self) -> Option<Point> {
        match &self.values {
            Values::Field(field) => Some(field.handle),
            Values::Stops(_) => None,
        }
    }

    fn count(&self) -> usize {
        match &self.values {
            Values::Stops(stops) => stops.x.len(),
            Values::Field(_) => 0,
        }
    }

    /// What a pointer at this pixel reads.
    pub fn spot_at(&self, frame: &Frame, pixel: Point) -> Option<Spot> {
        let Values::Stops(stops) = &self.values else {
            return Some(Spot::Place(frame.data(inside(frame, pixel))));
        };
        let (x, y) = frame.data(pixel);
        let level = |value: f64| vec![value; stops.x.len()];
        let nearest = match self.aim {
            Aim::Across => frame.nearest(&stops.x, &level(y), pixel),
            Aim::Down => frame.nearest(&level(x), &stops.y, pixel),
            Aim::Both => frame.nearest(&stops.x, &stops.y, pixel),
        };
        nearest.map(|(stop, _)| Spot::Stop(stop))
    }

    /// Where the keyboard starts.
    pub fn first_spot(&self) -> Option<Spot> {
        match (&self.values, self.current) {
            (Values::Field(_), _) => Some(Spot::Handle),
            (Values::Stops(_), Some(stop)) => Some(Spot::Stop(stop)),
            (Values::Stops(_), None) => self.step(Spot::Handle, false, Stride::ToEnd),
        }
    }

    /// The stop that a key leads to. It goes no further than the ends.
    pub fn step(&self, from: Spot, forward: bool, stride: Stride) -> Option<Spot> {
        let Values::Stops(stops) = &self.values else {
            return None;
        };
        let order = match self.goes_by_x {
            true => stops.by_x.get_or_init(|| argsort(&stops.x)),
            false => &Vec::from_iter(0..stops.x.len()),
        };
        let last = order.len().checked_sub(1)?;
        let rank = order.iter().position(|&stop| Spot::Stop(stop) == from);
        let length = match stride {
            Stride::Short => 1,
            Stride::Long => (order.len() as f64 * LONG_STRIDE).ceil() as usize,
            Stride::ToEnd => last,
        };
        let next = match forward {
            true => (rank.unwrap_or(0) + length).min(last),
            false => rank.unwrap_or(0).saturating_sub(length),
        };
        Some(Spot::Stop(order[next]))
    }

    /// Moves the handle, as a drag to the right and up would.
    pub fn nudge(&self, frame: Frame, (right, up): Point, stride: Stride) -> Option<Action> {
        let share = match stride {
            Stride::Short => SHORT_STRIDE,
            Stride::Long => LONG_STRIDE,
            Stride::ToEnd => 1.0,
        };
        let (right, up) = match self.aim {
            Aim::Across => (right + up, 0.0),
            Aim::Down | Aim::Both => (right, up),
        };
        let start = frame.pixel(self.handle()?);
        let now = (
            start.0 + right * share * frame.across.length(),
            start.1 - up * share * frame.down.length(),
        );
        self.pick()?(&Touch { frame, start, now })
    }

    /// `None` if the chart no longer has this spot. A value off the chart is shown at its edge.
    pub fn callout(&self, frame: &Frame, spot: Spot) -> Option<Callout> {
        let (at, readout) = match (&self.values, spot) {
            (Values::Stops(stops), Spot::Stop(stop)) => {
                let at = (*stops.x.get(stop)?, stops.y[stop]);
                (at, (stops.describe)(stop))
            }
            (Values::Field(field), Spot::Place(at)) => (at, (field.describe)(at)),
            (Values::Field(field), Spot::Handle) => (field.handle, (field.describe)(field.handle)),
            (Values::Stops(_), _) | (Values::Field(_), Spot::Stop(_)) => return None,
        };
        let pixel = inside(frame, frame.pixel(at));
        let (pixel, pointer) = match self.aim {
            Aim::Across => ((pixel.0, frame.down.low), Pointer::Rule(frame.down)),
            Aim::Down | Aim::Both => (pixel, Pointer::Ring),
        };
        Some(Callout {
            readout,
            pixel,
            pointer,
        })
    }

    /// Its keys, for a screen reader.
    pub fn keys(&self) -> &'static str {
        match (&self.values, &self.choose) {
            (Values::Field(_), _) => "Arrows move its dot.",
            (Values::Stops(_), Some(_)) => "Arrows step through its values, and Enter chooses one.",
            (Values::Stops(_), None) => "Arrows step through its values.",
        }
    }
}

fn inside(frame: &Frame, (x, y): Point) -> Point {
    (frame.across.clamp(x), frame.down.clamp(y))
}
