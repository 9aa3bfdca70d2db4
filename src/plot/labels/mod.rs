//! Places a chart's labels: greedy selection among candidate positions, as in map labelling.
//!
//! Each label in turn takes the cheapest of its places. A place costs more the further it is from
//! the usual one, and for each line and dot that it covers. No label leaves the chart, or covers a
//! handle or another label: one that has no other place is left out.

mod obstacles;
mod places;

use super::clip;
use super::figure::Frame;
use super::mark::Mark;
use super::painter::Align;
use super::point::{Point, distance};
use super::rect::Rect;
use super::text::{LINE_HEIGHT, Weight};
use super::theme::Ink;
use obstacles::Obstacles;
use places::{Place, Room};

/// The room on each side of a label's text, in pixels.
const PADDING: f64 = 2.0;
/// How much better a place must be for a label to move there.
const MOVING_COST: f64 = 4.0;
/// The same for a label on a leader, which should come back once there is room.
const RETURNING_COST: f64 = 1.0;
/// The cost of a leader that passes through another label.
const CROSSED_LABEL_COST: f64 = 8.0;

pub struct Label {
    pub text: String,
    pub ink: Ink,
    pub rect: Rect,
    /// Widths are only estimated, so text keeps to the side of `rect` that faces what it names.
    pub align: Align,
    /// A line from the label to what it names.
    pub leader: Option<[Point; 2]>,
}

impl Label {
    /// Where its text is aligned.
    pub fn origin(&self, zoom: f64) -> Point {
        let x = match self.align {
            Align::Left => self.rect.left() + PADDING * zoom,
            Align::Centre => self.rect.centre.0,
            Align::Right => self.rect.right() - PADDING * zoom,
        };
        (x, self.rect.centre.1)
    }
}

/// Where a chart's labels were when it was last drawn. A label stays until another place is clearly
/// better (hysteresis), so it does not flicker between two places during a drag.
#[derive(Clone, Default)]
pub struct LabelMemory {
    bounds: Option<Rect>,
    /// Each label's centre, relative to its `Request::origin`.
    offsets: Vec<(Identity, Point)>,
}

/// What stays the same while the number in a label changes.
#[derive(Clone, PartialEq)]
struct Identity {
    words: String,
    /// How many earlier labels have the same words.
    repeat: usize,
}

struct Request {
    text: String,
    ink: Ink,
    places: Vec<Place>,
    /// What it moves with: its point, or the page if it names a line.
    origin: Point,
    /// The position among the marks of the line that it names.
    line: Option<usize>,
}

pub fn arrange(marks: &[Mark], frame: Frame, zoom: f64, memory: &mut LabelMemory) -> Vec<Label> {
    let bounds = frame.rect();
    let before = std::mem::take(memory);
    memory.bounds = Some(bounds);
    let mut requests: Vec<Request> = (marks.iter().enumerate())
        .filter_map(|(position, mark)| Request::of(position, mark, &frame, zoom))
        .collect();
    if requests.is_empty() {
        return Vec::new();
    }
    // Points choose first, since they have fewer places than lines.
    requests.sort_by_key(|request| request.line.is_some());
    let obstacles = Obstacles::of(marks, frame, zoom);
    let mut labels = Vec::new();
    for mut request in requests {
        let identity = memory.identity(&request.text);
        if let Some(offset) = before.recall(&identity, &bounds) {
            request.favour(offset);
        }
        if let Some(label) = request.cheapest(&obstacles, &labels, &bounds) {
            let (x, y) = label.rect.centre;
            let offset = (x - request.origin.0, y - request.origin.1);
            memory.offsets.push((identity, offset));
            labels.push(label);
        }
    }
    labels
}

impl LabelMemory {
    fn identity(&self, text: &str) -> Identity {
        let in_number = |letter: char| letter.is_ascii_digit() || "−.,".contains(letter);
        let words = text.replace(in_number, "");
        let same = self.offsets.iter().filter(|(id, _)| id.words == words);
        Identity {
            repeat: same.count(),
            words,
        }
    }

    /// Nothing is recalled from a chart of another size.
    fn recall(&self, identity: &Identity, bounds: &Rect) -> Option<Point> {
        self.bounds.filter(|before| before.half == bounds.half)?;
        let (_, offset) = self.offsets.iter().find(|(id, _)| id == identity)?;
        Some(*offset)
    }
}

