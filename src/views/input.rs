//! Text typed into a box, as an action. Where it could mean two things, the user is asked.

use super::centres_entry;
use crate::data::dataset::Dataset;
use crate::data::edits::EditedCell;
use crate::data::rows::RowId;
use crate::data::transform::Transform;
use crate::link::{Expected, Value, name_of};
use crate::regression::Span;
use crate::regression::formula::{Expression, Guess};
use crate::scene::settings::{self, ANY, POSITIVE};
use crate::scene::{Action, DataEdit, Scene, Setting, StraightLine};
use crate::text::date;
use crate::text::number::{exact, rounded, rounded_to};
use crate::text::typed::{self, Typed};
use std::fmt;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    Sure(Action),
    /// Each meaning, as it should be shown, with its action.
    Doubtful(Vec<(String, Action)>),
    Refused(InputError),
}

#[derive(Clone, Debug, PartialEq)]
pub enum InputError {
    Value { label: String, expected: Expected },
    Date { label: String },
}

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            InputError::Value { label, expected } => write!(out, "{label} must be {expected}."),
            InputError::Date { label } => {
                write!(out, "{label} must be a date, such as 2024-03-31.")
            }
        }
    }
}

impl Reading {
    /// The one meaning that there is, a question if there are more, or else a refusal.
    pub(super) fn of(
        mut meanings: Vec<(String, Action)>,
        label: &str,
        expected: Expected,
    ) -> Reading {
        match meanings.len() {
            0 => Reading::Refused(InputError::Value {
                label: label.into(),
                expected,
            }),
            1 => Reading::Sure(meanings.remove(0).1),
            _ => Reading::Doubtful(meanings),
        }
    }
}

/// What `typed` can mean within `range`. The app prints 1,000 for a count and 1.000 for any other
/// number, so each is read that way without asking.
pub(super) fn meanings(typed: Typed, range: Span, is_count: bool) -> Vec<f64> {
    let mut values = match typed {
        Typed::Plain(value) => vec![value],
        Typed::Twofold {
            decimal,
            grouped,
            has_comma,
        } => match (is_count, has_comma) {
            (true, true) => vec![grouped],
            (false, false) => vec![decimal],
            (true, false) | (false, true) => vec![grouped, decimal],
        },
    };
    values.retain(|&value| range.contains(value) && !(is_count && value.fract() != 0.0));
    values
}

/// A text box for one setting.
#[derive(Clone)]
pub struct Entry {
    /// The name of the control on the page.
    pub name: &'static str,
    pub label: String,
    pub text: String,
    read: Arc<dyn Fn(&str) -> Reading + Send + Sync>,
}

impl PartialEq for Entry {
    fn eq(&self, other: &Entry) -> bool {
        self.name == other.name && self.label == other.label && self.text == other.text
    }
}

impl Entry {
    fn new<T>(
        setting: &Setting<T>,
        text: String,
        read: impl Fn(&str) -> Reading + Send + Sync + 'static,
    ) -> Entry {
        Entry {
            name: name_of(setting),
            label: setting.label.into(),
            text,
            read: Arc::new(read),
        }
    }

    pub fn read(&self, text: &str) -> Reading {
        (self.read)(text)
    }

    pub fn title(scene: &Scene) -> Entry {
        let setting = &settings::TITLE;
        let most = setting.range.high as usize;
        Entry::new(setting, scene.title.clone(), move |text| {
            let fitting =
                (text.chars().count() <= most).then(|| (text.into(), setting.set(text.into())));
            Reading::of(
                Vec::from_iter(fitting),
                setting.label,
                Expected::Text { most },
            )
        })
    }

    pub fn count(setting: &'static Setting<usize>, scene: &Scene) -> Entry {
        Entry::new(setting, setting.get(scene).to_string(), |text| {
            let values = typed::number(text)
                .map_or(Vec::new(), |typed| meanings(typed, setting.range, true));
            let meaning = |value: f64| (exact(value), setting.set(value as usize));
            let all = values.into_iter().map(meaning).collect();
            Reading::of(all, setting.label, Expected::Whole(setting.range))
        })
    }

