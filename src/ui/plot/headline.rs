//! The scores that stay in sight on a phone or a projector. They carry the `data-metric` hooks,
//! whose values are those of the model in focus even while the words are another curve's.

use crate::data::roles::Role;
use crate::text::number::exact;
use crate::ui::controls::widgets::{classes, group, live, text};
use crate::ui::store::Lab;
use leptos::prelude::*;

fn metric(name: &'static str, value: Option<f64>, shown: &str) -> AnyView {
    let value = value.map(exact).unwrap_or_default();
    view! {
        <span data-metric=name data-value=value>
            {shown.to_string()}
        </span>
    }
    .into_any()
}

pub fn headline(lab: Lab) -> AnyView {
    live(move || {
        let scores = lab.results.visible_scores();
        let scene = lab.scene();
        let words = scores.headline();
        let shown = |words: &str| if scene.conceals_scores() { "" } else { words }.to_string();
        // In a lesson, the left-out error would give away what hidden test points are about to show.
        let is_teasing = lab.in_lesson() && scene.seals(Role::Test);
        let training = scores.of(scores.focus).training.unwrap_or_default();
        let later = scores.of(scores.focus).later.clone().unwrap_or_default();
        let on_training = vec![
            text("whose", &shown(&words.whose)),
            metric("r2", training.r2, &shown(&words.r2)),
            metric("rmse", training.rmse, &shown(&words.training_error)),
        ];
        let unseen = shown(if is_teasing { "" } else { &words.unseen_error });
        let unshown = vec![
            metric("n", Some(scores.training_count as f64), ""),
            metric("validation_n", Some(scores.validation_count as f64), ""),
            metric("validation_rmse", later.validation.rmse, ""),
            metric("test_n", Some(scores.test_count as f64), ""),
            metric("test_rmse", later.test.rmse, ""),
        ];
        let base = format!("headline {}", words.ink.css_class());
        let class = classes(&base, &[("behind", lab.results.behind.get().plot)]);
        let texts = [
            &words.whose,
            &words.r2,
            &words.training_error,
            &words.unseen_error,
        ];
        let characters: usize = texts.iter().map(|text| text.chars().count()).sum();
        let parts = vec![
            group("on-training", on_training),
            metric("loo_rmse", later.left_out_rmse(), &unseen),
            group("hooks", unshown),
        ];
        view! {
            <div class=class style=format!("--characters:{characters}")>
                {parts}
            </div>
        }
        .into_any()
    })
}