impl Request {
    fn of(position: usize, mark: &Mark, frame: &Frame, zoom: f64) -> Option<Request> {
        let bounds = frame.rect();
        let fit = |text: &str| {
            let padding = PADDING * zoom;
            let text = Weight::Bold.shortened(text, 2.0 * (bounds.half.0 - padding), zoom);
            let half = (
                Weight::Bold.width(&text, zoom) / 2.0 + padding,
                LINE_HEIGHT * zoom / 2.0,
            );
            (text, Room { half, bounds, zoom })
        };
        match mark {
            Mark::Line {
                x, y, paint, label, ..
            } if !label.is_empty() => {
                let (text, room) = fit(label);
                Some(Request {
                    text,
                    ink: paint.ink,
                    places: room.along(&clip::line(frame, x, y), paint.size * zoom / 2.0),
                    origin: (0.0, 0.0),
                    line: Some(position),
                })
            }
            Mark::Label {
                at,
                lift,
                text,
                ink,
            } => {
                let pixel = Some(frame.pixel(*at)).filter(|(x, y)| !(x + y).is_nan())?;
                let origin = bounds.nearest(pixel);
                let (text, room) = fit(text);
                let places = if *lift == 0.0 {
                    room.upon(origin)
                } else {
                    room.around(origin, lift * zoom)
                };
                Some(Request {
                    text,
                    ink: *ink,
                    places,
                    origin,
                    line: None,
                })
            }
            _ => None,
        }
    }

    /// Makes cheaper the place that is nearest to `offset` from the origin.
    fn favour(&mut self, offset: Point) {
        let centre = (self.origin.0 + offset.0, self.origin.1 + offset.1);
        // A line moves up and down under its label, so height says less about which place it was.
        let away = |place: &Place| {
            let (x, y) = place.rect.centre;
            distance((x, y / 2.0), (centre.0, centre.1 / 2.0))
        };
        let nearest = (self.places.iter_mut()).min_by(|a, b| away(a).total_cmp(&away(b)));
        if let Some(place) = nearest {
            place.cost -= if place.has_leader {
                RETURNING_COST
            } else {
                MOVING_COST
            };
        }
    }

    fn cheapest(&self, obstacles: &Obstacles, placed: &[Label], bounds: &Rect) -> Option<Label> {
        let mut least = f64::INFINITY;
        let mut best = None;
        for place in &self.places {
            let overlaps = |other: &Label| other.rect.gap(&place.rect) < -0.01;
            if place.cost >= least || placed.iter().any(overlaps) {
                continue;
            }
            let crossings = placed.iter().filter(|other| tangles(place, other)).count();
            let own = place.cost + CROSSED_LABEL_COST * crossings as f64;
            let cost = own + obstacles.cost(place, self.line, least - own);
            if cost < least {
                least = cost;
                best = Some(place);
            }
        }
        best.map(|place| Label {
            text: self.text.clone(),
            ink: self.ink,
            rect: place.rect,
            align: facing(place, bounds),
            leader: leader(place),
        })
    }
}

fn leader(place: &Place) -> Option<[Point; 2]> {
    let ends = [place.rect.nearest(place.anchor), place.anchor];
    place.has_leader.then_some(ends)
}

/// Whether the leader of either label runs through the other's text.
fn tangles(place: &Place, other: &Label) -> bool {
    let runs_through = |leader: Option<[Point; 2]>, rect: &Rect| {
        leader.is_some_and(|[from, to]| Rect::between(from, to).gap(rect) < -PADDING)
    };
    runs_through(leader(place), &other.rect) || runs_through(other.leader, &place.rect)
}

fn facing(place: &Place, bounds: &Rect) -> Align {
    let Place { rect, anchor, .. } = place;
    let offset = (anchor.0 - rect.centre.0) / rect.half.0;
    if offset < -0.5 || rect.left() <= bounds.left() + 0.5 && offset < 0.5 {
        Align::Left
    } else if offset > 0.5 || rect.right() >= bounds.right() - 0.5 {
        Align::Right
    } else {
        Align::Centre
    }
}
