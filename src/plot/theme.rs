//! The colours of figures. Shape and dash always carry the same meaning as well.

use crate::regression::ModelKind;

/// A colour as 0xRRGGBB, in each scheme.
#[derive(Clone, Copy)]
struct Colour {
    light: u32,
    dark: u32,
}

/// A constant for each colour of `style/tokens.css`.
#[allow(dead_code, reason = "figures use only some of the page's colours")]
mod tokens {
    use super::Colour;
    include!(concat!(env!("OUT_DIR"), "/colours.rs"));
}

/// None is the colour of unseen points, or of what the student moves.
const LEVELS: [Colour; 7] = [
    tokens::BASIS,
    tokens::LWR,
    tokens::TRUTH,
    tokens::PLUM,
    tokens::TEAL,
    tokens::OCHRE,
    tokens::RED,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ink {
    Paper,
    Grid,
    Muted,
    Text,
    Basis,
    Lwr,
    /// Test and left-out points, and errors measured on them.
    Unseen,
    Truth,
    /// Whatever the student drew or moved by hand.
    Mine,
    /// A level of a category, by its position. The colours repeat after [`LEVELS`].
    Level(usize),
}

impl Ink {
    pub fn of(model: ModelKind) -> Ink {
        match model {
            ModelKind::Basis => Ink::Basis,
            ModelKind::Local => Ink::Lwr,
        }
    }

    /// The class that gives an element this ink as its accent, if there is one.
    pub fn css_class(self) -> &'static str {
        match self {
            Ink::Paper | Ink::Grid | Ink::Muted | Ink::Text | Ink::Level(_) => "",
            Ink::Basis => "basis",
            Ink::Lwr => "lwr",
            Ink::Unseen => "unseen",
            Ink::Truth => "truth",
            Ink::Mine => "mine",
        }
    }

    pub fn rgb(self, dark: bool) -> [u8; 3] {
        let colour = match self {
            Ink::Paper => tokens::PAPER,
            Ink::Grid => tokens::GRID,
            Ink::Muted => tokens::MUTED,
            Ink::Text => tokens::TEXT,
            Ink::Basis => tokens::BASIS,
            Ink::Lwr => tokens::LWR,
            Ink::Unseen => tokens::UNSEEN,
            Ink::Truth => tokens::TRUTH,
            Ink::Mine => tokens::MINE,
            Ink::Level(level) => LEVELS[level % LEVELS.len()],
        };
        let [_, red, green, blue] = if dark { colour.dark } else { colour.light }.to_be_bytes();
        [red, green, blue]
    }
}
