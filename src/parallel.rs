//! Threads for the few loops that need them.
//!
//! Work is cut by size, never by core count, and comes back in order, so no result depends on
//! how many threads ran.

use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::{LazyLock, Mutex};
use std::thread;

/// Applies `work` to every item, on as many threads as there are cores.
pub fn map<I, R: Send>(
    items: impl IntoIterator<Item = I, IntoIter: ExactSizeIterator + Send>,
    work: impl Fn(I) -> R + Sync,
) -> Vec<R> {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    let items = items.into_iter();
    if items.len() < 2 {
        return items.map(work).collect();
    }
    map_on(usize::min(*CORES, items.len()), items, work)
}

fn map_on<I, R: Send>(
    threads: usize,
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> R + Sync,
) -> Vec<R> {
    let queue = Mutex::new(items.enumerate());
    let next = || queue.lock().ok()?.next();
    let take_turns = || -> Vec<(usize, R)> {
        std::iter::from_fn(next).map(|(index, item)| (index, work(item))).collect()
    };
    let mut results = thread::scope(|scope| {
        // A thread that cannot start leaves its share to the others.
        let helpers: Vec<_> = (1..threads)
            .filter_map(|_| thread::Builder::new().spawn_scoped(scope, take_turns).ok())
            .collect();
        let mut results = take_turns();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Runs `aside` on another thread, if one can be had, while this one runs `here`.
pub fn both<A: Send, B>(aside: impl Fn() -> A + Sync, here: impl FnOnce() -> B) -> (A, B) {
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, &aside);
        let ours = here();
        (
            helper.map_or_else(
                |_| aside(),
                |helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)),
            ),
            ours,
        )
    })
}

/// Cuts `whole` into consecutive ranges of `size` items; the last may be shorter.
pub fn ranges(whole: Range<usize>, size: usize) -> Vec<Range<usize>> {
    let end = whole.end;
    let starts = whole.step_by(size.max(1));
    starts.map(|start| start..end.min(start + size.max(1))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_on_any_number_of_threads() {
        let items: Vec<u64> = (0..500).collect();
        let squares: Vec<u64> = items.iter().map(|x| x * x).collect();
        for threads in [1, 2, 7] {
            assert_eq!(map_on(threads, items.iter(), |x| x * x), squares);
        }
    }

    #[test]
    fn ranges_cover_the_whole_once() {
        assert_eq!(ranges(2..9, 3), [2..5, 5..8, 8..9]);
    }
}
