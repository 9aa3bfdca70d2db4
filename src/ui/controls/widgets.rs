//! The elements that the rest of the page is put together from. They take erased types, so each is
//! compiled once however often it is used.

use leptos::prelude::*;
use std::sync::{Arc, Mutex};

pub type Handler = Arc<dyn Fn() + Send + Sync>;

pub fn group(class: &str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class.to_string()>{children}</div> }.into_any()
}

/// A landmark, which screen readers can jump to.
pub fn region(class: &str, label: &str, children: Vec<AnyView>) -> AnyView {
    view! {
        <section class=class.to_string() aria-label=label.to_string()>
            {children}
        </section>
    }
    .into_any()
}

/// A group whose class follows `class`.
pub fn styled(
    class: impl Fn() -> String + Send + Sync + 'static,
    children: Vec<AnyView>,
) -> AnyView {
    fn erased(class: Signal<String>, children: Vec<AnyView>) -> AnyView {
        view! { <div class=class>{children}</div> }.into_any()
    }
    erased(Signal::derive(class), children)
}

pub fn text(class: &'static str, text: &str) -> AnyView {
    view! { <span class=class>{text.to_string()}</span> }.into_any()
}

pub fn heading(text: &str) -> AnyView {
    view! { <h2 tabindex="-1">{text.to_string()}</h2> }.into_any()
}

/// Markup made at build time.
pub fn markup(html: &'static str) -> AnyView {
    view! { <div class="prose" inner_html=html></div> }.into_any()
}

pub fn nothing() -> AnyView {
    ().into_any()
}

/// A view that is brought up to date, in place, whenever a signal that it reads changes.
pub fn live(render: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn erased(render: Box<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
        render.into_any()
    }
    erased(Box::new(render))
}

/// Like [`live`], but only when `key` changes; for views that own state or are costly.
pub fn keyed<Key: Clone + PartialEq + Send + Sync + 'static>(
    key: impl Fn() -> Key + Send + Sync + 'static,
    render: impl Fn(Key) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let current = Arc::new(Mutex::new(None));
    let latest = current.clone();
    let has_changed = move || {
        let key = key();
        latest
            .lock()
            .is_ok_and(|mut latest| latest.replace(key.clone()) != Some(key))
    };
    let render = move || {
        let key = current.lock().ok().and_then(|key| key.clone());
        key.map_or_else(nothing, &render)
    };
    rebuilt(Box::new(has_changed), Box::new(render))
}

/// A view that is built anew whenever `has_changed` says so.
fn rebuilt(
    has_changed: Box<dyn Fn() -> bool + Send + Sync>,
    render: Box<dyn Fn() -> AnyView + Send + Sync>,
) -> AnyView {
    let version =
        Memo::new(move |last: Option<&usize>| last.unwrap_or(&0) + usize::from(has_changed()));
    list(
        Signal::derive(move || vec![version.get().to_string()]),
        Arc::new(move |_| render()),
    )
}

/// A view that exists only while `shown` holds.
pub fn when(
    shown: impl Fn() -> bool + Send + Sync + 'static,
    render: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    keyed(shown, move |shown| if shown { render() } else { nothing() })
}

/// `base`, followed by each of the `extras` that is on.
pub fn classes(base: &str, extras: &[(&str, bool)]) -> String {
    let on = extras.iter().filter(|(_, is_on)| *is_on);
    on.fold(base.into(), |all, (name, _)| format!("{all} {name}"))
}

/// One view per name, which is kept, with its focus and state, for as long as its name is.
pub fn list(
    names: Signal<Vec<String>>,
    render: Arc<dyn Fn(String) -> AnyView + Send + Sync>,
) -> AnyView {
    view! { <For each=move || names.get() key=String::clone children=move |name| render(name) /> }
        .into_any()
}

#[derive(Default)]
pub struct Button {
    class: &'static str,
    label: String,
    name: Option<String>,
    pressed: Option<bool>,
    expanded: Option<bool>,
    disabled: bool,
}

impl Button {
    pub fn new(class: &'static str, label: &str) -> Button {
        Button {
            class,
            label: label.into(),
            ..Button::default()
        }
    }

    /// One whose label is a symbol, with a `name` for screen readers.
    pub fn symbol(class: &'static str, symbol: &str, name: &str) -> Button {
        Button {
            name: Some(name.into()),
            ..Button::new(class, symbol)
        }
    }

    pub fn pressed(self, pressed: bool) -> Button {
        Button {
            pressed: Some(pressed),
            ..self
        }
    }

    pub fn expanded(self, expanded: bool) -> Button {
        Button {
            expanded: Some(expanded),
            ..self
        }
    }

    pub fn enabled(self, enabled: bool) -> Button {
        Button {
            disabled: !enabled,
            ..self
        }
    }

    pub fn view(self, press: impl Fn() + Send + Sync + 'static) -> AnyView {
        self.erased(Arc::new(press))
    }

    fn erased(self, press: Handler) -> AnyView {
        let word = |flag: Option<bool>| flag.map(|flag| if flag { "true" } else { "false" });
        let disabled = self.disabled;
        // A truly disabled button would drop the keyboard's focus.
        view! {
            <button
                class=self.class
                aria-label=self.name.clone()
                title=self.name
                aria-pressed=word(self.pressed)
                aria-expanded=word(self.expanded)
                aria-disabled=word(disabled.then_some(true))
                on:click=move |_| {
                    if !disabled {
                        press();
                    }
                }
            >
                {self.label}
            </button>
        }
        .into_any()
    }
}

pub fn button(
    class: &'static str,
    label: &str,
    press: impl Fn() + Send + Sync + 'static,
) -> AnyView {
    Button::new(class, label).view(press)
}

pub fn fold(title: &'static str, content: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn erased(title: &'static str, content: Box<dyn Fn() -> AnyView + Send + Sync>) -> AnyView {
        let open = RwSignal::new(false);
        let switch = live(move || {
            Button::new("fold-title", title)
                .expanded(open.get())
                .view(move || open.update(|open| *open ^= true))
        });
        group(
            "fold",
            vec![
                switch,
                when(move || open.get(), move || group("stack", vec![content()])),
            ],
        )
    }
    erased(title, Box::new(content))
}

/// A ✕ that screen readers know by `name`.
pub fn close_button(name: &'static str, press: impl Fn() + Send + Sync + 'static) -> AnyView {
    Button::symbol("quiet symbol", "✕", name).view(press)
}

pub fn tick(label: &str, on: bool, change: Handler) -> AnyView {
    view! {
        <label class="tick">
            <input type="checkbox" prop:checked=on on:change=move |_| change() />
            {label.to_string()}
        </label>
    }
    .into_any()
}

pub fn progress(label: &'static str, fraction: RwSignal<Option<f64>>) -> AnyView {
    let bar = move |fraction: f64| {
        let percent = ((fraction * 100.0) as u32).to_string();
        view! { <progress aria-label=label max="100" value=percent></progress> }.into_any()
    };
    live(move || fraction.get().map_or_else(nothing, bar))
}