    /// A value of a `column` as fits see it. The box has its name, shows the original value and is
    /// read as its cells are. An empty box unsets it.
    pub fn in_column<T>(
        setting: &Setting<T>,
        data: &Dataset,
        column: usize,
        value: f64,
        set: impl Fn(Option<f64>) -> Action + Send + Sync + 'static,
    ) -> Entry {
        let label = data.column_name(column);
        let transform = data.transform(column);
        let range = match transform {
            Transform::None => ANY,
            Transform::Ln | Transform::Log10 => Span::new(POSITIVE.low, ANY.high),
            Transform::Sqrt => Span::new(0.0, ANY.high),
        };
        let shown = if data.is_date(column) {
            date::date_text(value)
        } else if transform.is_some() {
            exact(
                transform
                    .typed_original(value)
                    .unwrap_or(transform.undo_within_limits(value)),
            )
        } else {
            exact(value)
        };
        let data = data.clone();
        let read = move |text: &str| {
            if text.trim().is_empty() {
                return Reading::Sure(set(None));
            }
            let label = data.column_name(column);
            let action = |value| set(Some(transform.apply(value)));
            read_value(&data, column, &label, text, range, &action)
        };
        Entry {
            label,
            ..Entry::new(setting, shown, read)
        }
    }

    /// The natural logarithm of a setting that is 0 while the box is empty.
    pub fn logarithm(
        setting: &'static Setting<f64>,
        name: &'static str,
        label: &'static str,
        scene: &Scene,
    ) -> Entry {
        let value = setting.get(scene);
        let shown = (value > 0.0).then(|| exact(rounded_to(libm::log(value), 0.01) + 0.0));
        let most = libm::log(setting.range.high).floor();
        let range = Span::new(-most, most);
        let read = move |text: &str| {
            if text.trim().is_empty() {
                return Reading::Sure(setting.set(0.0));
            }
            let powers =
                typed::number(text).map_or(Vec::new(), |typed| meanings(typed, range, false));
            let meaning = |power: f64| (exact(power), setting.set(rounded(libm::exp(power), 12)));
            Reading::of(
                powers.into_iter().map(meaning).collect(),
                label,
                Expected::Number(range),
            )
        };
        Entry {
            name,
            label: label.into(),
            ..Entry::new(setting, shown.unwrap_or_default(), read)
        }
    }

    /// First guesses at the weights of `expression`.
    pub fn start(scene: &Scene, expression: &Expression) -> Entry {
        let setting = &settings::START;
        let weights = expression.weights.clone();
        Entry::new(
            setting,
            setting.get(scene).text().replace(',', ", "),
            move |text| {
                let start = Vec::<Guess>::parse(text.trim(), setting.range).ok();
                let start =
                    start.filter(|start| start.iter().all(|guess| weights.contains(&guess.weight)));
                let meaning = start.map(|start| (text.into(), setting.set(start)));
                Reading::of(Vec::from_iter(meaning), setting.label, Expected::Guesses)
            },
        )
    }

    pub fn domain(shown: Span) -> Entry {
        let rising = |low: f64, high: f64| (low < high).then_some(Span::new(low, high));
        Entry::pair(
            &settings::DOMAIN,
            [shown.low, shown.high],
            rising,
            Expected::Rising,
        )
    }

    pub fn centres(label: &'static str, shown: &[f64], are_dates: bool) -> Entry {
        let read = move |text: &str| centres_entry::read(label, text, are_dates);
        Entry {
            label: label.into(),
            ..Entry::new(
                &settings::CENTRES,
                centres_entry::written(shown, are_dates),
                read,
            )
        }
    }

    pub fn line(shown: StraightLine) -> Entry {
        let line = |intercept, slope| Some(StraightLine { intercept, slope });
        Entry::pair(
            &settings::LINE,
            [shown.intercept, shown.slope],
            line,
            Expected::Numbers(2),
        )
    }

