//! A line at a prompt, which the arrow keys edit and recall.

use std::io::{self, Write};

use console::{Key, Term, measure_text_width};

use super::keyboard::read_key;

const END_OF_INPUT: char = '\u{4}';
const ERASE_LINE: char = '\u{15}';

#[derive(Default)]
pub struct LineEditor {
    history: Vec<Vec<char>>,
    line: Vec<char>,
    cursor: usize,
    /// How many lines back the one on show was typed.
    recalled: usize,
}

impl LineEditor {
    /// Gives `None` for Ctrl-C, or for Ctrl-D on an empty line.
    pub fn read(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let mut terminal = Term::stdout();
        (self.cursor, self.recalled) = (0, 0);
        loop {
            self.draw(&mut terminal, prompt)?;
            match read_key()? {
                Key::Enter => break,
                Key::CtrlC => return writeln!(terminal).map(|()| None),
                Key::Char(END_OF_INPUT) if self.line.is_empty() => {
                    return writeln!(terminal).map(|()| None);
                }
                key => self.press(key),
            }
        }
        let line = std::mem::take(&mut self.line);
        let text = String::from_iter(&line);
        terminal.clear_line()?;
        writeln!(terminal, "{prompt}{text}")?;
        // An answer is worth recalling, and a word such as `hint` is not.
        if line.iter().any(char::is_ascii_digit) {
            self.history.push(line);
        }
        Ok(Some(text))
    }

    fn press(&mut self, key: Key) {
        match key {
            Key::ArrowLeft => self.cursor = self.cursor.saturating_sub(1),
            Key::ArrowRight => self.cursor = self.line.len().min(self.cursor + 1),
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = self.line.len(),
            Key::ArrowUp if self.recalled < self.history.len() => self.recall(self.recalled + 1),
            Key::ArrowDown if self.recalled > 0 => self.recall(self.recalled - 1),
            Key::Backspace if self.cursor > 0 => {
                self.cursor -= 1;
                self.line.remove(self.cursor);
            }
            Key::Del if self.cursor < self.line.len() => drop(self.line.remove(self.cursor)),
            Key::Char(ERASE_LINE) => self.recall(0),
            Key::Tab => self.press(Key::Char(' ')),
            Key::Char(letter) if !letter.is_control() => {
                self.line.insert(self.cursor, letter);
                self.cursor += 1;
            }
            _ => {}
        }
    }

    fn recall(&mut self, back: usize) {
        self.line = self.history.get(self.history.len() - back).cloned().unwrap_or_default();
        (self.cursor, self.recalled) = (self.line.len(), back);
    }

    /// A line that is too long for the screen slides along with the cursor.
    fn draw(&self, terminal: &mut Term, prompt: &str) -> io::Result<()> {
        let room = usize::from(terminal.size().1).saturating_sub(prompt.len() + 1).max(1);
        let start = self.cursor.saturating_sub(room);
        let before = String::from_iter(&self.line[start..self.cursor]);
        let after = String::from_iter(&self.line[self.cursor..self.line.len().min(start + room)]);
        terminal.clear_line()?;
        write!(terminal, "{prompt}{before}{after}")?;
        terminal.move_cursor_left(measure_text_width(&after))?;
        terminal.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_earlier_answer_is_recalled_and_mended() {
        let history = ["1 2", "3 4; 5 6"].map(|line| line.chars().collect()).into();
        let mut editor = LineEditor { history, ..LineEditor::default() };
        let keys = [
            Key::ArrowUp,
            Key::ArrowUp,
            Key::ArrowUp,
            Key::ArrowDown,
            Key::ArrowLeft,
            Key::Char('-'),
            Key::Home,
            Key::Del,
        ];
        keys.into_iter().for_each(|key| editor.press(key));
        assert_eq!(String::from_iter(&editor.line), " 4; 5 -6");
    }
}
