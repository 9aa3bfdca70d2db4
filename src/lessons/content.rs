//! The lessons, the glossary and the lecture as values. Their text is Markdown, compiled in at build time.

pub struct Lesson {
    /// Its name in links and in the stored progress.
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub steps: &'static [Step],
}

/// Predict, try, explain. A recall question has no task. `question`, `task` and `why` are HTML.
pub struct Step {
    pub title: &'static str,
    /// Unless given, the step goes on from the scene as it is.
    pub scene: Option<&'static str>,
    /// Names of keys, and `inspector` for the scene's inspector view.
    pub controls: &'static str,
    pub question: &'static str,
    pub answers: &'static [Answer],
    pub task: &'static str,
    pub goal: &'static str,
    pub solution: &'static str,
    pub why: &'static str,
    pub claims: &'static [Claim],
}

pub struct Answer {
    pub right: bool,
    pub text: &'static str,
    pub reply: &'static str,
}

/// Something that a step's text promises, for the tests to confirm.
pub struct Claim {
    /// The number as written, if the expression is a measure; otherwise it is a condition.
    pub number: Option<&'static str>,
    pub expression: &'static str,
    /// Whether it is about the scene after the solution.
    pub solved: bool,
}

pub static LESSONS: &[Lesson] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));
/// Each term with its HTML.
pub static GLOSSARY: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/glossary.rs"));
/// Each scene's title and link.
pub static LECTURE: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/lecture.rs"));
