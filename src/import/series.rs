//! What the order of a column's values shows. NaN is passed over.

/// Fewer steps than this may be in order by chance.
const TELLING_STEPS: usize = 4;

pub fn present(values: &[f64]) -> impl Iterator<Item = f64> + Clone {
    values.iter().copied().filter(|value| !value.is_nan())
}

pub fn steps(values: &[f64]) -> impl Iterator<Item = f64> + Clone {
    let pairs = present(values).zip(present(values).skip(1));
    pairs.map(|(earlier, later)| later - earlier)
}

pub fn is_ordered(values: &[f64]) -> bool {
    steps(values).all(|step| step >= 0.0) || steps(values).all(|step| step <= 0.0)
}

pub fn is_tellingly_ordered(values: &[f64]) -> bool {
    is_ordered(values) && steps(values).filter(|&step| step != 0.0).count() >= TELLING_STEPS
}

/// The least and the greatest. With no values, infinity and its negative.
pub fn bounds(values: &[f64]) -> (f64, f64) {
    let mut low = f64::INFINITY;
    let mut high = f64::NEG_INFINITY;
    for &value in values {
        if value < low {
            low = value;
        }
        if value > high {
            high = value;
        }
    }
    (low, high)
}

/// How many times each value of a cycle, such as the hours or the months, has come round. `None`
/// unless every step then leads forward, and each one across the cycle's end by under half of it.
pub fn laps(values: &[f64], period: f64) -> Option<Vec<u32>> {
    let mut lap = 0;
    let mut previous = f64::NAN;
    let mut count = |value: f64| {
        if value < previous {
            lap += 1;
            if previous - value <= period / 2.0 || previous - value >= period {
                return None;
            }
        }
        if !value.is_nan() {
            previous = value;
        }
        Some(lap)
    };
    values.iter().map(|&value| count(value)).collect()
}

/// Lets a cycle count on past its end, if that puts it in order. Says whether it is then in order.
pub fn unwind(values: &mut [f64], period: f64) -> bool {
    let Some(laps) = laps(values, period) else {
        return is_ordered(values);
    };
    for (value, lap) in values.iter_mut().zip(laps) {
        *value += period * f64::from(lap);
    }
    true
}
