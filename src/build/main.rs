//! Turns the Markdown of lessons, the glossary and the derivations into Rust values, so that no
//! parser is shipped, and the style sheet's colours into constants.

mod colours;
mod lesson;
mod markdown;

use markdown::html;
use std::fs;
use std::path::Path;

fn main() {
    let out = std::env::var("OUT_DIR").expect("Cargo sets OUT_DIR");
    let write = |name: &str, code: String| {
        fs::write(Path::new(&out).join(name), code).expect("OUT_DIR is writable")
    };

    write("colours.rs", colours::code(&read("style/tokens.css")));

    let steps = |method: &str| {
        let text = read(format!("src/views/inspector/derivations/{method}.md"));
        format!(
            "&{:?}",
            text.split("\n---\n")
                .map(|step| html(step).0)
                .collect::<Vec<_>>()
        )
    };
    write(
        "derivations.rs",
        format!("[{}, {}]", steps("calculus"), steps("traces")),
    );

    let losses = ["gaussian", "laplace", "bernoulli"].map(steps);
    write("losses.rs", format!("[{}]", losses.join(", ")));

    println!("cargo::rerun-if-changed=src/lessons/text");
    let mut files: Vec<_> = fs::read_dir("src/lessons/text")
        .expect("the lessons")
        .flatten()
        .map(|file| file.path())
        .collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    files.sort();
    let lessons: Vec<String> = files
        .iter()
        .map(|path| lesson::code(path, &read(path)))
        .collect();
    write("lessons.rs", format!("&[{}]", lessons.join(",")));

    let glossary = read("src/lessons/glossary.md");
    let entries: Vec<_> = markdown::sections(&glossary, "## ")
        .1
        .into_iter()
        .map(|(term, text)| (term, html(text).0))
        .collect();
    write("glossary.rs", format!("&{entries:?}"));

    let lecture = read("src/lessons/lecture.md");
    write(
        "lecture.rs",
        format!(
            "&{:?}",
            lecture
                .lines()
                .filter_map(markdown::scene_link)
                .collect::<Vec<_>>()
        ),
    );
}

fn read(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    println!("cargo::rerun-if-changed={}", path.display());
    fs::read_to_string(path)
        .unwrap_or_else(|error| panic!("{}: {error}", path.display()))
        .replace("\r\n", "\n")
}
