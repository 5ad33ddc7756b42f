//! A column of text, stored compactly.

/// A named column of strings in one allocation, since a table may have millions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Texts {
    pub name: String,
    joined: String,
    ends: Vec<usize>,
}

impl Texts {
    pub fn new(name: &str, items: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut texts = Self { name: name.into(), ..Self::default() };
        texts.extend(items);
        texts
    }

    pub fn extend(&mut self, items: impl IntoIterator<Item = impl AsRef<str>>) {
        for item in items {
            self.push(item.as_ref());
        }
    }

    pub fn push(&mut self, item: &str) {
        self.joined.push_str(item);
        self.ends.push(self.joined.len());
    }

    pub fn get(&self, row: usize) -> &str {
        &self.joined[row.checked_sub(1).map_or(0, |above| self.ends[above])..self.ends[row]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.ends.len()).map(|row| self.get(row))
    }
}
