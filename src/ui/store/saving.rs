//! Files to the disk. The sandbox of a frame can block a download, and tells the page neither before
//! nor after. So in a frame, each download comes with other ways to get the file.

use super::chrome::Question;
use super::lab::Lab;
use crate::link::{self, Audience};
use crate::ui::platform::browser::{download, download_text, is_in_frame, page_address};
use crate::views::{Blocks, Command, Item};

pub fn save_text(lab: Lab, name: &str, kind: &str, text: String) {
    download_text(name, kind, &text);
    offer_other_ways(lab, name, Some(text));
}

/// `address` must be a `data:` address or have the page's origin: a browser opens any other in place of the page.
pub fn save_from(lab: Lab, name: &str, address: &str) {
    download(name, address);
    offer_other_ways(lab, name, None);
}

fn offer_other_ways(lab: Lab, name: &str, text: Option<String>) {
    if !is_in_frame() {
        return;
    }
    let mut out = Blocks::new(&lab.scene_now());
    let mut buttons = vec![Item::new("Yes", Command::Cancel).on(true)];
    out.text(&format!(
        "The lab is inside another page, which may have blocked the download of “{name}”."
    ));
    if let Some(text) = text {
        out.text("You can copy its text, and paste that into a file of this name.");
        buttons.push(Item::new("Copy its text", Command::CopyText(text)));
    }
    let fragment = link::write(&lab.document.workspace_now(), Audience::Shared).unwrap_or_default();
    let address = format!("{}#{fragment}", page_address());
    out.text(if fragment.is_empty() {
        "Saving works in a tab of its own, but this scene is too long for a link, so open its data there again."
    } else {
        "Saving works in a tab of its own: copy the link to this scene, and open it there."
    });
    buttons.push(Item::new("Copy link", Command::CopyText(address)));
    out.buttons(buttons);
    lab.chrome.ask(Question::DidItSave, out.list);
}
