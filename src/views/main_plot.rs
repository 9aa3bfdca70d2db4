//! The main plot: points, curves and the residual strip.

use super::block::Drawing;
use super::caption::{Caption, ShownEquation, summary_of};
use super::charts::{
    CROWD, SPARSE, TRAINING_POINTS, point_radius, role_dots, selection_ring, stems,
};
use super::drawn_curve::DrawnCurve;
use super::excluded;
use super::groups::{self, Group, groups};
use super::layers::Layers;
use super::overlay::{Handle, Overlay};
use super::point_labels::point_labels;
use super::scales::{of_y, plotted_axis, squares_caution};
use super::several::{self, Projected};
use super::stand_in::StandIn;
use crate::analysis::Study;
use crate::data::roles::{Role, Unseen};
use crate::plot::{Axis, Chart, Figure, Ink, Mark, Paint, Point, opacity, round_step, width};
use crate::regression::Span;
use crate::regression::vector::{difference, largest_magnitude};
use crate::scene::{Layer, Scene};
use std::rc::Rc;
use strum::VariantArray;

enum Content {
    OneInput {
        layers: Box<Layers>,
        /// Of the model in focus, if it is drawn.
        residuals: Vec<f64>,
    },
    SeveralInputs(Box<Projected>),
}

/// The parts of the main plot that come from the scene alone. The open view's overlay joins them later.
pub struct MainPlot {
    pub study: Rc<Study>,
    pub caption: Caption,
    groups: Vec<Group>,
    content: Content,
}

impl MainPlot {
    pub async fn new(study: Rc<Study>) -> MainPlot {
        let scene = &study.scene;
        let mut caption = Caption::new(&study).await;
        let groups = groups(&scene.data, &study.sample);
        caption.notes.extend(groups::note(&study, &groups));
        let content = if scene.is_projected() {
            let projected = Box::pin(several::main_figure(&study, &groups, &caption.summary)).await;
            Content::SeveralInputs(Box::new(projected))
        } else {
            let is_drawn = scene.plot.shows(Layer::of(study.focus())) && !scene.conceals_fit();
            let residuals = match study.fit(study.focus()).await {
                Ok(fit) if is_drawn => fit.residuals().await.to_vec(),
                _ => Vec::new(),
            };
            let layers = Box::new(Box::pin(Layers::new(&study, &groups, &mut caption)).await);
            Content::OneInput { layers, residuals }
        };
        MainPlot {
            study,
            caption,
            groups,
            content,
        }
    }

    /// Whether the points of `role` are on the plot, to be pressed.
    pub fn shows(&self, role: Role) -> bool {
        !self.study.scene.is_projected() && is_plotted(&self.study.scene, role)
    }

