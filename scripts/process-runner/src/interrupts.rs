//! Work that Ctrl-C must not cut in half.

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

struct State {
    /// While this is set, a signal ends the process at once, as it would without a handler.
    is_idle: Arc<AtomicBool>,
    /// The signal that has arrived, or 0.
    arrived: Arc<AtomicUsize>,
}

static STATE: LazyLock<State> = LazyLock::new(|| {
    let (is_idle, arrived) = (Arc::new(AtomicBool::new(true)), Arc::default());
    for signal in ending_signals() {
        flag::register_conditional_default(signal, is_idle.clone())
            .and_then(|_| flag::register_usize(signal, Arc::clone(&arrived), signal as usize))
            .expect("these signals can be caught");
    }
    State { is_idle, arrived }
});

/// A signal that arrives during the `work` ends the process after it. The terminal also sends
/// Ctrl-C to the work's child processes, so the work must tidy up when one of those fails.
/// This is for a program without a `Scratch` or a `ProcessGroup`, which act on a signal at once.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    STATE.is_idle.store(false, SeqCst);
    let result = work();
    STATE.is_idle.store(true, SeqCst);
    if let signal @ 1.. = STATE.arrived.load(SeqCst) {
        let _ = low_level::emulate_default_handler(signal as i32);
    }
    result
}

/// Less those that are ignored, as under `nohup`. Whoever started this process chose that.
#[cfg(unix)]
pub(crate) fn ending_signals() -> Vec<i32> {
    use signal_hook::consts::{SIGHUP, SIGQUIT};
    // SAFETY: zeros are a valid `sigaction`, and without a new one the call only reads.
    let is_heeded = |&signal: &i32| unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction != libc::SIG_IGN
    };
    [SIGHUP, SIGINT, SIGQUIT, SIGTERM]
        .into_iter()
        .filter(is_heeded)
        .collect()
}

#[cfg(not(unix))]
fn ending_signals() -> Vec<i32> {
    vec![SIGINT, SIGTERM]
}
