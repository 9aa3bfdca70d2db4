//! Where labels go, and that they hold still.

use crate::picture::{Text, figures, page, texts, texts_of};
use regression_lab::plot::{
    Axis, Chart, Figure, Ink, LabelMemory, Mark, Marker, Page, next_svg, radius, width,
};
use regression_lab::regression::Span;

const PAGE: Page = page(520.0, 380.0, 1.0);

fn figure(marks: Vec<Mark>) -> Figure {
    let axis = || Axis::linear(Span::UNIT, "");
    Figure {
        charts: vec![Chart::new(axis(), axis(), marks)],
        ..Figure::default()
    }
}

fn label(texts: Vec<Text>, start: &str) -> Text {
    let is_it = |text: &Text| text.is_bold && text.words.starts_with(start);
    texts.into_iter().find(is_it).expect(start)
}

/// From a label to a line, by trying points that are close together along it.
fn distance(text: &Text, figure: &Figure, line: &Mark) -> f64 {
    let Mark::Line { x, y, .. } = line else {
        return f64::INFINITY;
    };
    let frame = figure.frames(&PAGE)[0];
    let mut least = f64::INFINITY;
    for i in 1..x.len() {
        let a = frame.pixel((x[i - 1], y[i - 1]));
        let b = frame.pixel((x[i], y[i]));
        for t in Span::UNIT.grid(600) {
            least = least.min(text.distance((a.0 + t * (b.0 - a.0), a.1 + t * (b.1 - a.1))));
        }
    }
    least
}

#[test]
fn a_lines_label_is_beside_it_and_nearer_to_it_than_to_a_line_that_it_merges_with() {
    let paint = Ink::Basis.line(width::BOLD);
    for start in [0.0, 0.2, 0.4, 0.6, 0.9, 4.0, -9.0] {
        let own = Mark::labelled(&[0.0, 1.0], &[start, 0.5], paint, "Sloping line");
        let other = Mark::labelled(&[0.0, 1.0], &[0.5, 0.5], paint, "Level line");
        let figure = figure(vec![own.clone(), other.clone()]);
        for (name, own, other) in [("Sloping", &own, &other), ("Level", &other, &own)] {
            let text = label(texts(&figure, &PAGE), name);
            let gap = distance(&text, &figure, own);
            assert!(
                (width::BOLD / 2.0..12.0).contains(&gap),
                "{name}, {start}: {gap}"
            );
            assert!(
                distance(&text, &figure, other) > 2.0 * gap,
                "{name}, {start}"
            );
        }
    }
}

#[test]
fn a_points_label_goes_round_it_to_avoid_a_line() {
    let at = (0.5, 0.5);
    let line = Mark::line(&[0.0, 1.0], &[0.555, 0.555], Ink::Basis.line(width::BOLD));
    let mut marks = vec![
        Mark::dot(at, Marker::Knob, Ink::Mine.dot(radius::HANDLE)),
        Mark::label(at, 18.0, "best", Ink::Mine),
    ];
    let free = figure(marks.clone());
    let point = free.frames(&PAGE)[0].pixel(at);
    assert!(label(texts(&free, &PAGE), "best").down.high < point.1);
    marks.push(line.clone());
    let crossed = figure(marks);
    let text = label(texts(&crossed, &PAGE), "best");
    assert!(distance(&text, &crossed, &line) > width::BOLD / 2.0);
    assert!((radius::HANDLE..16.0).contains(&text.distance(point)));
}

/// How often a label moves by more than a line of text, over a series of figures.
fn jumps(figures: impl Iterator<Item = Figure>, name: &str) -> usize {
    let mut memory = LabelMemory::default();
    let place = |figure| label(texts_of(&next_svg(&figure, &PAGE, &mut memory)), name).centre();
    let places: Vec<_> = figures.map(place).collect();
    let is_jump =
        |pair: &&[(f64, f64)]| (pair[0].0 - pair[1].0).hypot(pair[0].1 - pair[1].1) > 12.0;
    places.windows(2).filter(is_jump).count()
}

#[test]
fn a_label_gives_way_to_a_trembling_hand_once() {
    let line = Mark::labelled(
        &[0.0, 1.0],
        &[0.5, 0.5],
        Ink::Basis.line(width::BOLD),
        "Level",
    );
    let mut most = 0;
    for height in Span::new(0.45, 0.62).grid(60) {
        let frame = |step: u32| {
            let at = (0.95, height + 0.006 * f64::from(step % 2));
            figure(vec![
                line.clone(),
                Mark::dot(at, Marker::Knob, Ink::Mine.dot(radius::HANDLE)),
            ])
        };
        most = most.max(jumps((0..10).map(frame), "Level"));
    }
    assert_eq!(most, 1);
}

#[test]
fn labels_seldom_jump_in_a_drag() {
    const STEPS: u32 = 100;
    // A curve that sweeps across the points has to take its label round some of them.
    const MOST_JUMPS: usize = 6;
    type Link = fn(f64) -> String;
    let drags: [(&str, usize, Link); 4] = [
        ("By hand", 0, |t| {
            format!("panel=weights&weight=1&nudge={}", 0.05 + t)
        }),
        ("My line", 0, |t| {
            format!("panel=line&show_best=1&line=0,{}", 2.0 * t - 1.0)
        }),
        ("Training", 1, |t| {
            format!("degree=3&ridge={}", 1e-5 * 1e3_f64.powf(t))
        }),
        ("95% conf", 0, |t| {
            format!(
                "panel=table&show_confidence=1&degree=2&x=0,1,2,3,4,5,6,7&y=0,2,3,3,4,{},2,0",
                1.0 + 2.5 * t
            )
        }),
    ];
    for (name, position, link) in drags {
        let frame = |step: u32| figures(&link(f64::from(step) / f64::from(STEPS))).remove(position);
        let count = jumps((0..STEPS).map(frame), name);
        assert!(count <= MOST_JUMPS, "{name} jumps {count} times");
    }
}
