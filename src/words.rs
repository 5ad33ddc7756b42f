//! Small helpers for the wording of messages and lessons.

use crate::lists::CollectVec;

/// Somebody's text in quotes, cut short if it is long.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text, 40))
}

pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() > most {
        text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
    } else {
        text.to_string()
    }
}

/// Each name as `shorten` cuts it, but from where they differ if that would make two the same.
pub fn told_apart(names: &[String], shorten: &dyn Fn(&str) -> String) -> Vec<String> {
    /// Letters kept before the first that differs.
    const LEAD: usize = 2;
    let rivals = |shorts: &[String], k: usize| -> Vec<usize> {
        (0..names.len()).filter(|&j| shorts[j] == shorts[k] && names[j] != names[k]).collect_vec()
    };
    let plain: Vec<String> = names.iter().map(|name| shorten(name)).collect_vec();
    let mut shifted = plain.clone();
    for (k, name) in names.iter().enumerate() {
        let shared =
            |j: usize| name.chars().zip(names[j].chars()).take_while(|(a, b)| a == b).count();
        if let Some(most) = rivals(&plain, k).into_iter().map(shared).max() {
            let rest: String = name.chars().skip(most.saturating_sub(LEAD)).collect();
            shifted[k] = shorten(&format!("…{rest}"));
        }
    }
    let mut shorts = shifted.clone();
    for k in (0..names.len()).filter(|&k| !rivals(&shifted, k).is_empty()) {
        shorts[k] = shorten(&format!("({}) {}", k + 1, names[k]));
    }
    shorts
}

/// A question may have this many options.
pub const MOST_OPTIONS: usize = 8;

/// What the option in this place is called: A, B, C and so on.
pub fn letter(place: usize) -> char {
    ('A'..='Z').nth(place).unwrap_or('?')
}

/// The place of the option that somebody named, as in `b`, `(B)` or `option B.`
pub fn place_of_letter(typed: &str) -> Option<usize> {
    let typed = typed.to_uppercase().replace("OPTION", "");
    let bare = typed.trim_matches(|c: char| c.is_whitespace() || "|()[].:'\"".contains(c));
    (0..MOST_OPTIONS).find(|&place| bare == letter(place).to_string())
}

/// A noun without its "the".
pub fn bare(noun: &str) -> &str {
    noun.strip_prefix("the ").unwrap_or(noun)
}

/// 1234567 as "1,234,567".
pub fn grouped(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// "1 row", "1,200 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// "one slip", "three slips", "14 slips".
pub fn spelled(count: usize, noun: &str) -> String {
    const WORDS: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    match WORDS.get(count) {
        Some(word) => format!("{word} {noun}{}", if count == 1 { "" } else { "s" }),
        None => counted(count, noun),
    }
}

/// "a", "a and b", "a, b and c"; a long list ends with "and 12 more".
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    listed_up_to(8, items)
}

pub fn listed_up_to(most: usize, items: impl IntoIterator<Item = impl ToString>) -> String {
    let (mut named, mut more) = (Vec::new(), 0);
    for item in items {
        if named.len() < most {
            named.push(item.to_string());
        } else {
            more += 1;
        }
    }
    in_words(named, more)
}

fn in_words(mut items: Vec<String>, more: usize) -> String {
    if more > 0 {
        items.push(format!("{} more", grouped(more)));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The FNV-1a hash, which is the same on every machine and in every version.
pub fn checksum(text: &str) -> u32 {
    const START: u32 = 0x811c_9dc5;
    const PRIME: u32 = 0x0100_0193;
    text.bytes().fold(START, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(PRIME))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

/// A symbol with the position of a zero-based index: `("u", 0)` gives u₁.
pub fn subscripted(symbol: &str, index: usize) -> String {
    let lower = |digit: char| char::from_u32('₀' as u32 + digit.to_digit(10)?);
    symbol.chars().chain((index + 1).to_string().chars().filter_map(lower)).collect()
}

/// "Did you mean …?" for the known word nearest to what was typed.
pub fn did_you_mean<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> String {
    const LONGEST: usize = 60;
    let typed = shortened(&typed.to_lowercase(), LONGEST);
    let cost = |word: &S| {
        let word = shortened(&word.as_ref().to_lowercase(), LONGEST);
        let edits = strsim::osa_distance(&typed, &word);
        // An abbreviation is nearer than its missing letters make it look.
        if typed.len() > 2 && word.starts_with(&typed) { edits.min(1) } else { edits }
    };
    let nearest = known.into_iter().min_by_key(cost);
    nearest.map(|word| format!("Did you mean {}?", quoted(word.as_ref()))).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_lists_read_naturally() {
        assert_eq!(counted(1_000_050, "row"), "1,000,050 rows");
        assert_eq!(spelled(1, "slip"), "one slip");
        assert_eq!(listed(["a", "b", "c"]), "a, b and c");
        assert_eq!(listed(1..=11), "1, 2, 3, 4, 5, 6, 7, 8 and 3 more");
        assert_eq!(subscripted("u", 11), "u₁₂");
    }

    #[test]
    fn names_that_differ_late_stay_different() {
        let names =
            ["reaction time, left hand", "reaction time, right hand", "age"].map(String::from);
        assert_eq!(told_apart(&names, &|it| shortened(it, 9)), ["…, left …", "…, right…", "age"]);
    }

    #[test]
    fn typos_and_abbreviations_find_their_word() {
        let known = ["covariance", "mse", "scores"];
        assert_eq!(did_you_mean("socres", known), "Did you mean \"scores\"?");
        assert_eq!(did_you_mean("cov", known), "Did you mean \"covariance\"?");
    }
}
