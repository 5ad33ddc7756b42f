//! The colours, widths and dashes of `plot.css`, for the formats that have no style sheet.

use super::canvas::Stroke;
use crate::document::plot::{GROUP_INKS, Ink};

/// The opacity of a dot in a crowd.
pub const FAINT: f64 = 0.6;

#[derive(Clone, Copy)]
pub struct Colour {
    /// What the LaTeX preamble calls it.
    pub name: &'static str,
    pub hex: &'static str,
}

const BLACK: Colour = Colour { name: "black", hex: "#1b1f24" };
const FIRST: Colour = Colour { name: "first", hex: "#00639e" };
const SECOND: Colour = Colour { name: "second", hex: "#007254" };
const WRONG: Colour = Colour { name: "wrong", hex: "#b04400" };
const GROUPS: [Colour; GROUP_INKS] = [
    FIRST,
    Colour { name: "gold", hex: "#b87900" },
    SECOND,
    Colour { name: "caution", hex: "#8f4173" },
    Colour { name: "slate", hex: "#62809a" },
    WRONG,
    Colour { name: "violet", hex: "#6a4fc9" },
    Colour { name: "olive", hex: "#7d7d00" },
];

pub fn colour(ink: Ink) -> Colour {
    match ink {
        Ink::Data | Ink::Guide => BLACK,
        Ink::First => FIRST,
        Ink::Second => SECOND,
        Ink::Wrong | Ink::Lost => WRONG,
        Ink::Group(k) => GROUPS[k % GROUP_INKS],
    }
}

impl Stroke {
    pub fn colour(self) -> Colour {
        match self {
            Self::Grid => Colour { name: "rule", hex: "#d9dee4" },
            Self::Zero | Self::Leader => Colour { name: "quiet", hex: "#555e69" },
            Self::Line(ink)
            | Self::Shaft(ink)
            | Self::Tie(ink)
            | Self::Solid(ink)
            | Self::Faint(ink) => colour(ink),
        }
    }

    /// Its width and dashes, unless it fills.
    pub fn line(self) -> Option<(f64, &'static str)> {
        match self {
            Self::Solid(_) | Self::Faint(_) => None,
            Self::Grid => Some((0.6, "")),
            Self::Zero => Some((0.8, "")),
            Self::Leader => Some((0.8, "1.5 1.5")),
            Self::Line(Ink::Wrong) | Self::Shaft(Ink::Wrong) => Some((3.0, "3 3")),
            Self::Line(Ink::Second | Ink::Lost) | Self::Shaft(Ink::Second) => Some((2.2, "7 4")),
            Self::Line(Ink::Guide) => Some((1.4, "1 3")),
            Self::Shaft(Ink::Guide) => Some((1.4, "")),
            Self::Line(_) | Self::Shaft(_) => Some((2.2, "")),
            Self::Tie(Ink::Lost) => Some((1.6, "")),
            Self::Tie(_) => Some((1.0, "2 3")),
        }
    }
}
