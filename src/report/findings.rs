//! The audit's findings in words, for a handout or for a student.

use super::answers::{as_written, comparison, is_short, list, short_right, stated_grid};
use super::audience::Audience;
use crate::audit::{Cause, Convention, Figure, Finding, Unjudged, Verdict, Working};
use crate::document::math::{Binding, tuple};
use crate::document::{Block, Callout, Math, Number, Text, Tone, Words, blocks, text};
use crate::input::Answer;
use crate::linalg::vector::largest;
use crate::lists::CollectVec;
use crate::quantity::{Needs, Offer, Quantity};
use crate::working::Detail;
use crate::working::guide::{guide, missing};
use crate::working::typeset::Shown;

/// "the unit vector u₁ (code)".
pub fn name(answer: &Answer) -> Words {
    labelled(answer.quantity, answer.label.as_deref())
}

fn name_of_key(key: &str) -> Words {
    let (stem, label) = key.split_once('.').map_or((key, None), |(stem, it)| (stem, Some(it)));
    Quantity::from_key(stem).map_or(key.into(), |quantity| labelled(quantity, label))
}

fn labelled(quantity: Quantity, label: Option<&str>) -> Words {
    guide(quantity).noun + label.map_or(String::new(), |label| format!(" ({label})"))
}

/// The kind of mistake in a few words.
pub fn kind(finding: &Finding) -> Words {
    match &finding.causes[..] {
        [first, second] if first.is_one_of_two => title(first) + ", and " + title(second),
        [first, ..] => title(first),
        [] if finding.wrong_shape => "the wrong shape".into(),
        [] => "cause unknown".into(),
    }
}

pub fn title(cause: &Cause) -> Words {
    Words::marked(cause.mistake.title)
}

pub fn slip_title(finding: &Finding) -> Words {
    Words::from("Slip in ") + name(&finding.answer) + ": " + kind(finding)
}

/// The values of an answer that has no blanks, row by row.
pub fn values(finding: &Finding) -> Option<Vec<f64>> {
    finding.answer.grid.cells().iter().map(|cell| Some(cell.as_ref()?.value)).collect()
}

impl Audience {
    /// One line for a sound answer, and a callout for a slip.
    pub fn report(self, finding: &Finding) -> Block {
        let (tone, judgement) = match finding.verdict {
            Verdict::Slip => return self.slip(finding).into(),
            Verdict::Correct | Verdict::Convention | Verdict::Close
                if finding.shortfall.is_some() =>
            {
                (Tone::Caution, incomplete(finding))
            }
            Verdict::Correct => (Tone::Right, text!("correct.")),
            Verdict::Convention if finding.conventions.is_empty() => {
                (Tone::Right, text!("right, by a convention that an earlier answer also uses."))
            }
            Verdict::Convention => {
                (Tone::Right, text!("right, by another convention. {}", excuses(finding)))
            }
            Verdict::Close => (Tone::Right, self.close(finding)),
            Verdict::Carried => (Tone::Carried, self.carried(finding)),
            Verdict::Unchecked if finding.needs_review() => (Tone::Caution, why_unjudged(finding)),
            Verdict::Unchecked => (Tone::Note, why_unjudged(finding)),
        };
        let subject = self.subject(finding);
        Block::Verdict(tone, text!("{subject}: {judgement}", subject, judgement))
    }

    /// The step's name, and the answer if it is short.
    fn subject(self, finding: &Finding) -> Text {
        let name = match self {
            Self::Handout => {
                Words::from("The handout's ") + guide(finding.answer.quantity).noun.bare()
            }
            _ => name(&finding.answer).bare().capitalised(),
        };
        if finding.answer.is_blank() || !is_short(finding) {
            return name.into();
        }
        let stated = list(finding.answer.grid.cells().iter().map(as_written).collect_vec());
        text!("{name} {stated}", name, stated)
    }

    fn close(self, finding: &Finding) -> Text {
        let right = short_right(finding).filter(|_| self.reveals());
        text!(
            "close, off by no more than rounding or truncation can explain.{unrounded} {excuses}",
            unrounded = right.map_or(Text::default(), |right| text!(" Unrounded: {}.", right)),
            excuses = excuses(finding)
        )
    }

