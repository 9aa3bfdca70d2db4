//! A seeded random walk over changes, undo and redo, with what must hold after every step.

use crate::lab::{Lab, ROLES, points_by_role, table, typed, zoom};
use crate::support::{pick, random};
use regression_lab::analysis::{Cache, Study};
use regression_lab::data::builtin::BuiltInSet;
use regression_lab::data::categories::{Category, LevelId};
use regression_lab::data::dataset::{Dataset, Origin};
use regression_lab::data::edits::{EditedCell, EditedText};
use regression_lab::data::random::Random;
use regression_lab::data::recipe::Curve;
use regression_lab::data::roles::Unseen;
use regression_lab::data::rows::RowId;
use regression_lab::data::sample::Sample;
use regression_lab::data::table::{Column, Table};
use regression_lab::data::transform::Transform;
use regression_lab::link::Audience;
use regression_lab::pace::finish;
use regression_lab::regression::formula::Guess;
use regression_lab::regression::spline::Order;
use regression_lab::regression::{Fit, Loss, Model, ModelKind, Penalised, Points, Span};
use regression_lab::scene::{
    Action, BasisKind, Change, DataEdit, Gesture, Layer, LocalKind, Look, ModelEdit, Panel, Pen,
    RecipeEdit, Scene, SequenceEdit, SplitEdit, ViewEdit, Work, Workspace,
};
use std::rc::Rc;
use strum::VariantArray;

const WALKS: usize = 150;
const STEPS: usize = 60;
const STARTS: [&str; 6] = [
    "x=1,2,3,4,5,6,7,8,9,10&y=3,1,4,1,5,9,2,6,5,3&c3=a,b,a,b,a,b,a,b,c,c&c4=2,7,1,8,2,8,1,8,2,8&texts=3&categories=3",
    "",
    "x=&y=",
    "x=1,2,3,4,5,6&y=2,NA,5,4,8,7&test_share=0.3&marked=1",
    "set=stackloss&degree=1&click_adds=1",
    "n=9&marked=2,4&validation_share=0.2&domain=0,1&pin=degree=1",
];
const CSV: &str =
    "id,a,b,c\n1,1.5,3,9\n2,2.5,,7\n3,4,6,8\n4,5.5,5,3\n5,7,9,4\n6,8,12,\n7,9.5,11,1\n";

fn number(random: &mut Random) -> f64 {
    random.below(400) as f64 / 100.0 - 1.0
}

fn place(random: &mut Random) -> (f64, f64) {
    (number(random), number(random))
}

fn any_row(random: &mut Random, data: &Dataset) -> RowId {
    pick(random, &[data.rows(), vec![RowId::in_table(20)]].concat())
}

/// Three rows under the columns of `data`. A column that is not chosen may be missing.
fn role_file(random: &mut Random, data: &Dataset) -> Table {
    let column = |position: usize| {
        let is_there = data.chosen_columns().contains(&position) || random.below(2) == 0;
        if data.is_text(position) {
            return Column::of_texts(data.column_name(position), ["b", "d", "a"]);
        }
        Column {
            values: (0..3)
                .filter(|_| is_there)
                .map(|_| number(random))
                .collect(),
            ..data.headings().columns[position].heading()
        }
    };
    Table {
        columns: (0..data.column_count()).map(column).collect(),
    }
}

fn text_edit(random: &mut Random, data: &Dataset) -> DataEdit {
    let column = random.below(data.column_count());
    let baseline = pick(random, &[None, Some("b"), Some("8")]).map(LevelId::of);
    match random.below(5) {
        0 => DataEdit::Categories(Vec::new()),
        1 => DataEdit::Categories(vec![Category { column, baseline }]),
        2 => DataEdit::Label(data.is_text(column).then_some(column)),
        _ => {
            let row = any_row(random, data);
            let text = pick(random, &["a", "b", "", "x,y"]).into();
            DataEdit::Write([EditedText { row, column, text }].into())
        }
    }
}

fn transform(random: &mut Random, data: &Dataset) -> DataEdit {
    let column = random.below(data.column_count());
    DataEdit::Transforms(
        data.transforms
            .with(column, pick(random, Transform::VARIANTS)),
    )
}

