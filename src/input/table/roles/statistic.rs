//! Whether a stated number is some statistic of others, as far as its digits show.

use crate::input::table::headings::Statistic;
use crate::lists::StableSort;

/// The sum of rounded numbers may miss their total by this many of its last digits.
const DRIFT_OF_A_SUM: f64 = 2.0;
const ROUND_OFF: f64 = 1e-9;

impl Statistic {
    pub fn name(self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Mean => "mean",
            Self::Median => "median",
            Self::Least => "minimum",
            Self::Greatest => "maximum",
            Self::Range => "range",
            Self::Count => "count",
            Self::Variance => "variance",
            Self::Deviation => "standard deviation",
            Self::Other => "summary",
        }
    }

    pub fn holds(self, stated: f64, values: &[f64]) -> bool {
        let digit = last_digit(stated);
        let slack = match self {
            Self::Least | Self::Greatest | Self::Count => 0.0,
            Self::Sum if stated.abs() > 100.0 * digit => DRIFT_OF_A_SUM * digit,
            _ => digit / 2.0,
        };
        let is_near = |exact: &f64| (exact - stated).abs() <= slack + ROUND_OFF * stated.abs();
        !values.is_empty() && self.of(values).iter().any(is_near)
    }

    /// What it could be: a variance has two divisors.
    fn of(self, values: &[f64]) -> Vec<f64> {
        let (count, sum) = (values.len() as f64, values.iter().sum::<f64>());
        let least = || values.iter().copied().fold(f64::INFINITY, f64::min);
        let greatest = || values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let variances = || {
            let squares: f64 = values.iter().map(|x| (x - sum / count).powi(2)).sum();
            [squares / (count - 1.0), squares / count]
        };
        match self {
            Self::Sum => vec![sum],
            Self::Mean => vec![sum / count],
            Self::Median => vec![median(values)],
            Self::Least => vec![least()],
            Self::Greatest => vec![greatest()],
            Self::Range => vec![greatest() - least()],
            Self::Count => vec![count],
            Self::Variance => variances().into(),
            Self::Deviation => variances().map(f64::sqrt).into(),
            Self::Other => Vec::new(),
        }
    }
}

fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.order_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

fn last_digit(value: f64) -> f64 {
    let text = value.to_string();
    0.1_f64.powi(text.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32))
}
