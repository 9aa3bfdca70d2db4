//! Shares, roles given by hand, and whose each score is.

use crate::lab::{Lab, ROLES, added, row};
use crate::support::page::scorecard;
use regression_lab::data::roles::{Role, Unseen};
use regression_lab::link::Audience;
use regression_lab::scene::{
    CheckAgainst, DataEdit, ErrorMeasure, Look, RecipeEdit, Refusal, SplitEdit,
};
use regression_lab::views::DataTable;
use std::ops::Range;

/// Clicks points at x = i/100.
fn click(lab: &mut Lab, numbers: Range<i32>) {
    for i in numbers {
        lab.act(DataEdit::Add((f64::from(i) / 100.0, f64::from(i % 3))));
    }
}

fn clicked(count: i32) -> Lab {
    let mut lab = Lab::open("");
    lab.act(DataEdit::Clear);
    click(&mut lab, 0..count);
    lab
}

#[test]
fn a_share_takes_the_same_clicked_points_before_and_after_a_reload() {
    let mut lab = clicked(10);
    let mut reloaded = lab.reopened(Audience::AddressBar);
    for (share, held_out) in [(0.3, 3), (0.5, 5), (0.1, 1), (0.0, 0), (0.8, 8)] {
        lab.act(SplitEdit::Share(Unseen::Test, share));
        reloaded.act(SplitEdit::Share(Unseen::Test, share));
        assert_eq!(lab.counts(), [10 - held_out, 0, held_out]);
        assert_eq!(reloaded.points_by_role(), lab.points_by_role());
        reloaded = reloaded.reopened(Audience::AddressBar);
        assert_eq!(reloaded.points_by_role(), lab.points_by_role());
    }
}

#[test]
fn a_share_set_first_is_kept_as_points_are_clicked_and_no_earlier_point_moves() {
    let mut lab = clicked(0);
    lab.act(SplitEdit::Share(Unseen::Test, 0.25));
    for count in 1..=20 {
        let before = ROLES.map(|role| lab.x(role));
        click(&mut lab, count..count + 1);
        assert_eq!(lab.counts()[2], (0.25 * f64::from(count)).round() as usize);
        for (role, before) in ROLES.into_iter().zip(before) {
            assert!(lab.x(role).starts_with(&before));
        }
        if count % 7 == 0 {
            let reloaded = lab.reopened(Audience::AddressBar);
            assert_eq!(reloaded.points_by_role(), lab.points_by_role());
            lab = reloaded;
        }
    }
    lab.act(SplitEdit::Share(Unseen::Test, 0.5));
    assert_eq!(lab.counts(), [10, 0, 10]);
    lab.act(SplitEdit::Share(Unseen::Test, 0.0));
    assert_eq!(lab.counts(), [20, 0, 0]);
}

#[test]
fn a_share_counts_clicked_rows_and_not_removed_or_incomplete_ones() {
    let mut generated = Lab::open("n=12&removed=1-2");
    click(&mut generated, 0..10);
    let gappy: String = (0..24)
        .map(|i| {
            if i < 4 {
                format!("{i},\n")
            } else {
                format!("{i},1\n")
            }
        })
        .collect();
    for mut lab in [generated, Lab::importing(&format!("a,b\n{gappy}"))] {
        lab.act(SplitEdit::Share(Unseen::Test, 0.3));
        lab.act(SplitEdit::Share(Unseen::Validation, 0.2));
        assert_eq!(lab.counts(), [10, 4, 6]);
    }
}

#[test]
fn a_validation_share_leaves_the_test_points_where_they_are() {
    for (start, clicks) in [
        ("n=20", 0),
        ("x=&y=", 20),
        ("n=8", 12),
        ("n=22&removed=3,5-8,11,20", 5),
    ] {
        let mut lab = Lab::open(start);
        lab.act(SplitEdit::Share(Unseen::Test, 0.25));
        click(&mut lab, 0..clicks);
        let test = lab.x(Role::Test);
        for (share, count) in [(0.2, 4), (0.5, 10), (0.0, 0)] {
            lab.act(SplitEdit::Share(Unseen::Validation, share));
            assert_eq!(lab.counts(), [15 - count, count, 5]);
            assert_eq!(lab.x(Role::Test), test);
        }
        assert_eq!(
            lab.refusal(SplitEdit::Share(Unseen::Validation, 0.7)),
            Refusal::SharesTooLarge
        );
    }
}

