//! Lets an option be written once, both to declare it and to read it.
//!
//! clap's derive macro does the same, but compiling it takes a fifth of a student's first build.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::lists::CollectVec;

/// A function that takes this is run twice. The first run declares its options and is given no
/// values. The second, once the command line is parsed, reads them.
pub enum Options<'a> {
    Declaring(&'a mut Vec<Arg>),
    Reading(&'a ArgMatches),
}

impl Options<'_> {
    pub fn all<T: Clone + Send + Sync + 'static>(&mut self, option: Arg) -> Vec<T> {
        self.values(option.action(ArgAction::Append))
    }

    pub fn one<T: Clone + Send + Sync + 'static>(&mut self, option: Arg) -> Option<T> {
        self.values(option).pop()
    }

    pub fn has(&mut self, flag: Arg) -> bool {
        self.one(flag.action(ArgAction::SetTrue)).unwrap_or(false)
    }

    fn values<T: Clone + Send + Sync + 'static>(&mut self, option: Arg) -> Vec<T> {
        let mut values = Vec::new();
        match self {
            Self::Declaring(declared) => declared.push(option),
            Self::Reading(matches) => {
                for value in matches.get_many::<T>(option.get_id().as_str()).unwrap_or_default() {
                    values.push(value.clone());
                }
            }
        }
        values
    }
}

/// The options that `read` reads.
pub fn declared_by<T>(read: fn(&mut Options) -> T) -> Vec<Arg> {
    let mut declared = Vec::new();
    read(&mut Options::Declaring(&mut declared));
    declared
}

pub fn verb(name: &'static str, about: &'static str, examples: &[&str]) -> Command {
    let lines: Vec<String> =
        examples.iter().map(|line| format!("  pca-tutor {line}")).collect_vec();
    Command::new(name).about(about).after_help(format!("Examples:\n{}", lines.join("\n")))
}

pub fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help)
}

pub fn option(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    flag(name, help).value_name(value)
}

pub fn path(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    option(name, value, help).value_parser(value_parser!(PathBuf))
}

/// A path that is given by its place, with no `--name` before it.
pub fn operand(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    path(name, value, help).long(None)
}

pub fn within(least: u32, most: u32) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(u64::from(least)..=u64::from(most))
}
