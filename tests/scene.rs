//! Scenes: generated data, actions, undo and links.

mod support;

use regression_lab::data::dataset::Dataset;
use regression_lab::data::table::{Column, Table};
use regression_lab::regression::vector::{difference, mean};
use regression_lab::regression::{Span, deviation};
use regression_lab::scene::link::{self, Audience};
use regression_lab::scene::{Action, History, Scene, keys};
use support::{assert_close, pick, random, scene, study};

fn after(start: &str, actions: &[Action]) -> Scene {
    actions
        .iter()
        .fold(scene(start), |scene, action| scene.after(action).unwrap())
}

fn shared(scene: &Scene) -> String {
    link::write(scene, Audience::Shared)
}

fn noise_of(link: &str) -> Vec<f64> {
    let study = study(link);
    difference(
        &study.points().y,
        &study.scene.data.recipe.truth(&study.points().x),
    )
}

/// Stored links depend on these numbers, so they must never change. They come from a separate Python
/// implementation of PCG32 and of the recipe in `docs/mathematics.md`.
#[test]
fn a_seed_gives_the_same_data_in_every_release() {
    let values = |link: &str| {
        [
            study(link).points().x.clone(),
            study(link).points().y.clone(),
        ]
        .concat()
    };
    assert_close(
        &values("n=2"),
        &[
            0.3045663352822885,
            0.22672057745512575,
            1.2891126208380053,
            0.7815012382868444,
        ],
        1e-15,
        "the default",
    );
    assert_close(
        &values("n=2&seed=7&curve=chirp&noise_shape=laplace&outliers=0.5"),
        &[
            0.5686244316166267,
            0.5521886191563681,
            -0.5181835924233537,
            -0.3486963829147038,
        ],
        1e-15,
        "a chirp",
    );
    assert_eq!(study("n=10&test_share=0.3").sample.test_rows, [1, 3, 7]);
}

#[test]
fn more_points_keep_the_first_ones_and_more_noise_rescales_the_same_draws() {
    assert_eq!(
        study("n=40").points().select(&(0..15).collect::<Vec<_>>()),
        *study("").points()
    );
    assert_close(
        &noise_of("noise=0.6"),
        &noise_of("")
            .iter()
            .map(|miss| 3.0 * miss)
            .collect::<Vec<_>>(),
        1e-14,
        "noise",
    );
    assert_eq!(
        study("spacing=even&n=5").points().x,
        [0.0, 0.25, 0.5, 0.75, 1.0]
    );
}

#[test]
fn both_shapes_of_noise_have_the_stated_spread() {
    // The mean size of a miss is σ√(2/π) for Gaussian noise and σ/√2 for Laplace noise.
    for (shape, size) in [
        ("gauss", 0.7979),
        ("laplace", std::f64::consts::FRAC_1_SQRT_2),
    ] {
        let misses = noise_of(&format!("n=50000&noise=1&noise_shape={shape}"));
        assert_close(
            &[
                mean(&misses),
                deviation(&misses),
                mean(&misses.iter().map(|miss| miss.abs()).collect::<Vec<_>>()),
            ],
            &[0.0, 1.0, size],
            0.015,
            shape,
        );
    }
}

#[test]
fn defaults_are_left_out_of_a_link_and_numbers_round_trip_exactly() {
    assert_eq!(shared(&Scene::default()), "v=1");
    assert_eq!(
        shared(&scene(
            "#v=1&x=1,0,6,4&y=0.5,0,3,2&basis=poly&degree=1&other=thing"
        )),
        "v=1&x=1,0,6,4&y=0.5,0,3,2&degree=1"
    );
    let awkward = "v=1&x=0.30000000000000004,5e-324,-1e100&y=1e21,-0,123456789.12345679";
    assert_eq!(shared(&scene(awkward)), awkward);
}

/// Users keep such links. They must open whole in every later release.
#[test]
fn links_of_version_1_open_whole() {
    for stored in [
        "v=1&x=1,2,4&y=3,NA,5&c3=7,8,9&names=a%2Cb,y,z&dates=1&inputs=1,3&output=2&model=lwr&products=1&tau=0.5&marked=3&look=slice&held=,8",
        "v=1&domain=0,1&basis=gauss&count=5&ridge=0.1&curve=step&n=20&seed=3&cells=2:1:0.5,a1:1:0.1,a1:2:0.2&removed=4-6&fresh=10&view=0,1,-2,2&panel=bias&pin=degree=9",
        "v=1&set=engel&loss=absolute&title=Two%20words&locked=1&hide=lwr,inspector&at=2&slide=degree=1%26pin=degree=2%2526seed=5&slide=",
    ] {
        assert_eq!(shared(&scene(stored)), stored);
    }
}

#[test]
fn a_bad_value_is_named_and_the_rest_still_loads() {
    let opened = link::read(
        "v=1&x=1,2,oops,4&y=1,2,3,5&degree=99&tau=-1&basis=gauss",
        &|_| None,
    );
    let scene = opened.scene.unwrap();
    let problems = opened.problems.join(" ");
    assert!(
        ["“x”", "“degree”", "“tau”"]
            .iter()
            .all(|key| problems.contains(key)),
        "{problems}"
    );
    assert_eq!(
        (
            scene.data.sample().training.x.clone(),
            keys::BASIS.text(&scene)
        ),
        (vec![1.0, 2.0, 4.0], "gauss".into())
    );
    assert!(link::read("v=2&degree=5", &|_| None).problems[0].contains("newer"));
    assert!(
        link::read(&"x".repeat(1_000_001), &|_| None)
            .scene
            .is_none()
    );
}