#[test]
fn a_share_follows_the_number_of_points() {
    let mut lab = Lab::open("test_share=0.2&validation_share=0.1");
    click(&mut lab, 0..10);
    lab.act(RecipeEdit::Count(90));
    assert_eq!(lab.counts(), [70, 10, 20]);
    lab.act(DataEdit::NewSample);
    assert_eq!(lab.counts(), [63, 9, 18]);
}

#[test]
fn a_role_given_by_hand_stays_under_every_share_and_seed() {
    let mut lab = clicked(13);
    for (number, role) in (1..).zip(ROLES) {
        lab.act(DataEdit::Assign(added(number), role));
    }
    assert_eq!(lab.counts(), [11, 1, 1]);
    for (seed, (share, count)) in (2..).zip([(0.8, 8), (0.0, 0), (0.3, 3)]) {
        lab = lab.reopened(Audience::AddressBar);
        lab.act(SplitEdit::Share(Unseen::Test, share));
        lab.act(SplitEdit::Seed(seed));
        assert_eq!(lab.counts(), [11 - count, 1, 1 + count]);
        assert_eq!(ROLES.map(|role| lab.x(role)[0]), [0.0, 0.01, 0.02]);
    }
}

#[test]
fn a_new_point_does_not_inherit_the_role_of_a_deleted_one() {
    let mut lab = clicked(3);
    lab.act(DataEdit::Assign(added(3), Role::Test));
    lab.act(DataEdit::Remove(added(3)));
    click(&mut lab, 5..6);
    assert_eq!(lab.counts(), [3, 0, 0]);
}

#[test]
fn test_points_never_touch_the_fit_and_keep_their_role_through_edits_and_links() {
    let mut lab = Lab::open("x=1,2,3,4,5,6,7,8,9,10&y=1,2,3,4,5,6,7,8,9,10&test_share=0.3");
    assert_eq!(lab.x(Role::Test), [2.0, 4.0, 8.0]);
    lab.act(DataEdit::Remove(row(1)));
    lab.act(DataEdit::Add((4.5, 0.0)));
    lab.act(DataEdit::Assign(row(2), Role::Training));
    let fits = lab.fits();
    lab.act(DataEdit::Move(row(4), (40.0, 99.0)));
    assert_eq!(lab.x(Role::Test), [40.0, 8.0]);
    assert_eq!(lab.fits(), fits);
    assert_eq!(
        lab.reopened(Audience::Shared).points_by_role(),
        lab.points_by_role()
    );
}

/// The mean of the training y is 2. It misses them by 1, the validation y by 2 and the test y by 3.
const THREE_ROLES: &str = "x=1,2,3,4,5,6&y=1,3,0,4,-1,5&degree=0&validation_rows=3-4&test_rows=5-6";

#[test]
fn every_score_says_whose_it_is_and_one_switch_gives_mse_for_all_roles() {
    let mut lab = Lab::open(THREE_ROLES);
    for (measure, name, expected) in [
        (ErrorMeasure::Rmse, "RMSE", ["1.000", "2.000", "3.000"]),
        (ErrorMeasure::Mse, "MSE", ["1.000", "4.000", "9.000"]),
    ] {
        lab.act(Look::ErrorMeasure(measure));
        let rows = scorecard(&lab.study()).main_table().rows;
        let score = |whose: &str| {
            let found = rows
                .iter()
                .find(|row| row.cells[0] == format!("{name}, {whose}"));
            found.unwrap().cells[1].clone()
        };
        assert_eq!(["training", "validation", "test"].map(score), expected);
    }
}

#[test]
fn the_table_marks_roles_and_the_error_curve_prefers_validation_points() {
    let lab = Lab::open(THREE_ROLES);
    let table = DataTable::new(lab.scene(), None);
    assert!(table.has_roles());
    assert_eq!(
        [0, 2, 4].map(|position| table.line(position).unwrap().role),
        ROLES
    );
    assert_eq!(lab.study().chosen_check(), CheckAgainst::Validation);
    assert_eq!(
        Lab::open("test_share=0.3").study().chosen_check(),
        CheckAgainst::LeaveOneOut
    );
}
