//! Colours. Nothing is told by colour alone, and text keeps the terminal's own.

use hanoi_engine::Disk;
use ratatui::style::{Color, Style};

/// A disk's colour and its number's, from the 256 that terminals share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Paint {
    pub(super) body: Color,
    ink: Color,
}

const fn paint(body: u8, ink: u8) -> Paint {
    Paint { body: Color::Indexed(body), ink: Color::Indexed(ink) }
}

const BLACK: u8 = 16;
const WHITE: u8 = 231;
/// Chosen to stand out from black and from white, and to stay apart from each other under
/// simulated protanopia, deuteranopia and tritanopia (Machado, Oliveira and Fernandes, 2009).
const PAINTS: [Paint; 8] = [
    paint(161, WHITE),
    paint(178, BLACK),
    paint(26, WHITE),
    paint(151, BLACK),
    paint(97, WHITE),
    paint(209, BLACK),
    paint(73, BLACK),
    paint(183, BLACK),
];
/// For a disk that lands on one of its own colour.
const SPARE: Paint = paint(94, WHITE);
const PLAIN: Paint = Paint { body: Color::Reset, ink: Color::Reset };

#[derive(Clone, Copy, Debug)]
pub(crate) struct Theme {
    pub(crate) colour: bool,
}

impl Theme {
    pub(super) fn disk(self, disk: Disk, below: Option<Paint>) -> Paint {
        if !self.colour {
            return PLAIN;
        }
        let own = PAINTS[(disk.size() - 1) % PAINTS.len()];
        if Some(own) == below { SPARE } else { own }
    }

    /// The pegs and their base.
    pub(super) fn stand(self) -> Color {
        if self.colour { Color::Indexed(244) } else { Color::Reset }
    }

    pub(super) fn refusal(self) -> Style {
        if self.colour { Style::new().bold().red() } else { Style::new().bold() }
    }
}

impl Paint {
    pub(super) fn number(self) -> Style {
        match self {
            PLAIN => Style::reset().reversed(),
            _ => Style::reset().fg(self.ink).bg(self.body),
        }
    }
}
