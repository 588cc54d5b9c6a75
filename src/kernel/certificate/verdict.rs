//! The kernel's last word.

use std::fmt;

/// Whether a claim is proved. It displays as the line with which `verify` ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The checkers accept all the evidence, and it settles the whole claim.
    Proved,
    /// Some evidence fails its check, or shows that the claim is false.
    Negative,
    /// Nothing fails, but something is absent or was not checked.
    Incomplete,
}

impl Verdict {
    /// The code with which a command ends: 0, 1 or 3.
    #[must_use]
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Proved => 0,
            Self::Negative => 1,
            Self::Incomplete => 3,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Proved => "Verified: the checkers accept all of this evidence.",
            Self::Negative => "Not verified.",
            Self::Incomplete => "Not verified in full: some of the evidence is absent.",
        })
    }
}
