//! An equation in the pieces between which a line may break, and what is left of it in little room.

use crate::text::number::ELLIPSIS;
use std::fmt;

/// In characters.
const LONGEST_TERM: usize = 36;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrases {
    /// "ŷ = 1", "+ 2x", "− 3x²". Each has the punctuation that follows it.
    pub terms: Vec<String>,
    /// What comes after the terms, such as "where u = x/2".
    pub remarks: Vec<String>,
}

/// A place in a shortened equation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kept {
    /// By its position among [`Phrases::all`].
    Phrase(usize),
    /// In place of some terms.
    TermGap,
    /// In place of all that follows.
    Rest,
}

impl Phrases {
    /// Words that stand in for an equation.
    pub fn of_sentence(sentence: &str) -> Phrases {
        Phrases {
            terms: Vec::new(),
            remarks: sentence.split(' ').map(String::from).collect(),
        }
    }

    /// With a term too long for a line, as a typed formula can have, it breaks at any space instead.
    pub fn breakable(self) -> Phrases {
        match self
            .terms
            .iter()
            .any(|term| term.chars().count() > LONGEST_TERM)
        {
            true => Phrases::of_sentence(&self.to_string()),
            false => self,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &String> {
        self.terms.iter().chain(&self.remarks)
    }

    pub fn is_empty(&self) -> bool {
        self.all().next().is_none()
    }

    /// Ends what there is with `punctuation`, and adds a `remark`.
    pub fn remark(&mut self, punctuation: &str, remark: &str) {
        if let Some(last) = self.remarks.last_mut().or(self.terms.last_mut()) {
            *last += punctuation;
        }
        self.remarks.push(remark.into());
    }

    pub fn text(&self, kept: Kept) -> String {
        match kept {
            Kept::Phrase(position) => self.all().nth(position).cloned().unwrap_or_default(),
            Kept::TermGap => format!("+ {ELLIPSIS}"),
            Kept::Rest => ELLIPSIS.into(),
        }
    }

    /// The most of it that `fits`. Terms go first, from the middle, if that makes room for the
    /// remarks. If it does not, the remarks go instead.
    pub fn shortened(&self, fits: impl Fn(&[Kept]) -> bool) -> Vec<Kept> {
        let terms = self.terms.len();
        let with_fewer_terms = |mut kept: Vec<Kept>| {
            if terms > 2 && !fits(&kept) {
                let mut gap = terms - 2;
                kept[gap] = Kept::TermGap;
                while gap > 1 && !fits(&kept) {
                    gap -= 1;
                    kept.remove(gap);
                }
            }
            kept
        };
        let mut kept = with_fewer_terms((0..self.all().count()).map(Kept::Phrase).collect());
        if terms > 2 && !self.remarks.is_empty() && !fits(&kept) {
            kept = with_fewer_terms((0..terms).map(Kept::Phrase).chain([Kept::Rest]).collect());
        }
        while !fits(&kept) && kept != [Kept::Rest] {
            kept.pop_if(|last| *last == Kept::Rest);
            kept.pop();
            kept.pop_if(|last| *last == Kept::TermGap);
            kept.push(Kept::Rest);
        }
        kept
    }
}

impl fmt::Display for Phrases {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&Vec::from_iter(self.all().cloned()).join(" "))
    }
}

/// The lines that phrases are set on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    pub lines: usize,
    pub width: f64,
    /// The width of the space between two phrases.
    pub space: f64,
}

impl Room {
    /// Whether phrases of these `widths` fit, when each line is filled in turn.
    pub fn holds(self, widths: impl IntoIterator<Item = f64>) -> bool {
        let mut lines = 1;
        let mut start = 0.0;
        for width in widths {
            if width > self.width {
                return false;
            }
            if start + width > self.width {
                lines += 1;
                start = 0.0;
            }
            start += width + self.space;
        }
        lines <= self.lines
    }
}