fn data_edit(random: &mut Random, data: &Dataset) -> DataEdit {
    if data.column_count() > 2 && random.below(6) == 0 {
        return text_edit(random, data);
    }
    let role = pick(random, Unseen::VARIANTS);
    let row = any_row(random, data);
    match random.below(35) {
        30..34 => DataEdit::Exclude(row, random.below(4) > 0),
        34 => DataEdit::Excluded(Default::default()),
        0..5 => DataEdit::Add(place(random)),
        5 => DataEdit::AddRow,
        6 => DataEdit::Move(row, place(random)),
        7 => typed(
            row,
            random.below(data.column_count()),
            100.0 * number(random),
        ),
        8..11 => DataEdit::Remove(row),
        11 => pick(random, &[&DataEdit::Restore, &DataEdit::Clear]).clone(),
        12 => DataEdit::Load(Box::new(match random.below(3) {
            0 => Dataset::new(Origin::BuiltIn(BuiltInSet::named("stackloss").unwrap())),
            _ => Dataset::imported(table(CSV)),
        })),
        13..15 => {
            let mut inputs = random.shuffled(data.column_count());
            let output = inputs.remove(0);
            inputs.truncate(1 + random.below(2));
            DataEdit::Columns { inputs, output }
        }
        15 => DataEdit::Recipe(match random.below(3) {
            0 => RecipeEdit::Curve(pick(random, Curve::VARIANTS)),
            _ => RecipeEdit::Count(1 + random.below(25)),
        }),
        16 => DataEdit::NewSample,
        17 => DataEdit::DrawTruth {
            from: place(random),
            to: place(random),
        },
        18..21 => DataEdit::Split(SplitEdit::Share(role, pick(random, &[0.0, 0.2, 0.35, 0.5]))),
        21 => DataEdit::Split(SplitEdit::Seed(random.below(9))),
        22 => DataEdit::Split(SplitEdit::Fresh(role, random.below(4))),
        23..26 => DataEdit::Assign(row, pick(random, &ROLES)),
        28..30 => {
            let new = data.edits.next_added();
            let cells = [row, new, new.next()]
                .into_iter()
                .flat_map(|row| [(row, 0), (row, 1)]);
            let cell = |(row, column)| EditedCell {
                row,
                column,
                value: number(random),
            };
            DataEdit::Paste(cells.map(cell).collect())
        }
        _ => DataEdit::RoleFile(
            role,
            (random.below(4) > 0).then(|| role_file(random, data).into()),
        ),
    }
}

const FORMULAS: [&str; 4] = ["b*x + a - x^2", "a*exp(b*x)", "a*sin(b*x) + c*x2", "a + (b"];

fn model_edit(random: &mut Random) -> ModelEdit {
    let size = (random.below(3) > 0).then(|| 1.5 + number(random));
    match random.below(18) {
        0 => ModelEdit::Focus(pick(random, ModelKind::VARIANTS)),
        1 => ModelEdit::Domain(size.map(|size| Span::new(-size, size))),
        2 => ModelEdit::Basis(pick(random, BasisKind::VARIANTS)),
        3 => ModelEdit::Degree(random.below(5)),
        4 => ModelEdit::Count(1 + random.below(5)),
        5 => ModelEdit::Width(size),
        6 => ModelEdit::Ridge(size.unwrap_or(0.0)),
        7 => ModelEdit::Loss(pick(random, Loss::VARIANTS)),
        8 => ModelEdit::Local(pick(random, LocalKind::VARIANTS)),
        9 => ModelEdit::Neighbours(1 + random.below(9)),
        10 => ModelEdit::Lasso(size.unwrap_or(0.0)),
        11 => ModelEdit::Penalised(pick(random, Penalised::VARIANTS)),
        12 => ModelEdit::Formula(pick(random, &FORMULAS).into()),
        13 => ModelEdit::Start(Vec::from_iter(size.map(|value| Guess {
            weight: "b".into(),
            value,
        }))),
        14 => ModelEdit::Order(pick(random, Order::VARIANTS)),
        15 => ModelEdit::Natural(random.below(2) == 0),
        16 => ModelEdit::Centres((0..random.below(4)).map(|_| number(random)).collect()),
        _ => ModelEdit::Tau(size),
    }
}

fn look(random: &mut Random, data: &Dataset) -> Look {
    let (x, y) = place(random);
    match random.below(8) {
        7 => Look::OriginalScale(random.below(3) > 0),
        0 => Look::Open(pick(random, Panel::VARIANTS)),
        1 => zoom(x, x + 0.5, y, y + 2.0),
        2 => Look::Window(None),
        3 => Look::Select(Some(any_row(random, data))),
        4 => Look::SelectWeight(Some(random.below(4))),
        5 => Look::ClickAdds(true),
        _ => Look::Layer(pick(random, Layer::VARIANTS), random.below(2) == 0),
    }
}

fn change(random: &mut Random, data: &Dataset) -> Change {
    let position = random.below(3);
    match random.below(33) {
        30..33 => transform(random, data).into(),
        0..14 => data_edit(random, data).into(),
        14..18 => model_edit(random).into(),
        18..24 => look(random, data).into(),
        24 => Work::Pin.into(),
        25 => pick(random, &[&Work::Unpin('A'), &Work::Pin])
            .clone()
            .into(),
        26 => Pen::Guess.stroke(place(random), place(random)).into(),
        27 => Action::from(ViewEdit::Nudge(number(random))).into(),
        28 => Change::GoTo(position),
        _ => {
            let edits = [
                SequenceEdit::Add,
                SequenceEdit::Add,
                SequenceEdit::Remove,
                SequenceEdit::Swap(position),
            ];
            Change::Sequence(pick(random, &edits))
        }
    }
}

