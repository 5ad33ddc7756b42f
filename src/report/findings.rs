//! The audit's findings in words, for a handout or for a student.

use super::answers::{as_written, comparison, is_short, list, short_right, stated_grid};
use crate::audit::{Cause, Convention, Figure, Finding, Unjudged, Verdict, Working};
use crate::document::math::{Binding, tuple};
use crate::document::{Block, Callout, Math, Number, Text, Tone, blocks, text};
use crate::input::{Answer, Quantity};
use crate::linalg::Matrix;
use crate::linalg::vector::largest;
use crate::words::{capitalised, listed};
use crate::working::Detail;
use crate::working::guide::guide;
use crate::working::notation::Shown;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disclosure {
    Full,
    /// The step and the kind of mistake, but no right number.
    Hint,
}

/// Who is being told, and how much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Handout,
    /// The worked solution of a puzzle.
    Puzzle,
    Student(Disclosure),
}

/// "the unit vector u₁ (code)".
pub fn name(answer: &Answer) -> String {
    let noun = guide(answer.quantity).noun;
    answer.label.as_ref().map_or(noun.clone(), |label| format!("{noun} ({label})"))
}

/// The name of the answer with this key.
fn name_of_key(key: &str) -> String {
    let (stem, label) =
        key.split_once('.').map_or((key, None), |(stem, label)| (stem, Some(label.to_string())));
    let answer = Quantity::from_key(stem).map(|quantity| Answer {
        quantity,
        label,
        grid: Matrix::from_row(Vec::new()),
        unreadable: None,
    });
    answer.as_ref().map_or(key.to_string(), name)
}

/// The kind of mistake in a few words.
pub fn kind(finding: &Finding) -> &'static str {
    match finding.causes.first() {
        Some(cause) => cause.mistake.title,
        None if finding.wrong_shape => "the wrong shape",
        None => "cause unknown",
    }
}

/// The values of an answer that has no blanks, row by row.
pub fn values(finding: &Finding) -> Option<Vec<f64>> {
    finding.answer.grid.cells().iter().map(|cell| Some(cell.as_ref()?.value)).collect()
}

impl Voice {
    pub fn author(self) -> &'static str {
        match self {
            Self::Handout => "Handout",
            Self::Puzzle => "Written",
            Self::Student(_) => "Yours",
        }
    }

    pub fn reveals(self) -> bool {
        self != Self::Student(Disclosure::Hint)
    }

    /// One line for a sound answer, and a callout for a slip.
    pub fn report(self, finding: &Finding) -> Block {
        let conventions =
            Text::joined(finding.conventions.iter().map(|&convention| excuse(convention)), " ");
        let right = || short_right(finding).filter(|_| self.reveals());
        let (tone, judgement) = match finding.verdict {
            Verdict::Slip => return self.slip(finding, Vec::new()).into(),
            Verdict::Correct => (Tone::Right, text!("correct.")),
            Verdict::Convention if finding.conventions.is_empty() => {
                (Tone::Right, text!("right, by a convention that an earlier answer also uses."))
            }
            Verdict::Convention => {
                (Tone::Right, text!("right, by another convention. {}", conventions))
            }
            Verdict::Close => {
                let unrounded =
                    right().map_or(Text::default(), |right| text!(" Unrounded: {}.", right));
                (
                    Tone::Right,
                    text!(
                        "close, off by no more than rounding or truncation can explain.{} {}",
                        unrounded,
                        conventions
                    ),
                )
            }
            Verdict::Carried => {
                let source = listed(finding.carried_from.iter().map(|key| name_of_key(key)));
                let without =
                    right().map_or(Text::default(), |right| text!(" Without the slip: {}.", right));
                (
                    Tone::Carried,
                    text!(
                        "carried. The method fits, but it starts from the slip in {}.{}",
                        source,
                        without
                    ),
                )
            }
            Verdict::Unchecked => (Tone::Note, why_unjudged(finding.unjudged)),
        };
        let noun = if self == Self::Handout {
            guide(finding.answer.quantity).noun
        } else {
            name(&finding.answer)
        };
        let subject = match self {
            Self::Handout => {
                format!("The handout's {}", noun.strip_prefix("the ").unwrap_or(&noun))
            }
            _ => capitalised(noun.strip_prefix("the ").unwrap_or(&noun)),
        };
        let cells = finding.answer.grid.cells();
        let stated = (!finding.answer.is_blank() && is_short(finding))
            .then(|| text!(" {}", list(cells.iter().map(as_written).collect())));
        Block::Verdict(tone, text!("{}{}: {}", subject, stated.unwrap_or_default(), judgement))
    }

    /// A slip in full. `downstream` says what it goes on to do.
    pub fn slip(self, finding: &Finding, downstream: Vec<Block>) -> Callout {
        let guide = guide(finding.answer.quantity);
        let mut blocks = comparison(self, finding);
        let (explained, others) = finding.causes.split_at(finding.causes.len().min(2));
        for (rank, cause) in explained.iter().enumerate() {
            let lead = if rank == 0 {
                "Likely cause".into()
            } else {
                format!("Also consistent with \"{}\"", cause.mistake.title)
            };
            blocks.push(self.cause(cause, &lead));
        }
        let others = listed(others.iter().map(|cause| format!("\"{}\"", cause.mistake.title)));
        blocks.extend(
            (!others.is_empty())
                .then(|| text!("The same numbers would also come from {}.", others).into()),
        );
        if explained.is_empty() {
            blocks.push(Block::Prose(match finding.wrong_shape {
                true => text!("This step asks for {}.", guide.request),
                false => text!(
                    "No known mistake reproduces these numbers, and rounding cannot explain them, \
                     so the cause is unknown."
                ),
            }));
        }
        blocks.extend(downstream);
        let self_check =
            finding.causes.first().map_or(guide.self_check, |cause| cause.mistake.self_check);
        blocks.push(text!("**Catch it yourself:** {}", self_check).into());

        let title = format!("Slip in {}: {}", name(&finding.answer), kind(finding));
        let source = if self == Self::Handout { "handout" } else { "worksheet" };
        let question =
            blocks![text!("The {} gives {} as:", source, guide.noun), stated_grid(&finding.answer)];
        Callout { question, ..Callout::new(Tone::Wrong, title, blocks) }
    }

    fn cause(self, cause: &Cause, lead: &str) -> Block {
        let place = cause
            .made_in
            .map_or(String::new(), |step| format!(", in {} (not written down)", guide(step).noun));
        let account = text!(
            "{} {}",
            Text::strong(format!("{lead}{place}:")),
            Text::fill(cause.mistake.explanation, Vec::new())
        );
        let proof = self.reveals().then(|| text!("Here, {}.", arithmetic(&cause.working)));
        Text::joined([account].into_iter().chain(proof), " ").into()
    }
}

