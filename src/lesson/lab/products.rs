//! The rows and columns of the lab's table that the lesson speaks of.

pub const DEVICES: [&str; 12] = [
    "Go 3",
    "Go 4",
    "Pro 8",
    "Pro 9 S",
    "Pro 9",
    "Pro 9 H",
    "Laptop 4",
    "Laptop 5",
    "Book 3 M",
    "Book 3 H",
    "Studio 2+",
    "Pro X",
];
pub const STUDIO: usize = 10;

pub const PRICE: usize = 0;
pub const DISPLAY: usize = 3;
pub const WEIGHT: usize = 4;

/// The components of a flat map.
pub const KEPT: usize = 2;
