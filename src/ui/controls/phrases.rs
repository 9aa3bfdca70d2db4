//! Mathematics that breaks only between its terms.

use leptos::prelude::*;

pub fn spaced<'a>(phrases: impl Iterator<Item = &'a String>) -> AnyView {
    let phrase = |phrase: &String| {
        view! {
            <span class="phrase">{phrase.clone()}</span>
            " "
        }
    };
    Vec::from_iter(phrases.map(phrase)).into_any()
}
