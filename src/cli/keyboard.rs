//! One key press at a time.

use std::io;

use console::Key;

#[cfg(not(windows))]
pub fn read_key() -> io::Result<Key> {
    console::Term::stdout().read_key_raw()
}

/// On Windows `console` reports PageUp and PageDown, which clickers send, as one unknown key.
#[cfg(windows)]
pub fn read_key() -> io::Result<Key> {
    use crossterm_winapi::{Console, ConsoleMode, Handle, InputRecord};
    /// With this mode on, Ctrl-C would end the program before it could restore the screen.
    const PROCESSED_INPUT: u32 = 1;

    let input = Handle::current_in_handle()?;
    let (mode, console) = (ConsoleMode::from(input.clone()), Console::from(input));
    let usual = mode.mode()?;
    mode.set_mode(usual & !PROCESSED_INPUT)?;
    let pressed = loop {
        match console.read_single_input_event() {
            Ok(InputRecord::KeyEvent(event)) if event.key_down => {
                break Ok(windows_key(event.virtual_key_code, event.u_char));
            }
            Ok(_) => continue,
            Err(fault) => break Err(fault),
        }
    };
    mode.set_mode(usual)?;
    pressed
}

/// The key with this virtual-key code, which types this UTF-16 unit, or zero.
#[cfg(any(windows, test))]
fn windows_key(code: u16, typed: u16) -> Key {
    match (code, char::from_u32(typed.into()).unwrap_or_default()) {
        (0x21, _) => Key::PageUp,
        (0x22, _) => Key::PageDown,
        (0x23, _) => Key::End,
        (0x24, _) => Key::Home,
        (0x25, _) => Key::ArrowLeft,
        (0x26, _) => Key::ArrowUp,
        (0x27, _) => Key::ArrowRight,
        (0x28, _) => Key::ArrowDown,
        (_, '\0') => Key::Unknown,
        (_, '\x03') => Key::CtrlC,
        (_, '\x08') => Key::Backspace,
        (_, '\r') => Key::Enter,
        (_, '\x1b') => Key::Escape,
        (_, letter) => Key::Char(letter),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clicker_turns_pages_on_windows() {
        let (prior, next, shift) = (33, 34, 16);
        let pressed = [(prior, 0), (next, 0), (shift, 0), (u16::from(b'C'), 3), (32, 32)];
        let keys = [Key::PageUp, Key::PageDown, Key::Unknown, Key::CtrlC, Key::Char(' ')];
        assert_eq!(pressed.map(|(code, typed)| windows_key(code, typed)), keys);
    }
}
