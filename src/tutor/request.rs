//! What a front end asks for. An option has the name of its flag on the command line.

use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use crate::app::Wanted;
use crate::error::{Error, Result};
use crate::lists::CollectVec;
use crate::render::RenderOptions;
use crate::words::quoted;
use crate::working::{Arithmetic, Detail, Listing, WorkingStyle};

/// A page that shows more cells than this in every step takes seconds to lay out.
const MOST_CELLS_IN_FULL: usize = 5000;
const MOST_DECIMALS: u64 = 15;

pub struct Request(Map<String, Value>);

impl Request {
    pub fn parse(text: &str) -> Result<Self> {
        serde_json::from_str(text).map(Self).map_err(|fault| {
            Error::new(format!("the request is not a JSON object: {fault}"), "Send one.")
        })
    }

    /// An empty box says nothing.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.0.get(key)?.as_str().filter(|text| !text.trim().is_empty())
    }

    /// An option that may be given once, or as a list.
    pub fn texts(&self, key: &str) -> Vec<String> {
        let listed = self.list(key).iter().filter_map(Value::as_str);
        self.text(key).into_iter().chain(listed).map(String::from).collect_vec()
    }

    /// The entries of an object of texts, empty ones too.
    pub fn entries(&self, key: &str) -> Vec<(&str, &str)> {
        let entries = self.0.get(key).and_then(Value::as_object).into_iter().flatten();
        entries.filter_map(|(name, value)| Some((name.as_str(), value.as_str()?))).collect_vec()
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.0.get(key) == Some(&Value::Bool(true))
    }

    pub fn list(&self, key: &str) -> &[Value] {
        self.0.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    /// An option's value, as `read` understands it. `read` fails with what to write instead.
    pub fn option<T, Advice: AsRef<str>>(
        &self,
        key: &str,
        read: impl Fn(&str) -> std::result::Result<T, Advice>,
    ) -> Result<Option<T>> {
        let number = self.0.get(key).filter(|value| value.is_number()).map(Value::to_string);
        let Some(written) = number.as_deref().or(self.text(key)) else { return Ok(None) };
        read(written).map(Some).map_err(|advice| {
            let cause = format!("{} is not a valid value", quoted(written));
            Error::new(cause, format!("Please {}.", advice.as_ref())).for_option(key)
        })
    }

    pub fn whole_number(&self, key: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        self.option(key, |text| {
            let number = text.trim().parse().ok().filter(|number| range.contains(number));
            let upper = if *range.end() < u32::MAX.into() {
                format!("to {}", range.end())
            } else {
                "up".into()
            };
            number.ok_or(format!("write a whole number from {} {upper}", range.start()))
        })
    }

    pub fn decimals(&self) -> Result<usize> {
        let asked = self.whole_number("digits", 0..=MOST_DECIMALS)?;
        Ok(asked.map_or(RenderOptions::default().decimals, |decimals| decimals as usize))
    }

    pub fn render_options(&self) -> Result<RenderOptions> {
        Ok(RenderOptions { decimals: self.decimals()?, ..RenderOptions::default() })
    }

    pub fn wanted(&self) -> Wanted<'static> {
        Wanted {
            style: self.style(),
            is_json: false,
            most_cells: MOST_CELLS_IN_FULL,
            phase: &|_| {},
        }
    }

    pub fn style(&self) -> WorkingStyle {
        WorkingStyle {
            arithmetic: if self.is_on("exact") { Arithmetic::Exact } else { Arithmetic::Decimal },
            detail: if self.is_on("full") { Detail::Full } else { Detail::Fitting },
            listing: if self.is_on("code") { Listing::Shown } else { Listing::Hidden },
        }
    }
}
