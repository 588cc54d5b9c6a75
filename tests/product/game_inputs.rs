//! Game files as people write them.
