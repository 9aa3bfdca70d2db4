//! Validation and test files.

use crate::lab::{Lab, table, typed};
use crate::support::page::{item, scorecard};
use regression_lab::data::roles::{Role, Unseen};
use regression_lab::data::rows::{RowId, RowSource};
use regression_lab::link::Audience;
use regression_lab::scene::{DataEdit, ModelEdit, Refusal, SplitEdit};
use regression_lab::views::{Command, RoleFileOutcome, place_role_file};

/// Ten flats whose rent is exactly ten times their area.
fn flats() -> Lab {
    let rows: String = (1..=10)
        .map(|i| format!("{},{},{}\n", 10 * i, i % 4, 100 * i))
        .collect();
    let mut lab = Lab::importing(&format!("Area,Age,Rent\n{rows}"));
    lab.choose(&[0], 2);
    lab.act(ModelEdit::Degree(1));
    lab
}

fn outcome(lab: &Lab, csv: &str) -> RoleFileOutcome {
    place_role_file(lab.scene(), Unseen::Test, &table(csv), &[])
}

#[test]
fn columns_are_matched_by_name_whatever_their_case_and_order() {
    for csv in [
        "id,area,rent\n1,35,353\n2,45,447\n",
        "RENT, Area \n353,35\n447,45\n",
        "rent_,age,(area)\n353,1,35\n447,2,45\n",
    ] {
        let mut lab = flats();
        let note = lab.load_file(Unseen::Test, csv);
        assert!(
            note.contains("to “Area”") && note.contains("to “Rent”"),
            "{note}"
        );
        // Each rent is 3 away from ten times the area.
        let rmse = scorecard(&lab.study())
            .basis
            .later
            .unwrap()
            .test
            .rmse
            .unwrap();
        assert!((rmse - 3.0).abs() < 1e-9, "{csv}: {rmse}");
    }
}

#[test]
fn a_name_that_is_only_alike_is_asked_about_and_the_answer_is_used() {
    let mut lab = flats();
    let csv = "id,floor area,rent\n1,35,353\n2,45,447\n";
    let RoleFileOutcome::Question { text, blocks } = outcome(&lab, csv) else {
        panic!("there was no question");
    };
    assert!(text.contains("“Area”") && item(&blocks.list, "rent").is_none());
    let Some(Command::Pair(answer)) = item(&blocks.list, "floor area").unwrap().command else {
        panic!("the button gives no answer");
    };
    let answered = place_role_file(lab.scene(), Unseen::Test, &table(csv), &[answer]);
    let RoleFileOutcome::Placed { table, note } = answered else {
        panic!("the answer did not settle it");
    };
    lab.act(DataEdit::RoleFile(Unseen::Test, Some(table)));
    assert_eq!(note, "Matched “floor area” to “Area” and “rent” to “Rent”.");
    assert_eq!(lab.x(Role::Test), [35.0, 45.0]);
}

#[test]
fn position_decides_only_where_there_is_nothing_else_to_go_by() {
    let mut lab = flats();
    for csv in ["a,b,c\n35,1,353\n45,2,447\n", "35,353\n45,447\n"] {
        assert!(
            matches!(outcome(&lab, csv), RoleFileOutcome::Question { .. }),
            "{csv}"
        );
    }
    for csv in [
        "area,age\n35,1\n45,2\n",
        "area,rent\n2024-01-15,1\n2024-02-15,2\n",
    ] {
        assert!(
            matches!(outcome(&lab, csv), RoleFileOutcome::Refused(_)),
            "{csv}"
        );
    }
    lab.load_file(Unseen::Test, "35,1,353\n45,2,447\n");
    assert_eq!(lab.points_by_role()[2].y, [353.0, 447.0]);
}

#[test]
fn a_file_replaces_the_rows_of_its_role_and_their_edits() {
    let mut lab = flats();
    lab.act(SplitEdit::Share(Unseen::Test, 0.3));
    lab.load_file(Unseen::Validation, "area,rent\n7,70\n8,80\n");
    lab.load_file(Unseen::Test, "area,rent\n1,10\n2,20\n3,30\n");
    lab.act(typed(RowId::new(RowSource::TestFile, 0), 0, 99.0));
    lab.act(DataEdit::Remove(RowId::new(RowSource::TestFile, 1)));
    assert_eq!(lab.x(Role::Test), [99.0, 3.0]);
    lab.load_file(Unseen::Test, "area,rent\n4,40\n5,50\n");
    assert_eq!(lab.x(Role::Test), [4.0, 5.0]);
    assert_eq!(lab.x(Role::Validation), [7.0, 8.0]);
    assert_eq!(lab.counts(), [10, 2, 2]);
    lab.act(DataEdit::RoleFile(Unseen::Test, None));
    assert_eq!(lab.counts(), [10, 2, 0]);
}

#[test]
fn the_rows_of_a_file_never_move_to_another_role() {
    let mut first = flats();
    first.load_file(Unseen::Test, "area,rent\n1,10\n2,20\n");
    let reopened = [Audience::AddressBar, Audience::Shared, Audience::File]
        .map(|audience| first.reopened(audience));
    for mut lab in reopened.into_iter().chain([first]) {
        for (role, share, counts) in [
            (Unseen::Test, 0.3, [7, 0, 5]),
            (Unseen::Validation, 0.5, [2, 5, 5]),
            (Unseen::Test, 0.0, [5, 5, 2]),
        ] {
            lab.act(SplitEdit::Share(role, share));
            assert_eq!(lab.counts(), counts);
            assert!(lab.x(Role::Test).ends_with(&[1.0, 2.0]));
        }
        let to_training = DataEdit::Assign(RowId::new(RowSource::TestFile, 0), Role::Training);
        assert_eq!(lab.refusal(to_training), Refusal::RowFromFile(Unseen::Test));
    }
}

#[test]
fn a_test_file_in_place_of_a_share_leaves_the_validation_share_true() {
    for seed in 1..20 {
        let mut lab = Lab::open(&format!("n=30&removed=1-10&split_seed={seed}"));
        lab.act(SplitEdit::Share(Unseen::Test, 0.3));
        lab.act(SplitEdit::Share(Unseen::Validation, 0.25));
        lab.load_file(Unseen::Test, "x,y\n1,10\n2,20\n");
        assert_eq!(lab.counts(), [15, 5, 2], "seed {seed}");
    }
}

#[test]
fn a_file_follows_a_change_of_columns_and_is_left_out_where_it_lacks_one() {
    let mut lab = flats();
    lab.load_file(Unseen::Validation, "age,rent,area\n7,10,1\n8,20,2\n");
    lab.load_file(Unseen::Test, "area,rent\n1,10\n2,20\n");
    lab.choose(&[1], 2);
    assert_eq!(lab.x(Role::Validation), [7.0, 8.0]);
    assert_eq!(
        (lab.counts(), lab.study().sample.incomplete),
        ([10, 2, 0], 2)
    );
}
