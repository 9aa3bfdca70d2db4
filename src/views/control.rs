//! The usual control for each setting that more than one place offers, lessons included.

use super::block::{Item, Style};
use super::blocks::Blocks;
use super::centres;
use super::charts::x_is_date;
use super::input::Entry;
use super::slider::Slider;
use crate::analysis::Study;
use crate::data::roles::Unseen;
use crate::link::{Key, name_of};
use crate::regression::{ModelKind, Span};
use crate::scene::settings::{self, Setting};
use crate::scene::{BasisKind, CheckAgainst, Choice, Knob};
use crate::text::number::rounded_to;
use strum::VariantArray;

pub fn knob(study: &Study, knob: Knob, out: &mut Blocks) {
    out.slider(knob_slider(study, knob));
}

pub fn knob_slider(study: &Study, knob: Knob) -> Slider {
    let value = knob.value(study);
    let range = knob.range(study);
    let slider = match knob {
        Knob::Degree => Slider::whole(&settings::DEGREE, value as usize, range),
        Knob::Count if study.settings.basis == BasisKind::Spline => {
            Slider::whole(&settings::COUNT, value as usize, range).labelled("Knot count")
        }
        Knob::Count => Slider::whole(&settings::COUNT, value as usize, range),
        Knob::Width => Slider::logarithmic(&settings::WIDTH, value, range),
        Knob::Ridge => Slider::logarithmic(&settings::RIDGE, value, range),
        Knob::Lasso => Slider::logarithmic(&settings::LASSO, value, range),
        Knob::Neighbours => Slider::logarithmic(&settings::NEIGHBOURS, value, range)
            .ends("follows each point", "the mean of all"),
        Knob::Tau if study.points().inputs > 1 => Slider::logarithmic(&settings::TAU, value, range)
            .labelled("Bandwidth τ, in standard deviations")
            .ends("follows each point", "one flat plane"),
        Knob::Tau => Slider::logarithmic(&settings::TAU, value, range)
            .ends("follows each point", "one straight line"),
    };
    let is_in_days = x_is_date(study)
        && match knob {
            Knob::Width => !study.scene.is_projected(),
            Knob::Tau => study.points().inputs == 1,
            _ => false,
        };
    let label = format!(
        "{}{}",
        slider.label,
        if is_in_days { ", in days" } else { "" }
    );
    slider.labelled(&label)
}

const USUAL_BASES: [BasisKind; 3] = [
    BasisKind::Polynomial,
    BasisKind::Gaussian,
    BasisKind::Sigmoid,
];
/// Those behind "More", after the way back. The last takes the place of "More", which leads to it.
const FURTHER_BASES: [BasisKind; 4] = [
    BasisKind::Polynomial,
    BasisKind::Tanh,
    BasisKind::Spline,
    BasisKind::Formula,
];

/// One row of four, so that the card keeps its height. Terms are listed only while a link has them.
pub fn basis(study: &Study, out: &mut Blocks) {
    let chosen = study.settings.basis;
    let item = |kind: BasisKind| {
        Item::new(kind.label(), study.settings.switch_to(kind)).on(kind == chosen)
    };
    let more = Item::new("More", settings::BASIS.set(BasisKind::Formula));
    let items = match chosen {
        _ if USUAL_BASES.contains(&chosen) => [&USUAL_BASES.map(item)[..], &[more]].concat(),
        BasisKind::Terms => vec![item(BasisKind::Polynomial), item(chosen), more],
        _ => FURTHER_BASES.map(item).into(),
    };
    out.named_items(
        name_of(&settings::BASIS),
        settings::BASIS.label,
        Style::Segments,
        items,
    );
}

/// Which model is in focus.
pub fn focus(out: &mut Blocks) {
    let model = &out.scene.model;
    let setting = &settings::MODEL;
    let item =
        |&kind: &ModelKind| Item::new(model.name(kind), setting.set(kind)).on(kind == model.focus);
    let items = ModelKind::VARIANTS.iter().map(item).collect();
    out.named_items(name_of(setting), setting.label, Style::Segments, items);
}

/// Whether the local model is drawn.
pub fn show_local(out: &mut Blocks) {
    out.toggle_as(&settings::SHOW_LWR, out.scene.model.local.label());
}

