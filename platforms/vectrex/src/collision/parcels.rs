//! The parcels of a list that stands still, as `parcels.a09` lays them out.

use crate::board::Board;
use beamtime::budget::Cycles;
use beamtime::math::{Rect, ivec2};
use rustc_hash::FxHashMap;

/// The records in a parcel, its bytes, and those before the first.
const SIZE: usize = 8;
const BYTES: u16 = 10;
const HEADER: u16 = 4;
/// `rec_next` in `record.a09`.
const NEXT: u16 = 2;

#[derive(Clone, Copy)]
pub(super) struct Parcels {
    pub start: u16,
    pub end: u16,
}

impl Parcels {
    /// Room for a list of so many bodies. Adds the stores that empty it to `cycles`.
    pub fn new(board: &mut Board, bodies: usize, cycles: &mut Cycles) -> Option<Self> {
        let bytes = usize::from(HEADER) + bodies / SIZE * usize::from(BYTES);
        let start = board.allocate("collision/working space", bytes)?;
        *cycles += board.store(start, [(start + HEADER).to_be_bytes(), [0; 2]].as_flattened());
        Some(Self { start, end: start + bytes as u16 })
    }

    pub fn has_room_for(self, bodies: usize) -> bool {
        usize::from((self.end - self.start) / BYTES) >= bodies / SIZE
    }

    /// Empties them, as a game must, if it has put a body outside its parcel. `boxes` are by record.
    pub fn keep_true(self, board: &mut Board, boxes: &FxHashMap<u16, Rect>) -> Cycles {
        let word = |address| board.core.word(address);
        let holds = |parcel: u16| {
            let [bottom, top, left, right] =
                [0, 2, 4, 6].map(|edge| (word(parcel + edge) as i16).into());
            let area = Rect { min: ivec2(left, bottom), max: ivec2(right, top) };
            let records = std::iter::successors(Some(word(parcel + 8)), |it| Some(word(it + NEXT)));
            let records = records.take(SIZE).take_while(|&record| record != word(parcel - 2));
            records
                .filter_map(|record| boxes.get(&record))
                .all(|&it| it.is_empty() || area.union(it) == area)
        };
        match (self.start + HEADER..word(self.start)).step_by(BYTES.into()).all(holds) {
            true => Cycles::ZERO,
            false => board.update(self.start, &(self.start + HEADER).to_be_bytes()),
        }
    }
}
