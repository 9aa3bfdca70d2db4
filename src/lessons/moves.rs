//! What a lesson's solutions and buttons can do to a scene.

use super::error::LessonError;
use crate::data::builtin::BuiltInSet;
use crate::data::dataset::{Dataset, Origin};
use crate::link::read_action;
use crate::scene::{Action, Change, DataEdit, Look, Pen, Scene, Work};

/// The one change that makes `moves`, which are separated by semicolons.
pub fn play(moves: &str, scene: &Scene) -> Result<Change, LessonError> {
    let mut actions = Vec::new();
    // A move counts rows in the scene as the earlier moves left it.
    let mut scene = scene.clone();
    for text in moves.split(';') {
        let action = if text.contains('=') {
            read_action(text)?
        } else {
            action(text, &scene).ok_or_else(|| LessonError::NotAMove(text.into()))?
        };
        scene = scene.after(&action)?;
        actions.push(action);
    }
    Ok(Change::Demonstrate(Action::Several(actions)))
}

fn action(text: &str, scene: &Scene) -> Option<Action> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let place = |x: &str, y: &str| Some((x.parse().ok()?, y.parse().ok()?));
    let from_one = |word: &str| word.parse::<usize>().ok()?.checked_sub(1);
    let row = |word: &str| scene.data.rows().get(from_one(word)?).copied();
    Some(match words[..] {
        ["add", x, y] => DataEdit::Add(place(x, y)?).into(),
        ["move", number, x, y] => DataEdit::Move(row(number)?, place(x, y)?).into(),
        ["select", number] => Look::Select(Some(row(number)?)).into(),
        ["draw", x, y, to_x, to_y] => Pen::Guess.stroke(place(x, y)?, place(to_x, to_y)?),
        ["sample"] => DataEdit::NewSample.into(),
        ["pin"] => Work::Pin.into(),
        ["set", id] => Action::load(Dataset::new(Origin::BuiltIn(BuiltInSet::named(id)?))),
        ["inputs", ref numbers @ ..] => Action::Data(DataEdit::Columns {
            inputs: numbers
                .iter()
                .map(|word| from_one(word))
                .collect::<Option<_>>()?,
            output: scene.data.output,
        }),
        _ => return None,
    })
}
