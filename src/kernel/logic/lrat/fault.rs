//! The reasons to reject a proof.

use std::io;

/// Why a proof is not a refutation of its formula.
#[derive(Debug, thiserror::Error)]
#[error("at byte {offset}, {fault}")]
pub(crate) struct Rejection {
    /// Counted in the uncompressed proof, to the end of the step at fault.
    pub offset: u64,
    pub fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("it cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("a step starts with byte {0:#04x} instead of 'a' or 'd'")]
    UnknownStep(u8),
    #[error("it ends in the middle of a step")]
    CutShort,
    #[error("a number or a list is too large")]
    TooLarge,
    #[error("it keeps more clauses live than the limit allows")]
    TooManyLive,
    #[error("the check was stopped")]
    Stopped,
    #[error("it ends without the empty clause")]
    NoEmptyClause,
    #[error("a new clause has id {0}, which is not above all earlier ids")]
    StaleId(i64),
    #[error("literal {0} is out of range")]
    BadLiteral(i64),
    #[error("it refers to clause {0}, which does not exist or was deleted")]
    NoSuchClause(i64),
    #[error("hint {0} is neither unit nor falsified")]
    NotUnit(i64),
    #[error("the hints for the empty clause do not lead to a conflict")]
    NoConflict,
    #[error("a clause is not RUP, and its resolvent with clause {0} is not shown to be either")]
    NotRat(i64),
}
