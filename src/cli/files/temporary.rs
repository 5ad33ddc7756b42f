//! Files under temporary names, which are removed when the run fails or a signal ends it.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Every temporary file that exists. Holding the lock makes a signal wait.
static ON_DISK: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn on_disk() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    ON_DISK.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Temporary {
    path: PathBuf,
    real: PathBuf,
}

impl Temporary {
    /// An empty file with the permissions of `real`, and beside it, so that renaming is one step.
    pub fn standing_in_for(real: &Path) -> io::Result<(Self, File)> {
        #[cfg(unix)]
        watch_for_signals();
        let path = real.with_file_name(format!(".pca-tutor-{:016x}.tmp", fastrand::u64(..)));
        let file = {
            let mut on_disk = on_disk();
            File::create_new(&path).inspect(|_| _ = on_disk.insert(path.clone()))?
        };
        let temporary = Self { path, real: real.into() };
        if let Ok(old) = fs::metadata(real) {
            file.set_permissions(old.permissions())?;
        }
        Ok((temporary, file))
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut on_disk = on_disk();
        if on_disk.remove(&self.path) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Gives each file its real name, with no signal in between.
pub fn rename_all(files: &[Temporary]) -> Result<(), (&Path, io::Error)> {
    let mut on_disk = on_disk();
    for Temporary { path, real } in files {
        fs::rename(path, real).map_err(|fault| (real.as_path(), fault))?;
        on_disk.remove(path);
    }
    Ok(())
}

#[cfg(unix)]
fn watch_for_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use std::io::IsTerminal;

    static STARTED: std::sync::Once = std::sync::Once::new();
    STARTED.call_once(|| {
        let signals =
            signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ]);
        let Ok(mut signals) = signals else { return };
        // Under `nohup` there is no terminal, and a hang-up is meant to be survived.
        let has_terminal = io::stderr().is_terminal();
        // Past the limit on file size the write fails too, and says so better than a signal can.
        let is_fatal = move |&signal: &i32| signal != SIGXFSZ && (signal != SIGHUP || has_terminal);
        let _ = std::thread::Builder::new().spawn(move || {
            for signal in signals.forever().filter(is_fatal) {
                let on_disk = on_disk();
                on_disk.iter().for_each(|path| _ = fs::remove_file(path));
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        });
    });
}
