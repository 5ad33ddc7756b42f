use std::collections::BTreeSet;

use super::*;
use crate::render::{RenderOptions, terminal};

const SEEDS_FOR_EACH_KIND: u64 = 120;
/// A way of guessing may beat chance by this much, which is three standard errors or so.
const LUCK: f64 = 0.16;

fn each_kind(test: impl Fn(&str, &[ShortQuestion])) {
    for skill in Skill::all() {
        let Some((_, kinds)) = kinds(skill) else { continue };
        for (place, (name, _)) in kinds.iter().enumerate() {
            let seeds = (0..SEEDS_FOR_EACH_KIND).map(|k| place as u64 + k * kinds.len() as u64);
            let questions = seeds.map(|seed| ShortQuestion::new(skill, seed).unwrap().expect(name));
            test(name, &questions.collect::<Vec<_>>());
        }
    }
}

fn labels(short: &ShortQuestion) -> Vec<String> {
    let options = short.question.options.iter();
    options.map(|option| linear::plain(&option.label, RenderOptions::default().decimals)).collect()
}

/// How often somebody is right who picks at random among the options with the highest score.
fn success(questions: &[ShortQuestion], score: impl Fn(usize, &str) -> i64) -> f64 {
    let mut wins = 0.0;
    for short in questions {
        let scores: Vec<i64> =
            labels(short).iter().enumerate().map(|(k, it)| score(k, it)).collect();
        let best = scores.iter().max().unwrap();
        if scores[short.question.right_option().unwrap()] == *best {
            wins += 1.0 / scores.iter().filter(|&score| score == best).count() as f64;
        }
    }
    wins / questions.len() as f64
}

#[test]
fn one_option_is_right_and_neither_its_place_nor_its_length_gives_it_away() {
    each_kind(|name, questions| {
        for short in questions {
            let Question { options, answer, .. } = &short.question;
            assert_eq!(options.iter().filter(|option| option.is_right).count(), 1, "{name}");
            assert_eq!(BTreeSet::from_iter(labels(short)).len(), options.len(), "{name}");
            assert!(!answer.is_empty() && !short.hint.is_empty(), "{name}");
        }
        let chance = success(questions, |_, _| 0);
        for place in 0..4 {
            assert!(success(questions, |k, _| i64::from(k == place)) < chance + LUCK, "{name}");
        }
        for sign in [1, -1] {
            let by_length = success(questions, |_, label| sign * label.chars().count() as i64);
            assert!(by_length < chance + LUCK, "{name}: {by_length}");
        }
    });
}

#[test]
fn every_name_in_a_picture_can_be_seen_in_a_narrow_terminal() {
    let options = RenderOptions { width: 60, ..RenderOptions::default() };
    for seed in 0..200 {
        let short = ShortQuestion::new(Skill::Plots, seed).unwrap().unwrap();
        let mut pictures = short.question.prompt.clone();
        pictures.retain(|block| matches!(block, Block::Plot(_)));
        let screen = terminal::render_blocks(&pictures, &options);
        for label in labels(&short) {
            let name = label.rsplit(' ').next().unwrap();
            assert!(
                screen.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| word == name),
                "{name} in\n{screen}"
            );
        }
    }
}

/// As a student would work them, from the printed numbers alone.
#[test]
fn the_right_option_follows_from_the_printout() {
    let mut checked = 0;
    for seed in 0..400 {
        let short = ShortQuestion::new(Skill::Output, seed).unwrap().unwrap();
        let screen = terminal::render_blocks(&short.question.prompt, &RenderOptions::default());
        let Some(row) = screen.lines().find(|line| line.contains("Standard deviation")) else {
            continue;
        };
        let roots = row.split_whitespace().filter_map(|word| word.parse::<f64>().ok());
        let squares: Vec<f64> = roots.map(|root| root * root).collect();
        let expected = match squares.len() {
            3 => 4.0 - squares.iter().sum::<f64>(),
            5 => (squares[0] + squares[1]) / 5.0,
            _ => {
                let percent =
                    screen.split_whitespace().find_map(|word| word.strip_suffix('%')).unwrap();
                let needed = 6.0 * percent.parse::<f64>().unwrap() / 100.0;
                (1..=6).find(|&k| squares[..k].iter().sum::<f64>() >= needed).unwrap() as f64
            }
        };
        let right: f64 = labels(&short)[short.question.right_option().unwrap()].parse().unwrap();
        assert!((right - expected).abs() < 0.012, "{right} for\n{screen}");
        checked += 1;
    }
    assert_eq!(checked, 150);
}
