//! The Share menu: the link, its QR code, an iframe snippet, figures and files.

use super::blocks::blocks;
use super::browser::{download, page_address};
use super::lab::Lab;
use super::widgets::{button, fold, group, live, nothing};
use crate::data::dataset::Origin;
use crate::limits;
use crate::scene::link::{self, Audience};
use crate::scene::{Parts, Scene, keys};
use crate::views::{Block, Blocks, Command, Export, Format, Item, Style, Tone};
use leptos::prelude::*;
use qrcodegen::{QrCode, QrCodeEcc};
use std::sync::Arc;

const ONE_FILE: &str = "regression-lab.html";
/// A denser code cannot be read from a seat in a lecture hall.
const LONGEST_QR: usize = 1200;

pub fn share(lab: Lab) -> AnyView {
    // What the link hides applies to whoever opens it, not to this page.
    let hidden = RwSignal::new(lab.now().hidden);
    let fragment = Memo::new(move |_| {
        let scene = Scene {
            hidden: hidden.get(),
            ..Scene::clone(&lab.scene())
        };
        Some(link::write(&scene, Audience::Shared)).filter(|text| text.len() < limits::LINK_BYTES)
    });
    let address = move || {
        fragment
            .get()
            .map(|fragment| format!("{}#{fragment}", page_address()))
    };
    let the_link = move || {
        let mut out = Blocks::new(&lab.scene());
        let file = Item::new("Save as a scene file", Command::Export(Export::Scene));
        let Some(address) = address() else {
            out.note(
                Tone::Warning,
                "Too long for a link.",
                "The limit is 1 MB. Save the scene as a file, which opens with “Open a file”.",
            );
            out.buttons(vec![file.on(true)]);
            return out.list;
        };
        out.list.push(Block::Code(address.clone()));
        out.buttons(vec![
            Item::new("Copy link", Command::CopyText(address)).on(true),
            file,
        ]);
        if out
            .scene
            .datasets()
            .iter()
            .any(|data| matches!(data.origin, Origin::Imported(..)))
        {
            out.aside(
                "This link holds the columns in use of your imported data. Anyone who has the link can read them.",
            );
        }
        if page_address().starts_with("file:") {
            out.aside("This link opens only where this file is. A scene file opens anywhere.");
        }
        out.list
    };
    let embedding = move || {
        let mut out = Blocks::new(&lab.scene());
        let folder = page_address()
            .rsplit_once('/')
            .map(|(folder, _)| folder.replace('"', "%22"))
            .unwrap_or_default();
        if let Some(fragment) = fragment.get() {
            let source = format!("{folder}/{ONE_FILE}#{fragment}").replace('&', "&amp;");
            let snippet = format!(
                r#"<iframe src="{source}" title="Regression Lab" width="100%" height="680" sandbox="allow-scripts allow-downloads" allow="fullscreen; clipboard-write"></iframe>"#
            );
            out.list.push(Block::Code(snippet.clone()));
            out.buttons(vec![Item::new(
                "Copy the snippet",
                Command::CopyText(snippet),
            )]);
        }
        out.list
    };
    let parts = move || {
        let tick = |(bit, (_, label)): (usize, (&str, &str))| {
            super::blocks::tick(
                label.into(),
                hidden.get().0 >> bit & 1 == 1,
                Arc::new(move || hidden.update(|parts| *parts = Parts(parts.0 ^ 1 << bit))),
            )
        };
        group(
            "ticks",
            keys::HIDE
                .names(&lab.now())
                .into_iter()
                .enumerate()
                .map(tick)
                .collect(),
        )
    };
    let figures = move || {
        let mut out = Blocks::new(&lab.scene());
        let inspected = lab.report.get().1;
        let inspected = inspected.into_iter().filter_map(|block| {
            if let Block::Drawing(drawing) = block {
                Some(drawing)
            } else {
                None
            }
        });
        for drawing in std::iter::once(lab.drawing.get_value()).chain(inspected) {
            let save = |label: &str, format| {
                Item::new(label, Command::SaveFigure(drawing.clone(), format))
            };
            out.items(
                &drawing.figure.name,
                Style::Buttons,
                vec![save("SVG", Format::Svg), save("PNG", Format::Png)],
            );
        }
        out.list
    };
    let offline = button("", "Download the app as one file", || {
        download(ONE_FILE, ONE_FILE)
    });
    group(
        "stack",
        vec![
            blocks(lab, the_link),
            fold("QR code", move || {
                live(move || qr_code(address().unwrap_or_default()))
            }),
            fold("Hide parts of the page in the link", move || live(parts)),
            fold("Embed in a course page", move || blocks(lab, embedding)),
            fold("Save a figure", move || blocks(lab, figures)),
            group(
                "buttons",
                vec![if page_address().starts_with("file:") {
                    nothing()
                } else {
                    offline
                }],
            ),
        ],
    )
}

fn qr_code(address: String) -> AnyView {
    let Some(code) = QrCode::encode_binary(address.as_bytes(), QrCodeEcc::Low)
        .ok()
        .filter(|_| (1..=LONGEST_QR).contains(&address.len()))
    else {
        return super::widgets::text(
            "aside",
            "This link is too long for a QR code that a phone could read.",
        );
    };
    let size = code.size();
    let mut path = String::new();
    for (x, y) in (0..size * size)
        .map(|module| (module % size, module / size))
        .filter(|&(x, y)| code.get_module(x, y))
    {
        path += &format!("M{x} {y}h1v1h-1z");
    }
    // Readers need four blank modules around the code.
    let image = format!(
        r#"<svg role="img" aria-label="QR code of the link" viewBox="-4 -4 {0} {0}" shape-rendering="crispEdges"><path d="{path}"/></svg>"#,
        size + 8
    );
    view! { <div class="qr" inner_html=image></div> }.into_any()
}
