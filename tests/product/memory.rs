//! The memory that a search takes.
