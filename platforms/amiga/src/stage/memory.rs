//! Sharing out chip RAM.

use crate::chips::ChipRam;
use crate::display::DisplayError;
use std::collections::BTreeMap;

/// What is loaded grows from the bottom, and what lasts one tick from the top.
#[derive(Default)]
pub(crate) struct Memory {
    loaded: u32,
    borrowed: u32,
    /// The bytes loaded under each name.
    shares: BTreeMap<String, u32>,
}

impl Memory {
    pub fn used(&self) -> u32 {
        self.loaded + self.borrowed
    }

    /// The address of `bytes` that stay taken.
    pub(super) fn take(&mut self, name: &str, bytes: u64) -> Result<u32, DisplayError> {
        let address = self.loaded;
        let bytes = self.fit(name, bytes)?;
        self.loaded += bytes;
        *self.shares.entry(name.into()).or_default() += bytes;
        Ok(address)
    }

    /// Stores `words`, and returns their address.
    pub(super) fn load(
        &mut self,
        ram: &mut ChipRam,
        name: &str,
        words: &[u16],
    ) -> Result<u32, DisplayError> {
        let address = self.take(name, 2 * words.len() as u64)?;
        ram.write(address, words.iter().copied());
        Ok(address)
    }

    /// The address of `bytes` that are taken until the next tick begins.
    pub(super) fn borrow(&mut self, name: &str, bytes: u64) -> Result<u32, DisplayError> {
        self.borrowed += self.fit(name, bytes)?;
        Ok(ChipRam::BYTES - self.borrowed)
    }

    pub(super) fn begin_tick(&mut self) {
        self.borrowed = 0;
    }

    /// `bytes` rounded up to whole words, if there is room for them.
    pub(super) fn fit(&self, name: &str, bytes: u64) -> Result<u32, DisplayError> {
        let free = ChipRam::BYTES - self.used();
        let fitting = u32::try_from(bytes.next_multiple_of(2)).ok().filter(|&bytes| bytes <= free);
        fitting.ok_or_else(|| {
            // What comes last is not always what is too large.
            let largest = self.shares.iter().max_by_key(|(_, share)| **share);
            let largest = largest.filter(|(_, share)| u64::from(**share) > bytes);
            let largest = largest.map(|(name, share)| format!("; {name} has the most, {share}"));
            DisplayError::ChipRam {
                name: name.into(),
                bytes,
                free,
                largest: largest.unwrap_or_default(),
            }
        })
    }
}
