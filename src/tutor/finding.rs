//! The part of a finding that is words, for a program that has no use for a document.

use crate::audit::Finding;
use crate::document::linear::plain;
use crate::render::RenderOptions;
use crate::report::findings::why_unjudged;

impl Finding {
    /// Why an answer that was attempted is [unchecked](crate::Verdict::Unchecked), and what to
    /// write to have it judged. A person should look at every finding that has a reason.
    ///
    /// ```
    /// use pca_tutor::{Audit, Worksheet};
    ///
    /// let sheet = Worksheet::parse("given.matrix = '5 2; 2 2'\nanswers.scores.mine = '1 2 3'")?;
    /// let audit = Audit::of(&sheet)?;
    /// let finding = &audit.findings()[0];
    /// assert_eq!((finding.quantity().as_str(), finding.label()), ("scores", Some("mine")));
    /// assert!(finding.reason().is_some_and(|reason| reason.contains("takes the data")));
    /// assert!(!finding.earns_the_mark());
    /// # Ok::<(), pca_tutor::Error>(())
    /// ```
    pub fn reason(&self) -> Option<String> {
        self.needs_review().then(|| plain(&why_unjudged(self), RenderOptions::default().decimals))
    }
}