/// What was done, with the arithmetic that shows it.
pub fn account(cause: &Cause) -> Text {
    let explanation = Text::fill(cause.mistake.explanation, Vec::new());
    text!("{} Here, {}.", explanation, arithmetic(&cause.working))
}

pub fn self_check(finding: &Finding) -> &'static str {
    let general = guide(finding.answer.quantity).self_check;
    finding.causes.first().map_or(general, |cause| cause.mistake.self_check)
}

fn arithmetic(working: &Working) -> Text {
    let figure = |figure: &Figure| match figure {
        Figure::Number(value) => Text::from(*value),
        Figure::Operand(value) => Math::from(*value).at_least(Binding::Product).into(),
        Figure::List(values) => {
            let shown = Shown::columns(values.len(), Detail::Fitting);
            tuple(shown.each(|k| Number::beside(values[k], largest(values)).into())).into()
        }
    };
    Text::fill(&working.pattern, working.figures.iter().map(figure).collect())
}

/// Why a convention is fine, and who uses it.
pub fn excuse(convention: Convention) -> &'static str {
    match convention {
        Convention::Sign => {
            "The whole vector has the opposite sign to ours, which is the same line; NumPy and R \
             return either sign."
        }
        Convention::Order => {
            "The components are not listed largest first, which changes nothing; NumPy's eigh and \
             MATLAB's eig list them ascending."
        }
        Convention::DivisorN => {
            "It divides by n instead of n − 1, which rescales the variances but moves no \
             direction; NumPy's std, R's princomp and FactoMineR do the same."
        }
        Convention::MixedDivisors => {
            "It standardises with divisor n and then divides the covariance by n − 1, which moves \
             no direction; scikit-learn's StandardScaler followed by PCA does the same."
        }
        Convention::Standardised => {
            "It goes on from the standardised data, which the sheet leaves open; FactoMineR does \
             so by default."
        }
        Convention::Transposed => {
            "It has a column for each observation instead of a row, which holds the same numbers; \
             NumPy's cov expects that layout."
        }
        Convention::Multiple => {
            "The equation is multiplied through by a constant, which leaves its solutions alone; \
             textbooks use both det(C − λI) and det(λI − C)."
        }
    }
}

pub fn why_unjudged(reason: Option<Unjudged>) -> Text {
    match reason {
        Some(Unjudged::Unanswered) | None => text!("not answered."),
        Some(Unjudged::NeedsData) => {
            text!("not checked, because that takes the data and only a matrix is given.")
        }
        Some(Unjudged::NoSuchComponent) => {
            text!("not checked, because the problem does not have that many components.")
        }
        Some(Unjudged::Undefined) => {
            text!("not checked, because it is not defined for this problem.")
        }
    }
}
