//! Results as people and scripts read them.

mod explanation;
mod grid;
mod report_json;
mod report_text;
mod road;

pub use explanation::{Explanation, check};

/// As in `1 proof` and `2 proofs`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
