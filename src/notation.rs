//! The one table of symbols, and the letters that an instructor chooses in their place.

use std::collections::BTreeMap;

use crate::document::respell::Respell;
use crate::document::{Math, formula};
use crate::error::{Error, Result};
use crate::lists::{CollectVec, StableSort};
use crate::words::{did_you_mean, quoted};

/// Each key of `[notation]`, with its standard letter.
#[rustfmt::skip]
pub const SYMBOLS: [(&str, char); 36] = [
    ("data", 'X'), ("rows", 'n'), ("variables", 'p'), ("means", 'm'), ("std_devs", 's'),
    ("centred", 'Z'), ("centred_row", 'z'), ("scatter", 'S'), ("covariance", 'C'),
    ("correlation", 'r'), ("trace", 't'), ("determinant", 'd'), ("discriminant", 'D'),
    ("minors", 'q'), ("eigenvalue", 'λ'), ("direction", 'v'), ("eigenvector", 'u'),
    ("eigenvectors", 'U'), ("score", 'y'), ("scores", 'Y'), ("components", 'K'),
    ("singular_value", 'σ'), ("singular_values", 'Σ'), ("left_vector", 'w'), ("left_vectors", 'W'),
    ("identity", 'I'), ("matrix", 'A'), ("gram", 'G'), ("factor", 'F'),
    ("rotation", 'R'), ("angle", 'θ'), ("first_entry", 'a'), ("second_entry", 'b'),
    ("third_entry", 'c'), ("shift", 'h'), ("thickness", 'ε'),
];
/// A vector, and the matrix of them. If one is chosen, the other follows it.
const PAIRS: [(char, char); 4] = [('z', 'Z'), ('u', 'U'), ('y', 'Y'), ('w', 'W')];
/// For a symbol whose letter has been taken: one of the same case, and failing that any.
const SPARE: &str = "QMBHNPTEJLOgfleokΔΓΘΩΦΨΞΠΛαβγδζηκνξρτφχψω";
/// They count rows and columns.
const INDICES: [&str; 2] = ["i", "j"];

/// The symbols whose letters differ from the standard ones. No two symbols have the same letter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notation(BTreeMap<char, String>);

/// The letters that an instructor has written down.
#[derive(Default)]
pub struct Chosen(BTreeMap<char, String>);

impl Chosen {
    pub fn add(&mut self, key: &str, typed: &str) -> Result<()> {
        let Some(&(_, standard)) = SYMBOLS.iter().find(|(known, _)| *known == key) else {
            let cause = format!("[notation] has no symbol for {}", quoted(key));
            return Err(Error::new(cause, did_you_mean(key, SYMBOLS.map(|(key, _)| key))));
        };
        let letter = one_letter(typed).ok_or_else(|| {
            let remedy = "Write one Latin or Greek letter other than i and j, with any bar, hat or \
                          tilde: \"S\", \"Σ\" or '\\bar{x}'.";
            Error::new(format!("{} cannot be the symbol for {key}", quoted(typed)), remedy)
        })?;
        if let Some((other, _)) = SYMBOLS.iter().find(|(_, it)| self.0.get(it) == Some(&letter)) {
            let cause = format!("{letter} would mean both {other} and {key}");
            return Err(Error::new(cause, "Choose another letter for one of them."));
        }
        self.0.insert(standard, letter);
        Ok(())
    }

    /// Moves each other symbol that has lost its letter to a spare one.
    pub fn completed(mut self) -> Notation {
        for (vector, matrix) in PAIRS {
            let upper = self.0.get(&vector).map(|letter| letter.to_uppercase());
            let lower = self.0.get(&matrix).map(|letter| letter.to_lowercase());
            for (partner, letter) in [(matrix, upper), (vector, lower)] {
                if let Some(letter) = letter.filter(|it| is_ascii_led(it) && !self.is_taken(it)) {
                    self.0.entry(partner).or_insert(letter);
                }
            }
        }
        for (_, standard) in SYMBOLS {
            if !self.0.contains_key(&standard) && self.is_taken(&standard.to_string()) {
                self.0.extend(self.spare_for(standard).map(|spare| (standard, spare)));
            }
        }
        Notation(self.0)
    }

