//! What one cell of a table holds.

const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];
const GROUPING_SPACES: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    Point,
    Comma,
}

/// What the marks in a number say about the file's decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    Proves(Decimal),
    /// `1,299` or `1.299`: this mark is followed by exactly three digits.
    Ambiguous(Decimal),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    /// A number written with thousands separators.
    Grouped(f64),
    Missing,
    Infinite,
    Word,
}

impl Decimal {
    pub fn mark(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}

pub fn is_missing(cell: &str) -> bool {
    const SPELLINGS: [&str; 24] = [
        "", "na", "n/a", "n.a.", "n.a", "n.d.", "<na>", "nan", "null", "none", "missing", "?", "-",
        "--", "---", "−", "–", "—", ".", "..", "...", "…", "#n/a", "#nv",
    ];
    if cell.ends_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    // A spreadsheet's errors, such as #DIV/0! and #NAME?, in any language.
    let is_error = cell.starts_with('#') && cell.ends_with(['!', '?']) && !cell.contains(' ');
    is_error || SPELLINGS.iter().any(|spelling| cell.eq_ignore_ascii_case(spelling))
}

pub fn is_ellipsis(cell: &str) -> bool {
    ["..", "...", "…", "⋮"].contains(&cell)
}

/// What is inside the brackets with which accountants write a negative number.
pub fn in_brackets(cell: &str) -> Option<&str> {
    cell.strip_prefix('(')?
        .strip_suffix(')')
        .filter(|size| size.starts_with(|c: char| c.is_ascii_digit() || c == '.'))
}

/// Reads a trimmed cell. With no decimal mark established, a point is one and a comma is refused.
pub fn read(cell: &str, decimal: Option<Decimal>) -> Value {
    if is_missing(cell) {
        return Value::Missing;
    }
    let cell =
        in_brackets(cell).map_or_else(|| cell.replace(['−', '–'], "-"), |size| format!("-{size}"));
    let (whole, fraction) = cell
        .split_once(decimal.unwrap_or(Decimal::Point).mark())
        .map_or((&*cell, None), |(whole, fraction)| (whole, Some(fraction)));
    let is_separator = |c: char| {
        GROUPING_SPACES.contains(&c) || decimal.is_some_and(|decimal| c == decimal.other().mark())
    };
    let groups: Vec<&str> = whole.split(is_separator).collect();
    if groups.len() > 1 && !are_thousands(&groups) {
        return Value::Word;
    }
    match (groups.concat() + &fraction.map(|digits| format!(".{digits}")).unwrap_or_default())
        .parse::<f64>()
    {
        Ok(number) if number.is_infinite() => Value::Infinite,
        Ok(number) if number.is_nan() => Value::Missing,
        Ok(number) if groups.len() > 1 => Value::Grouped(number),
        Ok(number) => Value::Number(number),
        Err(_) if cell.trim_start_matches(['+', '-']) == "∞" => Value::Infinite,
        Err(_) => Value::Word,
    }
}

fn are_thousands(groups: &[&str]) -> bool {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let first = groups[0].trim_start_matches(['+', '-']);
    (1..=3).contains(&first.len())
        && digits(first)
        && !first.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3 && digits(group))
}

/// Whether it is a number under either decimal mark.
pub fn is_number(cell: &str) -> bool {
    let reads = |decimal| {
        matches!(read(cell, Some(decimal)), Value::Number(_) | Value::Grouped(_) | Value::Infinite)
    };
    !cell.ends_with(',')
        && (cell.parse::<f64>().is_ok_and(|number| !number.is_nan())
            || reads(Decimal::Point)
            || reads(Decimal::Comma))
}

/// Whether it was meant as a number, even if it is one that we refuse, such as `<5` or `5-`.
pub fn looks_numeric(cell: &str) -> bool {
    // `[1]` and `(0,10]` are labels, but `[1` and `2;` are numbers with litter on them.
    if cell.ends_with(']') && cell.starts_with(['[', '(']) {
        return false;
    }
    let core = cell.trim_matches(|c: char| "()[];+-−<>~%* ".contains(c) || CURRENCIES.contains(&c));
    is_number(cell)
        || is_number(core)
        || (!core.is_ascii() && core.chars().all(|c| c.is_numeric() || ".,．".contains(c)))
}

pub fn evidence(cell: &str) -> Option<Evidence> {
    let reads = |decimal| matches!(read(cell, Some(decimal)), Value::Number(_) | Value::Grouped(_));
    let mark = [Decimal::Point, Decimal::Comma]
        .into_iter()
        .find(|decimal| cell.contains(decimal.mark()))?;
    match (reads(Decimal::Point), reads(Decimal::Comma)) {
        (true, true) => Some(Evidence::Ambiguous(mark)),
        (true, false) => Some(Evidence::Proves(Decimal::Point)),
        (false, true) => Some(Evidence::Proves(Decimal::Comma)),
        (false, false) => None,
    }
}

/// The currency sign, % sign or unit that is written with a number, as in `$5`, `5%` or `5 kg`.
pub fn unit(cell: &str) -> Option<&str> {
    let cell = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(cell);
    let signed = cell.trim_start_matches(['-', '−']);
    let in_front = signed.strip_prefix(CURRENCIES).map(|rest| &signed[..signed.len() - rest.len()]);
    let behind = &cell[cell.rfind(|c: char| c.is_ascii_digit())? + 1..];
    // Letters count only after a space: `3a` and `100m` are more likely to be names.
    let is_unit = behind.trim().chars().count() <= 4
        && behind.starts_with(|c: char| {
            c.is_whitespace() || c == '%' || c == '°' || CURRENCIES.contains(&c)
        });
    in_front
        .or(is_unit.then(|| behind.trim()))
        .filter(|unit| looks_numeric(&without_unit(cell, unit)))
}

pub fn without_unit(cell: &str, unit: &str) -> String {
    cell.replacen(unit, "", 1).trim().replace(" )", ")")
}
