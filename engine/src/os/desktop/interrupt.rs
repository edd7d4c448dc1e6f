//! Ctrl-C and other requests to stop, which end a run between two ticks.

use signal_hook::consts;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

/// How long a game that is stuck in a tick has, before it is ended where it stands.
const PATIENCE: Duration = Duration::from_secs(5);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, a request to stop only shows in [`is_interrupted`].
/// A game that does not then stop by itself is ended with `status`.
pub(crate) fn catch_interrupts(status: u8) {
    for signal in [consts::SIGINT, consts::SIGTERM].into_iter().chain(hang_up()) {
        signal_hook::flag::register(signal, INTERRUPTED.clone()).ok();
    }
    thread::spawn(move || {
        while !is_interrupted() {
            thread::sleep(PATIENCE / 10);
        }
        thread::sleep(PATIENCE);
        std::process::exit(status.into());
    });
}

pub(crate) fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// The closing of the game's terminal. Under `nohup` it has none, and must go on ignoring this.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    use std::io::{IsTerminal, stderr, stdin};
    (stdin().is_terminal() || stderr().is_terminal()).then_some(consts::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}
