//! Numbers as text.
//!
//! A number that a student may check by hand is a [`Numeral`]: exact where it can be, and otherwise
//! cut off with "…" and carrying its full value. Scores and sentences round to a few digits, but
//! never write zeros in place of the digits of a whole part.
//!
//! Nothing here may be handed NaN, and a debug build panics if it is. A number that is undefined is
//! an `Option`, whose view gives the reason for its dash. One that has overflowed shows as a dash.

pub const DASH: &str = "–";
/// Stands for the digits that a [`Numeral`] leaves out.
pub const ELLIPSIS: char = '…';

/// A numeral of up to this many significant digits is shown whole.
const EXACT_DIGITS: usize = 12;
/// A longer one keeps this many.
const KEPT_DIGITS: usize = 4;
/// Whole numbers below this are exact in f64, with room to spare.
const EXACT_WHOLE: f64 = 1e15;
/// A short decimal is taken for the exact value only if its last place is this many times the
/// rounding error, so that it is unlikely to be that close by chance.
const BEYOND_CHANCE: f64 = 1e3;
/// The powers of ten at which a rounded number is written without ×10ⁿ.
const PLAIN_DECADES: std::ops::Range<i32> = -4..7;

/// A number as a table shows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Numeral {
    pub shown: String,
    /// Every digit, if `shown` had to leave some out.
    pub full: Option<String>,
}

impl Numeral {
    /// `value`, which rounding may have moved by as much as `error`.
    ///
    /// ```
    /// use regression_lab::text::number::Numeral;
    ///
    /// assert_eq!(Numeral::new(0.1 + 0.2, 1e-16).shown, "0.3");
    /// assert_eq!(Numeral::new(0.1 + 0.2 - 0.3, 1e-16).shown, "0");
    /// let long = Numeral::new(2.0 / 3.0, 0.0);
    /// assert_eq!(long.shown, "0.6666…");
    /// assert_eq!(long.full.unwrap(), "0.6666666666666666");
    /// ```
    #[track_caller]
    pub fn new(value: f64, error: f64) -> Numeral {
        assert_defined(value);
        if !value.is_finite() {
            return Numeral::undefined();
        }
        if let Some(value) = recovered(value, error) {
            return typeset(&exact(value)).into();
        }
        let last_kept = value.abs() * libm::pow(10.0, -(EXACT_DIGITS as f64));
        let value = plainest(value, error.min(last_kept));
        let full = typeset(&exact(value));
        match cut_off(value) {
            Some(shown) => Numeral {
                shown,
                full: Some(full),
            },
            None => full.into(),
        }
    }

    /// A value that was typed or read, and so has no rounding error.
    pub fn given(value: f64) -> Numeral {
        Numeral::new(value, 0.0)
    }

    pub fn undefined() -> Numeral {
        String::from(DASH).into()
    }
}

/// Text that leaves nothing out.
impl From<String> for Numeral {
    fn from(shown: String) -> Numeral {
        Numeral { shown, full: None }
    }
}

/// The 0, whole number or short decimal that `value` is, but for a rounding `error`.
pub fn recovered(value: f64, error: f64) -> Option<f64> {
    if !value.is_finite() {
        return None;
    }
    if value.abs() <= error {
        return Some(0.0);
    }
    let sure_digits = (decade(value) - decade(BEYOND_CHANCE * error)).min(EXACT_DIGITS as i32);
    if sure_digits > 0 {
        let plain = rounded(value, sure_digits as usize);
        if (plain - value).abs() <= error {
            return Some(plain);
        }
    }
    (value.fract() == 0.0 && value.abs() < EXACT_WHOLE).then_some(value)
}

/// The number of fewest digits within `error` of `value`.
fn plainest(value: f64, error: f64) -> f64 {
    (1..17)
        .map(|digits| rounded(value, digits))
        .find(|near| (near - value).abs() <= error)
        .unwrap_or(value)
}

/// The significant digits that read back as `value`, and the power of ten of the first.
fn digits_and_power(value: f64) -> (String, i32) {
    let text = format!("{:e}", value.abs());
    let (digits, power) = text.split_once('e').unwrap_or((&text, "0"));
    (digits.replace('.', ""), power.parse().unwrap_or(0))
}

/// The first digits of `value` and an ellipsis, which always comes after a decimal, so that it
/// cannot stand for digits of the whole part. `None` if nothing would be left out.
fn cut_off(value: f64) -> Option<String> {
    let (digits, power) = digits_and_power(value);
    let is_plain = PLAIN_DECADES.contains(&power);
    let whole_digits = if is_plain { power + 1 } else { 1 }.max(0) as usize;
    let count = KEPT_DIGITS.max(whole_digits + 1);
    if digits.len() <= count {
        return None;
    }
    let (whole, decimals) = digits[..count].split_at(whole_digits);
    let sign = if value < 0.0 { "-" } else { "" };
    Some(typeset(&if !is_plain {
        format!("{sign}{whole}.{decimals}{ELLIPSIS}e{power}")
    } else if whole.is_empty() {
        let zeros = "0".repeat((-power - 1) as usize);
        format!("{sign}0.{zeros}{decimals}{ELLIPSIS}")
    } else {
        format!("{sign}{whole}.{decimals}{ELLIPSIS}")
    }))
}

