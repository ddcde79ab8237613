//! Reads a run again on other threads than those that play it.

use crate::link::Job;

/// Starts a job that steps worlds, and does not wait for it.
///
/// It gets a pool of its own. In the one that plays, the window's thread would take up parts of it in mid-frame.
/// If no thread can be started, the job is dropped.
pub fn in_background(job: Job) {
    // The panic has been printed by then, and whoever waits sees that the job is gone.
    if let Ok(pool) = rayon::ThreadPoolBuilder::new().panic_handler(drop).build() {
        pool.spawn(job);
    }
}
