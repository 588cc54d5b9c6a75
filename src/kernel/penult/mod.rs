//! What the claims about penults share: which penults count, and the check of one.

pub(super) mod check;
pub(super) mod grammar;
mod question;
mod setting;
mod span;

pub use question::Question;
pub use setting::Setting;
pub(crate) use span::Span;
