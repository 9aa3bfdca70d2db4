//! The colours of figures. Shape and dash always carry the same meaning as well.

use crate::regression::Model;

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
}

impl Ink {
    pub fn of(model: Model) -> Ink {
        [Ink::Basis, Ink::Lwr][model as usize]
    }

    pub(super) fn rgb(self, dark: bool) -> [u8; 3] {
        const LIGHT: [u32; 9] =
            [0xffffff, 0xe9ecf1, 0x566172, 0x1b2330, 0x0b62c9, 0xb84c00, 0xa3246c, 0x177a4b, 0x6f42c1];
        const DARK: [u32; 9] =
            [0x1a1f28, 0x2b323e, 0xa2adbd, 0xe8ecf2, 0x6cb0ff, 0xffa25e, 0xf58ac4, 0x5fd39a, 0xbfa0ff];
        let [_, red, green, blue] = (if dark { DARK } else { LIGHT })[self as usize].to_be_bytes();
        [red, green, blue]
    }
}
