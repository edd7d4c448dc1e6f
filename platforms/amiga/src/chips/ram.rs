//! Chip RAM: the memory that the custom chips can reach.

const WORDS: usize = ChipRam::BYTES as usize / 2;

/// 512 KB of 16-bit words. Addresses are in bytes; bit 0 is ignored, and they wrap at the top.
#[derive(Clone, PartialEq, Eq)]
pub struct ChipRam(Box<[u16; WORDS]>);

impl ChipRam {
    /// Its size.
    pub const BYTES: u32 = 512 * 1024;

    /// The word at `address`.
    #[inline]
    pub fn word(&self, address: u32) -> u16 {
        self.0[Self::index(address)]
    }

    /// The word at `address`, to change.
    #[inline]
    pub fn word_mut(&mut self, address: u32) -> &mut u16 {
        &mut self.0[Self::index(address)]
    }

    /// The words from `address` upwards, without end.
    pub fn read(&self, address: u32) -> impl Iterator<Item = u16> {
        self.0.iter().cycle().skip(Self::index(address)).copied()
    }

    /// Stores `words` from `address` upwards.
    pub fn write(&mut self, address: u32, words: impl IntoIterator<Item = u16>) {
        for (index, word) in (Self::index(address)..).zip(words) {
            self.0[index % WORDS] = word;
        }
    }

    #[inline]
    pub(super) fn array<const N: usize>(&self, address: u32) -> [u16; N] {
        let first = Self::index(address);
        let wrapped = || std::array::from_fn(|n| self.0[(first + n) % WORDS]);
        self.0[first..].first_chunk().copied().unwrap_or_else(wrapped)
    }

    #[inline]
    pub(super) fn index(address: u32) -> usize {
        address as usize / 2 % WORDS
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
        Self(vec![0; WORDS].try_into().expect("the vector has the array's length"))
    }
}
