//! Refutes the counts below the smallest penult of a large Tak board by flows, one case and one cube at a time.

mod cases;
mod cubes;
mod lists;
mod method;
#[cfg(test)]
mod tests;

pub(super) use method::check_method;
