//! What a student is good at, and where to mend the rest.

use crate::audit::{Audit, Verdict};
use crate::document::{Block, Table, Text, Tone, blocks, entries, text};
use crate::lists::CollectVec;
use crate::practice::{LearningRecord, MASTERY, Mastery, Skill};
use crate::words::{capitalised, counted};

/// More advice than this would not be followed.
const MOST_ADVISED: usize = 3;

/// A skill's drill, and the step of the lesson that teaches it.
pub fn remedies(skill: Skill) -> Vec<(String, Text)> {
    let (name, (lesson, step)) = (skill.name(), skill.taught_in());
    vec![
        (format!("pca-tutor practice --topic {name}"), text!("Short questions on {}", name)),
        (format!("pca-tutor lesson {lesson} --step {step}"), text!("The lesson on {}", name)),
    ]
}

/// For the skills that a sheet slipped in, if there are any.
pub fn after_slips(audit: &Audit) -> Vec<Block> {
    let slips = audit.with_verdict(Verdict::Slip);
    let mut skills: Vec<Skill> = slips.map(|slip| Skill::of(slip.answer.quantity)).collect_vec();
    skills.dedup();
    if skills.is_empty() {
        return Vec::new();
    }
    let commands = skills.into_iter().take(MOST_ADVISED).flat_map(remedies).collect_vec();
    vec![Block::Subheading("To practise".into()), Block::Commands(commands)]
}

fn in_words(mastery: Mastery) -> String {
    match mastery {
        Mastery::Weak(run) => format!("needs work: get {} more right in a row", MASTERY - run),
        Mastery::Due => "due for review".into(),
        Mastery::Unproven(0) => "not tried".into(),
        Mastery::Unproven(run) => format!("begun: get {} more right in a row", MASTERY - run),
        Mastery::Mastered(days) => {
            format!("mastered: comes up in {}", counted(days as usize, "day"))
        }
    }
}

pub fn summary(record: &LearningRecord, now: u64) -> Vec<Block> {
    let row =
        |skill: Skill| entries![capitalised(skill.name()), in_words(record.mastery(skill, now))];
    let mut summary = blocks![Table::new(["Skill", "So far"], Skill::all().map(row))];
    for (skill, mistake, count) in record.habits(now).into_iter().take(MOST_ADVISED) {
        let habit =
            text!("In {skill}, {count} times: {mistake}.", skill = skill.name(), count, mistake);
        summary.extend([Block::Verdict(Tone::Caution, habit), Block::Commands(remedies(skill))]);
    }
    if record.damaged_lines > 0 {
        let lines = counted(record.damaged_lines, "damaged line");
        summary.push(Block::Verdict(Tone::Note, text!("Passed over {} in the record.", lines)));
    }
    summary
}
