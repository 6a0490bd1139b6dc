//! Shares work among the cores, with the `threads` feature.

/// Runs `work` on every job. `size` is the number of words that they handle in all.
#[cfg(feature = "threads")]
pub(super) fn for_each<Job>(
    jobs: impl Iterator<Item = Job> + Send,
    size: usize,
    work: impl Fn(Job) + Sync,
) {
    use std::sync::{LazyLock, Mutex};
    use std::thread;

    /// With less than this to do, a thread costs more to start than it saves.
    const WORDS_PER_THREAD: usize = 10_000;
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

    if size < 2 * WORDS_PER_THREAD {
        return jobs.for_each(work);
    }
    let jobs = Mutex::new(jobs);
    let drain = || std::iter::from_fn(|| jobs.lock().ok()?.next()).for_each(&work);
    thread::scope(|scope| {
        for _ in 1..CORES.min(size / WORDS_PER_THREAD) {
            // If no thread is to be had, this one does the work.
            let _ = thread::Builder::new().spawn_scoped(scope, drain);
        }
        drain();
    });
}

#[cfg(not(feature = "threads"))]
pub(super) fn for_each<Job>(jobs: impl Iterator<Item = Job>, _size: usize, work: impl Fn(Job)) {
    jobs.for_each(work);
}

/// Runs `work` on two jobs, at once if they are large enough.
pub(crate) fn both<Job: Send, Done: Send>(
    size: usize,
    jobs: [Job; 2],
    work: impl Fn(Job) -> Done + Sync,
) -> [Done; 2] {
    let mut done = [None, None];
    for_each(jobs.into_iter().zip(&mut done), size, |(job, done)| *done = Some(work(job)));
    done.map(|done| done.expect("every job is run"))
}
