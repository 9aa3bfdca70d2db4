//! The controls of "How this was read". Each shows what was chosen, or else what was guessed.

use crate::reader::{Form, Options, Reply};
use crate::views::{Choices, Command, Item, Style};

/// The Encoding Standard's names for those that tables are commonly saved in.
const ENCODINGS: [(&str, &str); 20] = [
    ("UTF-8", "Unicode"),
    ("UTF-16LE", "Unicode"),
    ("UTF-16BE", "Unicode"),
    ("windows-1252", "Western"),
    ("macintosh", "Western"),
    ("windows-1250", "Central European"),
    ("ISO-8859-2", "Central European"),
    ("windows-1257", "Baltic"),
    ("windows-1251", "Cyrillic"),
    ("KOI8-U", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("windows-1255", "Hebrew"),
    ("windows-1256", "Arabic"),
    ("windows-874", "Thai"),
    ("windows-1258", "Vietnamese"),
    ("Shift_JIS", "Japanese"),
    ("GBK", "Simplified Chinese"),
    ("Big5", "Traditional Chinese"),
    ("EUC-KR", "Korean"),
];

/// Pasted cells come as text already, so they have no encoding to choose.
pub fn menus(options: &Options, reply: &Reply, is_pasted: bool) -> Vec<Choices> {
    let mut menus = Vec::new();
    match &reply.form {
        Form::Workbook { sheets, sheet } => menus.push(sheet_menu(sheets, *sheet)),
        Form::Text { encoding } if !is_pasted => menus.push(encoding_menu(options, encoding)),
        Form::Text { .. } | Form::Unknown => {}
    }
    menus
}

fn menu(name: &'static str, label: &str, items: Vec<Item>) -> Choices {
    Choices {
        name,
        label: label.into(),
        style: Style::Menu,
        items,
    }
}

/// What was said about one sheet does not hold for another.
fn sheet_menu(sheets: &[String], shown: usize) -> Choices {
    let item = |(sheet, name): (usize, &String)| {
        let options = Options {
            sheet: Some(sheet),
            ..Options::default()
        };
        Item::new(name, Command::AdjustReading(options)).on(sheet == shown)
    };
    menu(
        "sheet",
        "Sheet",
        sheets.iter().enumerate().map(item).collect(),
    )
}

fn encoding_menu(options: &Options, used: &str) -> Choices {
    let item = |name: &str, label: &str| {
        let options = Options {
            encoding: Some(name.into()),
            ..options.clone()
        };
        Item::new(label, Command::AdjustReading(options)).on(name == used)
    };
    let listed = ENCODINGS.iter();
    let mut items =
        Vec::from_iter(listed.map(|(name, script)| item(name, &format!("{name} ({script})"))));
    if !items.iter().any(|item| item.on) {
        items.push(item(used, used));
    }
    menu("encoding", "Encoding", items)
}
