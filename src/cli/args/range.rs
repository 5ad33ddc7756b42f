//! A flag's whole number, within limits.

use clap::builder::RangedU64ValueParser;

pub fn within(least: u32, most: u32) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(u64::from(least)..=u64::from(most))
}
