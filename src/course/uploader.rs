//! Who uploaded a file, as the name of a course site's download says.

use super::names::words;
use crate::lists::{CollectVec, StableSort};

/// Canvas's numbers are at least this long, unlike those in `homework_3_2_final.toml`.
const SHORTEST_USER: usize = 3;
const SHORTEST_ATTACHMENT: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Uploader {
    /// `Full Name_770001_assignsubmission_file`, as a folder or at the start of a file's name.
    Moodle { name: String, participant: String },
    /// `surnamefirst_LATE_51002_9000067_file.toml`. Work that was typed in has no attachment.
    Canvas { name: String, is_late: bool, user: String, attachment: Option<String> },
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Uploader {
    /// The outermost name counts, since students choose the rest.
    pub fn of(path: &str) -> Option<Self> {
        let parts: Vec<&str> = path.split(['/', '\\']).collect_vec();
        parts
            .iter()
            .find_map(|part| Self::of_moodle(part))
            .or_else(|| Self::of_canvas(parts.last()?))
    }

    fn of_moodle(part: &str) -> Option<Self> {
        let (who, _) = part.split_once("_assignsubmission_")?;
        let (name, participant) = who.rsplit_once('_').filter(|(_, number)| is_number(number))?;
        Some(Self::Moodle { name: name.into(), participant: participant.into() })
    }

    fn of_canvas(file: &str) -> Option<Self> {
        let (name, rest) = file.split_once('_')?;
        let on_time = rest.strip_prefix("LATE_").or(rest.strip_prefix("late_")).unwrap_or(rest);
        let (user, own) = on_time.split_once('_')?;
        let attachment = match own.split_once('_') {
            Some((number, _)) if is_number(number) => Some(number.to_string()),
            _ if ["text.html", "link.html"].contains(&own) => None,
            _ => return None,
        };
        let is_long = attachment.as_ref().is_none_or(|it| it.len() >= SHORTEST_ATTACHMENT);
        let is_canvas = is_number(user) && user.len() >= SHORTEST_USER && is_long;
        let is_late = on_time.len() < rest.len();
        is_canvas.then(|| Self::Canvas {
            name: name.into(),
            is_late,
            user: user.into(),
            attachment,
        })
    }

    pub fn name(&self) -> &str {
        let (Self::Moodle { name, .. } | Self::Canvas { name, .. }) = self;
        name
    }

    /// The site's own number for them.
    pub fn number(&self) -> &str {
        let (Self::Moodle { participant: number, .. } | Self::Canvas { user: number, .. }) = self;
        number
    }

    /// Whether somebody of this name could be the uploader. Canvas runs the words together.
    pub fn could_be(&self, name: &str) -> bool {
        let (own, mut parts) = (words(self.name()), words(name));
        if let Self::Moodle { .. } = self {
            let covers =
                |whole: &[String], part: &[String]| part.iter().all(|it| whole.contains(it));
            return covers(&own, &parts) || covers(&parts, &own) || own.concat() == parts.concat();
        }
        let (mut rest, mut has_all) = (own.concat(), true);
        parts.order_by_key(|part| std::cmp::Reverse(part.len()));
        for part in &parts {
            has_all &= rest.contains(part.as_str());
            rest = rest.replacen(part.as_str(), "", 1);
        }
        has_all || rest.is_empty()
    }

    /// How a file's name must start for the site to give it to this student.
    pub fn prefix(&self) -> String {
        let is_safe = |c: &char| c.is_alphanumeric() || " -'".contains(*c);
        let name: String = self.name().chars().filter(is_safe).collect();
        // Both sites take the first number between underscores for the student.
        let name = if name.contains(char::is_alphabetic) { name.trim() } else { "student" };
        match self {
            Self::Moodle { participant, .. } => {
                format!("{name}_{participant}_assignsubmission_file_")
            }
            Self::Canvas { is_late, user, attachment, .. } => {
                let late = if *is_late { "LATE_" } else { "" };
                let attachment = attachment.as_ref().map_or(String::new(), |it| format!("{it}_"));
                format!("{name}_{late}{user}_{attachment}")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_sites_own_part_of_a_path_names_the_uploader() {
        for (path, prefix) in [
            (
                "in/Kim Roe_77_assignsubmission_file/doe_501_9001_a.toml",
                "Kim Roe_77_assignsubmission_file_",
            ),
            (
                "Kim Roe_77_assignsubmission_file_Doe_5_assignsubmission_file",
                "Kim Roe_77_assignsubmission_file_",
            ),
            (
                "a.zip/..Kim:_77_assignsubmission_onlinetext/onlinetext.html",
                "Kim_77_assignsubmission_file_",
            ),
            ("roekim_LATE_504_9000073_doe_501_9001_x (1)-2.toml", "roekim_LATE_504_9000073_"),
            ("roekim_504_text.html", "roekim_504_"),
            ("homework_3_2_final.toml", ""),
            ("hw_2026_1001_x/a.toml", ""),
        ] {
            assert_eq!(
                Uploader::of(path).map(|it| it.prefix()).unwrap_or_default(),
                prefix,
                "{path}"
            );
        }
    }

    #[test]
    fn a_name_is_found_among_words_that_are_run_together() {
        let uploader = Uploader::of("nunezjose_504_9001_a.toml").unwrap();
        let verdicts =
            ["José Núñez", "Jose L. Nunez", "Núñez", "Ana Núñez"].map(|it| uploader.could_be(it));
        assert_eq!(verdicts, [true, true, true, false]);
    }
}
