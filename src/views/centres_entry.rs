//! A typed list of places along x.

use super::input::{InputError, Reading, meanings};
use crate::limits;
use crate::link::Expected;
use crate::scene::settings::{CENTRES, Centres};
use crate::text::number::exact;
use crate::text::{date, typed};

pub fn written(places: &[f64], are_dates: bool) -> String {
    let write = if are_dates { date::date_text } else { exact };
    Vec::from_iter(places.iter().map(|&x| write(x))).join(", ")
}

/// The surest separator that `text` has: so "1,5; 2,5" is two numbers, and "1,2,3" is three.
fn items(text: &str, are_dates: bool) -> Vec<&str> {
    let separators: &[&str] = if are_dates {
        &[";", ","]
    } else {
        &[";", ", ", ",", " "]
    };
    let separator = separators.iter().find(|mark| text.contains(**mark));
    let parts = text.split(separator.unwrap_or(&";")).map(str::trim);
    parts.filter(|part| !part.is_empty()).collect()
}

/// What one item can mean: nothing, one place or two.
fn places(item: &str, is_date: bool) -> Vec<f64> {
    let found = if is_date {
        date::parse(item).map(|days| vec![days.pick(false), days.pick(true)])
    } else {
        typed::number(item).map(|typed| meanings(typed, CENTRES.range, false))
    };
    found.unwrap_or_default()
}

/// An empty box spaces them evenly. Where items can be read in two ways, all go the same way.
pub fn read(label: &str, text: &str, are_dates: bool) -> Reading {
    let items = items(text.trim().trim_end_matches([',', ';']), are_dates);
    let most = limits::BASIS_FUNCTIONS;
    if items.len() > most {
        return Reading::of(Vec::new(), label, Expected::AtMostNumbers(most));
    }
    let each = Vec::from_iter(items.iter().map(|item| places(item, are_dates)));
    let mut lists = Vec::from_iter([<[f64]>::first, <[f64]>::last].into_iter().filter_map(
        |pick| {
            let picked = each.iter().map(|places| pick(places).copied());
            picked.collect::<Option<Vec<f64>>>()
        },
    ));
    lists.dedup();
    if lists.is_empty() && are_dates {
        let label = format!("Each of the {}", label.to_lowercase());
        return Reading::Refused(InputError::Date { label });
    }
    let meaning = |list: Vec<f64>| (written(&list, are_dates), CENTRES.set(Centres(list)));
    let all = lists.into_iter().map(meaning).collect();
    Reading::of(all, label, Expected::AtMostNumbers(most))
}