    fn is_taken(&self, letter: &str) -> bool {
        self.0.values().any(|chosen| chosen == letter)
    }

    fn spare_for(&self, standard: char) -> Option<String> {
        let mut free: Vec<char> = SPARE.chars().collect_vec();
        free.retain(|spare| !self.is_taken(&spare.to_string()));
        free.order_by_key(|it| {
            (it.is_uppercase() != standard.is_uppercase(), it.is_ascii() != standard.is_ascii())
        });
        free.first().map(char::to_string)
    }
}

/// The capital of a Greek letter often looks like a Latin one.
fn is_ascii_led(letter: &str) -> bool {
    letter.starts_with(|c: char| c.is_ascii()) && !INDICES.contains(&letter)
}

fn one_letter(typed: &str) -> Option<String> {
    let tex = typed.trim().trim_matches('$');
    let Ok(Math::Letter(letter)) = formula::parse(tex, &|_| Ok(0.into())) else { return None };
    let has_scripts = letter.chars().skip(1).any(char::is_alphanumeric);
    (!has_scripts && !INDICES.contains(&&*letter)).then_some(letter)
}

impl Notation {
    pub fn is_standard(&self) -> bool {
        self.0.is_empty()
    }

    /// Standard symbols, such as `uᵀCu`, in this notation.
    pub fn spell(&self, symbols: &str) -> String {
        let mut spelt = String::new();
        for standard in symbols.chars() {
            match (standard, self.0.get(&standard), self.0.get(&'Z')) {
                (_, Some(letter), _) => spelt += letter,
                ('Ẑ', _, Some(letter)) => spelt += &format!("{letter}\u{302}"),
                _ => spelt.push(standard),
            }
        }
        spelt
    }

    pub fn applied_to<T: Respell>(&self, mut content: T) -> T {
        if !self.is_standard() {
            content.respell(&|symbols| self.spell(symbols));
        }
        content
    }

    /// The body of a `[notation]` table that gives this one.
    pub fn lines(&self) -> String {
        let mut lines = String::new();
        for (key, standard) in SYMBOLS {
            if let Some(letter) = self.0.get(&standard) {
                lines += &format!("{key} = \"{letter}\"\n");
            }
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn notation(choices: &[(&str, &str)]) -> Result<Notation> {
        let mut chosen = Chosen::default();
        for (key, letter) in choices {
            chosen.add(key, letter)?;
        }
        Ok(chosen.completed())
    }

    #[test]
    fn a_symbol_that_loses_its_letter_moves() {
        let usual = notation(&[("covariance", "S"), ("eigenvector", "e"), ("means", r"\bar x")]);
        assert_eq!(usual.unwrap().spell("u₁ᵀCu₁ S U m"), "e₁ᵀSe₁ Q E x\u{304}");
        let clash = notation(&[("covariance", "S"), ("scatter", "S")]).unwrap_err();
        assert_eq!(clash.cause(), "S would mean both covariance and scatter");
        for letter in ["", "Sx", "i", "x_1", "2", "<"] {
            assert!(notation(&[("data", letter)]).is_err(), "{letter}");
        }
    }

    #[test]
    fn no_choice_gives_two_meanings_one_letter() {
        let mut random = fastrand::Rng::with_seed(1);
        let letters: Vec<char> = SYMBOLS.map(|it| it.1).into_iter().chain(SPARE.chars()).collect();
        for _ in 0..2000 {
            let mut chosen = Chosen::default();
            for (key, _) in SYMBOLS {
                if random.bool() {
                    // One that is refused changes nothing.
                    let _ = chosen.add(key, &letters[random.usize(..letters.len())].to_string());
                }
            }
            let notation = chosen.completed();
            let spelt: BTreeSet<_> =
                SYMBOLS.iter().map(|it| notation.spell(&it.1.to_string())).collect();
            assert_eq!(spelt.len(), SYMBOLS.len(), "{notation:?}");
        }
    }
}
