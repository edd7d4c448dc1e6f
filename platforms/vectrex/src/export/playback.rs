//! The table that stands in for the game: what it would have stored in RAM before each frame.
//!
//! A word that changes in most ticks has a column, which straight code copies. Other changes are
//! patches, each with its address. U reads the table:
//!
//! ```text
//! start:  count, patches
//! tick:   columns, count, patches
//! ```

use crate::m6809::Index::{U, X, Y};
use crate::m6809::{Asm, Label, Register, Value, ext};
use beamtime::budget::Cycles;
use std::collections::BTreeMap;

/// The cycles of calling `patch` with nothing to do, and those of each patch.
const PATCH_CALL: Cycles = Cycles(8 + 12 + 5);
const PATCH: Cycles = Cycles(22);

/// An address, and the word that goes there.
pub(super) type Store = (u16, Value);

pub(super) struct Playback {
    /// The address of each column.
    columns: Vec<u16>,
    start: Vec<Store>,
    rows: Vec<Row>,
}

struct Row {
    columns: Vec<Value>,
    patches: Vec<Store>,
}

impl Playback {
    /// The table that makes these stores in each tick. It may also store a value again.
    pub fn new(ticks: &[Vec<Store>]) -> Self {
        let mut counts = BTreeMap::<u16, usize>::new();
        ticks.iter().skip(1).flatten().for_each(|store| *counts.entry(store.0).or_default() += 1);
        counts.retain(|_, count| *count * 2 > ticks.len());

        let mut latest: BTreeMap<_, _> =
            counts.into_keys().map(|at| (at, Value::from(0))).collect();
        let row = |stores: &Vec<Store>| {
            let (columns, patches): (Vec<Store>, _) =
                stores.iter().partition(|store| latest.contains_key(&store.0));
            latest.extend(columns);
            Row { columns: latest.values().copied().collect(), patches }
        };
        let mut rows: Vec<_> = ticks.iter().map(row).collect();
        let start =
            rows.first_mut().map(|row| std::mem::take(&mut row.patches)).unwrap_or_default();
        Self { columns: latest.into_keys().collect(), start, rows }
    }

    /// Appends the subroutine that applies one set of patches.
    pub fn write_patcher(asm: &mut Asm) -> Label {
        let entry = asm.comment("Applies the patches at U.").here("patch");
        let (again, done) = (asm.label("patch_next"), asm.label("patch_done"));
        asm.ldy(U.inc2()).beq(done).place(again).pulu(&[Register::D, Register::X]);
        asm.std(X.at(0)).leay(Y.at(-1)).bne(again).place(done).rts();
        entry
    }

    /// Appends the code that copies one row's columns.
    pub fn write_copying(&self, asm: &mut Asm) {
        for addresses in self.columns.chunks(3) {
            asm.pulu(&[Register::D, Register::X, Register::Y][..addresses.len()]);
            for (store, &address) in [Asm::std, Asm::stx, Asm::sty].into_iter().zip(addresses) {
                store(asm, ext(address));
            }
        }
    }

    /// The cycles of calling the patcher in `tick`.
    pub fn patching(&self, tick: usize) -> Cycles {
        PATCH_CALL + PATCH.times(self.rows[tick].patches.len())
    }

    /// Appends the patches that set up a pass.
    pub fn write_start(&self, asm: &mut Asm) {
        asm.words(patch_words(&self.start));
    }

    /// Appends the row of `tick`.
    pub fn write_row(&self, asm: &mut Asm, tick: usize) {
        let Row { columns, patches } = &self.rows[tick];
        asm.words(columns.iter().copied().chain(patch_words(patches)));
    }
}

fn patch_words(patches: &[Store]) -> impl Iterator<Item = Value> {
    let patches_words = patches.iter().flat_map(|&(address, word)| [word, address.into()]);
    [Value::from(patches.len() as u16)].into_iter().chain(patches_words)
}
