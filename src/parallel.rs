//! Threads for the few loops that need them.
//!
//! Work is cut by size, never by core count, and comes back in order, so no result depends on
//! how many threads ran.

use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex};
use std::thread;

use crate::lists::CollectVec;

static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// Applies `work` to every item, on as many threads as there are cores.
pub fn map<I: Send, R: Send>(
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> R + Sync,
) -> Vec<R> {
    let mut jobs = Vec::new();
    for item in items {
        jobs.push(Mutex::new(Job { item: Some(item), result: None }));
    }
    let threads = if jobs.len() < 2 { 1 } else { jobs.len().min(*CORES) };
    share(threads, jobs.len(), &|index| {
        if let Ok(mut job) = jobs[index].lock() {
            job.result = job.item.take().map(&work);
        }
    });
    let mut results = Vec::with_capacity(jobs.len());
    for job in jobs {
        if let Ok(Job { result: Some(result), .. }) = job.into_inner() {
            results.push(result);
        }
    }
    results
}

struct Job<I, R> {
    item: Option<I>,
    result: Option<R>,
}

/// Calls `work` once with each index below `count`. A panic on any thread is passed on.
fn share(threads: usize, count: usize, work: &(dyn Fn(usize) + Sync)) {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= count {
                return;
            }
            work(index);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // A thread that cannot start leaves its share to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, take_turns);
        }
        take_turns();
    });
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
    starts.map(|start| start..end.min(start + size.max(1))).collect_vec()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order() {
        let squares: Vec<u64> = (0..500).map(|x| x * x).collect();
        assert_eq!(map(0..500, |x: u64| x * x), squares);
    }

    #[test]
    fn each_job_is_done_once_on_any_number_of_threads() {
        for threads in [1, 2, 7] {
            let done = Mutex::new([0; 500]);
            share(threads, 500, &|index| done.lock().unwrap()[index] += 1);
            assert_eq!(done.into_inner().unwrap(), [1; 500]);
        }
    }

    #[test]
    fn ranges_cover_the_whole_once() {
        assert_eq!(ranges(2..9, 3), [2..5, 5..8, 8..9]);
    }
}