    fn carried(self, finding: &Finding) -> Text {
        let right = short_right(finding).filter(|_| self.reveals());
        text!(
            "carried. The method fits, but it starts from the slip in {source}.{without}",
            source = Words::listed(finding.carried_from.iter().map(|key| name_of_key(key))),
            without = right.map_or(Text::default(), |right| text!(" Without the slip: {}.", right))
        )
    }

    pub fn slip(self, finding: &Finding) -> Callout {
        let guide = guide(finding.answer.quantity);
        let mut blocks = comparison(self, finding);
        blocks.extend(self.causes(finding));
        blocks.extend(self_check(finding).map(|words| {
            let numbers = finding.failed_check.as_ref().filter(|_| self.reveals());
            let numbers = numbers.map(|it| {
                text!(
                    " {whose} gives {found}, where it should be {expected}.",
                    whose = if self == Self::Puzzle { "This" } else { "Yours" },
                    found = it.found,
                    expected = it.expected
                )
            });
            text!(
                "**Catch it yourself:** {words}{numbers}",
                words,
                numbers = numbers.unwrap_or_default()
            )
            .into()
        }));

        let title = slip_title(finding);
        let question =
            blocks![text!("The worksheet gives {} as:", guide.noun), stated_grid(&finding.answer)];
        Callout { question, ..Callout::new(Tone::Wrong, title, blocks) }
    }

    /// The likeliest cause in full, or both of a pair, and then any others by name.
    fn causes(self, finding: &Finding) -> Vec<Block> {
        match &finding.causes[..] {
            [] if finding.wrong_shape => {
                blocks![text!("This step asks for {}.", guide(finding.answer.quantity).request)]
            }
            [] => blocks![text!(
                "No known mistake reproduces these numbers, and rounding cannot explain them, so \
                 the cause is unknown."
            )],
            [first, second] if first.is_one_of_two => {
                blocks![self.cause(first, "Likely cause"), self.cause(second, "And then")]
            }
            [only] => blocks![self.cause(only, "Likely cause")],
            [first, others @ ..] => {
                let others =
                    Words::listed(others.iter().map(|it| Words::from("\"") + title(it) + "\""));
                blocks![
                    self.cause(first, "Likely cause"),
                    text!("The same numbers would also come from {}.", others)
                ]
            }
        }
    }

    fn cause(self, cause: &Cause, lead: &str) -> Text {
        // Copying the problem is no step to write down.
        let hidden = cause.made_in.filter(|_| cause.mistake.name != "data-miscopied");
        let place = hidden.map_or(Words::default(), |step| {
            let aside = match step.offer() {
                _ if cause.is_mended => " (as it was before it was put right)",
                Offer::Never => "",
                _ => " (not written down)",
            };
            Words::from(", in ") + guide(step).noun + aside
        });
        let account = if self.reveals() { account(cause) } else { explanation(cause) };
        text!("{lead} {account}", lead = Text::strong(Words::from(lead) + place + ":"), account)
    }
}

fn incomplete(finding: &Finding) -> Text {
    let (written, due) = finding.shortfall.unwrap_or_default();
    text!("incomplete. It has {written} of the {due} numbers, with no slip in those.", written, due)
}

pub fn excuses(finding: &Finding) -> Text {
    Text::joined(finding.conventions.iter().map(|&convention| excuse(convention)), " ")
}

fn explanation(cause: &Cause) -> Text {
    Text::marked_up(cause.mistake.explanation)
}

/// What was done, with the arithmetic that shows it.
pub fn account(cause: &Cause) -> Text {
    if cause.working.pattern.is_empty() {
        return explanation(cause);
    }
    text!(
        "{explanation} Here, {arithmetic}.",
        explanation = explanation(cause),
        arithmetic = arithmetic(&cause.working)
    )
}

/// A check that the wrong answer fails, if it fails any.
pub fn self_check(finding: &Finding) -> Option<Words> {
    finding.failed_check.as_ref().map(|check| Words::marked(check.words))
}

