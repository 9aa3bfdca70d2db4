//! The table of settings. Links, controls and lessons all read and write a scene through it.

use super::field::{ANY, Field, Names};
use super::state::Scene;
use super::window::REACH;
use crate::limits;
use crate::regression::{Outcome, Span};

/// What a setting is about, which decides what else changes with it.
#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Recipe,
    /// Edits and test points.
    Rows,
    Basis,
    Lwr,
    Focus,
    Display,
}

pub struct Key {
    pub name: &'static str,
    pub label: &'static str,
    pub group: Group,
    pub range: Span,
    field: fn(&Scene) -> &dyn Field,
    field_mut: fn(&mut Scene) -> &mut dyn Field,
}

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        self.name == other.name
    }
}

impl Key {
    pub fn named(name: &str) -> Option<&'static Key> {
        ALL.iter().copied().find(|key| key.name == name)
    }

    pub fn text(&self, scene: &Scene) -> String {
        (self.field)(scene).write()
    }

    /// The values to choose from, as (name in links, label).
    pub fn names(&self, scene: &Scene) -> Names {
        (self.field)(scene).names()
    }

    pub fn read(&self, scene: &mut Scene, text: &str) -> Outcome<()> {
        (self.field_mut)(scene)
            .read(text, self.range)
            .map_err(|expected| complaint(self.name, &expected, text))
    }
}

pub(super) fn complaint(name: &str, expected: &str, text: &str) -> String {
    // Echoing a value like "NaN" would look like a result.
    let finite = text
        .split(',')
        .all(|item| item.parse::<f64>().map_or(true, f64::is_finite));
    let given = if finite && text.chars().count() <= 24 {
        format!(", not “{text}”")
    } else {
        String::new()
    };
    format!("“{name}” must be {expected}{given}.")
}

const POSITIVE: Span = Span::new(5e-324, REACH);
const FAR: Span = Span::new(-REACH, REACH);

const fn between(low: usize, high: usize) -> Span {
    Span::new(low as f64, high as f64)
}

macro_rules! keys {
    ($($group:ident { $($key:ident $name:literal $label:literal: $($path:ident).+ $(in $range:expr)?;)* })*) => {
        $($(pub static $key: Key = Key {
            name: $name,
            label: $label,
            group: Group::$group,
            range: [$($range,)? ANY][0],
            field: |scene| &scene.$($path).+,
            field_mut: |scene| &mut scene.$($path).+,
        };)*)*
        pub static ALL: &[&Key] = &[$($(&$key,)*)*];
    };
}