#[test]
fn the_link_of_edited_generated_data_stays_short() {
    let edited = after(
        "n=100000",
        &[
            Action::Move(5, 0.25, 1.5),
            Action::Remove(9),
            Action::Add(2.0, 0.1),
            Action::ToggleTest(3),
        ],
    );
    let text = shared(&edited);
    assert!(text.len() < 200, "{text}");
    assert_eq!(
        scene(&text).data.sample().training,
        edited.data.sample().training
    );
}

#[test]
fn the_domain_holds_still_under_edits_and_follows_clear_and_fit_view() {
    let domain = |actions: &[Action]| {
        support::study_of(after("x=1,2,3&y=1,4,9&view=0,10,0,10", actions)).domain
    };
    assert_eq!(domain(&[Action::Move(2, 8.0, 9.0)]), Span::new(1.0, 3.0));
    assert_eq!(
        domain(&[Action::Move(2, 8.0, 9.0), Action::FitView]),
        Span::new(1.0, 8.0)
    );
    assert_eq!(domain(&[Action::Clear]), Span::new(0.0, 10.0));
}

#[test]
fn test_points_never_touch_the_fit_and_keep_their_role_through_edits_and_links() {
    let edited = after(
        "x=1,2,3,4,5,6,7,8,9,10&y=1,2,3,4,5,6,7,8,9,10&test_share=0.3",
        &[
            Action::Remove(0),
            Action::Add(4.5, 0.0),
            Action::ToggleTest(1),
        ],
    );
    let before = edited.data.sample();
    let reopened = scene(&shared(&edited)).data.sample();
    assert_eq!(
        (&before.training, &before.test),
        (&reopened.training, &reopened.test)
    );
    assert!(
        !before.test.is_empty() && before.test.x.iter().all(|x| !before.training.x.contains(x))
    );
}

#[test]
fn imported_data_enters_a_link_only_when_shared_and_then_only_its_used_columns() {
    let column = |name: &str, value: f64| Column {
        name: name.into(),
        is_date: false,
        values: vec![value, value + 1.0],
    };
    let table = Table {
        columns: vec![
            column("a&b=c,d", 111.0),
            column("secret", 777.0),
            column("%41", 333.0),
        ],
    };
    let loaded = after(
        "",
        &[
            Action::Load(Box::new(Dataset {
                output: 2,
                ..Dataset::imported(table)
            })),
            Action::Pin,
        ],
    );
    let [address, link, file] = [Audience::AddressBar, Audience::Shared, Audience::File]
        .map(|audience| link::write(&loaded, audience));
    assert!(
        !address.contains("111,112")
            && link.contains("111,112")
            && !link.contains("777")
            && !link.contains("secret")
    );
    assert!(
        scene(&file) == loaded
            && link::read(&address, &|_| Some(loaded.data.table()))
                .scene
                .unwrap()
                == loaded
    );
    assert_eq!(
        [0, 1].map(|column| scene(&link).data.table().name(column)),
        ["a&b=c,d", "%41"]
    );
}

#[test]
fn a_sequence_keeps_edits_and_is_one_link() {
    let built = after(
        "title=One",
        &[
            Action::AddSlide,
            Action::apply("degree=9"),
            Action::GoToSlide(1),
            Action::Add(0.5, 1.0),
            Action::GoToSlide(2),
        ],
    );
    let reopened = scene(&shared(&built));
    let first = reopened.after(&Action::GoToSlide(1)).unwrap();
    assert_eq!(
        (
            reopened.settings.degree,
            first.title.as_str(),
            first.data.sample().training.len()
        ),
        (9, "One", 16)
    );
}

#[test]
fn one_gesture_is_one_undo_step_and_selecting_is_none() {
    let mut history = History::new(Scene::default());
    for (action, gesture) in [
        (Action::Select(Some(1)), None),
        (Action::apply("degree=4"), Some(1)),
        (Action::apply("degree=5"), Some(1)),
    ] {
        history.record(history.present().after(&action).unwrap(), gesture);
    }
    history.undo();
    assert!(history.present().settings.degree == 3 && !history.can_undo());
    history.redo();
    assert_eq!(history.present().settings.degree, 5);
}

#[test]
fn locked_data_and_limits_refuse_and_say_why() {
    let refusal = |link: &str, action: Action| scene(link).after(&action).err().unwrap();
    assert!(refusal("locked=1", Action::Add(0.0, 0.0)).contains("locked"));
    assert!(
        refusal(
            "set=penguins&inputs=1,2,3&basis=gauss",
            Action::apply("count=100")
        )
        .contains("limit is 200")
    );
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
        "0,1,0,1",
        "99999999999999999999",
    ];
    let others = [
        "v", "x", "y", "c3", "names", "dates", "inputs", "output", "set", "stored", "data", "pin",
        "slide", "own",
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
                pick(&mut random, keys::ALL).name,
                pick(&mut random, &values)
            ),
        };
        let text = (0..12).map(|_| pair()).collect::<Vec<_>>().join("&");
        let written = shared(&link::read(&text, &|_| None).scene.unwrap());
        assert_eq!(shared(&scene(&written)), written, "{text}");
    }
}

#[test]
fn every_key_is_documented() {
    let manual = include_str!("../docs/links.md");
    assert_eq!(
        keys::ALL
            .iter()
            .map(|key| key.name)
            .find(|name| !manual.contains(&format!("`{name}`"))),
        None
    );
}
