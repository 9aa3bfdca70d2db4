//! Text columns in links, the table, held-out files and exports.

use crate::categories::{LEVELS, PENGUINS, imported, weights, written};
use crate::lab::{Lab, points_by_role, row};
use crate::support::page::everything_shown;
use crate::support::{assert_close, study};
use regression_lab::data::categories::{Category, LevelId};
use regression_lab::data::dataset::Dataset;
use regression_lab::data::roles::{Role, Unseen};
use regression_lab::export::{Equation, Notation, csv, reopen_csv};
use regression_lab::import::{self, Answers};
use regression_lab::link::{self, Audience};
use regression_lab::pace::finish;
use regression_lab::regression::ModelKind;
use regression_lab::scene::DataEdit;
use regression_lab::views::{
    DataTable, Reading, RoleFileOutcome, copied_equation, place_role_file, read_block, read_cell,
};
use std::rc::Rc;

#[test]
fn every_kind_of_link_keeps_the_levels_and_typed_texts() {
    let mut lab = imported();
    lab.act(written(row(9), 3, "new, 100%"));
    lab.act(written(row(1), 3, ""));
    lab.act(DataEdit::Categories(vec![Category {
        column: 3,
        baseline: Some(LevelId::of("NA")),
    }]));
    lab.act(DataEdit::Label(Some(2)));
    lab.act(DataEdit::Assign(row(5), Role::Test));
    let names = |lab: &Lab| lab.study().sample.levels[0].names.clone();
    assert_eq!(names(&lab), [LEVELS[0], "NA", "new, 100%", LEVELS[2]]);
    for audience in [
        Audience::AddressBar,
        Audience::Shared,
        Audience::File,
        Audience::FileWithAllColumns,
    ] {
        let reopened = lab.reopened(audience);
        assert_eq!(reopened.points_by_role(), lab.points_by_role());
        assert_eq!(names(&reopened), names(&lab));
        let data = &reopened.scene().data;
        assert_eq!(data.texts(data.label.unwrap(), &[row(9)]), [Some("Ike")]);
    }
}

#[test]
fn a_link_has_no_text_that_the_scene_does_not_use() {
    let mut lab = imported();
    lab.act(DataEdit::Remove(row(7)));
    lab.act(DataEdit::Remove(row(8)));
    let shared = lab.link(Audience::Shared);
    assert!(
        !shared.contains("Ann") && !shared.contains("Zo"),
        "{shared}"
    );
    assert!(shared.contains("NA,NA,NA"), "{shared}");
    lab.act(DataEdit::Label(Some(2)));
    let address = lab.link(Audience::AddressBar);
    assert!(
        !address.contains("Ann") && !address.contains("NA"),
        "{address}"
    );
}

#[test]
fn a_link_with_impossible_columns_says_so_and_still_opens() {
    for keys in [
        "categories=4",
        "categories=9",
        "categories=5,5",
        "label=1",
        "output=5",
        "cells=1:5:2",
        "text_cells=1:1:a",
    ] {
        let opened = link::read(&format!("set=penguins&{keys}"), &|_| None);
        assert_eq!(opened.problems.len(), 1, "{keys}");
        assert_eq!(
            Lab::of(opened.workspace.unwrap()).counts(),
            [342, 0, 0],
            "{keys}"
        );
    }
}

#[test]
fn the_table_sorts_texts_alphabetically_and_takes_a_block_that_has_some() {
    let mut lab = imported();
    let table = DataTable::new(lab.scene(), None);
    let sorted = DataTable::new(lab.scene(), table.next_order(3).as_ref());
    let cell = |position| sorted.cell(&sorted.line(position).unwrap(), 3).unwrap();
    assert_eq!([0, 3, 7, 8].map(cell), [LEVELS[0], "NA", LEVELS[2], ""]);
    let block = read_block(&table, 8, 0, "3\t16\tIke\tNA\n7\t34\tJo\tnew").unwrap();
    let Reading::Sure(action) = block.reading else {
        panic!("the block raised a doubt");
    };
    lab.act(action);
    assert_close(
        &weights(&lab),
        &[0.0, 2.0, 10.0, 20.0, 20.0],
        1e-9,
        "pasted",
    );
}

