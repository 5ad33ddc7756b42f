//! The reader's choices of how working is shown.

/// How much of the working to show, and in what kind of numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct WorkingStyle {
    pub arithmetic: Arithmetic,
    pub detail: Detail,
    pub listing: Listing,
}

/// Whether each step comes with its NumPy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    #[default]
    Hidden,
    Shown,
    /// With all of the data, and assertions of the results, as a notebook needs.
    Runnable,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arithmetic {
    #[default]
    Decimal,
    /// Fractions and surds, wherever they are tidy.
    Exact,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// All of what is small, and the corners of what is large.
    #[default]
    Fitting,
    Full,
}

impl Detail {
    /// How many of `components` a table of them lists.
    pub fn listed(self, components: usize) -> usize {
        const MOST_LISTED: usize = 12;
        if self == Self::Full { components } else { components.min(MOST_LISTED) }
    }
}
