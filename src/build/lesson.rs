//! One lesson file as a `Lesson` value. `docs/lessons.md` gives the format.

use crate::markdown::{html, scene_link, sections};
use std::path::Path;

pub fn code(path: &Path, text: &str) -> String {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let id = name.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '-');
    let (opening, steps) = sections(text, "## ");
    let (title, summary) = opening
        .trim()
        .strip_prefix("# ")
        .and_then(|rest| rest.split_once('\n'))
        .unwrap_or_else(|| {
            panic!("{name} must start with a # title and a line that sums it up");
        });
    assert!(!steps.is_empty(), "{name} has no ## step");
    let steps: Vec<String> = steps
        .iter()
        .map(|(title, text)| step(title, text))
        .collect();
    format!(
        "Lesson {{ id: {id:?}, title: {title:?}, summary: {:?}, steps: &[{}] }}",
        summary.trim(),
        steps.join(",")
    )
}

fn step(title: &str, text: &str) -> String {
    let directive = |name: &str| {
        text.lines()
            .find_map(|line| line.strip_prefix(name))
            .unwrap_or_default()
            .trim()
    };
    let controls = directive("Controls:");
    let goal = directive("Goal:");
    let solution = directive("Solution:");
    let scene = text
        .lines()
        .find_map(scene_link)
        .map(|(_, fragment)| fragment);
    let is_prose = |line: &&str| {
        scene_link(line).is_none()
            && !["Controls:", "Goal:", "Solution:"]
                .iter()
                .any(|name| line.starts_with(name))
    };
    let prose = text.lines().filter(is_prose).collect::<Vec<_>>().join("\n");
    let (opening, parts) = sections(&prose, "### ");
    let part = |wanted: &str| {
        parts
            .iter()
            .find(|(title, _)| *title == wanted)
            .map_or("", |(_, text)| text)
    };
    assert!(
        goal.is_empty() == solution.is_empty() && goal.is_empty() == part("Try").is_empty(),
        "“{title}” needs all or none of Try, Goal and Solution"
    );

    // Claims in the question and the task are about the scene as it opens; the rest, as it is solved.
    let mut claims = Vec::new();
    let mut convert = |markdown: &str, solved: bool| {
        let (html, found) = html(markdown);
        claims.extend(found.iter().map(|(kind, words, expression)| {
            format!(
                "Claim {{ number: {:?}, expression: {expression:?}, solved: {solved} }}",
                (kind == "is").then_some(words)
            )
        }));
        html
    };
    let (question, answers) = sections(opening, "- [");
    let question = convert(question, false);
    let task = convert(part("Try"), false);
    let why = convert(part("Why"), true);
    let answer = |(first_line, reply): &(&str, &str)| {
        let (mark, text) = first_line
            .split_once("] ")
            .or(first_line.split_once(']'))
            .unwrap_or_else(|| panic!("an answer of “{title}” lacks its ]"));
        let reply = reply.lines().map(str::trim).collect::<Vec<_>>().join("\n");
        assert!(
            mark == "x" || !reply.trim().is_empty(),
            "a wrong answer of “{title}” has no explanation"
        );
        let text = convert(text, true).replace("<p>", "").replace("</p>", "");
        format!(
            "Answer {{ right: {}, text: {text:?}, reply: {:?} }}",
            mark == "x",
            convert(&reply, true)
        )
    };
    let answers = answers.iter().map(answer).collect::<Vec<_>>().join(",");
    format!(
        "Step {{ title: {title:?}, scene: {scene:?}, controls: {controls:?}, question: {question:?}, answers: &[{answers}], \
         task: {task:?}, goal: {goal:?}, solution: {solution:?}, why: {why:?}, claims: &[{}] }}",
        claims.join(",")
    )
}