    /// The x and y of the dots of `role`, on the plot or in its strip. Empty if none are drawn.
    pub(super) fn places<'a>(
        &'a self,
        overlay: &'a Overlay,
        role: Role,
        in_strip: bool,
    ) -> (&'a [f64], &'a [f64]) {
        let points = &self.study.sample.of(role).points;
        match &self.content {
            Content::SeveralInputs(projected) => projected.places.of(role),
            Content::OneInput { .. } if !self.shows(role) => (&[], &[]),
            Content::OneInput { .. } if !in_strip => (points.input(0), &points.y),
            Content::OneInput { .. } if role != Role::Training => (&[], &[]),
            Content::OneInput { .. } => (points.input(0), self.residuals(overlay)),
        }
    }

    /// The same for the excluded points of `role`, which are not in the strip.
    pub(super) fn excluded_places(&self, role: Role) -> (&[f64], &[f64]) {
        let points = &self.study.sample.excluded(role).points;
        match &self.content {
            Content::SeveralInputs(projected) => projected.places.excluded(role),
            Content::OneInput { .. } if self.shows(role) => (points.input(0), &points.y),
            Content::OneInput { .. } => (&[], &[]),
        }
    }

    /// The range of the x axis.
    pub(super) fn across(&self) -> Span {
        match &self.content {
            Content::OneInput { .. } => self.study.window.x,
            Content::SeveralInputs(projected) => projected.drawing.figure.charts[0].x.span(),
        }
    }

    /// The training residuals of the stand-in or else the model in focus. Empty if neither is drawn.
    pub(super) fn residuals<'a>(&'a self, overlay: &'a Overlay) -> &'a [f64] {
        match (self.stand_in(overlay), &self.content) {
            (Some(stand_in), _) => &stand_in.residuals,
            (None, Content::OneInput { residuals, .. }) => residuals,
            (None, Content::SeveralInputs(projected)) => &projected.residuals,
        }
    }

    /// The stand-in, or else the model that is drawn on top.
    pub(super) fn drawn_curve<'a>(&'a self, overlay: &'a Overlay) -> Option<DrawnCurve<'a>> {
        let model = match &self.content {
            Content::OneInput { layers, .. } => &layers.top,
            Content::SeveralInputs(projected) => &projected.model,
        };
        let stand_in = self.stand_in(overlay).map(DrawnCurve::StandIn);
        stand_in.or(model.as_ref().map(DrawnCurve::Model))
    }

    pub fn handles(&self, overlay: &Overlay) -> Vec<Handle> {
        match &self.content {
            Content::OneInput { layers, .. } => {
                [&overlay.handles[..], &layers.extras.handles].concat()
            }
            Content::SeveralInputs(_) => Vec::new(),
        }
    }

    /// The curve that `overlay` draws in place of the models', if it does.
    pub fn stand_in<'a>(&self, overlay: &'a Overlay) -> Option<&'a StandIn> {
        match self.content {
            Content::OneInput { .. } => overlay.stand_in_among(self.study.points().len()),
            Content::SeveralInputs(_) => None,
        }
    }

    /// What is drawn, for those who cannot see it.
    pub fn summary(&self, overlay: &Overlay) -> String {
        match self.stand_in(overlay) {
            Some(stand_in) => summary_of(&self.study, &stand_in.curve),
            None => self.caption.summary.clone(),
        }
    }

    /// That of the curve that is drawn.
    pub fn equation(&self, overlay: &Overlay) -> ShownEquation {
        match self.stand_in(overlay) {
            Some(stand_in) => ShownEquation::of_stand_in(stand_in),
            None => ShownEquation::of_model(&self.study, &self.caption),
        }
    }

    /// The caption's notes, less those about a fit that is not drawn.
    pub fn notes(&self, overlay: &Overlay) -> Vec<String> {
        let mut notes = self.caption.notes.clone();
        if self.stand_in(overlay).is_some() {
            notes.retain(|note| !self.caption.fit_notes.contains(note));
        }
        notes.extend(squares_caution(&self.study.scene, overlay));
        notes
    }

    /// The whole figure. `cursor` is the keyboard's place on the plot.
    pub fn drawing(&self, overlay: &Overlay, cursor: Option<Point>) -> Drawing {
        let (layers, residuals) = match &self.content {
            Content::OneInput { layers, residuals } => (layers, residuals),
            Content::SeveralInputs(projected) => return projected.drawing.clone(),
        };
        let study = &self.study;
        let scene = &study.scene;
        let points = study.points();
        let (residuals, ink, curves) = match self.stand_in(overlay) {
            Some(own) => (&own.residuals[..], own.curve.ink, &[][..]),
            None => (&residuals[..], Ink::of(study.focus()), &layers.curves[..]),
        };
        let residuals = if self.shows(Role::Training) {
            residuals
        } else {
            &[]
        };
        let x = &points.x[..residuals.len()];
        let mut lines = Vec::new();
        // Among the colours of groups, a crowd of residuals is only clutter.
        let (most_stems, stem_ink) = if self.groups.is_empty() {
            (SPARSE, ink)
        } else {
            (CROWD, Ink::Muted)
        };
        if scene.plot.shows(Layer::Residuals) && x.len() <= most_stems && !overlay.omits_stems {
            let paint = if x.len() > CROWD {
                stem_ink.fill(opacity::SOFT)
            } else {
                stem_ink.line(width::THIN)
            };
            lines.push(stems(
                x,
                &points.y,
                &difference(&points.y, residuals),
                paint.meaning("Residuals"),
            ));
        }
        lines.extend_from_slice(curves);

        let mut marks = [&layers.extras.under[..], &overlay.under].concat();
        let dots = self.dots(overlay);
        // Sparse points lie on top of the curves; a crowd would bury them.
        if Role::VARIANTS
            .iter()
            .any(|&role| study.sample.of(role).points.len() > CROWD)
        {
            marks.extend(dots.into_iter().chain(lines));
        } else {
            marks.extend(lines.into_iter().chain(dots));
        }
        marks.extend(layers.extras.over.iter().chain(&overlay.over).cloned());
        if self.shows(Role::Training) {
            marks.extend(point_labels(study, points.input(0), &points.y, residuals));
            if residuals.is_empty() {
                marks.extend(
                    self.groups
                        .iter()
                        .map(|group| group.name_among(points.input(0), &points.y)),
                );
            }
        }
        let selected = scene
            .plot
            .selected
            .filter(|&row| study.sample.role(row).is_some_and(|role| self.shows(role)));
        marks.extend(
            selected
                .and_then(|row| study.sample.locate(row))
                .map(selection_ring),
        );
        if let Some((x, y)) = cursor {
            let paint = Ink::Mine.fill(opacity::HALF);
            marks.extend([Mark::vertical(x, paint), Mark::horizontal(y, paint, "")]);
        }

        let window = study.plane().window;
        let x_axis = plotted_axis(study, scene.data.inputs[0], window.x);
        let y_axis = plotted_axis(study, scene.data.output, window.y);
        let mut charts = vec![Chart::new(x_axis.clone(), y_axis, marks)];
        if scene.plot.shows(Layer::Residuals) {
            charts.push(self.strip(x_axis, x, residuals, ink));
        }
        let figure = Figure {
            name: "Main plot".into(),
            summary: self.summary(overlay),
            charts,
            ..Figure::default()
        };
        Drawing {
            figure: figure.into(),
            ..Drawing::default()
        }
    }

    fn dots(&self, overlay: &Overlay) -> Vec<Mark> {
        let points = self.study.points();
        let radius = point_radius(points.len());
        let mut dots = Vec::new();
        for (_, part) in excluded::plotted(&self.study) {
            dots.push(excluded::rings(
                &self.study,
                part.points.input(0),
                &part.points.y,
            ));
        }
        for &role in Unseen::VARIANTS
            .iter()
            .filter(|&&role| self.shows(role.into()))
        {
            let unseen = &self.study.sample.of(role).points;
            let radius = radius.min(point_radius(unseen.len()));
            let hollow = role_dots(role, unseen.input(0), &unseen.y, radius);
            dots.extend(groups::coloured_by_level(
                &self.study,
                &self.groups,
                unseen,
                hollow,
            ));
        }
        if self.shows(Role::Training) {
            let ink = if points.len() > CROWD {
                Ink::Muted
            } else {
                Ink::Text
            };
            let has_fades = overlay.fades.len() == points.len();
            let fades = if has_fades { &overlay.fades[..] } else { &[] };
            let paint = ink.dot(radius).meaning(TRAINING_POINTS);
            dots.extend(groups::dots(
                &self.groups,
                points.input(0),
                &points.y,
                fades,
                paint,
            ));
        }
        dots
    }

    fn strip(&self, x_axis: Axis, x: &[f64], residuals: &[f64], ink: Ink) -> Chart {
        let reach = residual_reach(&self.study, residuals);
        let mut marks = vec![Mark::horizontal(0.0, Paint::GUIDE, "")];
        if self.groups.is_empty() {
            marks.push(stems(
                x,
                &vec![0.0; x.len().min(SPARSE)],
                residuals,
                ink.line(width::THIN),
            ));
        }
        if !x.is_empty() {
            let paint = ink.dot(0.66 * point_radius(x.len())).meaning("Residuals");
            marks.extend(groups::dots(&self.groups, x, residuals, &[], paint));
        }
        let selected = self.study.selected().filter(|&point| point < x.len());
        marks.extend(selected.map(|point| selection_ring((x[point], residuals[point]))));
        let title = of_y("Residuals", self.study.scene.data.output_transform());
        Chart {
            relative_height: 0.22,
            ..Chart::new(
                x_axis,
                Axis::linear(Span::new(-reach, reach), &title),
                marks,
            )
        }
    }
}

/// Whether the points of `role` are drawn, on any number of inputs.
pub fn is_plotted(scene: &Scene, role: Role) -> bool {
    let would_help_a_guess = role != Role::Training && scene.is_guessing();
    !(scene.is_discarded() || scene.seals(role) || would_help_a_guess)
}

/// How far from 0 the residuals' scale goes. One scale serves most fits, so that residuals are seen
/// to shrink; only tiny ones are magnified.
pub fn residual_reach(study: &Study, residuals: &[f64]) -> f64 {
    let largest = largest_magnitude(residuals).min(1e300);
    let height = study.window.y.length();
    let is_magnified =
        (height * 1e-9..=height / 40.0).contains(&largest) && !study.precision().hides(largest);
    let least = if is_magnified { 0.0 } else { height / 9.0 };
    round_step(largest.max(least) * 0.9) * 1.25
}
