//! Markdown with formulas to HTML with MathML.

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// A promise that the text makes: the link's kind (`is` or `check`), its words and its expression.
pub type Claim = (String, String, String);

/// Links to `glossary` and `do` become buttons; links to `is` and `check` become plain words, and claims.
pub fn html(markdown: &str) -> (String, Vec<Claim>) {
    let converter =
        LatexToMathML::new(MathCoreConfig::default()).expect("there are no macros to reject");
    let formula = |latex: &str, display| match converter.convert_with_local_state(latex, display) {
        Ok(result) => Event::InlineHtml(result.mathml.into()),
        Err(error) => panic!("in the formula {latex}: {error:?}"),
    };
    let mut claims = Vec::new();
    let mut link = None::<Claim>;
    let events = Parser::new_ext(
        markdown,
        Options::ENABLE_MATH | Options::ENABLE_SMART_PUNCTUATION,
    )
    .filter_map(|event| match event {
        Event::InlineMath(latex) => Some(formula(&latex, MathDisplay::Inline)),
        Event::DisplayMath(latex) => Some(formula(&latex, MathDisplay::Block)),
        Event::Start(Tag::Link {
            dest_url, title, ..
        }) => {
            link = Some((dest_url.to_string(), String::new(), title.to_string()));
            None
        }
        Event::Text(text) if link.is_some() => link.as_mut().and_then(|link| {
            link.1 += &text;
            None
        }),
        Event::End(TagEnd::Link) => {
            let (kind, words, title) = link.take()?;
            let button = |class: &str, value: &str| {
                let escape = |text: &str| {
                    text.replace('&', "&amp;")
                        .replace('<', "&lt;")
                        .replace('"', "&quot;")
                };
                Event::InlineHtml(
                    format!(
                        r#"<button class="{class}" data-{class}="{}">{}</button>"#,
                        escape(value),
                        escape(&words)
                    )
                    .into(),
                )
            };
            Some(match kind.as_str() {
                "glossary" => button(
                    "term",
                    &if title.is_empty() { &words } else { &title }.to_lowercase(),
                ),
                "do" => button("do", &title),
                "is" | "check" => {
                    claims.push((kind, words.clone(), title));
                    Event::Text(words.into())
                }
                other => panic!("a link goes to glossary, do, is or check, not to {other}"),
            })
        }
        other => Some(other),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    (html.trim().into(), claims)
}

/// The text before the first heading that starts with `marker`, and each such heading with its text.
pub fn sections<'a>(text: &'a str, marker: &str) -> (&'a str, Vec<(&'a str, &'a str)>) {
    let separator = format!("\n{marker}");
    let mut parts = text.split(&separator);
    let opening = parts.next().unwrap_or_default();
    (
        opening,
        parts
            .map(|part| part.split_once('\n').unwrap_or((part, "")))
            .map(|(title, text)| (title.trim(), text))
            .collect(),
    )
}

/// The words and the fragment of a line that is one link to a scene, such as `[Scene](#degree=9)`.
pub fn scene_link(line: &str) -> Option<(&str, &str)> {
    let (words, address) = line
        .trim()
        .trim_start_matches("- ")
        .strip_prefix('[')?
        .strip_suffix(')')?
        .split_once("](")?;
    Some((words, address.split_once('#')?.1))
}
