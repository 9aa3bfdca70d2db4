//! The Share menu: the link, its QR code, an iframe snippet, figures and files.

use crate::limits;
use crate::link::{self, Audience};
use crate::scene::{Choice, Part, Scene};
use crate::text::number::megabytes;
use crate::text::words::listed;
use crate::ui::controls::blocks::blocks;
use crate::ui::controls::widgets::{button, fold, group, live, text, tick};
use crate::ui::platform::browser::{has_origin, page_address};
use crate::ui::store::Lab;
use crate::ui::store::saving::save_from;
use crate::views::{Block, Blocks, Command, Export, Format, Item, Style, Tone};
use enumset::EnumSet;
use leptos::prelude::*;
use qrcodegen::{QrCode, QrCodeEcc};
use std::sync::Arc;

const ONE_FILE: &str = "regression-lab.html";
/// A denser code cannot be read from a seat in a lecture hall.
const LONGEST_QR: usize = 1200;

pub fn share(lab: Lab) -> AnyView {
    // What the link hides applies to whoever opens it, not to this page.
    let hidden = RwSignal::new(lab.scene_now().hidden);
    let fragment = Memo::new(move |_| {
        let workspace = lab.document.workspace();
        let scene = Scene {
            hidden: hidden.get(),
            ..Scene::clone(workspace.scene())
        };
        link::write(
            &workspace.with_scene(workspace.at(), scene),
            Audience::Shared,
        )
        .ok()
    });
    let address = move || {
        fragment
            .get()
            .map(|fragment| format!("{}#{fragment}", page_address()))
    };
    let mut parts = vec![
        blocks(lab, move || link_and_file(lab, address())),
        fold("QR code", move || {
            live(move || qr_code(address().unwrap_or_default()))
        }),
        fold("Hide parts of the page in the link", move || {
            live(move || part_ticks(hidden))
        }),
        fold("Embed in a course page", move || {
            blocks(lab, move || embedding(lab, fragment.get()))
        }),
        fold("Save a figure", move || blocks(lab, move || figures(lab))),
    ];
    if has_origin() && !is_on_disk() {
        let offline = button("", "Download the app as one file", move || {
            save_from(lab, ONE_FILE, ONE_FILE)
        });
        parts.push(group("buttons", vec![offline]));
    }
    group("stack", parts)
}

fn is_on_disk() -> bool {
    page_address().starts_with("file:")
}

/// `address` is `None` if the scene is too long for a link.
fn link_and_file(lab: Lab, address: Option<String>) -> Vec<Block> {
    let workspace = lab.document.workspace();
    let mut out = Blocks::new(workspace.scene());
    let file = Item::new("Save as a scene file", Command::Export(Export::Scene));
    match address {
        Some(address) => {
            out.list.push(Block::Code(address.clone()));
            out.buttons(vec![
                Item::new("Copy link", Command::CopyText(address)).on(true),
                file,
            ]);
            if is_on_disk() {
                out.aside("This link opens only where this file is. A scene file opens anywhere.");
            }
        }
        None => {
            let limit = megabytes(limits::LINK_BYTES);
            let advice = format!(
                "The limit is {limit}. Save the scene as a file, which opens with “Open a file”."
            );
            out.note(Tone::Warning, "Too long for a link.", &advice);
            out.buttons(vec![file.on(true)]);
        }
    }
    let imported = || {
        workspace
            .datasets()
            .filter(|data| data.imported_tables().next().is_some())
    };
    let mut names = Vec::new();
    for data in imported() {
        for name in data
            .used_columns()
            .into_iter()
            .map(|column| data.column_name(column))
        {
            if !names.contains(&name) {
                names.push(name);
            }
        }
    }
    if !names.is_empty() {
        out.aside(&format!("Of your imported data, the link and the file hold only the columns that scenes and pins use: {}. Anyone who has them can read these.", listed(&names)));
    }
    if imported().any(|data| data.used_columns().len() < data.column_count()) {
        out.buttons(vec![Item::new(
            "Save with all columns",
            Command::Export(Export::SceneWithAllColumns),
        )]);
    }
    out.list
}

fn part_ticks(hidden: RwSignal<EnumSet<Part>>) -> AnyView {
    let part_tick = |part: Part| {
        let toggle = move || hidden.update(|parts| *parts ^= part);
        tick(part.label(), hidden.get().contains(part), Arc::new(toggle))
    };
    group("ticks", EnumSet::all().iter().map(part_tick).collect())
}

fn embedding(lab: Lab, fragment: Option<String>) -> Vec<Block> {
    let mut out = Blocks::new(&lab.scene());
    let address = page_address();
    let folder = address
        .rsplit_once('/')
        .map_or("", |(folder, _)| folder)
        .replace('"', "%22");
    if let Some(fragment) = fragment {
        let source = format!("{folder}/{ONE_FILE}#{fragment}").replace('&', "&amp;");
        let snippet = format!(
            r#"<iframe src="{source}" title="Regression Lab" width="100%" height="680" sandbox="allow-scripts allow-downloads" allow="clipboard-write" allowfullscreen></iframe>"#
        );
        out.list.push(Block::Code(snippet.clone()));
        out.buttons(vec![Item::new(
            "Copy the snippet",
            Command::CopyText(snippet),
        )]);
    }
    out.list
}

fn figures(lab: Lab) -> Vec<Block> {
    let mut out = Blocks::new(&lab.scene());
    let mut figures = vec![lab.results.drawing.get_value().figure];
    figures.extend(
        lab.results
            .inspected
            .get()
            .into_iter()
            .flat_map(|view| view.figures),
    );
    for figure in figures {
        let save =
            |label: &str, format| Item::new(label, Command::SaveFigure(figure.clone(), format));
        out.items(
            &figure.name,
            Style::Buttons,
            vec![save("SVG", Format::Svg), save("PNG", Format::Png)],
        );
    }
    out.list
}

fn qr_code(address: String) -> AnyView {
    let Some(code) = QrCode::encode_binary(address.as_bytes(), QrCodeEcc::Low)
        .ok()
        .filter(|_| (1..=LONGEST_QR).contains(&address.len()))
    else {
        return text(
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