#[test]
fn the_plot_names_levels_and_points_and_the_export_keeps_them_as_text() {
    let mut lab = imported();
    lab.act(written(row(1), 2, "=1+1"));
    lab.act(DataEdit::Label(Some(2)));
    let shown = everything_shown(&Rc::new(lab.study()));
    assert!(shown.contains("▲ NA") && shown.contains("Hal"), "{shown}");
    let text = finish(csv(&lab.study()));
    assert!(
        text.contains("\"'=1+1\"") && text.contains("\"Zoë: 5% \"\"=x\"\"\""),
        "{text}"
    );
}

#[test]
fn the_csv_export_opens_again_with_its_categories() {
    for link in [
        "set=mtcars&degree=1&categories=1&label=12",
        "set=penguins&inputs=1,2&degree=1&categories=6,5",
    ] {
        let lab = Lab::open(link);
        let imported =
            finish(import::read(&finish(csv(&lab.study())), Answers::default())).unwrap();
        let mut data = Dataset {
            output: imported.output,
            ..Dataset::imported(imported.table)
        };
        reopen_csv(&mut data);
        assert_eq!(points_by_role(&data), lab.points_by_role(), "{link}");
    }
}

#[test]
fn typed_texts_are_read_as_a_file_would_be() {
    let data = Lab::open("x=1,2,3&y=1,2,3&c3=South,AA,m&texts=3")
        .scene()
        .data
        .clone();
    for (typed, text) in [
        (" south ", "South"),
        ("N/A", ""),
        ("Aa", "Aa"),
        ("M", "M"),
        ("North", "North"),
    ] {
        let expected = Reading::Sure(written(row(1), 2, text).into());
        assert_eq!(read_cell(&data, row(1), 2, "", typed), expected);
    }
}

#[test]
fn a_test_files_texts_are_read_by_the_training_columns() {
    for (levels, cells) in [
        ("NA,EU,AS", ["NA"; 3]),
        ("5 mg,10 mg,placebo", ["5 mg", "10 mg", "Placebo"]),
    ] {
        let mut lab = Lab::open(&format!(
            "x=1,2,3&y=1,2,4&c3={levels}&names=x,y,Kind&texts=3&categories=3"
        ));
        let answers = Answers {
            text_columns: lab.scene().data.text_levels(),
            ..Answers::default()
        };
        let text = format!(
            "x,y,kind\n3,9,{}\n4,11,{}\n5,12,{}\n",
            cells[0], cells[1], cells[2]
        );
        let file = finish(import::read(&text, answers)).unwrap().table;
        let RoleFileOutcome::Placed { table, .. } =
            place_role_file(lab.scene(), Unseen::Test, &file, &[])
        else {
            panic!("{cells:?} was not placed");
        };
        lab.act(DataEdit::RoleFile(Unseen::Test, Some(table)));
        assert_eq!(lab.counts(), [3, 0, 3], "{cells:?}");
    }
}

#[test]
fn a_copied_equation_says_what_its_symbols_are() {
    let study = study(&format!("{PENGUINS}&categories=5&transform=4:ln"));
    let fit = finish(study.fit(ModelKind::Basis)).unwrap();
    let equation = finish(Equation::of(fit.basis().unwrap()));
    let copied = copied_equation(&study, &equation, Notation::Latex);
    let key = [
        "% y is ln(Body mass (g))",
        "% x is Bill depth (mm)",
        "% d1 is 1 for Chinstrap, and otherwise 0",
        "% d2 is 1 for Gentoo, and otherwise 0",
    ];
    assert_eq!(Vec::from_iter(copied.lines().skip(1)), key);
}
