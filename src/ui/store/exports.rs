//! Text to the clipboard, and files to the disk.

use super::chrome::Question;
use super::lab::Lab;
use super::saving::{save_from, save_text};
use super::signals::set_if_changed;
use crate::analysis::Study;
use crate::export::{Equation, csv, script};
use crate::limits;
use crate::link::{self, Audience, TooLong};
use crate::plot::{Figure, Page, svg};
use crate::text::number::megabytes;
use crate::ui::platform::browser::{self, in_slices};
use crate::ui::platform::canvas::{new_canvas, paint};
use crate::views::{Block, Blocks, Export, Format, copied_equation, messages};
use leptos::prelude::*;

/// A 16:9 slide, with type that reads from the back of a room.
const SLIDE: Page = Page {
    width: 1280.0,
    height: 720.0,
    density: 2.0,
    zoom: 1.75,
    dark: false,
};

pub async fn copy(lab: Lab, text: String) {
    if browser::copy(&text).await {
        return lab.messages.confirm("Copied.");
    }
    let mut out = Blocks::new(&lab.scene_now());
    out.text("This browser refused the clipboard. Select the text and copy it.");
    out.list.push(Block::Code(text));
    lab.chrome.ask(Question::Other, out.list);
}

pub async fn export(lab: Lab, what: Export) {
    let study = lab.study_now();
    let fit = async |study: &Study| study.fit(study.focus()).await.map_err(messages::fit_error);
    let text = match what {
        Export::Scene => return save_scene(lab, Audience::File),
        Export::SceneWithAllColumns => return save_scene(lab, Audience::FileWithAllColumns),
        Export::Csv => {
            let text = with_progress(lab, csv(&study)).await;
            return save_text(lab, "regression-lab.csv", "text/csv", text);
        }
        Export::Equation(notation) => {
            let write = async {
                let fit = fit(&study).await?;
                let equation = Equation::of_fit(&fit).await;
                let equation = equation.ok_or("A local model has no one equation.")?;
                Ok(copied_equation(&study, &equation, notation))
            };
            with_progress(lab, write).await
        }
        Export::Script(language) => {
            let fit = with_progress(lab, fit(&study)).await;
            fit.map(|fit| script(&study, &fit, language))
        }
    };
    match text {
        Ok(text) => copy(lab, text).await,
        Err(reason) => lab.messages.refuse(&reason),
    }
}

async fn with_progress<T>(lab: Lab, work: impl Future<Output = T>) -> T {
    let show = |fraction: f64| {
        lab.chrome.transfer.set(Some(fraction));
        true
    };
    let result = in_slices(Box::pin(work), &show).await;
    set_if_changed(lab.chrome.transfer, None);
    result.expect("nothing stops an export")
}

fn save_scene(lab: Lab, audience: Audience) {
    match link::write(&lab.document.workspace_now(), audience) {
        Ok(text) => save_text(
            lab,
            "scene.regression-lab.txt",
            "text/plain",
            format!("#{text}\n"),
        ),
        Err(TooLong) => lab.messages.refuse(&format!(
            "This scene is past the limit of {} for a file, so it could not be opened again.",
            megabytes(limits::FILE_BYTES)
        )),
    }
}

pub fn save_figure(lab: Lab, figure: &Figure, format: Format) -> Option<()> {
    let figure = &figure.with_legend();
    let name = figure.name.to_ascii_lowercase().replace(' ', "-");
    match format {
        Format::Svg => save_text(
            lab,
            &format!("{name}.svg"),
            "image/svg+xml",
            svg(figure, &SLIDE),
        ),
        Format::Png => {
            let canvas = new_canvas()?;
            paint(&canvas, figure, &SLIDE)?;
            save_from(lab, &format!("{name}.png"), &canvas.to_data_url().ok()?);
        }
    }
    Some(())
}
