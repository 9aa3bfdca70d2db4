//! The elements that the rest of the page is put together from. They take erased types, so each is
//! compiled once however often it is used.

use leptos::prelude::*;
use std::sync::Arc;

pub type Handler = Arc<dyn Fn() + Send + Sync>;

pub fn group(class: &str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class.to_string()>{children}</div> }.into_any()
}

/// A landmark, which screen readers can jump to.
pub fn region(class: &str, label: &str, children: Vec<AnyView>) -> AnyView {
    view! { <section class=class.to_string() aria-label=label.to_string()>{children}</section> }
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
pub fn keyed(
    key: impl Fn() -> usize + Send + Sync + 'static,
    render: impl Fn(usize) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    type Erased<In, Out> = Box<dyn Fn(In) -> Out + Send + Sync>;
    fn erased(key: Erased<(), usize>, render: Erased<usize, AnyView>) -> AnyView {
        let key = Memo::new(move |_| key(()));
        let render = Arc::new(render);
        list(
            Signal::derive(move || vec![key.get().to_string()]),
            Arc::new(move |key| render(key.parse().unwrap_or(0))),
        )
    }
    erased(Box::new(move |()| key()), Box::new(render))
}

/// A view that exists only while `shown` holds.
pub fn when(
    shown: impl Fn() -> bool + Send + Sync + 'static,
    render: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    keyed(
        move || shown().into(),
        move |shown| if shown == 1 { render() } else { nothing() },
    )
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
    pub class: &'static str,
    pub label: String,
    /// Its name for screen readers, if the label is a symbol.
    pub name: Option<&'static str>,
    pub pressed: Option<bool>,
    pub expanded: Option<bool>,
    pub disabled: bool,
}

impl Button {
    pub fn new(class: &'static str, label: &str) -> Button {
        Button {
            class,
            label: label.into(),
            ..Button::default()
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
                aria-label=self.name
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
            Button {
                expanded: Some(open.get()),
                ..Button::new("fold-title", title)
            }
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

pub fn progress(label: &'static str, share: RwSignal<Option<f64>>) -> AnyView {
    live(move || {
        match share.get() {
        Some(share) => {
            view! { <progress aria-label=label max="100" value=format!("{}", (share * 100.0) as u32)></progress> }
                .into_any()
        }
        None => nothing(),
    }
    })
}
