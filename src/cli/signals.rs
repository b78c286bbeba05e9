//! Deleting unfinished files when the process is told to end.

use std::sync::Once;

use tablewalk::internal::abandon_all;

/// What must be settled before any work.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe crate ignores a signal")]
pub fn prepare() {
    // SAFETY: ignoring a signal runs no code. A write past `ulimit -f` then fails as one to a full disk does.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    if is_first_process() {
        clean_up_on_interrupt();
    }
}

#[cfg(not(unix))]
pub fn prepare() {}

/// No signal ends the first process of a container, unless that has a handler.
#[cfg(unix)]
fn is_first_process() -> bool {
    std::process::id() == 1
}

/// Without a handler the process still ends, and the next run clears what it left.
pub fn clean_up_on_interrupt() {
    static ONCE: Once = Once::new();
    ONCE.call_once(install);
}

#[cfg(unix)]
fn install() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXCPU};

    let (sender, receiver) = std::sync::mpsc::channel();
    // Signals are caught only once there is a thread to act on them.
    let watch = move || {
        // `nohup` and a script's `&` ignore some, and mean them to stay so.
        let signals = signal_hook::iterator::Signals::new(
            [SIGHUP, SIGINT, SIGTERM, SIGXCPU].into_iter().filter(|&signal| !is_ignored(signal)),
        );
        sender.send(()).ok();
        if let Some(signal) = signals.ok().and_then(|mut signals| signals.forever().next()) {
            // A shell ends its loop only if the command died of the signal.
            abandon_all(|| match is_first_process() {
                true => signal_hook::low_level::exit(128 + signal),
                false => drop(signal_hook::low_level::emulate_default_handler(signal)),
            });
        }
    };
    if std::thread::Builder::new().stack_size(256 << 10).spawn(watch).is_ok() {
        receiver.recv().ok();
    }
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe crate reads a signal's disposition")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only writes to that.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn install() {
    drop(ctrlc::try_set_handler(|| abandon_all(|| std::process::exit(130))));
}
