//! Numbers as text.

pub const DASH: &str = "–";

/// The shortest ASCII text that reads back as exactly `value`.
pub fn exact(value: f64) -> String {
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

/// For reading: at most `digits` significant digits, a true minus sign, and ×10ⁿ at the extremes.
pub fn significant(value: f64, digits: usize) -> String {
    if !value.is_finite() {
        return DASH.into();
    }
    let value = rounded(value, digits) + 0.0;
    let plain = value == 0.0 || (-4..digits.max(7) as i32).contains(&decade(value));
    typeset(&if plain {
        format!("{value}")
    } else {
        format!("{value:e}")
    })
}

/// Three significant digits, for sentences and labels.
pub fn short(value: f64) -> String {
    significant(value, 3)
}

/// Keeps its trailing zeros, so that a column of scores holds still during a drag.
pub fn score(value: Option<f64>) -> String {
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
