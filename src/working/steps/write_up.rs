//! What an analysis found, in sentences for a report. None says more than its numbers show.

use super::components;
use crate::document::{Number, Text, Words, text};
use crate::linalg::vector::largest;
use crate::lists::{CollectVec, StableSort};
use crate::pca::association::{self, GroupCentres};
use crate::pca::{retention, stages};
use crate::words::{counted, listed, quoted, shortened, spelled};
use crate::working::study::Study;
use crate::working::typeset::{LONGEST_NAME, component, percent, weight};

/// A sentence lists the shares of this many components, or the means of this many groups.
const MOST_LISTED: usize = 8;
/// Groups that account for less of a component than this overlap widely on it.
const SLIGHT: f64 = 0.2;
/// Groups made up at random seldom account for this many times their expected share.
const BEYOND_CHANCE: f64 = 3.0;
/// With very few rows that bar could not be reached, so this share always clears it.
const PLAIN_TO_SEE: f64 = 0.8;

/// `is_by_share` says that nobody chose how many to keep.
pub fn findings(study: &Study, kept: usize, is_by_share: bool) -> Vec<Text> {
    let mut findings = vec![method(study)];
    findings.extend(study.table.account.left_out().iter().map(Text::from));
    findings.push(retained(study, kept));
    if is_by_share {
        let share = percent(retention::ENOUGH);
        findings
            .push(text!("That is the fewest that reach {}. Other rules may keep fewer.", share));
    }
    let kept = kept.min(study.rank());
    findings.extend(readings(study, kept));
    findings.extend(groups(study, kept));
    findings.extend(supplementary(study, kept));
    findings.extend(repetition(study));
    findings
}

fn method(study: &Study) -> Text {
    let settings = study.pca.settings;
    text!(
        "The analysis used {rows} and {variables}, {preparation}, with divisor {divisor}.",
        rows = counted(study.rows(), "row"),
        variables = counted(study.variables(), "variable"),
        preparation =
            if settings.standardises() { "standardised" } else { "centred but not scaled" },
        divisor = Words::symbols(settings.divisor.to_string())
    )
}

fn retained(study: &Study, kept: usize) -> Text {
    let (shares, mut each) = (study.shares(), Vec::new());
    for (k, &share) in shares.iter().enumerate().take(kept.min(MOST_LISTED)) {
        each.push(text!("{name} {share}", name = component(k), share = percent(share)));
    }
    text!(
        "Keeping {components} of {all} retains {share} of the variance ({each}{more}), and leaves a \
         mean squared error of {error}.",
        components = spelled(kept, "component"),
        all = study.variables(),
        share = percent(stages::cumulative(&shares)[kept - 1]),
        each = Text::joined(each, ", "),
        more = if kept > MOST_LISTED { ", …" } else { "" },
        error = study.mse(kept)
    )
}

fn readings(study: &Study, kept: usize) -> Vec<Text> {
    let (mut sentences, mut unreadable, mut has_both_signs) = (Vec::new(), Vec::new(), false);
    for k in 0..kept {
        let strong = components::strongest(study, k);
        if strong.is_empty() {
            unreadable.push(k);
            continue;
        }
        has_both_signs |= strong.iter().any(|(_, r)| r * strong[0].1 < 0.0);
        sentences.push(components::reading(study, k));
    }
    if !unreadable.is_empty() {
        sentences.push(components::unreadable(&unreadable));
    }
    if has_both_signs {
        sentences.push(text!(
            "Before you name a component, ask what \"low\" means for each variable. Where low is good, \
             as with a race time, high and low may tell one story."
        ));
    }
    sentences
}

fn groups(study: &Study, kept: usize) -> Vec<Text> {
    let Some(groups) = &study.table.groups else { return Vec::new() };
    let centres =
        association::group_centres(&study.table.data, &|i| groups.get(i), study.pca, kept);
    let count = centres.names.len();
    if count < 2 || 2 * count > study.rows() {
        let (count, rows) = (counted(count, "group"), counted(study.rows(), "row"));
        return vec![format!("With {count} in {rows}, groups cannot be compared.").into()];
    }
    let by_chance = (count - 1) as f64 / (study.rows() - 1) as f64;
    let bar = (BEYOND_CHANCE * by_chance).clamp(SLIGHT, PLAIN_TO_SEE);
    let (apart, mixed): (Vec<usize>, Vec<usize>) =
        (0..kept).partition(|&k| centres.between[k] >= bar);
    let mut sentences: Vec<Text> = apart.iter().map(|&k| separation(&centres, k)).collect_vec();
    if !mixed.is_empty() {
        sentences.push(text!(
            "On {mixed} the groups overlap widely: they account for {bound}{share} of the variance.",
            mixed = listed(mixed.iter().map(|&k| component(k))),
            bound = if mixed.len() > 1 { "at most " } else { "" },
            share = percent(mixed.iter().map(|&k| centres.between[k]).fold(0.0, f64::max))
        ));
    }
    sentences
}

fn separation(centres: &GroupCentres, k: usize) -> Text {
    let means = centres.scores.column(k);
    let mut order: Vec<usize> = (0..means.len()).collect_vec();
    order.order_by(|&a, &b| means[a].total_cmp(&means[b]));
    let is_abridged = order.len() > MOST_LISTED;
    if is_abridged {
        order.drain(1..order.len() - 1);
    }
    let mut each = Vec::new();
    for group in order {
        let mean = Number::beside(means[group], largest(&means));
        let (name, rows) =
            (quoted(centres.names[group]), counted(centres.sizes[group] as usize, "row"));
        each.push(text!("{mean} for {name} ({rows})", mean, name, rows));
    }
    text!(
        "The groups differ on {name}, and account for {share} of its variance. Their mean scores \
         {verb} {each}.",
        name = component(k),
        share = percent(centres.between[k]),
        verb = if is_abridged { "run from" } else { "are" },
        each = Text::joined(each, if is_abridged { " to " } else { ", " })
    )
}

fn supplementary(study: &Study, kept: usize) -> Vec<Text> {
    let mut sentences = Vec::new();
    for (name, correlations) in study.supplementary(kept) {
        let known = correlations.iter().enumerate().filter_map(|(k, r)| Some((k, (*r)?)));
        let name = shortened(name, LONGEST_NAME);
        sentences.push(match known.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())) {
            Some((k, r)) => text!(
                "{name} was not fitted. Of the components kept, it goes most with {closest}: $r$ = {r}.",
                name,
                closest = component(k),
                r = weight(r)
            ),
            None => text!("{} does not vary, so it has no correlations.", name),
        });
    }
    sentences
}

fn repetition(study: &Study) -> Option<Text> {
    let mut dependencies = association::dependencies(study.pca);
    let (k, columns) = dependencies.pop()?;
    let others = match dependencies.len() {
        0 => String::new(),
        count => format!(" The same holds for {}.", spelled(count, "other component")),
    };
    Some(text!(
        "{name} has the eigenvalue {value}, so some columns repeat each other: one of {columns} can \
         be worked out {how} from the rest.{others}",
        name = component(k),
        value = study.eigenvalues[k],
        columns = listed(columns.iter().map(|&j| shortened(&study.table.columns[j], LONGEST_NAME))),
        how = if study.eigenvalues[k] == 0.0 { "exactly" } else { "very nearly" },
        others
    ))
}
