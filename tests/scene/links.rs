//! Reading and writing links, and the settings of scripts.

use crate::lab::{Lab, row};
use crate::support::{pick, random, study, try_fit, workspace};
use regression_lab::data::roles::Role;
use regression_lab::data::rows::{RowId, RowSource};
use regression_lab::limits;
use regression_lab::link::{self, Audience, KEYS, Problem, TooLong};
use regression_lab::regression::{BasisModel, Model};
use regression_lab::scene::{BasisKind, Change, DataEdit, ModelEdit, SequenceEdit, Workspace};

fn shared(workspace: &Workspace) -> String {
    link::write(workspace, Audience::Shared).unwrap()
}

/// `inner` as the value of a key.
fn nested(inner: &str) -> String {
    inner.replace('%', "%25").replace('&', "%26")
}

#[test]
fn defaults_are_left_out_of_a_link_and_numbers_round_trip_exactly() {
    assert_eq!(shared(&Workspace::default()), "v=1");
    assert_eq!(
        shared(&workspace(
            "#v=1&x=1,0,6,4&y=0.5,0,3,2&basis=poly&degree=1&other=thing"
        )),
        "v=1&x=1,0,6,4&y=0.5,0,3,2&degree=1"
    );
    let awkward = "v=1&x=0.30000000000000004,5e-324,-1e100&y=1e21,-0,123456789.12345679";
    assert_eq!(shared(&workspace(awkward)), awkward);
}

/// Users keep such links. They must open whole in every later release.
#[test]
fn links_of_version_1_open_whole() {
    for stored in [
        "v=1&x=1,2,4&y=3,NA,5&c3=7,8,9&names=a%2Cb,y,z&dates=1&inputs=1,3&output=2&model=lwr&products=1&tau=0.5&marked=3&look=slice&held=,8",
        "v=1&domain=0,1&basis=gauss&count=5&ridge=0.1&curve=step&n=20&seed=3&cells=2:1:0.5,a1:1:0.1,a1:2:0.2&removed=4-6&fresh=10&view=0,1,-2,2&panel=bias&pin=degree=9",
        "v=1&set=engel&loss=absolute&title=Two%20words&locked=1&hide=lwr,inspector&at=2&slide=degree=1%26pin=degree=2%2526seed=5&slide=",
    ] {
        assert_eq!(shared(&workspace(stored)), stored);
    }
}

#[test]
fn a_bad_value_is_named_by_its_label_and_the_rest_still_loads() {
    let opened = link::read(
        "v=1&x=1,2,oops,4&y=1,2,3,5&degree=99&tau=-1&basis=gauss",
        &|_| None,
    );
    let problems: Vec<String> = opened.problems.iter().map(Problem::to_string).collect();
    assert_eq!(problems.len(), 3);
    assert!(problems[0].contains("“x”") && problems[0].contains("“oops”"));
    assert_eq!(
        problems[1],
        "Degree (“degree”) must be a whole number from 0 to 30, not “99”."
    );
    assert_eq!(
        problems[2],
        "Bandwidth τ (“tau”) must be a number above 0, not “-1”."
    );
    let lab = Lab::of(opened.workspace.unwrap());
    assert_eq!(lab.x(Role::Training), [1.0, 2.0, 4.0]);
    assert_eq!(lab.scene().model.basis, BasisKind::Gaussian);
    assert!(
        link::read("v=2&degree=5", &|_| None).problems[0]
            .to_string()
            .contains("newer")
    );
    assert!(
        link::read(&"x".repeat(1_000_001), &|_| None)
            .workspace
            .is_none()
    );
}

#[test]
fn a_script_is_refused_a_misspelt_setting_that_a_link_ignores() {
    let refusal = |settings| try_fit(&[1.0, 2.0], &[1.0, 2.0], settings).err().unwrap();
    assert_eq!(refusal("degre=1"), "There is no setting “degre”.");
    assert_eq!(refusal("degree=1&c2=1"), "There is no setting “c2”.");
    assert!(refusal("degree").contains("has no value"));
    assert!(refusal("degree=1,ridge=2").starts_with("Degree"));
    assert_eq!(workspace("degre=1"), Workspace::default());
    for line in [
        "degree=1",
        " degree = 1 &",
        "#v=1&x=1,2&y=3,4&c3=5,6&panel=bias&degree=1&pin=degree=9",
    ] {
        assert_eq!(
            link::read_model(line),
            Ok(Model::Basis(BasisModel::LINE)),
            "{line}"
        );
    }
}

#[test]
fn the_link_of_edited_generated_data_stays_short() {
    let mut lab = Lab::open("n=100000");
    lab.act(DataEdit::Move(row(6), (0.25, 1.5)));
    lab.act(DataEdit::Remove(row(10)));
    lab.act(DataEdit::Add((2.0, 0.1)));
    lab.act(DataEdit::Assign(row(4), Role::Test));
    let text = lab.link(Audience::Shared);
    assert!(text.len() < 200, "{text}");
    assert!(Lab::open(&text).points_by_role() == lab.points_by_role());
}