fn arithmetic(working: &Working) -> Text {
    let figure = |figure: &Figure| match figure {
        Figure::List(values) if values.len() == 1 => Text::from(values[0]),
        Figure::Operand(value) => Math::from(*value).at_least(Binding::Product).into(),
        Figure::List(values) => {
            let shown = Shown::columns(values.len(), Detail::Fitting);
            tuple(shown.each(|k| Number::beside(values[k], largest(values)).into())).into()
        }
    };
    let figures = working.figures.iter().map(figure).chain([Text::default()]);
    let words = working.pattern.split("{}").map(Text::marked_up);
    Text::joined(words.zip(figures).flat_map(|(words, figure)| [words, figure]), "")
}

/// Why a convention is fine, and who uses it.
pub fn excuse(convention: Convention) -> Words {
    Words::marked(match convention {
        Convention::Sign => {
            "The whole vector has the opposite sign to ours, which is the same line; NumPy and R \
             return either sign."
        }
        Convention::Order => {
            "The components are not listed largest first; NumPy's eigh and MATLAB's eig list them \
             ascending too. \
             The vectors are then numbered in your order."
        }
        Convention::DivisorN => {
            "It divides by $n$ instead of $n − 1$, which rescales the variances but moves no \
             direction; NumPy's std, R's princomp and FactoMineR do the same."
        }
        Convention::ScaledByNMinusOne => {
            "It standardises with divisor $n − 1$ and then divides the covariance by $n$, which moves \
             no direction; R's princomp(scale($X$)) does the same."
        }
        Convention::WeightsAsLoadings => {
            "It gives the unit eigenvectors without the factor √$λ$; R's princomp and many books \
             call those the loadings."
        }
        Convention::BeforeScaling => {
            "It is the covariance before standardising, from which the correlations are then taken."
        }
        Convention::AsShares => {
            "Each is given as a share of its variable's variance, as SPSS's rescaled ones are."
        }
        Convention::PerRow => {
            "It averages over the observations instead of over all $n·p$ cells, as many books do."
        }
        Convention::ScaledByN => {
            "It standardises with divisor $n$ and then divides the covariance by $n − 1$, which moves \
             no direction; scikit-learn's StandardScaler followed by PCA does the same."
        }
        Convention::Standardised => {
            "It goes on from the standardised data, which the sheet leaves open; FactoMineR does \
             so by default."
        }
        Convention::Transposed => {
            "It has rows where ours has columns, which holds the same numbers; scikit-learn's \
             components_ and NumPy's cov are laid out so."
        }
        Convention::Multiple => {
            "The equation is multiplied through by a constant, which leaves its solutions alone; \
             textbooks use both det($C − λI$) and det($λI − C$)."
        }
    })
}

/// Why an answer is unchecked, and what to write to have it judged.
pub fn why_unjudged(finding: &Finding) -> Text {
    let because = |what: &str| text!("not checked, because {}.", Text::marked_up(what));
    match finding.unjudged.as_ref().unwrap_or(&Unjudged::Unanswered) {
        Unjudged::Unanswered => text!("not answered."),
        Unjudged::Unreadable => {
            let fault = finding.answer.unreadable.as_ref().map(ToString::to_string);
            text!("not checked; {}", fault.unwrap_or_default())
        }
        Unjudged::Needs(Needs::TwoVariables) | Unjudged::Undefined => {
            because("it is not defined for this problem")
        }
        Unjudged::Needs(need) => {
            because(&format!("that takes {}, which the problem does not give", missing(*need)))
        }
        Unjudged::NoSuchComponent => because("the problem does not have that many components"),
        Unjudged::TooFewDigits => text!(
            "cannot tell, because it has too few digits. Write every entry, and the largest to at \
             least three significant figures."
        ),
        Unjudged::Sensitive => text!(
            "cannot tell, because rounding in earlier steps could move it a long way. Write down \
             the steps before it, with more digits."
        ),
        Unjudged::RestsOn(key) => text!(
            "cannot tell, because it may follow from {}, which says too little. Write all of that \
             step, to at least three significant figures.",
            name_of_key(key)
        ),
    }
}
