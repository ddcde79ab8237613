//! Chance for the eye alone, which needs no state.

/// A number from 0 to 1 that is always the same for the same arguments.
pub(super) fn scatter(x: i64, y: i64, salt: u64) -> f64 {
    let seed =
        (x as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (y as u64).wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
    (xxhash_rust::xxh3::xxh3_64_with_seed(&seed.to_le_bytes(), salt) >> 40) as f64 / f64::from(1 << 24)
}
