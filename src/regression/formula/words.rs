//! Runs of letters that were probably meant as one word, though they are read as a product.

use super::graph::Operator;
use super::token::{Kind, Names, Token, function_at, tokens};

/// So many weights side by side are hardly meant as a product.
const MANY_WEIGHTS: usize = 3;

fn is_word_part(token: &Token) -> bool {
    matches!(
        token.kind,
        Kind::Letter(_) | Kind::Input(_) | Kind::Pi | Kind::Function(_)
    )
}

/// The first such run: one of many weights, or a function's or column's name in another case.
pub fn misread_word(text: &str, names: &Names) -> Option<String> {
    let tokens = tokens(text, names).ok()?;
    let is_joined = |a: &Token, b: &Token| a.end == b.start && is_word_part(a) && is_word_part(b);
    let mut runs = tokens.chunk_by(is_joined).peekable();
    while let Some(run) = runs.next() {
        let (first, last) = (&run[0], &run[run.len() - 1]);
        let word: String = text.chars().take(last.end).skip(first.start).collect();
        let is_raised = runs
            .peek()
            .is_some_and(|next| next[0].kind == Kind::Operator(Operator::Power));
        let is_weight =
            |token: &&Token| matches!(&token.kind, Kind::Letter(name) if name.chars().count() == 1);
        let weights = run.iter().filter(is_weight).count()
            - usize::from(is_raised && last.kind == Kind::Letter("e".into()));
        let small = word.to_lowercase();
        let is_a_name = function_at(&small).is_some_and(|(name, _)| name == small)
            || names
                .columns
                .iter()
                .any(|name| name.to_lowercase() == small);
        if weights >= MANY_WEIGHTS || (weights > 1 && is_a_name) {
            return Some(word);
        }
    }
    None
}