#[track_caller]
pub(super) fn assert_defined(value: f64) {
    debug_assert!(!value.is_nan(), "NaN was about to be shown");
}

/// The shortest ASCII text that reads back as exactly `value`.
#[track_caller]
pub fn exact(value: f64) -> String {
    assert_defined(value);
    if value == 0.0 || (1e-5..1e16).contains(&value.abs()) {
        format!("{value}")
    } else {
        format!("{value:e}")
    }
}

pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits.clamp(1, 17) - 1)
        .parse()
        .unwrap_or(value)
}

/// `value` to the decimal place of `resolution`.
pub fn rounded_to(value: f64, resolution: f64) -> f64 {
    let digits = decade(value) - decade(resolution) + 1;
    if digits < 1 {
        0.0
    } else {
        rounded(value, digits as usize)
    }
}

/// The power of ten of the leading digit.
pub fn decade(value: f64) -> i32 {
    libm::log10(value.abs()).floor().clamp(-400.0, 400.0) as i32
}

/// For reading: `digits` significant digits, or all those of the whole part if they are more. It has
/// a true minus sign, and ×10ⁿ at the extremes.
#[track_caller]
pub fn significant(value: f64, digits: usize) -> String {
    assert_defined(value);
    if !value.is_finite() {
        return DASH.into();
    }
    let plain_decades = PLAIN_DECADES.start..PLAIN_DECADES.end.max(digits as i32);
    let power = decade(value);
    let whole_digits = if plain_decades.contains(&power) {
        (power + 1).max(0) as usize
    } else {
        0
    };
    let value = rounded(value, digits.max(whole_digits)) + 0.0;
    typeset(&if value == 0.0 || plain_decades.contains(&decade(value)) {
        format!("{value}")
    } else {
        format!("{value:e}")
    })
}

/// For reading: to the decimal place of `resolution`, but with every digit of a whole part.
#[track_caller]
pub fn to_resolution(value: f64, resolution: f64) -> String {
    assert_defined(value);
    let has_whole_digits = (0..PLAIN_DECADES.end).contains(&decade(value));
    let digits = (decade(value) - decade(resolution) + 1).min(15);
    if digits < 1 && !has_whole_digits {
        return significant(0.0, 1);
    }
    if resolution < 1.0 {
        return significant(rounded(value, digits as usize), 15);
    }
    significant(value, digits.max(1) as usize)
}

/// Three significant digits, for sentences and labels.
#[track_caller]
pub fn short(value: f64) -> String {
    significant(value, 3)
}

/// Keeps its trailing zeros, so that a column of scores holds still during a drag.
#[track_caller]
pub fn score(value: Option<f64>) -> String {
    assert_defined(value.unwrap_or_default());
    match value
        .filter(|value| value.is_finite())
        .map(|value| (value, decade(value)))
    {
        None => DASH.into(),
        Some((0.0, _)) => "0.000".into(),
        Some((value, power @ -3..6)) => typeset(&format!(
            "{value:.*}",
            (3 - power - i32::from(power < 0)).max(0) as usize
        )),
        Some((value, _)) => typeset(&format!("{value:.1e}")),
    }
}

/// R² to three decimals.
#[track_caller]
pub fn r_squared(value: Option<f64>) -> String {
    match value {
        Some(value) if value.abs() < 10.0 => {
            typeset(&format!("{:.3}", (value * 1e3).round() / 1e3 + 0.0))
        }
        other => score(other),
    }
}

/// Turns ASCII number text such as -1.5e-7 into −1.5×10⁻⁷.
pub fn typeset(ascii: &str) -> String {
    match ascii.split_once('e') {
        None => ascii.replace('-', "−"),
        Some(("1", power)) => format!("10{}", superscript(power)),
        Some((digits, power)) => format!("{}×10{}", typeset(digits), superscript(power)),
    }
}

pub fn superscript(digits: &str) -> String {
    in_script(digits, "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
}

pub fn subscript(index: usize) -> String {
    in_script(&index.to_string(), "₀₁₂₃₄₅₆₇₈₉₋")
}

fn in_script(digits: &str, script: &str) -> String {
    digits
        .chars()
        .filter_map(|digit| {
            script
                .chars()
                .nth(digit.to_digit(10).unwrap_or(10) as usize)
        })
        .collect()
}

/// A count with thousands separators.
pub fn grouped(count: usize) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", grouped(count / 1000), count % 1000)
    }
}

/// "1 point", "2,500 points".
pub fn counted(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        grouped(count),
        if count == 1 { "" } else { "s" }
    )
}

/// A limit on a size in bytes, such as "50 MB".
pub fn megabytes(bytes: usize) -> String {
    format!("{} MB", bytes / 1_000_000)
}
