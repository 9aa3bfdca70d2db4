//! The controls of "How this was read". Each shows what was chosen, or else what was guessed.

use crate::import::{self, Answers, ColumnKind, DateOrder, OutlineColumn, Separator};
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

const SEPARATORS: [(Separator, &str); 6] = [
    (Separator::Mark(b','), "Comma"),
    (Separator::Mark(b';'), "Semicolon"),
    (Separator::Mark(b'\t'), "Tab"),
    (Separator::Mark(b'|'), "Vertical bar"),
    (Separator::Blanks, "Any spaces"),
    (Separator::Gaps, "Two or more spaces"),
];
const DECIMAL_MARKS: [(bool, &str); 2] = [(false, "Point: 1.5"), (true, "Comma: 1,5")];
const DATE_ORDERS: [(Option<DateOrder>, &str); 3] = [
    (Some(DateOrder::DayFirst), "Day, month, year"),
    (Some(DateOrder::MonthFirst), "Month, day, year"),
    (Some(DateOrder::YearFirst), "Year, month, day"),
];
const MOST_TICKS: usize = 50;
const DIRECTIONS: [(bool, &str); 2] = [(false, "In columns"), (true, "In rows")];

/// Pasted cells come as text already, so they have no encoding to choose.
pub fn menus(options: &Options, reply: &Reply, is_pasted: bool) -> Vec<Choices> {
    let mut menus = Vec::new();
    match &reply.form {
        Form::Workbook { sheets, sheet } => menus.push(sheet_menu(sheets, *sheet)),
        Form::Text { encoding } if !is_pasted => menus.push(encoding_menu(options, encoding)),
        Form::Text { .. } | Form::Unknown => {}
    }
    if let Some(outline) = &reply.outline {
        if matches!(reply.form, Form::Text { .. }) {
            menus.push(separator_menu(options, outline.choices.separator));
        }
        menus.extend(spelling_menus(options, &outline.choices));
    }
    menus
}

/// A tick for each column that can be read either as text or as values.
pub fn text_ticks(options: &Options, reply: &Reply) -> Option<Choices> {
    let tick = |(at, column): (usize, &OutlineColumn)| {
        let chosen = options.answers.is_text.get(&at).copied();
        let is_text = chosen.unwrap_or(column.kind == ColumnKind::Text);
        let mut options = options.clone();
        options.answers.is_text.insert(at, !is_text);
        let label = match column.name.as_str() {
            "" => format!("Column {}", at + 1),
            name => name.into(),
        };
        Item::new(&label, Command::AdjustReading(options)).on(is_text)
    };
    let columns = reply.outline.as_ref()?.columns.iter().enumerate();
    let items: Vec<Item> = columns
        .filter(|(at, column)| column.has_values || options.answers.is_text.contains_key(at))
        .take(MOST_TICKS)
        .map(tick)
        .collect();
    (!items.is_empty()).then(|| Choices {
        name: "",
        label: "Read as text".into(),
        style: Style::Ticks,
        items,
    })
}

/// An item for each of the `offered` values, which `answer` puts among the answers.
fn answer_items<T: Copy + PartialEq>(
    options: &Options,
    offered: &[(T, &str)],
    in_force: T,
    answer: fn(&mut Answers, T),
) -> Vec<Item> {
    let item = |&(value, label): &(T, &str)| {
        let mut options = options.clone();
        answer(&mut options.answers, value);
        Item::new(label, Command::AdjustReading(options)).on(value == in_force)
    };
    offered.iter().map(item).collect()
}

fn separator_menu(options: &Options, in_force: Separator) -> Choices {
    let mut offered = SEPARATORS.to_vec();
    // A file's first line can declare any other.
    let declared;
    if let Separator::Mark(mark) = in_force
        && offered.iter().all(|(listed, _)| *listed != in_force)
    {
        declared = char::from(mark).to_string();
        offered.push((in_force, &declared));
    }
    let in_force = options.answers.separator.unwrap_or(in_force);
    let items = answer_items(options, &offered, in_force, |answers, separator| {
        answers.separator = Some(separator);
        answers.is_text.clear();
    });
    menu("separator", "Separator", items)
}

fn spelling_menus(options: &Options, found: &import::Choices) -> [Choices; 3] {
    let answers = &options.answers;
    let has_comma = answers.decimal_comma.unwrap_or(found.decimal_comma);
    let marks = answer_items(options, &DECIMAL_MARKS, has_comma, |answers, comma| {
        answers.decimal_comma = Some(comma)
    });
    let order = answers.date_order.or(found.date_order);
    let mut offered = DATE_ORDERS.to_vec();
    if order.is_none() {
        offered.push((None, "Not set"));
    }
    let orders = answer_items(options, &offered, order, |answers, order| {
        answers.date_order = order
    });
    let is_turned = answers.rows_as_columns.unwrap_or(found.rows_as_columns);
    let directions = answer_items(options, &DIRECTIONS, is_turned, |answers, is_turned| {
        answers.rows_as_columns = Some(is_turned);
        // Lines now count something else.
        answers.header = None;
        answers.first_line = None;
        answers.last_line = None;
        answers.is_text.clear();
    });
    [
        menu("decimal_mark", "Decimal mark", marks),
        menu("date_order", "Date order", orders),
        menu("rows_as_columns", "Variables", directions),
    ]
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
