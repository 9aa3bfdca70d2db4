//! Turns a figure into strokes of a painter: axes, then marks, then labels, then the legend.

use super::canvas::Canvas;
use super::figure::{Figure, Form, Page};
use super::labels::{Label, LabelMemory, arrange};
use super::legend::Legend;
use super::paint::{Paint, opacity, width};
use super::painter::Painter;
use super::rect::Rect;
use super::text::Weight;
use super::theme::Ink;

/// `memory` has the places of the first chart's labels. Those below it have none to keep steady.
pub fn render(figure: &Figure, page: &Page, painter: &dyn Painter, memory: &mut LabelMemory) {
    let sheet = Rect::between((0.0, 0.0), (page.width, page.height));
    painter.polygon(&sheet.corners(), Paint::PAPER);
    let frames = figure.frames(page);
    let page = &figure.zoomed_to_suit(page);
    for (index, (chart, &frame)) in figure.charts.iter().zip(&frames).enumerate() {
        let canvas = Canvas {
            painter,
            page,
            frame,
        };
        let draw_marks = || chart.marks.iter().for_each(|mark| canvas.mark(mark));
        if figure.form == Form::Thumbnail {
            return draw_marks();
        }
        canvas.axes(chart, index == 0, index + 1 == frames.len());
        draw_marks();
        let memory = match index {
            0 => &mut *memory,
            _ => &mut LabelMemory::default(),
        };
        write_labels(&arrange(&chart.marks, frame, page.zoom, memory), &canvas);
    }
    if figure.form == Form::WithLegend {
        Legend::new(figure, page).draw(painter);
    }
}

fn write_labels(labels: &[Label], canvas: &Canvas) {
    let Canvas { painter, page, .. } = canvas;
    for label in labels {
        let backing = Ink::Paper.fill(opacity::LABEL_BACKING);
        painter.polygon(&label.rect.corners(), backing);
    }
    for label in labels {
        if let Some(leader) = label.leader {
            let paint = label.ink.line(width::HAIRLINE * page.zoom);
            painter.path(&leader, paint.faded(opacity::HALF));
        }
        let paint = label.ink.fill(opacity::SOLID);
        let at = label.origin(page.zoom);
        painter.text(&label.text, at, label.align, paint, Weight::Bold);
    }
}
