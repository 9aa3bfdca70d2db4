//! The equation above the plot, which opens to show all of its digits.
//!
//! The style sheet fixes its height, so that the axes hold still. Its phrases are measured out of
//! sight, and those that would not fit are left out whole.

use crate::export::{Kept, Room};
use crate::ui::controls::phrases::spaced;
use crate::ui::controls::widgets::{button, classes, group, live, nothing, styled, text, when};
use crate::ui::platform::browser::scroll_to;
use crate::ui::platform::resizing::on_resize;
use crate::ui::store::Lab;
use crate::ui::store::commands::run;
use crate::views::{Command, ShownEquation};
use leptos::html::Div;
use leptos::prelude::*;
use std::collections::BTreeMap;
use web_sys::{DomRect, Element, ScrollLogicalPosition};

/// Pixels kept free at the end of a line, since the browser rounds widths in its own way.
const SLACK: f64 = 2.0;

pub fn equation(lab: Lab) -> AnyView {
    let open = RwSignal::new(false);
    let shown = Memo::new(move |_| {
        let plot = lab.results.main_plot.get();
        plot.map(|plot| plot.equation(&lab.results.overlay.read()))
            .unwrap_or_default()
    });
    styled(
        move || classes("equations", &[("behind", lab.results.behind.get().plot)]),
        vec![
            brief(shown, open),
            when(
                move || open.get() && !shown.read().brief.is_empty(),
                move || full(lab, shown),
            ),
        ],
    )
}

fn brief(shown: Memo<ShownEquation>, open: RwSignal<bool>) -> AnyView {
    let line = NodeRef::<Div>::new();
    let ruler = NodeRef::<Div>::new();
    let measures = StoredValue::new(None::<Measures>);
    let resized = Trigger::new();
    let measure_afresh = move || {
        measures.set_value(None);
        resized.notify();
    };
    on_resize(line, measure_afresh);
    // The ruler's sample changes size when a font arrives.
    on_resize(ruler, measure_afresh);
    let fitted = RwSignal::new(Vec::new());
    Effect::new(move |_| {
        resized.track();
        let ruler: Element = ruler.get()?.into();
        let line: Element = line.get()?.into();
        let mut measures = measures.write_value();
        if measures.is_none() {
            *measures = Measures::new(&line, &ruler);
        }
        let phrases = measures.as_mut()?.fit(&shown.read(), &ruler);
        if fitted.with_untracked(|fitted| *fitted != phrases) {
            fitted.set(phrases);
        }
        Some(())
    });
    let opener = move || {
        let content = live(move || {
            let owner = shown.with(|shown| {
                let (_, ink) = shown.owner.as_ref()?;
                let class = format!("owner {}", ink.css_class());
                Some(view! { <span class=class>{owner_text(shown)}</span> }.into_any())
            });
            let phrases = fitted.with(|fitted| spaced(fitted.iter()));
            vec![owner.unwrap_or_else(nothing), text("", " "), phrases].into_any()
        });
        view! {
            <button
                class="equation"
                aria-expanded=move || open.get().to_string()
                on:click=move |_| open.update(|open| *open ^= true)
            >
                {content}
            </button>
        }
        .into_any()
    };
    view! {
        <div class="equation-line" node_ref=line>
            {when(move || !shown.read().brief.is_empty(), opener)}
            <div class="equation-ruler" aria-hidden="true">
                <div node_ref=ruler>
                    <span data-text="ŷ = 0.0x"></span>
                </div>
            </div>
        </div>
    }
    .into_any()
}

fn owner_text(shown: &ShownEquation) -> Option<String> {
    shown.owner.as_ref().map(|(name, _)| format!("{name}:"))
}

/// What has been measured since the line last changed size or font. Measuring makes the browser
/// lay out the page, which a drag cannot afford in every frame.
struct Measures {
    room: Room,
    /// By text with 0 for every digit: no digit is wider, and the fit then holds still in a drag.
    widths: BTreeMap<String, f64>,
}

impl Measures {
    fn new(line: &Element, ruler: &Element) -> Option<Measures> {
        let space = measure(ruler, " ")?;
        let place = line.get_bounding_client_rect();
        let room = Room {
            lines: (((place.height() + SLACK) / space.height()) as usize).max(1),
            width: place.width() - SLACK,
            space: space.width(),
        };
        Some(Measures {
            room,
            widths: BTreeMap::new(),
        })
    }

    fn width(&mut self, ruler: &Element, text: &str) -> f64 {
        let zeros = text.replace(|letter: char| letter.is_ascii_digit(), "0");
        let measured = |text: &String| measure(ruler, text).map_or(0.0, |size| size.width());
        *self.widths.entry(zeros).or_insert_with_key(measured)
    }

    /// The phrases that fit, after the name of their curve.
    fn fit(&mut self, shown: &ShownEquation, ruler: &Element) -> Vec<String> {
        let phrases = &shown.brief;
        let mut width = |text: &str| self.width(ruler, text);
        let widths: Vec<f64> = phrases.all().map(|text| width(text)).collect();
        let owner = owner_text(shown).map(|text| width(&text));
        let term_gap = width(&phrases.text(Kept::TermGap));
        let rest = width(&phrases.text(Kept::Rest));
        let width_of = |kept: &Kept| match *kept {
            Kept::Phrase(position) => widths[position],
            Kept::TermGap => term_gap,
            Kept::Rest => rest,
        };
        let fits = |kept: &[Kept]| {
            self.room
                .holds(owner.into_iter().chain(kept.iter().map(width_of)))
        };
        phrases
            .shortened(fits)
            .into_iter()
            .map(|kept| phrases.text(kept))
            .collect()
    }
}

fn measure(ruler: &Element, text: &str) -> Option<DomRect> {
    let span = document().create_element("span").ok()?;
    span.set_attribute("data-text", text).ok()?;
    ruler.append_child(&span).ok()?;
    let size = span.get_bounding_client_rect();
    span.remove();
    Some(size)
}

fn full(lab: Lab, shown: Memo<ShownEquation>) -> AnyView {
    scroll_to(".full-equation", ScrollLogicalPosition::Nearest);
    let copies = live(move || {
        let copy =
            |(label, command): (&str, Command)| button("", label, move || run(lab, &command));
        let ShownEquation { copies, .. } = shown.get();
        if copies.is_empty() {
            return nothing();
        }
        group("buttons", copies.into_iter().map(copy).collect())
    });
    // A long one scrolls, so the keyboard must be able to reach it.
    let formula = view! {
        <div class="formula" role="group" aria-label="Full equation" tabindex="0">
            {live(move || spaced(shown.read().full.all()))}
        </div>
    };
    group("full-equation card stack", vec![formula.into_any(), copies])
}