keys! {
    Focus {
        MODEL "model" "Model": settings.model;
        DOMAIN "domain" "Domain a, b": settings.domain in FAR;
    }
    Basis {
        BASIS "basis" "Basis": settings.basis;
        DEGREE "degree" "Degree": settings.degree in between(0, limits::DEGREE);
        COUNT "count" "Count": settings.count in between(1, limits::BASIS_FUNCTIONS);
        WIDTH "width" "Width": settings.width in POSITIVE;
        TERMS "terms" "Terms": settings.terms;
        PRODUCTS "products" "Add pairwise products": settings.products;
        INTERCEPT "intercept" "Intercept": settings.intercept;
        RIDGE "ridge" "Ridge λ": settings.ridge in Span::new(0.0, limits::MAGNITUDE);
        LOSS "loss" "Loss": settings.loss;
    }
    Lwr {
        TAU "tau" "Bandwidth τ": settings.tau in Span::new(5e-324, f64::MAX);
    }
    Recipe {
        CURVE "curve" "True curve": data.recipe.curve;
        DRAWN "drawn" "Drawn curve": data.recipe.drawn in Span::new(-1e6, 1e6);
        N "n" "Points N": data.recipe.count in between(1, limits::ROWS);
        NOISE "noise" "Noise σ": data.recipe.noise in between(0, 100);
        NOISE_SHAPE "noise_shape" "Noise shape": data.recipe.shape;
        OUTLIERS "outliers" "Share of outliers": data.recipe.outliers in Span::new(0.0, 0.5);
        SPACING "spacing" "Spacing": data.recipe.spacing;
        SEED "seed" "Seed": data.recipe.seed in between(0, 999_999_999);
    }
    Rows {
        CELLS "cells" "Edited cells": data.edits.cells;
        REMOVED "removed" "Removed rows": data.edits.removed;
        FRESH "fresh" "Fresh test points": data.fresh in between(0, 10_000);
        TEST_SHARE "test_share" "Share held out": data.test_share in Span::new(0.0, 0.9);
        SPLIT_SEED "split_seed" "Seed of the split": data.split_seed in between(0, 999_999_999);
        MARKED "marked" "Marked rows": data.marked;
    }
    Display {
        VIEW "view" "View": window in FAR;
        PANEL "panel" "Inspector view": panel;
        SHOW_BASIS "show_basis" "Basis fit": show_basis;
        SHOW_LWR "show_lwr" "LWR": show_lwr;
        SHOW_RESIDUALS "show_residuals" "Residuals": show_residuals;
        SHOW_TRUTH "show_truth" "True curve": show_truth;
        SHOW_TEST "show_test" "Reveal test points": show_test;
        SHOW_CONFIDENCE "show_confidence" "95% confidence band": show_confidence;
        SHOW_PREDICTION "show_prediction" "95% prediction band": show_prediction;
        SHOW_OUTSIDE "show_outside" "Shade outside the data": show_outside;
        SHOW_PROBE "show_probe" "Probe": show_probe;
        PROBE "probe" "Query x": probe;
        DRAWING "drawing" "Draw the true curve": drawing;
        SWEEP "sweep" "Vary": sweep;
        VALIDATION "validation" "Check against": validation;
        FOLDS "folds" "Folds k": folds in between(2, 20);
        FOLD "fold" "Show fold": fold in between(0, 20);
        DF_AXIS "df_axis" "Compare by degrees of freedom": df_axis;
        GUESS "guess" "Guess": guess in FAR;
        GUESS_REVEALED "guess_revealed" "Reveal": guess_revealed;
        WEIGHT "weight" "Weight": weight in between(0, limits::WEIGHTS - 1);
        NUDGE "nudge" "Move it by": nudge;
        DISCARDED "discarded" "Discard the data": discarded;
        UNITS "units" "Features": units;
        SHOW_INVERSE "show_inverse" "Overlay the inverse formula": show_inverse;
        METHOD "method" "Method": method;
        STEP "step" "Step": step in between(1, 20);
        LINE "line" "Intercept, slope": line;
        SHOW_BEST "show_best" "Show the best line": show_best;
        SHOW_PERPENDICULAR "show_perpendicular" "Show the perpendicular fit": show_perpendicular;
        LANDSCAPE "landscape" "Loss": landscape;
        DESCENT_STEPS "descent_steps" "Steps": descent_steps in between(0, 5000);
        RATE "rate" "Learning rate": rate in POSITIVE;
        SCALED "scaled" "Scale the features": scaled;
        DENSITY "density" "Assumed noise": density;
        SIGMA "sigma" "Assumed σ": sigma in POSITIVE;
        DISTURBANCES "disturbances" "Disturbances k": disturbances in between(1, 30);
        LOOK "look" "Main plot": look;
        ALONG "along" "Slice along": along in between(1, limits::INPUTS);
        HELD "held" "Held values": held;
        TURN "turn" "Yaw, pitch": turn in Span::new(-7.0, 7.0);
        TITLE "title" "Title": title in between(0, 200);
        LOCKED "locked" "Lock the data": locked;
        HIDE_FIT "hide_fit" "Hide the fit": hide_fit;
        HIDE_SCORES "hide_scores" "Hide the scores": hide_scores;
        HIDE "hide" "Hide in the link": hidden;
        AT "at" "Scene": slide in between(1, limits::SLIDES);
        LESSON "lesson" "Lesson": lesson in between(0, 60);
        LESSON_STEP "lesson_step" "Lesson step": lesson_step in between(1, 100);
    }
}
