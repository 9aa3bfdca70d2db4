//! The controls of the two models.

use super::block::{Block, Item, Style};
use super::report::Blocks;
use super::slider::Slider;
use crate::analysis::Study;
use crate::regression::{Basis, Loss, Span};
use crate::scene::{Action, Key, Knob, Named, keys};
use crate::text::number::{exact, rounded_to};

impl Knob {
    pub fn setting(self) -> &'static Key {
        [
            &keys::DEGREE,
            &keys::COUNT,
            &keys::WIDTH,
            &keys::RIDGE,
            &keys::TAU,
        ][self as usize]
    }

    pub(super) fn slider(self, study: &Study) -> Slider {
        let key = self.setting();
        let value = self.value(study);
        let range = self.range(study.domain, study.points());
        match self {
            Knob::Degree | Knob::Count => Slider::whole(key, value as usize, range),
            Knob::Tau if study.scene.has_several_inputs() => {
                let label = "Bandwidth τ, in standard deviations".into();
                let mut slider = Slider::logarithmic(key, value, range)
                    .ends("follows each point", "one flat plane");
                slider.label = label;
                slider
            }
            Knob::Tau => Slider::logarithmic(key, value, range)
                .ends("follows each point", "one straight line"),
            _ => Slider::logarithmic(key, value, range),
        }
    }
}

/// The usual control for one setting.
pub fn control(study: &Study, key: &'static Key, out: &mut Blocks) {
    let data = &study.scene.data;
    let recipe = &study.scene.data.recipe;
    if let Some(knob) = Knob::ALL.iter().find(|knob| knob.setting() == key) {
        return out.slider(knob.slider(study));
    }
    match key.name {
        "basis" => {
            let offered =
                |name: &str| name != Basis::Terms.key() || study.settings.basis == Basis::Terms;
            out.choice_among(key, Style::Segments, study.settings.basis.key(), &offered);
        }
        "terms" => out.choice(key, Style::Ticks),
        "n" => out.slider(Slider::logarithmic(
            key,
            recipe.count as f64,
            Span::new(1.0, 1e5),
        )),
        "noise" => out.slider(Slider::linear(key, recipe.noise, Span::UNIT)),
        "outliers" => out.slider(Slider::linear(key, recipe.outliers, Span::new(0.0, 0.3))),
        "fresh" => out.slider(Slider::whole(key, data.fresh, Span::new(0.0, 200.0))),
        "test_share" => out.slider(Slider::linear(key, data.test_share, Span::new(0.0, 0.8))),
        "probe" => out.slider(Slider::linear(key, study.probe(), study.window.x)),
        "seed" => out.entry(key, key.text(&study.scene)),
        "domain" => {
            let end = |value: f64| exact(rounded_to(value, study.domain.length() / 1e3));
            out.entry(
                key,
                format!("{}, {}", end(study.domain.low), end(study.domain.high)),
            );
        }
        _ => match key.names(&study.scene).len() {
            0 => out.toggle(key),
            1..=4 => out.choice(key, Style::Segments),
            _ => out.choice(key, Style::Menu),
        },
    }
}

pub(super) fn controls(study: &Study, keys: &[&'static Key], out: &mut Blocks) {
    keys.iter().for_each(|key| control(study, key, out));
}

pub fn basis_card(study: &Study) -> Vec<Block> {
    let settings = &study.settings;
    let mut out = Blocks::new(&study.scene);
    control(study, &keys::BASIS, &mut out);
    match settings.basis {
        Basis::Polynomial => control(study, &keys::DEGREE, &mut out),
        Basis::Terms => control(study, &keys::TERMS, &mut out),
        _ => controls(study, &[&keys::COUNT, &keys::WIDTH], &mut out),
    }
    let start = out.list.len();
    match settings.loss {
        Loss::Squared => control(study, &keys::RIDGE, &mut out),
        Loss::Absolute => out.aside("Ridge applies to squared loss only."),
    }
    controls(study, &[&keys::LOSS, &keys::INTERCEPT], &mut out);
    let by_terms = settings.basis == Basis::Terms;
    let other = if by_terms {
        Basis::Polynomial
    } else {
        Basis::Terms
    };
    let switch = Item::new(
        "Pick terms: x², √x, ln x, …",
        Action::Set(&keys::BASIS, other.key().into()),
    );
    out.items("", Style::Ticks, vec![switch.on(by_terms)]);
    if !study.scene.has_several_inputs() {
        control(study, &keys::DOMAIN, &mut out);
    }
    out.fold_from(start, "Ridge, loss, intercept");
    // A folded setting that changes the fit must not go unseen.
    let unusual = [
        (settings.penalty() > 0.0)
            .then(|| format!("ridge λ = {}", crate::text::number::short(settings.ridge))),
        (settings.loss == Loss::Absolute).then(|| "absolute loss".into()),
        (!settings.intercept).then(|| "no intercept".into()),
    ];
    let unusual: Vec<String> = unusual.into_iter().flatten().collect();
    if !unusual.is_empty() {
        out.aside(&format!("In force: {}.", unusual.join(", ")));
    }
    out.list
}

pub fn lwr_card(study: &Study) -> Vec<Block> {
    vec![Block::Slider(Knob::Tau.slider(study))]
}
