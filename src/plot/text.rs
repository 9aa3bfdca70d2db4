//! How much room text takes.
//!
//! Measuring text would force the browser to lay out the page, so widths are estimated. They are
//! those of DejaVu Sans, the widest common system font, rounded up.

pub const TYPE_SIZE: f64 = 12.0;
/// From one line of text to the next.
pub const LINE_HEIGHT: f64 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weight {
    Regular,
    Bold,
}

impl Weight {
    fn ems(self, letter: char) -> f64 {
        let (regular, bold) = match letter {
            'i' | 'j' | 'l' | '\'' => (0.28, 0.35),
            ' ' | '.' | ',' | 'I' | 'J' | '’' | '·' => (0.32, 0.38),
            ':' | ';' | '/' | '|' | '-' => (0.37, 0.42),
            '⁻' | 's' | 'z' | 'c' | '_' | '*' | '"' | '?' | '–' | '°' => (0.55, 0.6),
            '(' | ')' | '[' | ']' | '!' | 'f' | 't' | 'r' => (0.42, 0.5),
            '¹' | '²' | '³' | '⁰'..='₉' => (0.41, 0.44),
            '0'..='9' | '$' => (0.64, 0.7),
            '−' | '×' | '±' | '+' | '=' | '<' | '>' | '#' | '^' | '~' => (0.84, 0.84),
            'w' | 'M' | '&' => (0.87, 1.0),
            'm' | 'W' | 'ж' | 'ш' | 'щ' | 'ы' | 'ю' | 'ф' | 'æ' | 'œ' => (1.03, 1.11),
            'a'..='z' => (0.64, 0.72),
            _ if letter.is_lowercase() => (0.68, 0.79),
            _ if letter.is_uppercase() => (0.79, 0.86),
            _ => (1.05, 1.1),
        };
        match self {
            Weight::Regular => regular,
            Weight::Bold => bold,
        }
    }

    /// In pixels.
    pub fn width(self, text: &str, zoom: f64) -> f64 {
        text.chars().map(|letter| self.ems(letter)).sum::<f64>() * TYPE_SIZE * zoom
    }

    /// `text`, cut short with an ellipsis if it is wider than `room`.
    pub fn shortened(self, text: &str, room: f64, zoom: f64) -> String {
        if self.width(text, zoom) <= room {
            return text.into();
        }
        let mut ems_left = room / (TYPE_SIZE * zoom) - self.ems('…');
        let fits = |&letter: &char| {
            ems_left -= self.ems(letter);
            ems_left >= 0.0
        };
        text.chars().take_while(fits).chain(['…']).collect()
    }
}
