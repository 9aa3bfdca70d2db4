//! The equation above the plot, which opens to show all of its digits.
//!
//! The style sheet fixes its height, so that the axes hold still. Its phrases are measured out of
//! sight, and those that would not fit are left out whole.

use crate::export::{Kept, Room};
use crate::ui::controls::phrases::spaced;
use crate::ui::controls::widgets::{button, classes, group, live, nothing, styled, text, when};
use crate::ui::platform::resizing::on_resize;
use crate::ui::store::Lab;
use crate::ui::store::commands::run;
use crate::views::{Command, ShownEquation};
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::Element;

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
    // The ruler changes size when a font arrives.
    let resized = Trigger::new();
    on_resize(line, move || resized.notify());
    on_resize(ruler, move || resized.notify());
    let fitted = RwSignal::new(Vec::new());
    Effect::new(move |_| {
        resized.track();
        let phrases = fit(&shown.read(), &line.get()?.into(), &ruler.get()?.into())?;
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
                <div node_ref=ruler></div>
            </div>
        </div>
    }
    .into_any()
}

fn owner_text(shown: &ShownEquation) -> Option<String> {
    shown.owner.as_ref().map(|(name, _)| format!("{name}:"))
}

/// The phrases that fit in `line`, after the name of their curve.
fn fit(shown: &ShownEquation, line: &Element, ruler: &Element) -> Option<Vec<String>> {
    let phrases = &shown.brief;
    let lay = |text: &str| {
        let span = document().create_element("span").ok()?;
        span.set_attribute("data-text", text).ok()?;
        ruler.append_child(&span).ok().map(|_| span)
    };
    ruler.set_text_content(None);
    let spans: Vec<Element> = phrases.all().map(|text| lay(text)).collect::<Option<_>>()?;
    let owner = owner_text(shown).and_then(|text| lay(&text));
    let term_gap = lay(&phrases.text(Kept::TermGap))?;
    let rest = lay(&phrases.text(Kept::Rest))?;
    let space = lay(" ")?.get_bounding_client_rect();

    let width = |span: &Element| span.get_bounding_client_rect().width();
    let place = line.get_bounding_client_rect();
    let room = Room {
        lines: (((place.height() + SLACK) / space.height()) as usize).max(1),
        width: place.width() - SLACK,
        space: space.width(),
    };
    let widths: Vec<f64> = spans.iter().map(width).collect();
    let owner = owner.as_ref().map(width);
    let term_gap = width(&term_gap);
    let rest = width(&rest);
    let width_of = |kept: &Kept| match *kept {
        Kept::Phrase(position) => widths[position],
        Kept::TermGap => term_gap,
        Kept::Rest => rest,
    };
    let kept =
        phrases.shortened(|kept| room.holds(owner.into_iter().chain(kept.iter().map(width_of))));
    Some(kept.into_iter().map(|kept| phrases.text(kept)).collect())
}

fn full(lab: Lab, shown: Memo<ShownEquation>) -> AnyView {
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
