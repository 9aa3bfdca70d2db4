//! Plays the lessons and the lecture, and confirms what their text promises.

mod support;

use regression_lab::analysis::Study;
use regression_lab::lessons::{
    GLOSSARY, LECTURE, LESSONS, Lesson, Step, holds, leave, lecture, measure, play,
};
use regression_lab::link::{self, Audience, Key};
use regression_lab::pace::finish;
use regression_lab::scene::{Change, Part, Workspace};
use regression_lab::views::{Blocks, MainPlot, control_named, inspect};
use support::workspace;

/// The keys of a link that name its table, which are not settings.
const DATA_KEYS: [&str; 6] = ["x", "y", "names", "set", "inputs", "output"];

/// One step, as a student who follows every solution meets it and leaves it.
struct Played {
    name: String,
    step: &'static Step,
    opened: Workspace,
    solved: Workspace,
}

fn after_moves(moves: &str, opened: &Workspace, name: &str) -> Workspace {
    let change = play(moves, opened.scene()).unwrap_or_else(|reason| panic!("{name}: {reason}"));
    opened
        .after(&change)
        .unwrap_or_else(|reason| panic!("{name}: {reason}"))
}

fn play_lesson(lesson: &'static Lesson, own: &Workspace) -> Vec<Played> {
    let mut current = own.clone();
    let play_step = |(number, step): (usize, &'static Step)| {
        let name = format!("{}, “{}”", lesson.id, step.title);
        let opened = lesson.enter(number, &current);
        current = match step.solution {
            "" => opened.clone(),
            moves => after_moves(moves, &opened, &name),
        };
        Played {
            name,
            step,
            opened,
            solved: current.clone(),
        }
    };
    (1..).zip(lesson.steps).map(play_step).collect()
}

fn all_steps() -> Vec<Played> {
    LESSONS
        .iter()
        .flat_map(|lesson| play_lesson(lesson, &Workspace::default()))
        .collect()
}

fn study(workspace: &Workspace) -> Study {
    Study::new(workspace.scene().clone(), Default::default())
}

fn is_true(condition: &str, workspace: &Workspace) -> bool {
    finish(holds(condition, &study(workspace)))
        .unwrap_or_else(|reason| panic!("{condition}: {reason}"))
}

fn scene_links() -> impl Iterator<Item = &'static str> {
    let steps = LESSONS
        .iter()
        .flat_map(|lesson| lesson.steps)
        .filter_map(|step| step.scene);
    steps.chain(LECTURE.iter().map(|&(_, fragment)| fragment))
}

fn all_html(step: &Step) -> String {
    let answers = step
        .answers
        .iter()
        .flat_map(|answer| [answer.text, answer.reply]);
    [step.question, step.task, step.why]
        .into_iter()
        .chain(answers)
        .collect::<Vec<_>>()
        .join(" ")
}

fn attributes(html: &str, name: &str) -> Vec<String> {
    let value = |rest: &str| rest.split('"').next().unwrap().replace("&amp;", "&");
    html.split(&format!("{name}=\""))
        .skip(1)
        .map(value)
        .collect()
}

/// The numbers with a decimal point, outside tags and without their signs.
fn decimals(html: &str) -> Vec<&str> {
    let texts = html
        .split('<')
        .map(|part| part.split_once('>').map_or(part, |(_, text)| text));
    let words =
        texts.flat_map(|text| text.split(|letter: char| !letter.is_ascii_digit() && letter != '.'));
    words
        .map(|word| word.trim_matches('.'))
        .filter(|word| word.contains('.'))
        .collect()
}

/// Why the open scene's inspector view shows nothing.
fn obstacle(workspace: &Workspace) -> Option<String> {
    let report = finish(inspect(&study(workspace)));
    report.obstacle.map(|obstacle| obstacle.reason)
}

