//! The text of a drawn figure, read back from its SVG and measured with DejaVu Sans's own widths.

use crate::support::page::report;
use crate::support::study;
use regression_lab::pace::finish;
use regression_lab::plot::{FINE, Figure, Page, Point, svg};
use regression_lab::regression::Span;
use regression_lab::views::MainPlot;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::LazyLock;

/// How far DejaVu Sans's letters reach above and below the baseline, in ems.
const ASCENT: f64 = 0.76;
const DESCENT: f64 = 0.24;

/// In ems, by letter and by whether it is bold.
static WIDTHS: LazyLock<HashMap<(char, bool), f64>> = LazyLock::new(|| {
    let tables: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/dejavu-widths.json")).unwrap();
    let mut widths = HashMap::new();
    for (name, is_bold) in [("regular", false), ("bold", true)] {
        for (hundredths, letters) in tables[name].as_object().unwrap() {
            let ems = hundredths.parse::<f64>().unwrap() / 100.0;
            let letters = letters.as_str().unwrap().chars();
            widths.extend(letters.map(|letter| ((letter, is_bold), ems)));
        }
    }
    widths
});

pub const fn page(width: f64, height: f64, zoom: f64) -> Page {
    Page {
        width,
        height,
        density: 1.0,
        zoom,
        dark: false,
    }
}

/// The size that figures are saved at.
pub const SLIDE: Page = page(1280.0, 720.0, 1.75);

#[derive(Clone, Debug)]
pub struct Text {
    pub words: String,
    /// Labels of marks are bold.
    pub is_bold: bool,
    pub across: Span,
    pub down: Span,
}

impl Text {
    pub fn centre(&self) -> Point {
        (self.across.middle(), self.down.middle())
    }

    pub fn distance(&self, (x, y): Point) -> f64 {
        (x - self.across.clamp(x)).hypot(y - self.down.clamp(y))
    }

    fn overlaps(&self, other: &Text) -> bool {
        let meet = |a: Span, b: Span| a.low < b.high && b.low < a.high;
        meet(self.across, other.across) && meet(self.down, other.down)
    }
}

pub fn texts_of(svg: &str) -> Vec<Text> {
    let read = |element: &str| {
        let (tag, rest) = element.split_once('>').unwrap();
        let attribute = |name: &str| tag.split(&format!(" {name}=\"")).nth(1)?.split('"').next();
        let pixels = |name: &str| attribute(name).unwrap().parse::<f64>().unwrap() / FINE;
        let words = rest.split_once("</text>").unwrap().0.trim();
        let is_bold = attribute("font-weight") == Some("bold");
        let size = pixels("font-size");
        let ems = |letter| {
            WIDTHS
                .get(&(letter, is_bold))
                .unwrap_or_else(|| panic!("no width for {letter}"))
        };
        let width = size * words.chars().map(ems).sum::<f64>();
        let left = match attribute("text-anchor").unwrap() {
            "start" => pixels("x"),
            "middle" => pixels("x") - width / 2.0,
            _ => pixels("x") - width,
        };
        Text {
            words: words.into(),
            is_bold,
            across: Span::new(left, left + width),
            down: Span::new(pixels("y") - ASCENT * size, pixels("y") + DESCENT * size),
        }
    };
    svg.split("<text").skip(1).map(read).collect()
}

pub fn texts(figure: &Figure, page: &Page) -> Vec<Text> {
    texts_of(&svg(figure, page))
}

/// Text that leaves the page or overlaps other text.
pub fn collisions(texts: &[Text], page: &Page) -> Vec<String> {
    // Coordinates are rounded to a backend's unit.
    let within =
        |span: Span, length: f64| span.low >= -1.0 / FINE && span.high <= length + 1.0 / FINE;
    let mut faults = Vec::new();
    for (position, text) in texts.iter().enumerate() {
        if !within(text.across, page.width) || !within(text.down, page.height) {
            faults.push(format!("{:?} leaves the page", text.words));
        }
        for other in texts[..position]
            .iter()
            .filter(|other| other.overlaps(text))
        {
            faults.push(format!("{:?} overlaps {:?}", text.words, other.words));
        }
    }
    faults
}

/// The main plot, then the open view's figures.
pub fn figures(link: &str) -> Vec<Figure> {
    let study = Rc::new(study(link));
    let report = report(&study);
    let main = finish(MainPlot::new(study)).drawing(&report.overlay, None);
    let all = [&main.figure].into_iter().chain(&report.figures);
    all.map(|figure| Figure::clone(figure)).collect()
}
