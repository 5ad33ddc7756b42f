//! The line of arithmetic that shows how a mistake gives the author's numbers.

/// A pattern with a `{}` for each figure. How the figures are written is up to the reader's format.
#[derive(Clone, Debug, Default)]
pub struct Working {
    pub pattern: String,
    pub figures: Vec<Figure>,
}

#[derive(Clone, Debug)]
pub enum Figure {
    Number(f64),
    /// A number inside a calculation, which takes brackets if it is negative.
    Operand(f64),
    List(Vec<f64>),
}

impl Working {
    /// Turns its vectors round, to match an author who chose the opposite sign.
    pub fn scale_lists(&mut self, sign: f64) {
        for figure in &mut self.figures {
            if let Figure::List(values) = figure {
                values.iter_mut().for_each(|value| *value *= sign);
            }
        }
    }
}

impl From<f64> for Figure {
    fn from(value: f64) -> Self {
        Self::Operand(value)
    }
}

impl From<usize> for Figure {
    fn from(count: usize) -> Self {
        Self::Number(count as f64)
    }
}

impl From<&[f64]> for Figure {
    fn from(values: &[f64]) -> Self {
        match values {
            [value] => Self::Number(*value),
            _ => Self::List(values.to_vec()),
        }
    }
}

macro_rules! working {
    ($pattern:expr $(, $figure:expr)* $(,)?) => {
        $crate::audit::engine::Working { pattern: $pattern.into(), figures: vec![$($figure.into()),*] }
    };
}

pub(in crate::audit) use working;