pub fn domain(study: &Study, out: &mut Blocks) {
    let end = |value: f64| rounded_to(value, study.domain.length() / 1e3);
    let followed = Span::new(end(study.domain.low), end(study.domain.high));
    out.entry(Entry::domain(study.scene.model.domain.unwrap_or(followed)));
}

pub fn point_count(out: &mut Blocks) {
    let setting = &settings::POINT_COUNT;
    let count = setting.get(&out.scene) as f64;
    out.slider(Slider::logarithmic(setting, count, Span::new(1.0, 1e5)));
}

fn up_to(setting: &'static Setting<f64>, most: f64, out: &mut Blocks) {
    out.slider(Slider::linear(
        setting,
        setting.get(&out.scene),
        Span::new(0.0, most),
    ));
}

pub fn noise(out: &mut Blocks) {
    up_to(&settings::NOISE, 1.0, out);
}

pub fn outliers(out: &mut Blocks) {
    up_to(&settings::OUTLIERS, 0.3, out);
}

pub fn seed(out: &mut Blocks) {
    out.entry(Entry::count(&settings::SEED, &out.scene));
}

pub fn share(role: Unseen, out: &mut Blocks) {
    let setting = match role {
        Unseen::Validation => &settings::VALIDATION_SHARE,
        Unseen::Test => &settings::TEST_SHARE,
    };
    up_to(setting, 0.8, out);
}

pub fn fresh(role: Unseen, out: &mut Blocks) {
    let setting = match role {
        Unseen::Validation => &settings::FRESH_VALIDATION,
        Unseen::Test => &settings::FRESH_TEST,
    };
    out.slider(Slider::whole(
        setting,
        setting.get(&out.scene),
        Span::new(0.0, 200.0),
    ));
}

pub fn probe(study: &Study, out: &mut Blocks) {
    let slider = Slider::linear(&settings::PROBE, study.probe(), study.window.x);
    out.slider(if x_is_date(study) {
        slider.of_dates()
    } else {
        slider
    });
}

pub fn check_against(study: &Study, out: &mut Blocks) {
    let chosen = study.chosen_check();
    out.choice_among(
        &settings::CHECK_AGAINST,
        Style::Menu,
        chosen,
        CheckAgainst::VARIANTS,
    );
}

/// The knob that the error and bias–variance curves run over, if the model has any.
pub fn swept_knob(study: &Study) -> Option<Knob> {
    let knobs = Knob::available(&study.model());
    let chosen = study.scene.views.error_curve.knob;
    let default = knobs.first().map(|&main| match main {
        // The basis has no size to sweep.
        Knob::Ridge if study.settings.lasso > 0.0 => Knob::Lasso,
        main => main,
    });
    chosen.filter(|knob| knobs.contains(knob)).or(default)
}

/// The choice of that knob, if there is one to make.
pub fn sweep(study: &Study, out: &mut Blocks) {
    let knobs = Knob::available(&study.model());
    if let Some(chosen) = swept_knob(study).filter(|_| knobs.len() > 1) {
        out.choice_among(&settings::SWEEP, Style::Segments, chosen, &knobs);
    }
}

/// What the main plot shows of several inputs.
pub fn projection(style: Style, out: &mut Blocks) {
    let chosen = out.scene.projection();
    let offered = out.scene.offered_projections();
    out.choice_among(&settings::PROJECTION, style, chosen, &offered);
}

/// Side by side if they are few.
fn choice<T: Choice>(setting: &Setting<T>, out: &mut Blocks) {
    let style = if T::VARIANTS.len() <= 4 {
        Style::Segments
    } else {
        Style::Menu
    };
    out.choice(setting, style);
}

static SWITCHES: &[&Setting<bool>] = &[
    &settings::PRODUCTS,
    &settings::INTERCEPT,
    &settings::NATURAL,
    &settings::SHOW_BASIS,
    &settings::SHOW_RESIDUALS,
    &settings::SHOW_TRUTH,
    &settings::SHOW_TEST,
    &settings::SHOW_CONFIDENCE,
    &settings::SHOW_PREDICTION,
    &settings::SHOW_OUTSIDE,
    &settings::SHOW_PROBE,
    &settings::DRAWING,
    &settings::CLICK_ADDS,
    &settings::LOCKED,
    &settings::HIDE_FIT,
    &settings::HIDE_SCORES,
    &settings::DF_AXIS,
    &settings::GUESS_REVEALED,
    &settings::DISCARDED,
    &settings::SHOW_INVERSE,
    &settings::SHOW_BEST,
    &settings::SHOW_PERPENDICULAR,
    &settings::SCALED,
    &settings::CENTRED,
    &settings::NEW_X,
    &settings::PRIOR_INTERCEPT,
];