#[test]
fn a_sequence_keeps_edits_and_is_one_link() {
    let mut lab = Lab::open("title=One");
    lab.act(Change::Sequence(SequenceEdit::Add));
    lab.act(ModelEdit::Degree(9));
    lab.act(Change::GoTo(0));
    lab.act(DataEdit::Add((0.5, 1.0)));
    lab.act(Change::GoTo(1));
    let mut reopened = lab.reopened(Audience::Shared);
    assert_eq!(reopened.scene().model.degree, 9);
    reopened.act(Change::GoTo(0));
    assert_eq!(reopened.scene().title, "One");
    assert_eq!(reopened.counts(), [16, 0, 0]);
}

#[test]
fn a_hundred_large_scenes_are_edited_and_written_in_the_space_of_their_link() {
    let text = format!("v=1&n=200000&slide={}", "&slide=n=200000".repeat(99));
    let mut lab = Lab::open(&text);
    assert_eq!(lab.workspace().scenes().len(), 100);
    let others = lab.workspace().scenes()[1..].to_vec();
    lab.act(ModelEdit::Degree(4));
    let mut pairs = others.iter().zip(&lab.workspace().scenes()[1..]);
    assert!(pairs.all(|(old, new)| std::sync::Arc::ptr_eq(old, new)));
    for audience in [Audience::AddressBar, Audience::Shared, Audience::File] {
        assert_eq!(lab.link(audience), text.replacen("v=1", "v=1&degree=4", 1));
    }
}

#[test]
fn runs_of_rows_stay_runs_in_every_scene_and_pin() {
    let data = "n=200000&removed=1-200000,a1-a200000";
    let with_pins = format!("{data}{}", format!("&pin={}", nested(data)).repeat(4));
    let slides = format!("&slide={}", nested(&with_pins)).repeat(99);
    let text = format!("v=1&{with_pins}&slide={slides}");
    let opened = workspace(&text);
    let whole = |source| RowId::new(source, 0)..=RowId::new(source, 199_999);
    assert_eq!(opened.datasets().count(), 500);
    for data in opened.datasets() {
        assert_eq!(
            data.edits.removed.runs(),
            [RowSource::Table, RowSource::Added].map(whole)
        );
    }
    for audience in [Audience::AddressBar, Audience::Shared, Audience::File] {
        assert!(link::write(&opened, audience).unwrap() == text);
    }
    assert!(study(&text).points().is_empty());
}

#[test]
fn nesting_past_the_limits_is_cut_off_with_a_message() {
    let deep = (0..200).fold("degree=9".to_string(), |inner, _| format!("own={inner}"));
    let opened = link::read(&deep, &|_| None);
    assert_eq!(opened.problems, [Problem::TooMany { key: "own" }]);
    assert_eq!(opened.workspace.unwrap().with_own().count(), 3);

    let crowded = "&slide=n=200000".repeat(300) + &"&pin=n=200000".repeat(9);
    let opened = link::read(&crowded, &|_| None);
    assert_eq!(
        opened.problems,
        ["pin", "slide"].map(|key| Problem::TooMany { key })
    );
    assert_eq!(
        opened.workspace.unwrap().datasets().count(),
        limits::SLIDES + limits::PINS
    );
}

#[test]
fn a_table_too_long_for_a_link_still_fits_in_a_file_and_in_the_address_bar() {
    let rows: String = (0..100_000).map(|i| format!("{i}.25,{i}.75\n")).collect();
    let lab = Lab::importing(&format!("a,b\n{rows}"));
    assert_eq!(link::write(lab.workspace(), Audience::Shared), Err(TooLong));
    assert!(lab.link(Audience::AddressBar).len() < 40);
    assert_eq!(lab.reopened(Audience::File).counts(), [100_000, 0, 0]);
}

#[test]
fn any_bytes_open_as_a_scene_whose_link_is_stable() {
    let values = [
        "",
        "0",
        "1",
        "-1",
        "2,1",
        "1,2,3",
        "1e100",
        "1e999",
        "NaN",
        "5e-324",
        "3-1",
        "a1",
        "1:1:2",
        "a1:2:3",
        "%",
        "%ff",
        "same",
        "penguins",
        "pin=pin%3D",
        "x=1%26y=2",
        "t1",
        "0.5",
        "0,1,0,1",
        "99999999999999999999",
    ];
    let others = [
        "v",
        "x",
        "y",
        "c3",
        "names",
        "dates",
        "inputs",
        "output",
        "set",
        "stored",
        "data",
        "pin",
        "slide",
        "own",
        "at",
        "letter",
        "test_table",
        "validation_table",
        "test_stored",
    ];
    for seed in 0..3000 {
        let mut random = random(seed);
        let mut pair = || match random.below(6) {
            0 => String::from_utf8_lossy(
                &(0..12).map(|_| random.below(256) as u8).collect::<Vec<_>>(),
            )
            .into(),
            1..3 => format!(
                "{}={}",
                pick(&mut random, &others),
                pick(&mut random, &values)
            ),
            _ => format!(
                "{}={}",
                KEYS[random.below(KEYS.len())].name,
                pick(&mut random, &values)
            ),
        };
        let text = (0..12).map(|_| pair()).collect::<Vec<_>>().join("&");
        let written = shared(&link::read(&text, &|_| None).workspace.unwrap());
        assert_eq!(shared(&workspace(&written)), written, "{text}");
    }
}

#[test]
fn every_key_is_documented() {
    let manual = include_str!("../../docs/links.md");
    assert_eq!(
        KEYS.iter()
            .map(|key| key.name)
            .find(|name| !manual.contains(&format!("`{name}`"))),
        None
    );
}
