//! Chip RAM: the memory that the custom chips can reach.

/// 512 KB of 16-bit words. Addresses are in bytes; bit 0 is ignored, and they wrap at the top.
#[derive(Clone, PartialEq, Eq)]
pub struct ChipRam(Box<[u16]>);

impl ChipRam {
    /// Its size.
    pub const BYTES: u32 = 512 * 1024;

    /// Doubles it until it has `bytes`, so that a game that does not fit can still be played.
    pub(crate) fn extend_to(&mut self, bytes: u32) {
        let words = bytes.next_power_of_two() as usize / 2;
        if words > self.0.len() {
            self.0 = [&self.0[..], &vec![0; words - self.0.len()]].concat().into();
        }
    }

    /// Copies `bytes` from `address` on to the same place from another RAM.
    pub(crate) fn copy_from(&mut self, other: &Self, address: u32, bytes: u32) {
        let words = address as usize / 2..(address + bytes) as usize / 2;
        self.extend_to(address + bytes);
        self.0[words.clone()].copy_from_slice(&other.0[words]);
    }

    /// The words of `bytes` from `address` on, which must not pass its top.
    pub(crate) fn slice(&self, address: u32, bytes: u32) -> &[u16] {
        &self.0[address as usize / 2..][..bytes as usize / 2]
    }

    /// The word at `address`.
    #[inline]
    pub fn word(&self, address: u32) -> u16 {
        self.0[self.index(address)]
    }

    /// The word at `address`, to change.
    #[inline]
    pub fn word_mut(&mut self, address: u32) -> &mut u16 {
        let index = self.index(address);
        &mut self.0[index]
    }

    /// The words from `address` upwards, without end.
    pub fn read(&self, address: u32) -> impl Iterator<Item = u16> {
        self.0.iter().cycle().skip(self.index(address)).copied()
    }

    /// Stores `words` from `address` upwards.
    pub fn write(&mut self, address: u32, words: impl IntoIterator<Item = u16>) {
        let last = self.0.len() - 1;
        for (index, word) in (self.index(address)..).zip(words) {
            self.0[index & last] = word;
        }
    }

    #[inline]
    pub(super) fn array<const N: usize>(&self, address: u32) -> [u16; N] {
        let first = self.index(address);
        let wrapped = || std::array::from_fn(|n| self.0[(first + n) % self.0.len()]);
        self.0[first..].first_chunk().copied().unwrap_or_else(wrapped)
    }

    #[inline]
    pub(super) fn index(&self, address: u32) -> usize {
        address as usize >> 1 & (self.0.len() - 1)
    }

    pub(super) fn words(&self) -> &[u16] {
        &self.0[..]
    }

    pub(super) fn words_mut(&mut self) -> &mut [u16] {
        &mut self.0[..]
    }
}

impl Default for ChipRam {
    fn default() -> Self {
        Self(vec![0; Self::BYTES as usize / 2].into())
    }
}
