//! Which threads fight.
//!
//! Rayon's global pool is never used: a process that `multiprocessing` has forked would wait for ever on threads that
//! it does not have. Small work stays on the caller's thread, and large battles share a pool that each process makes.

use std::{
    cell::Cell,
    sync::{Mutex, PoisonError},
};

use pyo3::Python;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A battle of no more men than this thinks on one thread anyway.
const FEW_MEN: usize = 1024;

/// Works on this thread alone, and lets other Python threads run meanwhile.
pub fn alone<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    thread_local!(static IS_A_POOL: Cell<bool> = const { Cell::new(false) });
    if !IS_A_POOL.replace(true) {
        // The thread is that pool's only one for as long as it lives.
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
    py.detach(work)
}

/// Likewise on every core.
pub fn together<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    match shared_pool() {
        Some(pool) => alone(py, || pool.install(work)),
        None => alone(py, work),
    }
}

/// On as many threads as suit a battle of so many men.
pub fn suiting<T: Send>(py: Python<'_>, men: usize, work: impl FnOnce() -> T + Send) -> T {
    if men <= FEW_MEN { alone(py, work) } else { together(py, work) }
}

fn shared_pool() -> Option<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let (mut pool, process) = (POOL.lock().unwrap_or_else(PoisonError::into_inner), std::process::id());
    if pool.is_none_or(|(owner, _)| owner != process) {
        *pool = Some((process, Box::leak(Box::new(ThreadPoolBuilder::new().build().ok()?))));
    }
    pool.map(|(_, pool)| pool)
}
