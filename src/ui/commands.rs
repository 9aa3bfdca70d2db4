//! Carries out what a control asks for.

use super::browser::{self, after, download, download_text, in_slices, spawn};
use super::canvas::{new_canvas, paint};
use super::lab::{Lab, Menu, put};
use super::{files, shelf};
use crate::export::{Equation, csv, script};
use crate::limits;
use crate::plot::{Page, svg};
use crate::scene::link::{self, Audience};
use crate::scene::{Action, Pen};
use crate::views::{Block, Command, Drawing, Export, Format, Motion, Tone};
use leptos::prelude::*;

/// A 16:9 slide, with type that reads from the back of a room.
const SLIDE: Page = Page {
    width: 1280.0,
    height: 720.0,
    density: 2.0,
    zoom: 1.75,
    dark: false,
};

pub fn run(lab: Lab, command: &Command) {
    match command {
        Command::Do(action) => {
            lab.act(action);
            // The next drag is meant for the plot, which the menu is in the way of.
            if lab.menu.get_untracked() == Some(Menu::Data)
                && (lab.now().pen() == Some(Pen::Truth) || *action == Action::Clear)
            {
                lab.menu.set(None);
            }
        }
        Command::Play(motion) if lab.playing.get_untracked() == Some(motion.key) => {
            lab.playing.set(None)
        }
        Command::Play(motion) => {
            lab.end_gesture();
            lab.playing.set(Some(motion.key));
            play(lab, *motion, 1);
        }
        Command::Export(what) => spawn(Box::pin(export(lab, *what))),
        Command::SaveFigure(drawing, format) => save_figure(drawing, *format).unwrap_or_default(),
        Command::Open(as_test) => files::choose(*as_test),
        Command::Answer(answers) => files::answer(lab, *answers),
        Command::ForgetStored => spawn(Box::pin(shelf::forget(lab))),
        Command::CopyText(text) => spawn(Box::pin(copy(lab, text.clone()))),
    }
}

/// An animation is one gesture. Under reduced motion it moves in a few slow steps.
fn play(lab: Lab, motion: Motion, tick: usize) {
    let Some(action) = motion
        .action(tick)
        .filter(|_| lab.playing.get_untracked() == Some(motion.key))
    else {
        return put(lab.playing, None);
    };
    lab.drag("play", &action);
    let calm = window()
        .match_media("(prefers-reduced-motion: reduce)")
        .ok()
        .flatten()
        .is_some_and(|query| query.matches());
    let stride = if calm {
        (800.0 / motion.interval) as usize
    } else {
        1
    };
    after(motion.interval * stride as f64, move || {
        // A view that stops offering the animation, as on divergence, ends it.
        let offers = |block: &Block| matches!(block, Block::Choices(choices) if choices.items.iter().any(|item| matches!(item.command, Some(Command::Play(_)))));
        if lab
            .report
            .with_untracked(|(_, blocks)| blocks.iter().any(offers))
        {
            play(lab, motion, tick + stride)
        } else {
            put(lab.playing, None)
        }
    });
}

async fn copy(lab: Lab, text: String) {
    if browser::copy(&text).await {
        lab.notice.set("Copied.".into());
    } else {
        lab.ask(vec![
            Block::Text {
                tone: Tone::Plain,
                lead: String::new(),
                text: "This browser refused the clipboard. Select the text and copy it.".into(),
            },
            Block::Code(text),
        ]);
    }
}

async fn export(lab: Lab, what: Export) {
    let study = lab.study.get_untracked();
    let text = async {
        let fit = || study.fit(study.focus());
        Ok(match what {
            Export::Equation(notation) => {
                Equation::of(fit().await?.basis().ok_or("LWR has no one equation.")?)
                    .await
                    .write(notation)
            }
            Export::Script(language) => script(&study, &*fit().await?, language),
            Export::Csv => csv(&study).await,
            Export::Scene => link::write(&study.scene, Audience::File),
        })
    };
    let show = |share: f64| {
        lab.transfer.set(Some(share));
        true
    };
    let text = in_slices(Box::pin(text), &show).await;
    put(lab.transfer, None);
    match (text.unwrap_or(Err(String::new())), what) {
        (Err(reason), _) => lab.refuse(reason),
        (Ok(text), Export::Scene) if text.len() > limits::FILE_BYTES => lab.refuse(
            "This scene is past the limit of 50 MB for a file, so it could not be opened again."
                .into(),
        ),
        (Ok(text), Export::Scene) => download_text(
            "scene.regression-lab.txt",
            "text/plain",
            &format!("#{text}\n"),
        ),
        (Ok(text), Export::Csv) => download_text("regression-lab.csv", "text/csv", &text),
        (Ok(text), _) => copy(lab, text).await,
    }
}

fn save_figure(drawing: &Drawing, format: Format) -> Option<()> {
    let name = drawing.figure.name.to_ascii_lowercase().replace(' ', "-");
    match format {
        Format::Svg => download_text(
            &format!("{name}.svg"),
            "image/svg+xml",
            &svg(&drawing.figure, &SLIDE),
        ),
        Format::Png => {
            let canvas = new_canvas()?;
            paint(&canvas, &drawing.figure, &SLIDE)?;
            download(&format!("{name}.png"), &canvas.to_data_url().ok()?);
        }
    }
    Some(())
}
