//! Every name that a slot may have, and how each is worked out. `docs/lessons.md` lists them.

mod code;
mod lines;
mod map;
mod picture;
pub mod printed;
mod problem;
mod scene;
mod solving;
mod trials;
mod working;

use super::fact::{Evaluation, Fact, Numbers, Shelf, Unit};
use super::topic::Topic;
use crate::error::{Error, Result};
use crate::input::Given;
use crate::known::lacks;
use crate::lists::CollectVec;
use crate::quantity::{MOST_VARIABLES, Quantity, Shape};
use crate::words::did_you_mean;
use crate::working::guide::missing;
use crate::working::steps::code::further;
use crate::working::{self as steps, value};

const SHELVES: [Shelf; 9] = [
    problem::FACTS,
    working::FACTS,
    code::FACTS,
    solving::FACTS,
    printed::FACTS,
    lines::FACTS,
    map::FACTS,
    picture::FACTS,
    trials::FACTS,
];

#[derive(Clone, Copy)]
pub enum Recipe {
    Shelved(Evaluation),
    /// Every key of `[answers]` has these three.
    Value(Quantity),
    Working(Quantity),
    Code(Quantity),
}

pub fn names(variables: usize) -> Vec<String> {
    let mut names: Vec<String> =
        SHELVES.concat().iter().map(|(name, _)| name.to_string()).collect_vec();
    for quantity in Quantity::all(variables) {
        names.extend([quantity.to_string(), format!("working {quantity}")]);
    }
    names
}

pub fn named(name: &str) -> Result<Recipe> {
    let standard = name.replace("standardiz", "standardis").replace("centered", "centred");
    if let Some(&(_, evaluation)) =
        SHELVES.into_iter().flatten().find(|(known, _)| *known == standard)
    {
        return Ok(Recipe::Shelved(evaluation));
    }
    let (kind, key) = standard.split_once(' ').unwrap_or(("", &standard));
    match (kind, Quantity::from_key(key)) {
        ("", Some(quantity)) => Ok(Recipe::Value(quantity)),
        ("working", Some(quantity)) => Ok(Recipe::Working(quantity)),
        ("code", Some(quantity)) => Ok(Recipe::Code(quantity)),
        _ => Err(Error::new("there is no such slot", suggestion(kind, key))),
    }
}

fn suggestion(kind: &str, key: &str) -> String {
    let names = names(MOST_VARIABLES);
    let as_typed = format!("{kind} {key}");
    let also_called = Quantity::all(1).find(|it| it.spellings().any(|other| other == key));
    let of_another_kind = names.iter().find(|name| name.split(' ').next_back() == Some(key));
    let meant = match (also_called, of_another_kind) {
        (Some(quantity), _) if kind.is_empty() || kind == "working" => format!("{kind} {quantity}"),
        (_, Some(name)) if kind.is_empty() => name.clone(),
        _ => as_typed,
    };
    did_you_mean(meant.trim(), &names)
}

/// Why a problem may not have the fact of this name.
pub fn why_absent(name: &str, given: Option<&Given>) -> String {
    let name = name.split('[').next().unwrap_or(name);
    match Quantity::from_key(name).zip(given).and_then(|(step, given)| lacks(given, step)) {
        Some(need) => format!("it takes {}, which the problem does not give", missing(need)),
        None => "this problem does not have it".into(),
    }
}

impl Recipe {
    pub fn fact(self, topic: &Topic) -> Option<Fact> {
        let fact = match self {
            Self::Shelved(evaluation) => evaluation(topic)?,
            Self::Value(quantity) => {
                let is_share = matches!(quantity.shape(), Shape::Shares | Shape::RunningShares)
                    || matches!(quantity, Quantity::Contributions | Quantity::RowContributions);
                let unit = if is_share { Unit::Percent } else { Unit::Computed };
                Numbers::new(value(quantity, topic.problem)?, unit).into()
            }
            Self::Working(quantity) => {
                Some(steps::of(quantity, topic.problem)).filter(|it| !it.is_empty())?.into()
            }
            Self::Code(quantity) => further(quantity, topic.problem)?.into(),
        };
        let Fact::Numbers(numbers) = &fact else { return Some(fact) };
        let cells = numbers.cells.cells();
        (!cells.is_empty() && cells.iter().all(|cell| cell.is_finite())).then_some(fact)
    }
}