/// The bits of its predictions at the training points, and beside each of them.
fn outline(fit: &Fit) -> Vec<u64> {
    let x = &fit.points().x;
    let beside: Vec<f64> = x.iter().map(|x| x + 0.1).collect();
    let predictions = [finish(fit.predict(x)), finish(fit.predict(&beside))];
    predictions.concat().into_iter().map(f64::to_bits).collect()
}

fn outline_afresh(model: Model, data: &Dataset) -> Option<Vec<u64>> {
    let points = Points::clone(&Sample::new(data).training.points);
    finish(Fit::new(&model, Rc::new(points)))
        .ok()
        .as_ref()
        .map(outline)
}

/// Both models' fits as the page gets them, and then those of the pins.
fn outlines(scene: &std::sync::Arc<Scene>, cache: &Rc<Cache>) -> Vec<Option<Vec<u64>>> {
    let study = Study::new(scene.clone(), cache.clone());
    let models = ModelKind::VARIANTS
        .iter()
        .map(|&kind| finish(study.fit(kind)));
    let pins = scene
        .pins
        .iter()
        .map(|pin| finish(cache.fit(&pin.data, pin.model.clone())));
    models
        .chain(pins)
        .map(|fit| fit.ok().as_deref().map(outline))
        .collect()
}

/// By role: those that count, and the excluded ones.
fn all_points(workspace: &Workspace) -> Vec<[Rc<Points>; 3]> {
    let both = |data: &Dataset| {
        let sample = Sample::new(data);
        [
            points_by_role(data),
            ROLES.map(|role| sample.excluded(role).points.clone()),
        ]
    };
    workspace.datasets().flat_map(both).collect()
}

fn check_fits_and_links(lab: &Lab, cache: &Rc<Cache>, trail: &str) {
    let scene = lab.scene();
    let fits = outlines(scene, cache);
    for (&kind, fit) in ModelKind::VARIANTS.iter().zip(&fits) {
        assert!(
            *fit == outline_afresh(scene.model.model(kind), &scene.data),
            "{kind:?} afresh: {trail}"
        );
    }
    assert!(
        scene
            .plot
            .selected
            .is_none_or(|row| scene.data.has_row(row)),
        "{trail}"
    );
    let points = all_points(lab.workspace());
    for audience in [Audience::AddressBar, Audience::Shared, Audience::File] {
        let reopened = lab.reopened(audience);
        let what = || format!("{audience:?}, {}: {trail}", lab.link(audience));
        assert!(
            all_points(reopened.workspace()) == points,
            "points of {}",
            what()
        );
        assert!(
            outlines(reopened.scene(), &Rc::default()) == fits,
            "fits of {}",
            what()
        );
    }
}

/// What undo must restore, of each scene. The focus follows the layers, so it counts as looking.
fn substance(workspace: &Workspace) -> Vec<impl PartialEq + use<>> {
    let of = |scene: &Scene| {
        let mut model = scene.model.clone();
        model.focus = ModelKind::Basis;
        (
            scene.data.clone(),
            model,
            scene.pins.clone(),
            scene.views.guess.clone(),
        )
    };
    workspace.scenes().iter().map(|scene| of(scene)).collect()
}

fn walk(seed: usize) {
    let mut random = random(seed);
    let mut lab = Lab::open(STARTS[seed % STARTS.len()]);
    let start = substance(lab.workspace());
    let cache = Rc::default();
    let mut gesture = Gesture::default();
    let mut trail = format!("seed {seed}");
    for _ in 0..STEPS {
        match random.below(12) {
            0 => {
                trail += "\nundo";
                lab.history.undo();
            }
            1 => {
                trail += "\nredo";
                lab.history.redo();
            }
            _ => {
                let change = change(&mut random, &lab.scene().data);
                trail += &format!("\n{:.120}", format!("{change:?}"));
                if random.below(3) > 0 {
                    gesture = gesture.next();
                }
                let unaffected = |lab: &Lab| {
                    let scenes = lab
                        .workspace()
                        .scenes()
                        .iter()
                        .filter(|_| change.only_looks());
                    let fits: Vec<_> = scenes
                        .map(|scene| outlines(scene, &Rc::default()))
                        .collect();
                    (
                        fits,
                        substance(lab.workspace()),
                        lab.history.can_undo(),
                        lab.history.can_redo(),
                    )
                };
                let before = unaffected(&lab);
                let is_refused = lab.history.make(&change, Some(gesture)).is_err();
                if is_refused || change.only_looks() {
                    assert!(unaffected(&lab) == before, "{trail}");
                }
            }
        }
        check_fits_and_links(&lab, &cache, &trail);
    }
    while lab.history.can_redo() {
        lab.history.redo();
    }
    let end = substance(lab.workspace());
    while lab.history.can_undo() {
        lab.history.undo();
    }
    assert!(substance(lab.workspace()) == start, "undoing {trail}");
    while lab.history.can_redo() {
        lab.history.redo();
    }
    assert!(substance(lab.workspace()) == end, "redoing {trail}");
}

#[test]
fn nothing_is_lost_and_nothing_changes_unasked() {
    (0..WALKS).for_each(walk);
}
