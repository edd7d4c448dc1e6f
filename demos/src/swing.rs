//! Motion that repeats, for the scenes that measure.

/// Goes from `-reach` to `reach` and back, one unit a step.
pub fn back_and_forth(step: i64, reach: i32) -> i32 {
    (step.rem_euclid(4 * i64::from(reach)) as i32 - 2 * reach).abs() - reach
}