#[track_caller]
fn assert_none(failures: Vec<String>) {
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn every_lesson_has_its_own_name_and_both_tasks_and_recall_questions() {
    assert!(!LESSONS.is_empty());
    for lesson in LESSONS {
        let tasks = lesson
            .steps
            .iter()
            .filter(|step| !step.goal.is_empty())
            .count();
        assert!(tasks > 0 && tasks < lesson.steps.len(), "{}", lesson.id);
        assert!(
            lesson.steps[0].scene.is_some(),
            "{} starts with no scene",
            lesson.id
        );
        assert_eq!(
            LESSONS.iter().filter(|other| other.id == lesson.id).count(),
            1,
            "{}",
            lesson.id
        );
    }
}

#[test]
fn every_scene_link_opens_with_no_problem_and_no_unknown_key() {
    for fragment in scene_links() {
        let opened = workspace(fragment);
        for pair in fragment.split('&') {
            let (name, _) = pair
                .split_once('=')
                .unwrap_or_else(|| panic!("{pair} has no value in {fragment}"));
            assert!(
                Key::named(name).is_some() || DATA_KEYS.contains(&name),
                "{name} in {fragment}"
            );
        }
        let plot = finish(MainPlot::new(study(&opened).into()));
        assert_eq!(plot.caption.problems, [""; 0], "{fragment}");
        let has_seed = fragment.split('&').any(|pair| pair.starts_with("seed="));
        assert!(
            has_seed || opened.scene().data.recipe().is_none(),
            "{fragment} relies on the default seed"
        );
    }
}

#[test]
fn every_control_is_the_inspector_or_a_key_that_has_a_control() {
    for played in all_steps() {
        let study = study(&played.opened);
        let mut names: Vec<&str> = played.step.controls.split([',', ' ']).collect();
        names.retain(|name| !["", "inspector"].contains(name));
        for &name in &names {
            let key = Key::named(name).unwrap_or_else(|| panic!("{}: {name}", played.name));
            // The step makes the menu of views itself.
            let has_control =
                name == "panel" || control_named(&study, key, &mut Blocks::new(&study.scene));
            assert!(has_control, "{}: {name} has no control", played.name);
        }
        assert_eq!(
            played.step.controls(&study).len(),
            names.len(),
            "{}",
            played.name
        );
    }
}

#[test]
fn a_goal_is_unmet_as_its_step_opens_and_met_by_the_solution() {
    for Played {
        name,
        step,
        opened,
        solved,
    } in all_steps()
        .iter()
        .filter(|played| !played.step.goal.is_empty())
    {
        assert!(!is_true(step.goal, opened), "{name} opens solved");
        assert!(
            is_true(step.goal, solved),
            "{name} is not solved by its solution"
        );
    }
}

#[test]
fn every_number_matches_at_the_precision_written_and_every_check_holds() {
    let mut failures = Vec::new();
    for Played {
        name,
        step,
        opened,
        solved,
    } in all_steps()
    {
        for claim in step.claims {
            let scene = if claim.solved { &solved } else { &opened };
            let expression = claim.expression;
            let Some(written) = claim.number else {
                failures.extend(
                    (!is_true(expression, scene)).then(|| format!("{name}: {expression} is false")),
                );
                continue;
            };
            let promised: f64 = written
                .replace('−', "-")
                .replace(',', "")
                .parse()
                .expect(written);
            let places = written
                .split_once('.')
                .map_or(0, |(_, digits)| digits.len());
            let actual = finish(measure(expression, &study(scene))).unwrap();
            let matches = (actual - promised).abs() <= 0.5 * 0.1f64.powi(places as i32);
            failures.extend(
                (!matches).then(|| format!("{name}: {expression} is {actual}, not {written}")),
            );
        }
    }
    assert_none(failures);
}

#[test]
fn every_decimal_in_an_explanation_is_claimed_or_was_given_in_the_question_or_task() {
    let mut failures = Vec::new();
    for Played { name, step, .. } in all_steps() {
        let claims = step
            .claims
            .iter()
            .flat_map(|claim| [claim.number.unwrap_or(""), claim.expression]);
        let known: Vec<&str> = claims.chain([step.question, step.task]).collect();
        let known = known.iter().flat_map(|text| match text.starts_with('<') {
            true => decimals(text),
            false => text.split(['<', '>']).flat_map(decimals).collect(),
        });
        let known: Vec<&str> = known.collect();
        let promised = step
            .answers
            .iter()
            .map(|answer| answer.reply)
            .chain([step.why])
            .flat_map(decimals);
        failures.extend(
            promised
                .filter(|number| !known.contains(number))
                .map(|number| format!("{name}: {number}")),
        );
    }
    assert_none(failures);
}

#[test]
fn every_question_has_one_right_answer_and_explains_each_wrong_one() {
    for Played { name, step, .. } in all_steps() {
        if step.answers.is_empty() {
            assert!(!step.goal.is_empty(), "{name} asks for nothing");
            continue;
        }
        assert!(step.answers.len() > 1, "{name}");
        assert_eq!(
            step.answers.iter().filter(|answer| answer.right).count(),
            1,
            "{name}"
        );
        assert!(
            step.answers
                .iter()
                .all(|answer| answer.right || !answer.reply.is_empty()),
            "{name}"
        );
    }
}

#[test]
fn every_button_and_solution_is_a_valid_move_with_known_keys() {
    for Played {
        name, step, opened, ..
    } in all_steps()
    {
        let buttons = attributes(&all_html(step), "data-do");
        for moves in buttons
            .iter()
            .map(String::as_str)
            .chain([step.solution])
            .filter(|moves| !moves.is_empty())
        {
            let after = after_moves(moves, &opened, &name);
            assert!(after != opened, "{name}: {moves} does nothing");
            for (key, _) in moves
                .split([';', '&'])
                .filter_map(|pair| pair.trim().split_once('='))
            {
                assert!(Key::named(key).is_some(), "{name}: {key}");
            }
        }
    }
}

#[test]
fn every_glossary_link_has_an_entry_and_the_entries_are_in_order() {
    let steps = all_steps().into_iter().map(|played| all_html(played.step));
    for html in steps.chain(GLOSSARY.iter().map(|(_, html)| html.to_string())) {
        for term in attributes(&html, "data-term") {
            assert!(
                GLOSSARY
                    .iter()
                    .any(|(entry, _)| entry.eq_ignore_ascii_case(&term)),
                "{term}"
            );
        }
    }
    for pair in GLOSSARY.windows(2) {
        let [first, second] =
            [pair[0].0, pair[1].0].map(|term| term.to_lowercase().replace('²', "2"));
        assert!(first < second, "{first} comes before {second}");
    }
}

#[test]
fn leaving_at_any_step_restores_the_students_scene() {
    let own = workspace("x=1,2,5&y=3,1,4&degree=2&tau=0.7");
    for Played { name, solved, .. } in LESSONS.iter().flat_map(|lesson| play_lesson(lesson, &own)) {
        assert!(leave(&solved) == own, "{name}");
        let reloaded = workspace(&link::write(&solved, Audience::AddressBar).unwrap());
        assert!(leave(&reloaded) == own, "{name}, after a reload");
    }
}

#[test]
fn every_inspector_view_in_a_lesson_applies_before_and_after_the_solution() {
    let blocked = workspace("panel=weights&model=lwr");
    assert!(
        obstacle(&blocked).is_some(),
        "an obstacle must be recognised"
    );
    for Played {
        name,
        opened,
        solved,
        ..
    } in all_steps()
        .iter()
        .filter(|played| played.step.shows_inspector())
    {
        assert_eq!([obstacle(opened), obstacle(solved)], [None, None], "{name}");
    }
}

#[test]
fn every_lecture_scene_has_one_side_panel_at_most_and_its_view_applies() {
    let start = Workspace::default()
        .after(&lecture(&Workspace::default()))
        .unwrap();
    assert!(!LECTURE.is_empty());
    for (position, (title, _)) in LECTURE.iter().enumerate() {
        let opened = start.after(&Change::GoTo(position)).unwrap();
        let scene = opened.scene();
        assert_eq!(scene.title, *title);
        let panels = [Part::BasisCard, Part::LocalCard, Part::Inspector]
            .into_iter()
            .filter(|&part| !scene.hidden.contains(part));
        let panels: Vec<Part> = panels.collect();
        assert!(panels.len() <= 1, "{title} shows {panels:?}");
        assert!(
            scene.hidden.contains(Part::Inspector) || obstacle(&opened).is_none(),
            "{title}"
        );
    }
}
