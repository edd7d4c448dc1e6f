//! The 68000 code that draws, which is in the folder `code`, and where it has been linked.

use crate::board::Board;
use rustc_hash::FxHashMap;

const OWNER: &str = "runtime/drawing";

/// The pieces that every game needs, each after those that it uses.
const ALWAYS: [&str; 6] = [
    include_str!("code/bitmap.s"),
    include_str!("code/scroll.s"),
    include_str!("code/bobs.s"),
    include_str!("code/lists.s"),
    include_str!("code/sprites.s"),
    include_str!("code/copper.s"),
];

/// A piece that is linked when a game first needs it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Optional {
    Dots,
    Erase,
    Panel,
    Text,
}

/// The optional pieces that have been linked, by their constants. They outlast a scene.
#[derive(Default)]
pub(crate) struct Routines(FxHashMap<(Optional, Vec<i32>), u32>);

impl Routines {
    pub fn new(board: &mut Board) -> Self {
        ALWAYS.into_iter().for_each(|source| _ = board.link(OWNER, source));
        Self::default()
    }

    /// The address of the first routine of `piece`, as it is assembled with these constants.
    pub(super) fn get(
        &mut self,
        board: &mut Board,
        piece: Optional,
        constants: &[(&str, i32)],
    ) -> u32 {
        let source = match piece {
            Optional::Dots => include_str!("code/dots.s"),
            Optional::Erase => include_str!("code/erase.s"),
            Optional::Panel => include_str!("code/panel.s"),
            Optional::Text => include_str!("code/text.s"),
        };
        let key = (piece, constants.iter().map(|(_, value)| *value).collect());
        *self.0.entry(key).or_insert_with(|| board.link_with(OWNER, constants, source))
    }
}

/// A long word, as two words.
pub(super) fn long(value: u32) -> [u16; 2] {
    [(value >> 16) as u16, value as u16]
}
