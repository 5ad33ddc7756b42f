//! Labels that say that a row sums up other rows.

/// Whether a row with this label sums up other rows.
pub fn is_summary_word(cell: &str) -> bool {
    const WORDS: [&str; 14] = [
        "total",
        "totals",
        "grand total",
        "subtotal",
        "sum",
        "summe",
        "gesamt",
        "mean",
        "means",
        "average",
        "avg",
        "median",
        "sd",
        "std",
    ];
    WORDS.iter().any(|word| cell.trim_end_matches(':').eq_ignore_ascii_case(word))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statistic {
    Least,
    Greatest,
    Range,
    Count,
    Sum,
    Mean,
    Variance,
    Deviation,
    /// One that is not worked out here.
    Other,
}

/// The statistic that a label's first or last word could name. "Max" could be a student too.
pub fn statistic(label: &str) -> Option<Statistic> {
    let mut words = label
        .as_bytes()
        .split(|byte| matches!(byte, b' ' | b'.' | b':' | b'(' | b')' | b'_'))
        .filter(|word| !word.is_empty());
    named(words.next()?).or_else(|| named(words.next_back()?))
}

fn named(word: &[u8]) -> Option<Statistic> {
    // This runs for each row of a table, so it does not allocate.
    let mut buffer = [0; 10];
    let lower = buffer.get_mut(..word.len())?;
    lower.copy_from_slice(word);
    lower.make_ascii_lowercase();
    Some(match &*lower {
        b"min" | b"minimum" | b"lowest" => Statistic::Least,
        b"max" | b"maximum" | b"highest" => Statistic::Greatest,
        b"range" => Statistic::Range,
        b"n" | b"count" => Statistic::Count,
        b"sum" | b"total" | b"totals" | b"subtotal" | b"summe" | b"gesamt" | b"suma" | b"somme" => {
            Statistic::Sum
        }
        b"mean" | b"means" | b"average" | b"averages" | b"avg" | b"mittelwert" | b"moyenne"
        | b"media" | b"promedio" => Statistic::Mean,
        b"var" | b"variance" => Statistic::Variance,
        b"sd" | b"std" | b"stdev" | b"stddev" | b"dev" | b"deviation" => Statistic::Deviation,
        b"median" | b"mode" | b"se" | b"sem" | b"error" | b"cv" | b"iqr" | b"quartile"
        | b"skewness" | b"kurtosis" | b"25%" | b"50%" | b"75%" => Statistic::Other,
        _ => return None,
    })
}
