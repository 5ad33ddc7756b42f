//! Who a report speaks to, and how much it gives away.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disclosure {
    Full,
    /// The step and the kind of mistake, but no right number.
    Hint,
}

/// Who is being told, and how much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Handout,
    /// The worked solution of a puzzle.
    Puzzle,
    Student(Disclosure),
}

impl Audience {
    pub fn author(self) -> &'static str {
        match self {
            Self::Handout => "Handout",
            Self::Puzzle => "Written",
            Self::Student(_) => "Yours",
        }
    }

    pub fn reveals(self) -> bool {
        self != Self::Student(Disclosure::Hint)
    }
}
