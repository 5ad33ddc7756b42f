//! The characters of mathematics beyond ASCII, each with its command in TeX.

#[rustfmt::skip]
pub const GREEK: [(char, &str); 36] = [
    ('α', "alpha"), ('β', "beta"), ('γ', "gamma"), ('δ', "delta"), ('ε', "varepsilon"),
    ('ε', "epsilon"), ('ζ', "zeta"), ('η', "eta"), ('θ', "theta"), ('ι', "iota"), ('κ', "kappa"),
    ('λ', "lambda"), ('μ', "mu"), ('ν', "nu"), ('ξ', "xi"), ('π', "pi"), ('ρ', "rho"),
    ('σ', "sigma"), ('τ', "tau"), ('υ', "upsilon"), ('φ', "varphi"), ('φ', "phi"), ('χ', "chi"),
    ('ψ', "psi"), ('ω', "omega"), ('Γ', "Gamma"), ('Δ', "Delta"), ('Θ', "Theta"), ('Λ', "Lambda"),
    ('Ξ', "Xi"), ('Π', "Pi"), ('Σ', "Sigma"), ('Υ', "Upsilon"), ('Φ', "Phi"), ('Ψ', "Psi"),
    ('Ω', "Omega"),
];

/// Those that compare two things, as `=` does.
#[rustfmt::skip]
pub const RELATIONS: [(char, &str); 16] = [
    ('<', "lt"), ('>', "gt"), ('≤', "leq"), ('≤', "le"), ('≥', "geq"), ('≥', "ge"), ('≠', "neq"),
    ('≠', "ne"), ('⊥', "perp"), ('∈', "in"), ('∝', "propto"), ('≡', "equiv"), ('∼', "sim"),
    ('→', "to"), ('→', "rightarrow"), ('⇔', "iff"),
];

/// Those that stand where a letter could.
#[rustfmt::skip]
pub const SIGNS: [(char, &str); 12] = [
    ('∑', "sum"), ('∏', "prod"), ('∫', "int"), ('∂', "partial"), ('∇', "nabla"), ('∞', "infty"),
    ('′', "prime"), ('…', "ldots"), ('…', "dots"), ('⋯', "cdots"), ('⋮', "vdots"), ('⋱', "ddots"),
];

/// Each combines with the letter before it.
#[rustfmt::skip]
pub const ACCENTS: [(char, &str); 6] = [
    ('\u{302}', "hat"), ('\u{302}', "widehat"), ('\u{303}', "tilde"), ('\u{303}', "widetilde"),
    ('\u{304}', "bar"), ('\u{304}', "overline"),
];

/// Each subscript, with its ordinary form.
const SUBSCRIPTS: (&str, &str) = ("₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₚ", "0123456789ijknp");

pub fn command_for(character: char, table: &[(char, &'static str)]) -> Option<&'static str> {
    table.iter().find(|(known, _)| *known == character).map(|(_, command)| *command)
}

pub fn character_for(command: &str, table: &[(char, &str)]) -> Option<char> {
    table.iter().find(|(_, known)| *known == command).map(|(character, _)| *character)
}

/// The ordinary form of a subscript.
pub fn raised(subscript: char) -> Option<char> {
    if subscript.is_ascii() {
        return None;
    }
    SUBSCRIPTS.0.chars().zip(SUBSCRIPTS.1.chars()).find(|it| it.0 == subscript).map(|it| it.1)
}

pub fn lowered(character: char) -> Option<char> {
    SUBSCRIPTS.1.chars().zip(SUBSCRIPTS.0.chars()).find(|it| it.0 == character).map(|it| it.1)
}
