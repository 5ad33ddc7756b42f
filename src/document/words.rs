//! A few words, of which some may be the program's own symbols.

use std::fmt;
use std::ops::{Add, Deref, Range};

use crate::lists::CollectVec;
use crate::words::{bare, capitalised};

/// From a string it is literal, as a user's text must be. [`Words::marked`] makes our own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words {
    text: String,
    /// The parts that an instructor's notation may change, in order.
    symbols: Vec<Range<usize>>,
}

impl Words {
    /// Our own words, with their symbols between dollar signs: `"the unit vector $u₁$"`.
    pub fn marked(pattern: &str) -> Self {
        let mut words = Self::default();
        for (k, part) in pattern.split('$').enumerate() {
            words = words + if k % 2 == 1 { Self::symbols(part) } else { part.into() };
        }
        words
    }

    pub fn symbols(text: impl Into<String>) -> Self {
        let text: String = text.into();
        Self { symbols: Vec::from_iter(Some(0..text.len())), text }
    }

    /// "a", "a and b", "a, b and c".
    pub fn listed(items: impl IntoIterator<Item = Self>) -> Self {
        let items: Vec<Self> = items.into_iter().collect_vec();
        let (count, mut list) = (items.len(), Self::default());
        for (k, item) in items.into_iter().enumerate() {
            if k > 0 {
                list = list + if k + 1 == count { " and " } else { ", " };
            }
            list = list + item;
        }
        list
    }

    pub fn capitalised(self) -> Self {
        if self.symbols.first().is_some_and(|symbol| symbol.start == 0) {
            return self;
        }
        Self { text: capitalised(&self.text), ..self }
    }

    /// A noun without its "the".
    pub fn bare(self) -> Self {
        let text = bare(&self.text).to_string();
        let cut = self.text.len() - text.len();
        Self {
            text,
            symbols: self.symbols.iter().map(|it| it.start - cut..it.end - cut).collect_vec(),
        }
    }

    /// The same words, with `spell` applied to each symbol, so that no later notation changes it.
    pub fn respelled(&self, spell: &dyn Fn(&str) -> String) -> Self {
        let (mut text, mut done) = (String::new(), 0);
        for symbol in &self.symbols {
            text += &self.text[done..symbol.start];
            text += &spell(&self.text[symbol.clone()]);
            done = symbol.end;
        }
        (text + &self.text[done..]).into()
    }
}

impl<T: Into<Words>> Add<T> for Words {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        let (more, start) = (more.into(), self.text.len());
        self.symbols.extend(more.symbols.iter().map(|it| start + it.start..start + it.end));
        self.text += &more.text;
        self
    }
}

impl Deref for Words {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl From<String> for Words {
    fn from(text: String) -> Self {
        Self { text, symbols: Vec::new() }
    }
}

impl From<&str> for Words {
    fn from(text: &str) -> Self {
        text.to_string().into()
    }
}

impl From<&String> for Words {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}
