//! What a lesson says about a handout's printed numbers. With no handout, it says nothing.

use std::cell::OnceCell;

use crate::audit::{Audit, Finding, Unjudged, Verdict};
use crate::document::{Block, Callout, Math, Text, Tone, Words, blocks, text};
use crate::input::{Answer, Cell, Worksheet};
use crate::lists::CollectVec;
use crate::quantity::{Quantity, Stage};
use crate::report::answers::{comparison, stated_grid};
use crate::report::{Audience, findings};
use crate::working::guide::guide;

/// Whether a lesson discusses its handout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commentary {
    Omitted,
    Given,
}

/// What a class needs in order to find a slip, and what that slip goes on to do.
pub type SlipContext<'a> = &'a dyn Fn(&Finding) -> (Vec<Math>, Option<Text>);

#[derive(Default)]
pub struct Handout {
    /// There is none if the lesson leaves its handout out.
    sheet: Option<Worksheet>,
    /// It costs more than the rest of a lesson, so it waits until a verdict is asked for.
    audit: OnceCell<Option<Audit>>,
}

impl Handout {
    pub fn new(sheet: Option<&Worksheet>, commentary: Commentary) -> Self {
        let has_answers = |sheet: &&Worksheet| !sheet.answers.iter().all(Answer::is_blank);
        let sheet = sheet.filter(has_answers).filter(|_| commentary == Commentary::Given);
        Self { sheet: sheet.cloned(), audit: OnceCell::new() }
    }

    /// The same handout, as if it ended with this stage.
    pub fn through(&self, last: Stage) -> Self {
        let mut sheet = self.sheet.clone();
        if let Some(sheet) = &mut sheet {
            sheet.answers.retain(|answer| answer.quantity.stage() <= last);
        }
        Self::new(sheet.as_ref(), Commentary::Given)
    }

    /// A problem that cannot be audited cannot be taught either, and the lesson says why.
    pub fn audit(&self) -> Option<&Audit> {
        self.audit.get_or_init(|| Audit::of(self.sheet.as_ref()?).ok()).as_ref()
    }

    pub fn is_shown(&self) -> bool {
        self.sheet.is_some()
    }

    /// What it prints at position `k` of a list.
    pub fn cell(&self, list: Quantity, k: usize) -> Option<&Cell> {
        let answer = self.sheet.as_ref()?.answers.iter().find(|answer| answer.quantity == list)?;
        answer.grid.cells().get(k)?.as_ref()
    }

    pub fn about(&self, quantity: Quantity) -> impl Iterator<Item = &Finding> {
        self.audit().into_iter().flat_map(move |audit| audit.about(quantity))
    }

    /// The values of the first statement of a quantity that has this verdict.
    pub fn stated(&self, quantity: Quantity, verdict: Verdict) -> Option<Vec<f64>> {
        self.about(quantity).filter(|finding| finding.verdict == verdict).find_map(findings::values)
    }

    /// The verdicts on these quantities: a line for each kind, and a callout for each slip.
    pub fn verdicts(&self, quantities: &[Quantity], context: SlipContext) -> Vec<Block> {
        let found: Vec<&Finding> = quantities
            .iter()
            .flat_map(|&quantity| self.about(quantity))
            .filter(|finding| !finding.answer.is_blank())
            .collect_vec();
        let with = |verdict| found.iter().copied().filter(move |found| found.verdict == verdict);
        let mut lines = Vec::from_iter(right(with(Verdict::Correct)));
        lines.extend(with(Verdict::Close).map(close));
        lines.extend(with(Verdict::Convention).map(by_convention));
        lines.extend(with(Verdict::Unchecked).map(unchecked));
        for slip in once_each(with(Verdict::Slip)) {
            let (problem, consequence) = context(slip);
            let problem = problem.into_iter().map(Block::from).collect_vec();
            lines.push(self.slip(slip, consequence).about(problem).into());
        }
        lines.extend(carried(with(Verdict::Carried)));
        lines
    }

    /// One slip: the numbers, the likeliest cause, what follows from it and how to catch it.
    fn slip(&self, finding: &Finding, consequence: Option<Text>) -> Callout {
        let guide = guide(finding.answer.quantity);
        let cause = match &finding.causes[..] {
            [first, second] if first.is_one_of_two => {
                text!(
                    "**Cause:** {one} Also, {other}",
                    one = findings::account(first),
                    other = findings::account(second)
                )
            }
            [cause, ..] => text!("**Cause:** {}", findings::account(cause)),
            [] if finding.wrong_shape => text!("This step asks for {}.", guide.request.clone()),
            [] => text!("Neither rounding nor any mistake that we know gives these numbers."),
        };
        let check = self.check(finding).map(|check| text!("**Catch it:** {}", check));
        let mut account = comparison(Audience::Handout, finding);
        account.extend(blocks![cause, Text::joined(consequence.into_iter().chain(check), " ")]);
        let title = Words::from("Slip in ")
            + findings::name(&finding.answer)
            + ": "
            + findings::kind(finding);
        let question =
            blocks![text!("The handout gives {} as:", guide.noun), stated_grid(&finding.answer)];
        Callout { question, ..Callout::new(Tone::Wrong, title, account) }
    }

