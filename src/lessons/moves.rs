//! What a lesson's solutions and buttons can do to a scene.

use crate::data::builtin::SETS;
use crate::regression::Outcome;
use crate::scene::{Action, Pen, Scene};

/// The scene after `moves`, which are separated by semicolons.
pub fn play(moves: &str, scene: &Scene) -> Outcome<Scene> {
    moves.split(';').try_fold(scene.clone(), |scene, one| {
        scene.after(&action(one, &scene).ok_or(format!("“{one}” is not a move."))?)
    })
}

fn action(text: &str, scene: &Scene) -> Option<Action> {
    let words: Vec<&str> = text.split(' ').filter(|word| !word.is_empty()).collect();
    let number = |position: usize| words.get(position)?.parse::<f64>().ok();
    let row = || {
        scene
            .data
            .rows()
            .get((number(1)? as usize).checked_sub(1)?)
            .copied()
    };
    Some(match *words.first()? {
        "add" => Action::Add(number(1)?, number(2)?),
        "move" => Action::Move(row()?, number(2)?, number(3)?),
        "select" => Action::Select(Some(row()?)),
        "draw" => Action::Stroke(
            Pen::Guess,
            (number(1)?, number(2)?),
            (number(3)?, number(4)?),
        ),
        "sample" => Action::NewSample,
        "pin" => Action::Pin,
        "set" => Action::LoadSet(SETS.iter().find(|set| Some(&set.id) == words.get(1))?.id),
        "inputs" => Action::Columns(
            (1..words.len())
                .map(|position| (number(position)? as usize).checked_sub(1))
                .collect::<Option<_>>()?,
            scene.data.output,
        ),
        settings if settings.contains('=') => Action::apply(settings),
        _ => return None,
    })
}
