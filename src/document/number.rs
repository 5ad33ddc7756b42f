//! The one place where numbers become digits.

/// A number, and the manner in which it is to be written.
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    value: f64,
    precision: Precision,
}

#[derive(Clone, Debug, PartialEq)]
enum Precision {
    /// To the reader's choice of decimals.
    Computed,
    /// To at least this many decimals.
    AtLeast(usize),
    /// With the digits it was given with.
    Given,
    Percent,
    Degrees,
    /// Exactly as somebody wrote it.
    Written(String),
}

/// A number ready to print: `-1.25` and, in scientific notation, a power of ten.
#[derive(Clone, Debug, PartialEq)]
pub struct Digits {
    pub mantissa: String,
    pub exponent: Option<i32>,
    pub unit: &'static str,
}

/// Floats hold about this many significant digits; more would be noise.
const RELIABLE: i32 = 15;

impl Number {
    pub fn computed(value: f64) -> Self {
        Self { value, precision: Precision::Computed }
    }

    /// The result of adding terms of about size `scale`: zero if it is only their round-off.
    pub fn beside(value: f64, scale: f64) -> Self {
        Self::computed(if value.abs() <= 4e-15 * scale.abs() { 0.0 } else { value })
    }

    pub fn to_decimals(value: f64, decimals: usize) -> Self {
        Self { value, precision: Precision::AtLeast(decimals) }
    }

    pub fn given(value: f64) -> Self {
        Self { value, precision: Precision::Given }
    }

    pub fn percent(fraction: f64) -> Self {
        Self { value: 100.0 * fraction, precision: Precision::Percent }
    }

    pub fn degrees(angle: f64) -> Self {
        Self { value: angle, precision: Precision::Degrees }
    }

    pub fn written(text: &str) -> Self {
        Self { value: 0.0, precision: Precision::Written(text.replace(['−', '–'], "-")) }
    }

    pub fn is_negative(&self) -> bool {
        self.value < 0.0
    }

    pub fn is_zero(&self) -> bool {
        self.value == 0.0
    }

    pub fn is(&self, value: f64) -> bool {
        (self.value - value).abs() <= 1e-14 && !self.is_written()
    }

    pub fn is_whole(&self) -> bool {
        is_whole(self.value)
    }

    /// Its digits are somebody's own, so no sign can be put into them.
    pub fn is_written(&self) -> bool {
        matches!(self.precision, Precision::Written(_))
    }

    pub fn negated(self) -> Self {
        Self { value: -self.value, ..self }
    }

    /// `decimals` is the reader's choice.
    pub fn digits(&self, decimals: usize) -> Digits {
        let plain = |mantissa: String| Digits { mantissa, exponent: None, unit: "" };
        let value = self.value + 0.0;
        let is_short = || value == 0.0 || (value.abs() >= 1e-6 && value.to_string().len() <= 15);
        match &self.precision {
            Precision::Written(text) => plain(text.clone()),
            _ if !value.is_finite() => plain("n/a".into()),
            Precision::Given if is_short() => plain(value.to_string()),
            Precision::Given | Precision::Computed => rounded(value, decimals),
            Precision::AtLeast(least) => rounded(value, decimals.max(*least)),
            // A share written to four decimals is a percentage written to two.
            Precision::Percent => {
                Digits { unit: "%", ..rounded(value, decimals.saturating_sub(2).max(1)) }
            }
            Precision::Degrees => {
                Digits { unit: "°", ..rounded(value, decimals.saturating_sub(3).max(1)) }
            }
        }
    }
}

fn is_whole(value: f64) -> bool {
    value.abs() < 1e12 && (value - value.round()).abs() <= (1e-14 * value.abs()).min(1e-9)
}

/// Whole numbers are bare. A value too small for the decimals gets more, and never shows as zero.
fn rounded(value: f64, decimals: usize) -> Digits {
    let plain = |mantissa: String| Digits { mantissa, exponent: None, unit: "" };
    if is_whole(value) {
        return plain((value.round() as i64).to_string());
    }
    let power = value.abs().log10().floor() as i32;
    let faint =
        value.abs() < 10_f64.powi(-(decimals as i32)) * if decimals >= 3 { 9.5 } else { 0.95 };
    let needed = if faint { 1 - power } else { decimals as i32 };
    if power >= 12 || (faint && power < -5) {
        let text = format!("{value:.*e}", decimals.clamp(1, RELIABLE as usize - 1));
        let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
        return Digits { mantissa: mantissa.into(), exponent: exponent.parse().ok(), unit: "" };
    }
    let places = needed.min(RELIABLE - 1 - power).max(0) as usize;
    // The nudge rounds a decimal tie such as 1.165 up, as people do, whatever its binary form.
    let nudge = if places as i32 + power < RELIABLE - 2 { 1.0 + 4.0 * f64::EPSILON } else { 1.0 };
    let units = (value.abs() * 10_f64.powi(places as i32) * nudge).round() as u64;
    let mut text =
        format!("{}{units:0width$}", if value < 0.0 { "-" } else { "" }, width = places + 1);
    if places > 0 {
        text.insert(text.len() - places, '.');
    }
    plain(text)
}

impl Digits {
    /// As one word, with a true minus sign: `−1.25e−7`.
    pub fn plain(&self) -> String {
        let exponent = self.exponent.map(|power| format!("e{power}")).unwrap_or_default();
        let word = [&self.mantissa, &exponent, self.unit].concat();
        if word.contains('-') { word.replace('-', "−") } else { word }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_a_reader_expects() {
        let cases = [
            (Number::computed(2.414643), 4, "2.4146"),
            (Number::computed(0.190008), 4, "0.1900"),
            (Number::computed(-0.0), 4, "0"),
            (Number::computed(14.000000000000002), 4, "14"),
            (Number::computed(1.165), 2, "1.17"),
            (Number::computed(0.0787), 2, "0.08"),
            (Number::computed(-0.00004351), 4, "−0.000044"),
            (Number::computed(0.3), 0, "0.30"),
            (Number::computed(5.8648e-15), 4, "5.8648e−15"),
            (Number::computed(5.1369e22), 2, "5.14e22"),
            (Number::computed(1000000000.374), 15, "1000000000.37400"),
            (Number::beside(2e-16, 1.0), 4, "0"),
            (Number::given(2.5), 4, "2.5"),
            (Number::given(1.0 / 3.0), 4, "0.3333"),
            (Number::percent(0.96844), 4, "96.84%"),
            (Number::degrees(85.91), 4, "85.9°"),
            (Number::written("0.70"), 4, "0.70"),
        ];
        for (number, decimals, expected) in cases {
            assert_eq!(number.digits(decimals).plain(), expected);
        }
    }
}
