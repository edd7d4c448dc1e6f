//! A hasher that gives the same value on every host.

use std::hash::Hasher;
use xxhash_rust::xxh3::Xxh3Default;

/// XXH3, fed every integer in little-endian order, with `usize` and `isize` as 64 bits.
///
/// The standard library hands a slice of integers over as raw memory, so hash its items one by one.
#[derive(Default)]
pub(crate) struct PortableHasher(Xxh3Default);

/// The signed forms follow by default.
impl Hasher for PortableHasher {
    fn finish(&self) -> u64 {
        self.0.digest()
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn write_u16(&mut self, number: u16) {
        self.write(&number.to_le_bytes());
    }

    fn write_u32(&mut self, number: u32) {
        self.write(&number.to_le_bytes());
    }

    fn write_u64(&mut self, number: u64) {
        self.write(&number.to_le_bytes());
    }

    fn write_u128(&mut self, number: u128) {
        self.write(&number.to_le_bytes());
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn write_isize(&mut self, number: isize) {
        self.write_i64(number as i64);
    }
}
