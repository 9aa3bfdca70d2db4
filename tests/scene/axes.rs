//! Choosing columns at the axes, and the model that a table opens with.

use crate::lab::{Lab, table};
use regression_lab::data::dataset::Dataset;
use regression_lab::pace::finish;
use regression_lab::scene::{Action, ModelEdit};
use regression_lab::views::{AxisChoices, Caption, Command, Item};

const CSV: &str = "a,b,c,d\n1,2,,4\n2,3,5,1\n3,5,,2\n4,4,7,9\n";

fn choose(lab: &mut Lab, list: fn(AxisChoices) -> Vec<Item>, name: &str) -> (Vec<usize>, usize) {
    let items = list(AxisChoices::new(&lab.scene().data));
    match items
        .into_iter()
        .find(|item| item.label == name)
        .unwrap()
        .command
    {
        Some(Command::Change(change)) => lab.act(change),
        _ => panic!("“{name}” cannot be chosen"),
    }
    (lab.scene().data.inputs.clone(), lab.scene().data.output)
}

#[test]
fn only_unlocked_tables_with_names_or_spare_columns_offer_a_choice() {
    for (link, is_offered) in [
        ("", false),
        ("x=1,2&y=3,4", false),
        ("x=1,2&y=3,4&names=a,b", true),
        ("x=1,2&y=3,4&c3=5,6", true),
        ("set=penguins", true),
        ("set=penguins&locked=1", false),
        ("set=penguins&lesson=outliers", false),
        ("set=penguins&hide=toolbar", false),
    ] {
        assert_eq!(
            AxisChoices::are_offered(Lab::open(link).workspace()),
            is_offered,
            "{link}"
        );
    }
}

#[test]
fn a_column_in_use_swaps_places_and_rows_with_no_point_are_counted() {
    let mut lab = Lab::importing(CSV);
    assert_eq!(choose(&mut lab, |all| all.x, "b"), (vec![1], 0));
    assert_eq!(choose(&mut lab, |all| all.addable, "d"), (vec![1, 3], 0));
    assert_eq!(choose(&mut lab, |all| all.y, "d"), (vec![1, 0], 3));
    assert_eq!(choose(&mut lab, |all| all.further, "a"), (vec![1], 3));
    choose(&mut lab, |all| all.y, "c");
    let notes = finish(Caption::new(&lab.study())).notes.join(" ");
    assert!(notes.contains("No point for 2 rows"), "{notes}");
}

#[test]
fn a_table_opens_with_a_line_unless_a_model_was_set() {
    let load = || Action::load(Dataset::imported(table(CSV)));
    for (link, degree) in [("", 1), ("degree=5", 5), ("ridge=1", 3), ("set=engel", 3)] {
        let mut lab = Lab::open(link);
        lab.act(load());
        assert_eq!(lab.scene().model.degree, degree, "{link}");
    }
    let mut lab = Lab::importing(CSV);
    lab.history.undo();
    assert_eq!(lab.scene().model.degree, 3);
    lab.history.redo();
    lab.act(ModelEdit::Degree(3));
    lab.act(load());
    assert_eq!(lab.scene().model.degree, 3);
}
