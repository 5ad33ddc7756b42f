//! What pdflatex is to set for each character beyond ASCII, so that the source can keep them.

use crate::lists::CollectVec;

use crate::document::characters::raised;

/// Characters, and a mathematical command for each in turn.
const SYMBOLS: [(&str, &str); 4] = [
    (
        "αβγδεζηθικλμνξοπρςστυφχψω",
        r"\alpha \beta \gamma \delta \varepsilon \zeta \eta \theta \iota \kappa \lambda \mu \nu \xi
          o \pi \rho \varsigma \sigma \tau \upsilon \varphi \chi \psi \omega",
    ),
    (
        "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
        r"A B \Gamma \Delta E Z H \Theta I K \Lambda M N \Xi O \Pi P \Sigma T \Upsilon \Phi X \Psi
          \Omega",
    ),
    (
        "άέήίόύώ",
        r"\acute\alpha \acute\varepsilon \acute\eta \acute\iota \acute{o} \acute\upsilon
          \acute\omega",
    ),
    (
        "−±∓×·⋅√≈≠≤≥∞∈∑‖′→←⇒⇔⋮⋯•✓✗ᵀ⁰¹²³⁴⁵⁶⁷⁸⁹⁻",
        r"- \pm \mp \times \cdot \cdot \surd \approx \neq \leq \geq \infty \in \Sigma \| {}'
          \rightarrow \leftarrow \Rightarrow \Leftrightarrow \vdots \cdots \bullet \checkmark
          \boldsymbol\times {}^\top {}^0 {}^1 {}^2 {}^3 {}^4 {}^5 {}^6 {}^7 {}^8 {}^9 {}^-",
    ),
];

/// Small letters, each with its place in the AMS Cyrillic font, and that of its capital.
const CYRILLIC: (&str, [[u8; 37]; 2]) = (
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіјђ",
    [
        *b"abvgde\x1c\x19zi\x1aklmnoprstufhcqxw\x7fy~\x0b\x18\x1f\x0d\x0cj\x0e",
        *b"ABVGDE\x14\x11ZI\x12KLMNOPRSTUFHCQXW_Y^\x03\x10\x17\x05\x04J\x06",
    ],
);

/// Vietnamese: each vowel, bare and then with each tone.
const VOWELS: [&str; 12] = [
    "aàáảãạ",
    "ăằắẳẵặ",
    "âầấẩẫậ",
    "eèéẻẽẹ",
    "êềếểễệ",
    "iìíỉĩị",
    "oòóỏõọ",
    "ôồốổỗộ",
    "ơờớởỡợ",
    "uùúủũụ",
    "ưừứửữự",
    "yỳýỷỹỵ",
];
const TONES: [&str; 6] = ["", r"\`", r"\'", r"\hook", r"\~", r"\d"];

/// A line of the preamble for each such character in the body.
pub fn declarations(body: &str) -> String {
    let declaration = |c: char| match setting(c) {
        Some(tex) => format!("\\DeclareUnicodeCharacter{{{:04X}}}{{{tex}}}\n", c as u32),
        None => format!("\\unknown{{{c}}}{{{:04X}}}\n", c as u32),
    };
    let used = body.chars().filter(|c| !c.is_ascii()).distinct();
    used.into_iter().map(declaration).collect()
}

/// A guess, for widths: only LaTeX knows which of the Latin letters and punctuation it has.
pub fn has_glyph(c: char) -> bool {
    matches!(c, '\0'..='\u{36f}' | '\u{1e00}'..='\u{20cf}') || setting(c).is_some()
}

fn setting(c: char) -> Option<String> {
    if c.is_whitespace() {
        return Some("~".into());
    }
    let maths = symbol(c).or_else(|| raised(c).map(|index| format!("{{}}_{index}")));
    let maths = maths.map(|tex| format!("\\ensuremath{{{{{tex}}}}}"));
    maths.or_else(|| cyrillic(c)).or_else(|| vietnamese(c))
}

fn place(c: char, among: &str) -> Option<usize> {
    among.chars().position(|known| known == c)
}

fn symbol(c: char) -> Option<String> {
    let command = |(characters, commands): &(&str, &'static str)| {
        commands.split_whitespace().nth(place(c, characters)?)
    };
    SYMBOLS.iter().find_map(command).map(str::to_string)
}

fn cyrillic(c: char) -> Option<String> {
    let (letters, places) = CYRILLIC;
    let at = place(c.to_lowercase().next()?, letters)?;
    Some(format!("\\cyrillic{{{}}}", places[usize::from(c.is_uppercase())][at]))
}

fn vietnamese(c: char) -> Option<String> {
    // LaTeX knows the letters of Latin-1 and the block after it.
    let small = c.to_lowercase().next().filter(|_| c > '\u{17f}')?;
    let (vowel, tone) = VOWELS.iter().find_map(|row| Some((row, place(small, row)?)))?;
    let (letter, horn) = match vowel.chars().next()? {
        'ơ' => ('o', r"\horn"),
        'ư' => ('u', r"\horn"),
        letter => (letter, ""),
    };
    let letter = if c.is_uppercase() { letter.to_uppercase().next()? } else { letter };
    Some(format!("{}{{{letter}}}{horn}", TONES[tone]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_table_has_an_entry_for_each_character() {
        for (characters, commands) in SYMBOLS {
            assert_eq!(characters.chars().count(), commands.split_whitespace().count());
        }
        assert_eq!(CYRILLIC.0.chars().count(), CYRILLIC.1[0].len());
        assert!(VOWELS.iter().all(|row| row.chars().count() == TONES.len()));
    }

    #[test]
    fn only_what_is_used_is_declared() {
        let wanted = "\\unknown{é}{00E9}\n\\DeclareUnicodeCharacter{03BB}{\\ensuremath{{\\lambda}}}\n\
                      \\DeclareUnicodeCharacter{1EC5}{\\~{ê}}\n";
        assert_eq!(declarations("λ é λ ễ"), wanted);
    }
}
