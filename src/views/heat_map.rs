//! A matrix as colours: the hue gives an entry's sign, and the strength its size.

use crate::plot::Ink;
use crate::regression::vector::largest_magnitude;
use crate::text::number::significant;

/// The scale is logarithmic if the largest entry is this many times that of a typical column.
/// It is low because the intercept's entry of ΦᵀΦ, which is N, would otherwise wash out the rest.
const WIDEST_LINEAR_RATIO: f64 = 4.0;
/// The same for a single column, against a typical entry.
const WIDEST_LINEAR_COLUMN: f64 = 100.0;
/// A logarithmic scale begins this many times below the smallest entry that it is to show.
const HEADROOM: f64 = 10.0;
const SCALE_DIGITS: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct HeatMap {
    pub width: usize,
    /// Row by row, from −1 to 1. `None` where an entry has overflowed.
    pub shades: Vec<Option<f64>>,
    /// The size that has the full colour.
    pub largest: f64,
    /// The size below which there is no colour, if the scale is logarithmic.
    pub floor: Option<f64>,
}

impl HeatMap {
    /// `values` go row by row.
    pub fn new(values: &[f64], width: usize) -> HeatMap {
        // Each entry of a single column has its own units, as each column of a matrix has.
        let (groups, widest) = match width {
            1 => (values.len(), WIDEST_LINEAR_COLUMN),
            _ => (width, WIDEST_LINEAR_RATIO),
        };
        let mut sizes = vec![0.0f64; groups];
        for (position, value) in values.iter().enumerate() {
            if value.is_finite() {
                sizes[position % groups] = sizes[position % groups].max(value.abs());
            }
        }
        sizes.retain(|size| size.is_normal());
        sizes.sort_by(f64::total_cmp);
        let largest = largest_magnitude(&sizes);
        let typical = sizes.get(sizes.len() / 2);
        let floor = typical
            .filter(|&&typical| largest / widest > typical)
            .map(|&typical| sizes[0].max(typical * (typical / largest)) / HEADROOM);
        let strength = |size: f64| match floor {
            _ if largest == 0.0 => 0.0,
            Some(floor) => {
                let above_floor = |size: f64| libm::log(size) - libm::log(floor);
                (above_floor(size) / above_floor(largest)).max(0.0)
            }
            None => size / largest,
        };
        let shade =
            |value: &f64| (value.is_finite()).then(|| strength(value.abs()).copysign(*value));
        HeatMap {
            width,
            shades: values.iter().map(shade).collect(),
            largest,
            floor,
        }
    }

    /// One pixel for each entry, to be laid over the paper.
    pub fn rgba(&self, dark: bool) -> Vec<u8> {
        let pixel = |shade: &Option<f64>| {
            let (ink, strength) = match *shade {
                Some(shade) if shade < 0.0 => (Ink::Lwr, -shade),
                Some(shade) => (Ink::Basis, shade),
                None => (Ink::Muted, 1.0),
            };
            let [red, green, blue] = ink.rgb(dark);
            [red, green, blue, (strength * 255.0).round() as u8]
        };
        self.shades.iter().flat_map(pixel).collect()
    }

    /// The numbers at the two ends of the scale.
    pub fn ends(&self) -> [String; 2] {
        [-self.largest, self.largest].map(|end| significant(end, SCALE_DIGITS))
    }

    /// What else it takes to read the scale.
    pub fn remarks(&self) -> Vec<String> {
        let from = |floor| format!("log scale from ±{}", significant(floor, SCALE_DIGITS));
        let overflow = self
            .shades
            .contains(&None)
            .then(|| "grey overflows f64".into());
        self.floor.map(from).into_iter().chain(overflow).collect()
    }
}
