//! The `penult` command.

mod cli;

use std::process::ExitCode;

fn main() -> ExitCode {
    // CaDiCaL would write a debugging trace to the file that these name, and abort on a second thread.
    for name in ["CADICAL_LIDRUP_TRACE", "CADICALLIDRUPTRACE"] {
        #[expect(unsafe_code, reason = "there is no safe way to change the environment")]
        // SAFETY: no other thread has been started yet.
        unsafe {
            std::env::remove_var(name);
        }
    }
    cli::run()
}
