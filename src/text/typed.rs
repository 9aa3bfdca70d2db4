//! One number, typed by hand. Whatever the app prints can be typed back.

use super::Readings;
use super::number::ELLIPSIS;
use super::spelled_number;

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// What a typed number means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Typed {
    Plain(f64),
    /// Such as 5,600 or 5.600, where the mark may start the decimals or group the thousands.
    Twofold {
        decimal: f64,
        grouped: f64,
        has_comma: bool,
    },
}

pub fn number(text: &str) -> Option<Typed> {
    // A number that was cut off is read as far as it goes. Its mark is then a decimal point.
    let is_cut_off = text.contains(ELLIPSIS);
    let text = untypeset(&text.trim().replacen(ELLIPSIS, "", 1));
    let readings: Readings = spelled_number::parse(&text)?;
    if !readings.is_ambiguous() || (is_cut_off && !text.contains(',')) || text.contains(['e', 'E'])
    {
        return Some(Typed::Plain(readings.pick(false)));
    }
    let has_comma = text.contains(',');
    Some(Typed::Twofold {
        decimal: readings.pick(has_comma),
        grouped: readings.pick(!has_comma),
        has_comma,
    })
}

/// Two numbers, such as "−1, 1", "0,1" or "0,5; 1,5".
pub fn pair(text: &str) -> Option<[Typed; 2]> {
    let split = |separator: &str| {
        let (first, second) = text.trim().split_once(separator)?;
        Some([number(first)?, number(second)?])
    };
    // With two bare commas, as in 1,000,5, no split is surer than another.
    let lone_comma = (text.matches(',').count() == 1).then_some(",");
    [";", ", ", " to "]
        .into_iter()
        .chain(lone_comma)
        .chain([" "])
        .find_map(split)
}

/// Turns 1.5×10⁻⁷ and 10⁶ into 1.5e-7 and 1e6.
fn untypeset(text: &str) -> String {
    let is_raised = |mark: char| mark == '⁻' || SUPERSCRIPTS.contains(mark);
    let Some((base, power)) = text.find(is_raised).map(|start| text.split_at(start)) else {
        return text.into();
    };
    let lowered = |mark: char| match SUPERSCRIPTS.chars().position(|digit| digit == mark) {
        Some(digit) => char::from(b'0' + digit as u8),
        None if mark == '⁻' => '-',
        None => mark,
    };
    let power: String = power.chars().map(lowered).collect();
    match base.strip_suffix("10").map(str::trim_end) {
        Some(sign @ ("" | "-" | "−")) => format!("{sign}1e{power}"),
        Some(digits) if digits.ends_with('×') => {
            format!("{}e{power}", digits.trim_end_matches('×').trim_end())
        }
        _ => text.into(),
    }
}