/// The control that a lesson asks for by its key. Returns false if the key has none.
pub fn control_named(study: &Study, key: &Key, out: &mut Blocks) -> bool {
    if key.is(&settings::SHOW_LWR) {
        show_local(out);
        return true;
    }
    if let Some(switch) = SWITCHES.iter().find(|switch| key.is(switch)) {
        out.toggle(switch);
        return true;
    }
    match key {
        _ if key.is(&settings::DEGREE) => knob(study, Knob::Degree, out),
        _ if key.is(&settings::COUNT) => knob(study, Knob::Count, out),
        _ if key.is(&settings::WIDTH) => knob(study, Knob::Width, out),
        _ if key.is(&settings::RIDGE) => knob(study, Knob::Ridge, out),
        _ if key.is(&settings::LASSO) => knob(study, Knob::Lasso, out),
        _ if key.is(&settings::PENALISED) => out.choice(&settings::PENALISED, Style::Menu),
        _ if key.is(&settings::TAU) => knob(study, Knob::Tau, out),
        _ if key.is(&settings::NEIGHBOURS) => knob(study, Knob::Neighbours, out),
        _ if key.is(&settings::LOCAL) => choice(&settings::LOCAL, out),
        _ if key.is(&settings::BASIS) => basis(study, out),
        _ if key.is(&settings::FORMULA) => super::formula::controls(study, out),
        _ if key.is(&settings::CENTRES) => centres::entry(study, out),
        _ if key.is(&settings::ORDER) => choice(&settings::ORDER, out),
        _ if key.is(&settings::DOMAIN) => domain(study, out),
        _ if key.is(&settings::POINT_COUNT) => point_count(out),
        _ if key.is(&settings::NOISE) => noise(out),
        _ if key.is(&settings::OUTLIERS) => outliers(out),
        _ if key.is(&settings::SEED) => seed(out),
        _ if key.is(&settings::TEST_SHARE) => share(Unseen::Test, out),
        _ if key.is(&settings::VALIDATION_SHARE) => share(Unseen::Validation, out),
        _ if key.is(&settings::FRESH_TEST) => fresh(Unseen::Test, out),
        _ if key.is(&settings::FRESH_VALIDATION) => fresh(Unseen::Validation, out),
        _ if key.is(&settings::PROBE) => probe(study, out),
        _ if key.is(&settings::CHECK_AGAINST) => check_against(study, out),
        _ if key.is(&settings::SWEEP) => sweep(study, out),

        _ if key.is(&settings::TERMS) => out.ticks(&settings::TERMS),
        _ if key.is(&settings::HIDDEN_PARTS) => out.ticks(&settings::HIDDEN_PARTS),
        _ if key.is(&settings::MODEL) => focus(out),
        _ if key.is(&settings::LOSS) => choice(&settings::LOSS, out),
        _ if key.is(&settings::CURVE) => choice(&settings::CURVE, out),
        _ if key.is(&settings::NOISE_SHAPE) => choice(&settings::NOISE_SHAPE, out),
        _ if key.is(&settings::SPACING) => choice(&settings::SPACING, out),
        _ if key.is(&settings::ERROR_MEASURE) => choice(&settings::ERROR_MEASURE, out),
        _ if key.is(&settings::PROJECTION) => projection(Style::Segments, out),
        _ if key.is(&settings::UNITS) => choice(&settings::UNITS, out),
        _ if key.is(&settings::METHOD) => choice(&settings::METHOD, out),
        _ if key.is(&settings::LANDSCAPE) => choice(&settings::LANDSCAPE, out),
        _ if key.is(&settings::DENSITY) => choice(&settings::DENSITY, out),
        _ if key.is(&settings::DISTRIBUTION) => choice(&settings::DISTRIBUTION, out),
        _ => return false,
    }
    true
}
