//! How much of imported data each kind of link holds.

use crate::lab::{Lab, points_by_role, row, table, typed};
use regression_lab::data::dataset::Dataset;
use regression_lab::data::roles::Unseen;
use regression_lab::data::rows::{RowId, RowSource};
use regression_lab::lessons::LESSONS;
use regression_lab::link::{self, Audience, Problem};
use regression_lab::scene::{Action, Change, DataEdit, SequenceEdit, SplitEdit, Work};

const AUDIENCES: [Audience; 4] = [
    Audience::AddressBar,
    Audience::Shared,
    Audience::File,
    Audience::FileWithAllColumns,
];

/// Marks against hours.
fn students() -> Lab {
    let mut lab = Lab::importing(
        "student,hours,sleep,mark\n77701,111,551,331\n77702,112,554,335\n77703,113,552,334\n77704,114,559,339\n",
    );
    lab.choose(&[1], 3);
    lab
}

/// Whether the link of each of [`AUDIENCES`] has `text` in it.
fn holders(lab: &Lab, text: &str) -> [bool; 4] {
    AUDIENCES.map(|audience| {
        let link = lab.link(audience);
        // The name of a stored table could have any digits.
        let mut pairs = link.split('&').filter(|pair| !pair.contains("stored="));
        pairs.any(|pair| pair.contains(text))
    })
}

#[track_caller]
fn assert_every_audience_gets_the_same_points(lab: &Lab) {
    let all_points =
        |lab: &Lab| -> Vec<_> { lab.workspace().datasets().map(points_by_role).collect() };
    for audience in AUDIENCES {
        assert_eq!(
            all_points(&lab.reopened(audience)),
            all_points(lab),
            "{audience:?}"
        );
    }
}

#[test]
fn imported_data_enters_a_link_only_when_shared_and_then_only_its_used_columns() {
    let mut lab = students();
    lab.act(Work::Pin);
    assert_eq!(holders(&lab, "111,112"), [false, true, true, true]);
    for unused in ["777", "student", "551", "sleep"] {
        assert_eq!(
            holders(&lab, unused),
            [false, false, false, true],
            "{unused}"
        );
    }
    for audience in [Audience::AddressBar, Audience::FileWithAllColumns] {
        assert_eq!(lab.reopened(audience).workspace(), lab.workspace());
    }
    assert!(lab.reopened(Audience::File).scene().data.is_observed());
    assert_every_audience_gets_the_same_points(&lab);
    let elsewhere = link::read(&lab.link(Audience::AddressBar), &|_| None);
    assert_eq!(elsewhere.problems, [Problem::NotStored]);
}

#[test]
fn column_names_survive_whatever_their_characters() {
    let mut lab = Lab::open("");
    let data = Dataset::imported(table("\"a&b=c,d\",secret,%41x\n1,2,3\n4,5,7\n"));
    lab.act(Action::load(Dataset { output: 2, ..data }));
    let shared = lab.reopened(Audience::Shared);
    assert_eq!(
        [0, 1].map(|column| shared.scene().data.column_name(column)),
        ["a&b=c,d", "%41x"]
    );
}

#[test]
fn removed_rows_and_overwritten_cells_are_in_no_link() {
    let mut lab = students();
    lab.load_file(
        Unseen::Test,
        "student,hours,mark\n77705,881,991\n77706,882,992\n",
    );
    lab.act(DataEdit::Remove(row(2)));
    lab.act(DataEdit::Remove(RowId::new(RowSource::TestFile, 0)));
    lab.act(typed(row(3), 3, 5.0));
    for gone in ["112", "335", "77702", "334", "881", "991"] {
        assert_eq!(holders(&lab, gone), [false; 4], "{gone}");
    }
    assert_eq!(holders(&lab, "77706"), [false, false, false, true]);
    assert_every_audience_gets_the_same_points(&lab);
}

#[test]
fn pins_and_scenes_on_other_columns_of_the_same_table_survive_and_share_one_copy() {
    let mut lab = students();
    lab.act(SplitEdit::Share(Unseen::Test, 0.25));
    lab.act(Work::Pin);
    lab.choose(&[2, 1], 3);
    lab.act(Change::Sequence(SequenceEdit::Add));
    lab.choose(&[3], 2);
    assert_every_audience_gets_the_same_points(&lab);
    assert_eq!(holders(&lab, "777"), [false, false, false, true]);
    assert_eq!(lab.link(Audience::Shared).matches("111,112").count(), 1);
}

#[test]
fn role_files_survive_on_every_kind_of_data_and_stay_out_of_the_address_bar() {
    for mut lab in [
        Lab::open(""),
        Lab::open("x=1,2,3&y=4,5,7"),
        Lab::open("set=engel"),
        students(),
    ] {
        let data = &lab.scene().data;
        let head = format!(
            "id,{},{}",
            data.column_name(data.inputs[0]),
            data.column_name(data.output)
        );
        lab.act(Work::Pin);
        lab.load_file(
            Unseen::Validation,
            &format!("{head}\n4441,661,1\n4442,662,2\n"),
        );
        lab.act(Work::Pin);
        lab.load_file(
            Unseen::Test,
            &format!("{head}\n4443,881,1\n4444,882,2\n4445,883,3\n"),
        );
        lab.act(Work::Pin);
        lab.act(DataEdit::Remove(RowId::new(RowSource::TestFile, 1)));
        assert_eq!(lab.counts()[1..], [2, 2]);
        assert_every_audience_gets_the_same_points(&lab);
        assert_eq!(holders(&lab, "661,662"), [false, true, true, true]);
        assert_eq!(holders(&lab, "4441"), [false; 4]);
    }
}

#[test]
fn clear_takes_no_imported_name_into_the_address_bar() {
    let mut lab = students();
    lab.act(DataEdit::Clear);
    assert_eq!(holders(&lab, "hours"), [false; 4]);
}

#[test]
fn the_work_behind_a_lesson_survives_a_reload_and_is_not_shared() {
    let mut lab = students();
    let own = lab.workspace().clone();
    lab.act(Change::replace(LESSONS[0].enter(1, &own)));
    assert_eq!(holders(&lab, "111,112"), [false; 4]);
    assert_eq!(
        lab.reopened(Audience::AddressBar)
            .workspace()
            .own
            .as_deref(),
        Some(&own)
    );
}
