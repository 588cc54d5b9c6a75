//! Functions of `f32` without a branch or a call, so that a loop over them becomes vector instructions.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

/// Adding this rounds a small number to an integer, which the last bits of the sum then hold.
const ROUNDER: f32 = 12_582_912.0;

/// Unlike `f32::min`, it has no case for NaN.
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Of nothing it is infinite.
pub(super) fn least(values: &[f32]) -> f32 {
    in_lanes(values, f32::INFINITY, lesser)
}

pub(super) fn sum(values: &[f32]) -> f32 {
    in_lanes(values, 0.0, |a, b| a + b)
}

fn in_lanes(values: &[f32], neutral: f32, join: impl Fn(f32, f32) -> f32 + Copy) -> f32 {
    let ((chunks, rest), mut lanes) = (values.as_chunks::<16>(), [neutral; 16]);
    for chunk in chunks {
        for (lane, &value) in lanes.iter_mut().zip(chunk) {
            *lane = join(value, *lane);
        }
    }
    lanes.iter().chain(rest).copied().fold(neutral, join)
}

/// For an argument of at most 80. One below −80 counts as −80.
pub(super) fn exp(x: f32) -> f32 {
    let power = greater(x, -80.0) * LOG2_E;
    let rounded = power + ROUNDER;
    let x = (power - (rounded - ROUNDER)) * LN_2;
    let series =
        1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0 + x * (1.0 / 120.0)))));
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}

/// For a positive argument that is not subnormal.
pub(super) fn ln(x: f32) -> f32 {
    let bits = x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits());
    let power =
        f32::from_bits(ROUNDER.to_bits().wrapping_add_signed(bits.cast_signed() >> 23)) - ROUNDER;
    let fraction = f32::from_bits((bits & 0x7f_ffff) + FRAC_1_SQRT_2.to_bits());
    let z = (fraction - 1.0) / (fraction + 1.0);
    power * LN_2 + z * (2.0 + z * z * (2.0 / 3.0 + z * z * 0.4))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_standard_library() {
        for x in (-800..=800_i16).map(|tenths| f32::from(tenths) / 10.0) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 2e-5, "{x}");
            assert!((ln(x.exp()) - x).abs() < 2e-5, "{x}");
        }
    }
}
