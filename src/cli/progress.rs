//! A line on the terminal while slow work goes on.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use console::Term;

const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(100);

/// Runs `work`, which names each phase as it reaches it. After a second, the phase and the time
/// taken show on standard error, if that is a terminal.
pub fn during<T>(work: impl FnOnce(&dyn Fn(&'static str)) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(&|_| {});
    }
    let (sender, phases) = mpsc::channel();
    let watch = move || -> io::Result<()> {
        let (terminal, started, mut phase) = (Term::stderr(), Instant::now(), "Working");
        let mut is_shown = false;
        loop {
            match phases.recv_timeout(TICK) {
                Ok(next) => phase = next,
                Err(RecvTimeoutError::Disconnected) => {
                    return if is_shown { terminal.clear_line() } else { Ok(()) };
                }
                Err(RecvTimeoutError::Timeout) if started.elapsed() >= PATIENCE => {
                    let line = format!("{phase}... {:.1} s", started.elapsed().as_secs_f64());
                    is_shown = true;
                    terminal.clear_line()?;
                    terminal.write_str(&console::truncate_str(
                        &line,
                        usize::from(terminal.size().1).saturating_sub(1),
                        "",
                    ))?;
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    };
    thread::scope(|scope| {
        // The work matters more than its progress line, so a failure of that is ignored.
        let _ = thread::Builder::new().spawn_scoped(scope, watch);
        work(&move |phase| sender.send(phase).unwrap_or_default())
    })
}
