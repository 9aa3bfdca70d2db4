//! The lock, the guard on real data, and the limits.

use crate::lab::{Lab, row, table, typed, zoom};
use crate::support::page::{item, report};
use regression_lab::data::dataset::Dataset;
use regression_lab::data::recipe::Curve;
use regression_lab::data::roles::{Role, Unseen};
use regression_lab::data::rows::RowSet;
use regression_lab::scene::{
    Action, Change, DataEdit, Look, ModelEdit, RecipeEdit, Refusal, SplitEdit, Work,
};
use regression_lab::views::{data_menu, data_title};

fn every_kind_of_data_edit() -> Vec<DataEdit> {
    vec![
        DataEdit::Add((0.5, 0.5)),
        DataEdit::Move(row(1), (0.5, 0.5)),
        DataEdit::AddRow,
        typed(row(1), 0, 0.5),
        DataEdit::Paste([].into()),
        DataEdit::Remove(row(1)),
        DataEdit::Cells(Default::default()),
        DataEdit::Removed(RowSet::from_rows([row(2)])),
        DataEdit::Exclude(row(1), true),
        DataEdit::Excluded(RowSet::from_rows([row(2)])),
        DataEdit::Restore,
        DataEdit::Clear,
        DataEdit::Load(Box::new(Dataset::imported(table("1,2\n3,4\n")))),
        DataEdit::Columns {
            inputs: vec![0],
            output: 1,
        },
        DataEdit::Recipe(RecipeEdit::Curve(Curve::Line)),
        DataEdit::Recipe(RecipeEdit::Count(20)),
        DataEdit::NewSample,
        DataEdit::DrawTruth {
            from: (0.0, 0.0),
            to: (1.0, 1.0),
        },
        DataEdit::Split(SplitEdit::Share(Unseen::Test, 0.3)),
        DataEdit::Split(SplitEdit::Seed(2)),
        DataEdit::Assign(row(1), Role::Test),
        DataEdit::RoleFile(Unseen::Test, Some(table("1,2\n3,4\n").into())),
    ]
}

#[test]
fn the_lock_refuses_every_kind_of_data_edit_alone_or_among_other_actions() {
    for edit in every_kind_of_data_edit() {
        let mut lab = Lab::open("curve=drawn&locked=1");
        assert_eq!(lab.refusal(edit.clone()), Refusal::Locked);
        let among_others = Action::from(ModelEdit::Degree(9)).and(Action::several([edit.clone()]));
        assert_eq!(lab.refusal(among_others), Refusal::Locked);
        lab.act(Work::Lock(false));
        lab.act(edit);
    }
    assert!(Refusal::Locked.to_string().contains("locked"));
}

#[test]
fn the_lock_leaves_the_model_pins_and_looking_free() {
    let mut lab = Lab::open("locked=1");
    lab.act(ModelEdit::Degree(9));
    lab.act(Work::Pin);
    lab.act(zoom(0.0, 0.5, 0.0, 1.0));
    assert_eq!((lab.scene().model.degree, lab.scene().pins.len()), (9, 1));
    assert_eq!(lab.scene().data, Dataset::default());
}

#[test]
fn the_lock_stops_use_sample_data() {
    let mut lab = Lab::open("x=&y=&locked=1&panel=weights");
    let obstacle = report(&lab.study()).obstacle.unwrap();
    assert_eq!(obstacle.way_out, "Use sample data");
    assert_eq!(lab.refusal(obstacle.action), Refusal::Locked);
}

#[test]
fn a_locked_lesson_keeps_its_points_but_its_own_controls_and_buttons_work() {
    let mut lab = Lab::open("locked=1&lesson=any");
    for edit in [
        DataEdit::Add((0.5, 0.5)),
        DataEdit::NewSample,
        DataEdit::Remove(row(1)),
    ] {
        assert_eq!(lab.refusal(edit), Refusal::LockedByLesson);
    }
    lab.act(RecipeEdit::Count(20));
    lab.act(Change::Demonstrate(DataEdit::NewSample.into()));
    assert_eq!(
        lab.points_by_role(),
        Lab::open("n=20&seed=1755").points_by_role()
    );
}

#[test]
fn real_data_takes_clicks_only_when_asked_and_then_says_so_with_a_way_back() {
    for mut lab in [
        Lab::open("set=anscombe1"),
        Lab::importing("a,b\n1,2\n3,5\n4,4\n"),
    ] {
        let original = lab.points_by_role();
        let count = original[0].len();
        assert_eq!(
            lab.refusal(DataEdit::Add((2.0, 3.0))),
            Refusal::ClickAddsOff
        );
        assert!(!data_title(&lab.study()).contains("edited"));
        lab.press(&data_menu(&lab.study()), "Add points by clicking");
        lab.act(DataEdit::Add((2.0, 3.0)));
        assert_eq!(lab.counts(), [count + 1, 0, 0]);
        lab.act(DataEdit::Remove(row(1)));
        lab.act(typed(row(2), 1, 99.0));
        assert!(data_title(&lab.study()).contains("edited"));
        lab.press(&data_menu(&lab.study()), "Restore the original");
        assert_eq!(lab.points_by_role(), original);
        assert!(item(&data_menu(&lab.study()), "Restore the original").is_none());
    }
}

#[test]
fn adding_by_click_does_not_carry_over_to_the_next_table() {
    let mut lab = Lab::open("set=engel");
    lab.act(Look::ClickAdds(true));
    lab.press(&data_menu(&lab.study()), "Stack loss");
    assert_eq!(
        lab.refusal(DataEdit::Add((60.0, 20.0))),
        Refusal::ClickAddsOff
    );
    lab.act(DataEdit::Clear);
    lab.act(DataEdit::Add((60.0, 20.0)));
    assert_eq!(lab.counts(), [1, 0, 0]);
}

#[test]
fn limits_refuse_and_say_why() {
    let mut lab = Lab::open("set=penguins&inputs=1,2,3&basis=gauss");
    assert!(
        lab.refusal(ModelEdit::Count(100))
            .to_string()
            .contains("limit is 200")
    );
    let mut full = Lab::open("n=200000");
    assert!(
        full.refusal(DataEdit::Add((0.0, 0.0)))
            .to_string()
            .contains("200,000 rows")
    );
}
