//! What a heading or a row's label says about the numbers under it or beside it.

use crate::lists::CollectVec;

const IDENTIFIERS: &str = "id ids idx uid key code zip zipcode postcode serial sno srno slno \
                           rowname rownames rowid recordid regno seqn fips código codigo \
                           matrikelnummer matrikelnr 学号 编号";
/// These say so only when they stand alone: "No. of rooms" and "Price index" are measured.
const NUMBERINGS: &str =
    "no nr num number n° nº nummer numéro numero número 番号 obs observation row index record";
/// What rows are often one each of.
const SUBJECTS: &str = "name names sample samples subject student patient participant case point \
                        plot site station item individual person respondent specimen customer \
                        employee pupil animal plant trial roll country region variable";
const YEARS: &str = "year years yr jahr année annee año ano anno";
const DATES: &str = "date datum fecha timestamp datetime";
const CLASSES: &str = "class classe klasse clase target type group groupe gruppe grupo label \
                       category species cluster kind cultivar variety outcome diagnosis segment";
/// What people write above the names of their rows, besides all of those.
const CORNERS: &str = "time day month wavelength wavenumber depth";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// `Id` or `subject_id`, which nobody measures.
    Identifier,
    /// `No.`, `index`, `Student` or `Roll no`, which number the rows if the values all differ.
    Numbering,
    Year,
    Date,
    Class,
    Other,
}

/// Its words in lower case, divided at punctuation and where a capital follows a small letter.
fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_small = false;
    for letter in heading.chars() {
        if follows_small && letter.is_uppercase() {
            spaced.push(' ');
        }
        follows_small = letter.is_lowercase();
        spaced.push(if letter.is_alphanumeric() || letter == '°' { letter } else { ' ' });
    }
    spaced.to_lowercase().split_whitespace().map(String::from).collect_vec()
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub fn kind(heading: &str) -> Heading {
    let words = words(heading);
    let (Some(first), Some(last)) = (words.first(), words.last()) else {
        return if ["", "#", "№"].contains(&heading) {
            Heading::Numbering
        } else {
            Heading::Other
        };
    };
    let whole = words.concat();
    let is_rate = words.iter().any(|word| word == "per" || word == "of");
    let subject_numbered = heading.ends_with('#') || is_among(last, "no nr num number");
    let is_identifier = first == "id"
        || is_among(last, IDENTIFIERS)
        || is_among(&whole, IDENTIFIERS)
        || whole.strip_suffix("id").is_some_and(|stem| is_among(stem, SUBJECTS));
    let is_numbering = is_among(&whole, NUMBERINGS)
        || is_among(&whole, SUBJECTS)
        || (subject_numbered && words.iter().any(|word| names_a_row(word)));
    if is_rate {
        Heading::Other
    } else if is_identifier {
        Heading::Identifier
    } else if is_numbering {
        Heading::Numbering
    } else if is_among(&whole, YEARS) {
        Heading::Year
    } else if is_among(last, DATES) {
        Heading::Date
    } else if is_among(last, CLASSES) {
        Heading::Class
    } else {
        Heading::Other
    }
}

fn names_a_row(word: &str) -> bool {
    is_among(word, SUBJECTS) || is_among(word, "serial code row obs id")
}

/// Whether it could stand in the corner of a table, above the names of the rows.
pub fn is_corner(heading: &str) -> bool {
    let is_known = kind(heading) != Heading::Other || is_among(&heading.to_lowercase(), CORNERS);
    is_known && words(heading).len() == 1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statistic {
    Sum,
    Mean,
    Median,
    Least,
    Greatest,
    Range,
    Count,
    Variance,
    Deviation,
    /// One that is not worked out here.
    Other,
}

/// The statistic that a label's first or last word could name. "Max" could be a student too.
pub fn statistic(label: &str) -> Option<Statistic> {
    let mut words = label
        .as_bytes()
        .split(|byte| matches!(byte, b' ' | b'.' | b':' | b'(' | b')' | b'_' | b'-' | b'*'))
        .filter(|word| !word.is_empty());
    named(words.next()?).or_else(|| named(words.next_back()?))
}

fn named(word: &[u8]) -> Option<Statistic> {
    // This runs for each row of a table, so it does not allocate.
    let mut buffer = [0; 12];
    let lower = buffer.get_mut(..word.len())?;
    lower.copy_from_slice(word);
    lower.make_ascii_lowercase();
    Some(match &*lower {
        b"sum" | b"total" | b"totals" | b"tot" | b"subtotal" | b"all" | b"overall" | b"summe"
        | b"gesamt" | b"insgesamt" | b"suma" | b"soma" | b"somme" | b"totale" | b"totaal" => {
            Statistic::Sum
        }
        b"mean" | b"means" | b"average" | b"averages" | b"avg" | b"ave" | b"mittelwert"
        | b"mittel" | b"gemiddelde" | b"m" | b"x\xcc\x84" | b"durchschnitt" | b"moyenne"
        | b"moy" | b"media" | b"promedio" => Statistic::Mean,
        b"median" | b"50%" => Statistic::Median,
        b"min" | b"minimum" | b"lowest" => Statistic::Least,
        b"max" | b"maximum" | b"highest" | b"possible" => Statistic::Greatest,
        b"range" => Statistic::Range,
        b"n" | b"count" | b"anzahl" => Statistic::Count,
        b"var" | b"variance" => Statistic::Variance,
        b"sd" | b"s" | b"std" | b"stdev" | b"stddev" | b"dev" | b"deviation" => {
            Statistic::Deviation
        }
        b"mode" | b"se" | b"sem" | b"error" | b"cv" | b"iqr" | b"quartile" | b"skewness"
        | b"kurtosis" | b"25%" | b"75%" => Statistic::Other,
        _ => return None,
    })
}