    /// A check that the printed numbers allow: the sum and the product need every eigenvalue.
    fn check(&self, finding: &Finding) -> Option<Words> {
        let printed = finding.answer.grid.cells().iter().flatten().count();
        if finding.answer.quantity == Quantity::Eigenvalues
            && printed < self.sheet.as_ref()?.given.variables()
        {
            Some(Words::marked(
                "an eigenvalue divided by its share of the variance must give the trace, the sum \
                 of the diagonal of $C$.",
            ))
        } else {
            findings::self_check(finding)
        }
    }

    /// The slips again, in a line each, for a summary.
    pub fn summary(&self) -> Vec<Block> {
        let Some(audit) = self.audit() else { return Vec::new() };
        let slips = once_each(audit.with_verdict(Verdict::Slip));
        if slips.is_empty() {
            let is_whole = audit.with_verdict(Verdict::Unchecked).all(|it| it.answer.is_blank());
            let scope = if is_whole { "the handout" } else { "the answers that could be checked" };
            return blocks![text!("No slip was found in {}.", scope)];
        }
        let line = |slip: &Finding| {
            let name = findings::name(&slip.answer).capitalised();
            Block::Verdict(Tone::Wrong, text!("{name}: {kind}.", name, kind = findings::kind(slip)))
        };
        let mut lines = vec![Block::Subheading("Slips in the handout".into())];
        lines.extend(slips.into_iter().map(line));
        lines.extend(
            nouns(audit.with_verdict(Verdict::Carried)).map(|nouns| {
                Block::Verdict(Tone::Carried, text!("Carried from there: {}.", nouns))
            }),
        );
        lines
    }
}

/// A handout may print one slip twice, in its text and in the output of its code.
fn once_each<'a>(slips: impl Iterator<Item = &'a Finding>) -> Vec<&'a Finding> {
    let mut slips: Vec<&Finding> = slips.collect_vec();
    slips.dedup_by(|a, b| {
        let same_cause = a.causes().next().is_some() && a.causes().next() == b.causes().next();
        a.answer.quantity == b.answer.quantity && (same_cause || a.answer.grid == b.answer.grid)
    });
    slips
}

/// "the means and the centred data", unless there is nothing to name.
fn nouns<'a>(found: impl Iterator<Item = &'a Finding>) -> Option<Words> {
    let mut nouns: Vec<Words> =
        found.map(|finding| guide(finding.answer.quantity).noun).collect_vec();
    nouns.dedup();
    (!nouns.is_empty()).then(|| Words::listed(nouns))
}

fn right<'a>(found: impl Iterator<Item = &'a Finding>) -> Option<Block> {
    Some(Block::Verdict(Tone::Right, text!("The handout has {} right.", nouns(found)?)))
}

fn close(finding: &Finding) -> Block {
    let noun = guide(finding.answer.quantity).noun;
    Block::Verdict(Tone::Right, text!("The handout has {} right, but for rounding.", noun))
}

fn by_convention(finding: &Finding) -> Block {
    let noun = guide(finding.answer.quantity).noun;
    let line = text!(
        "The handout has {noun} right, by another convention. {excuses}",
        noun,
        excuses = findings::excuses(finding)
    );
    Block::Verdict(Tone::Right, line)
}

/// A student is told what to write to have an answer judged, but a handout cannot be asked.
fn unchecked(finding: &Finding) -> Block {
    use Unjudged::{RestsOn, Sensitive, TooFewDigits};
    if !matches!(finding.unjudged, Some(TooFewDigits | Sensitive | RestsOn(..))) {
        return Audience::Handout.report(finding);
    }
    let noun = guide(finding.answer.quantity).noun;
    Block::Verdict(Tone::Note, text!("The handout prints too little for us to judge {}.", noun))
}

fn carried<'a>(found: impl Iterator<Item = &'a Finding>) -> Option<Block> {
    let line = text!(
        "The handout's slip is carried into {}: the method fits, but it starts from wrong numbers.",
        nouns(found)?
    );
    Some(Block::Verdict(Tone::Carried, line))
}
