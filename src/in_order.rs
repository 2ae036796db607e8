//! Work on many threads whose results are consumed in order, so that the number of threads never
//! shows in the outcome.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex};

/// How far each thread may run ahead of a slow item. This bounds the results that wait.
const LEAD: usize = 16;

struct Queue<T, C, B> {
    waiting: Range<usize>,
    finished: BTreeMap<usize, T>,
    /// The first item that is not consumed yet.
    due: usize,
    consume: C,
    flow: ControlFlow<B>,
}

/// Gives `work` of each item to `consume`, until that breaks. No item is started after a result
/// that `is_last`, even while earlier ones are still running. One job uses the calling thread.
fn in_order<T: Send, B: Send>(
    items: Range<usize>,
    jobs: usize,
    work: impl Fn(usize) -> T + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
    consume: impl FnMut(T) -> ControlFlow<B> + Send,
) -> ControlFlow<B> {
    const POISONED: &str = "another job panicked";
    let (due, flow, advanced) = (items.start, ControlFlow::Continue(()), Condvar::new());
    let queue = Queue { waiting: items, finished: BTreeMap::new(), due, consume, flow };
    let queue = Mutex::new(queue);

    let take = || {
        let ahead = |queue: &mut Queue<_, _, _>| {
            !queue.waiting.is_empty() && queue.waiting.start >= queue.due + LEAD * jobs
        };
        advanced.wait_while(queue.lock().expect(POISONED), ahead).expect(POISONED).waiting.next()
    };
    let job = || {
        // However this job ends, a panic included, the others must not wait for it.
        let _closer = OnDrop(|| {
            queue.lock().unwrap_or_else(|poison| poison.into_inner()).waiting = 0..0;
            advanced.notify_all();
        });
        while let Some(item) = take() {
            let result = work(item);
            let ends = is_last(&result);
            let queue = &mut *queue.lock().expect(POISONED);
            queue.finished.insert(item, result);
            while queue.flow.is_continue()
                && let Some(result) = queue.finished.remove(&queue.due)
            {
                queue.flow = (queue.consume)(result);
                queue.due += 1;
            }
            if ends || queue.flow.is_break() {
                queue.waiting = 0..0;
            }
            advanced.notify_all();
        }
    };
    std::thread::scope(|scope| {
        (1..jobs).for_each(|_| _ = scope.spawn(job));
        job();
    });
    queue.into_inner().expect(POISONED).flow
}

/// The first thing that `consume` finds among the results, unless the work fails before that.
pub fn find_in_order<T: Send, F: Send, E: Send>(
    items: Range<usize>,
    jobs: usize,
    work: impl Fn(usize) -> Result<T, E> + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
    mut consume: impl FnMut(T) -> Option<F> + Send,
) -> Result<Option<F>, E> {
    let is_last = |result: &Result<T, E>| result.as_ref().map_or(true, &is_last);
    let consume = |result: Result<T, E>| {
        result.map(&mut consume).transpose().map_or(ControlFlow::Continue(()), ControlFlow::Break)
    };
    in_order(items, jobs, work, is_last, consume).break_value().transpose()
}

/// Consumes every result, as far as the first error of the work or of the consumer.
pub fn try_in_order<T: Send, E: Send>(
    items: Range<usize>,
    jobs: usize,
    work: impl Fn(usize) -> Result<T, E> + Sync,
    mut consume: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    find_in_order(items, jobs, work, |_| false, |result| consume(result).err())?.map_or(Ok(()), Err)
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_slow_item_keeps_its_place_and_holds_the_others_back() {
        let (started, mut seen) = (AtomicUsize::new(0), Vec::new());
        let work = |item| {
            started.fetch_add(1, SeqCst);
            std::thread::sleep(Duration::from_millis(if item == 2 { 100 } else { 0 }));
            item
        };
        let consume = |item| {
            seen.push(item);
            if item == 2 { ControlFlow::Break("stop") } else { ControlFlow::Continue(()) }
        };
        assert_eq!(in_order(0..1000, 3, work, |_| false, consume), ControlFlow::Break("stop"));
        assert_eq!(seen, [0, 1, 2]);
        assert!(started.into_inner() <= 2 + 3 * LEAD);
    }
}