    /// Two numbers that `combine` into a value, as `expected`. An empty box unsets it.
    fn pair<T>(
        setting: &'static Setting<Option<T>>,
        shown: [f64; 2],
        combine: fn(f64, f64) -> Option<T>,
        expected: Expected,
    ) -> Entry {
        let written = |pair: [f64; 2]| pair.map(exact).join(", ");
        Entry::new(setting, written(shown), move |text| {
            if text.trim().is_empty() {
                return Reading::Sure(setting.set(None));
            }
            let Some(pair) = typed::pair(text) else {
                return Reading::of(Vec::new(), setting.label, Expected::Numbers(2));
            };
            let [firsts, seconds] = pair.map(|typed| meanings(typed, setting.range, false));
            if firsts.is_empty() || seconds.is_empty() {
                return Reading::of(Vec::new(), setting.label, Expected::Number(setting.range));
            }
            let mut all = Vec::new();
            for &first in &firsts {
                all.extend(seconds.iter().filter_map(|&second| {
                    Some((
                        written([first, second]),
                        setting.set(Some(combine(first, second)?)),
                    ))
                }));
            }
            Reading::of(all, setting.label, expected.clone())
        })
    }
}

/// Text typed into a cell of the data table, whose `label` names it on screen.
pub fn read_cell(data: &Dataset, row: RowId, column: usize, label: &str, text: &str) -> Reading {
    if data.is_text(column) {
        return Reading::Sure(DataEdit::Write([data.typed_text(row, column, text)].into()).into());
    }
    let action = |value: f64| Action::from(DataEdit::Type(EditedCell { row, column, value }));
    read_value(data, column, label, text, ANY, &action)
}

/// Text as a number or a date in the units of a `column`, and the `action` on that value.
fn read_value(
    data: &Dataset,
    column: usize,
    label: &str,
    text: &str,
    range: Span,
    action: &dyn Fn(f64) -> Action,
) -> Reading {
    if data.is_date(column) {
        return read_date(text, label, |days| Some(action(days)));
    }
    let values = typed::number(text).map_or(Vec::new(), |typed| cell_meanings(typed, data, column));
    let usable = values.into_iter().filter(|&value| range.contains(value));
    let all = usable.map(|value| (exact(value), action(value))).collect();
    Reading::of(all, label, Expected::Number(range))
}

/// The column's spelling decides, unless the size of its other values speaks against that.
fn cell_meanings(typed: Typed, data: &Dataset, column: usize) -> Vec<f64> {
    let (decimal, grouped, has_comma) = match typed {
        Typed::Plain(value) => return vec![value],
        Typed::Twofold {
            decimal,
            grouped,
            has_comma,
        } => (decimal, grouped, has_comma),
    };
    let looks_grouped = looks_grouped(data, column, decimal, grouped);
    let decimal_comma = data.headings().columns[column].decimal_comma;
    match (decimal_comma, has_comma, looks_grouped) {
        (true, _, false) | (false, false, _) => vec![decimal],
        (false, true, true) | (true, false, true) => vec![grouped],
        (true, true, true) | (false, true, false) => vec![grouped, decimal],
    }
}

/// Whether the column has a value of about the size of `grouped`, and none of that of `decimal`.
pub(super) fn looks_grouped(data: &Dataset, column: usize, decimal: f64, grouped: f64) -> bool {
    let others = data.values(column, &data.rows());
    let is_usual_size = |value: f64| {
        let sizes = Span::new(value.abs() / 30.0, value.abs() * 30.0);
        others.iter().any(|other| sizes.contains(other.abs()))
    };
    is_usual_size(grouped) && !is_usual_size(decimal)
}

/// A typed date, as the `action` for its days since 1970-01-01.
pub fn read_date(text: &str, label: &str, action: impl Fn(f64) -> Option<Action>) -> Reading {
    let meanings = match date::parse(text.trim()) {
        Some(days) if days.is_ambiguous() => vec![days.usual, days.other],
        Some(days) => vec![days.pick(false)],
        None => Vec::new(),
    };
    let meaning = |days: f64| Some((date::date_text(days), action(days)?));
    let mut meanings: Vec<(String, Action)> = meanings.into_iter().filter_map(meaning).collect();
    match meanings.len() {
        0 => Reading::Refused(InputError::Date {
            label: label.into(),
        }),
        1 => Reading::Sure(meanings.remove(0).1),
        _ => Reading::Doubtful(meanings),
    }
}
