//! The collision code on the board, with the tables and the RAM that all rules share.

use crate::board::{Arg, Board};
use crate::runtime::Runtime;
use beamtime::budget::Cycles;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

const CODE: &str = "collision/code";
const WORKING_SPACE: &str = "collision/working space";
const BOXES: &str =
    concat!(include_str!("rule.a09"), include_str!("search.a09"), include_str!("boxes.a09"));
const SHAPES: &str =
    concat!(include_str!("shapes.a09"), include_str!("pieces.a09"), include_str!("outlines.a09"));
/// `shapes_bytes` in `pieces.a09`.
const SHAPES_RAM: usize = 80;
/// An entry of `sweep`'s table.
const ENTRY: usize = 4;

/// The routines that the host calls, or puts in a rule.
#[derive(Clone, Copy)]
pub(super) struct Routines {
    pub run_rule: u16,
    pub sweep: u16,
    pub every_pair: u16,
    pub test_records: u16,
    pub add_contact: u16,
    keep_positions: u16,
}

/// Each part is put on the board when a game first needs it.
#[derive(Default)]
pub(super) struct Code {
    routines: Option<Routines>,
    has_shapes: bool,
    tables: FxHashMap<Vec<u16>, u16>,
    /// The address of `sweep`'s table, and the bodies that it has room for.
    sorted: Option<(u16, usize)>,
    /// The address of the top speed of each list whose bodies have moved.
    speeds: BTreeMap<u16, u16>,
    /// The stores that setting all this up has taken, and that no rule has been charged yet.
    unpaid: Cycles,
    /// What [`keep_positions`](Self::keep_positions) took last.
    pub upkeep: Cycles,
}

impl Code {
    pub fn routines(&mut self, board: &mut Board) -> Routines {
        *self.routines.get_or_insert_with(|| {
            board.link(CODE, BOXES);
            self.unpaid += point(board, "shapes_test", "apart");
            Routines {
                run_rule: board.address("run_rule"),
                sweep: board.address("sweep"),
                every_pair: board.address("every_pair"),
                test_records: board.address("test_records"),
                add_contact: board.address("add_contact"),
                keep_positions: board.address("keep_positions"),
            }
        })
    }

    /// Adds the test of any two shapes to that of small boxes.
    pub fn need_shapes(&mut self, board: &mut Board) -> Option<()> {
        if !self.has_shapes {
            self.routines(board);
            let ram = allocate_in_one_page(board, SHAPES_RAM)?;
            board.link_with(CODE, &[("shapes_ram", ram.into())], SHAPES);
            debug_assert_eq!(usize::from(board.address("shapes_bytes")), SHAPES_RAM);
            self.unpaid += point(board, "shapes_test", "touch_shapes");
            self.has_shapes = true;
        }
        Some(())
    }

    /// Makes room for so many entries in `sweep`'s table, besides the two below them and the ceiling.
    pub fn need_entries(&mut self, board: &mut Board, entries: usize) -> Option<()> {
        if self.sorted.is_none_or(|(_, room)| room < entries) {
            self.sorted.take().inspect(|&(table, _)| board.release(table));
            let table = board.allocate(WORKING_SPACE, (entries + 2) * ENTRY + 1)?;
            let floor = table + ENTRY as u16;
            self.unpaid += board.store(table, &[0]) + board.store(floor, &[0x80, 0, 0, 0]);
            self.unpaid += board.store(board.address("table"), &floor.to_be_bytes());
            self.sorted = Some((table, entries));
        }
        Some(())
    }

    /// Notes that bodies of the list whose head is at `list` move.
    pub fn need_speed(&mut self, board: &mut Board, list: u16) -> Option<()> {
        if !self.speeds.contains_key(&list) {
            let speed = board.allocate(WORKING_SPACE, 3)?;
            self.unpaid += board.store(speed, &[0; 3]);
            self.speeds.insert(list, speed);
        }
        Some(())
    }

    /// Stops keeping any list's last positions. A rule that still needs one will ask again.
    pub fn forget_speeds(&mut self, board: &mut Board) {
        std::mem::take(&mut self.speeds).into_values().for_each(|speed| board.release(speed));
    }

    pub fn moves(&self, list: u16) -> bool {
        self.speeds.contains_key(&list)
    }

    /// The address of these words in ROM, with a 0 behind them.
    pub fn table(&mut self, board: &mut Board, words: Vec<u16>) -> u16 {
        *self.tables.entry(words).or_insert_with_key(|words| {
            let lines = words.iter().chain(&[0]).map(|word| format!("        fdb   ${word:04X}\n"));
            board.link("collision/rules", &lines.collect::<String>())
        })
    }

    /// The address of a set of lists, which are named by their heads.
    pub fn lists(&mut self, board: &mut Board, heads: impl IntoIterator<Item = u16>) -> u16 {
        let words = |head| [head, self.speeds.get(&head).copied().unwrap_or(0)];
        let words = heads.into_iter().flat_map(words).collect();
        self.table(board, words)
    }

    pub fn take_unpaid(&mut self) -> Cycles {
        std::mem::take(&mut self.unpaid)
    }

    /// Ends the tick, once every rule has had its turn.
    pub fn keep_positions(&mut self, Runtime { board, pools, .. }: &mut Runtime) -> Cycles {
        self.speeds.retain(|&head, &mut speed| {
            let lists = pools.lists();
            let lasts = lists.iter().any(|it| it.head == head && it.kind.family.groups.is_some());
            if !lasts {
                board.release(speed);
            }
            lasts
        });
        let Some(routines) = self.routines.filter(|_| !self.speeds.is_empty()) else {
            return Cycles::ZERO;
        };
        let heads: Vec<_> = self.speeds.keys().copied().collect();
        let lists = self.lists(board, heads);
        self.upkeep = board.call(routines.keep_positions, &[Arg::U(lists)]);
        self.upkeep
    }
}

/// Stores `bytes`, unless they are there already.
pub(super) fn update(board: &mut Board, address: u16, bytes: &[u8]) -> Cycles {
    let words = (address..).step_by(2).zip(bytes.chunks(2));
    let store = |(address, word): (u16, &[u8])| match board.core.bytes(address, word.len()) == word
    {
        true => Cycles::ZERO,
        false => board.store(address, word),
    };
    words.map(store).sum()
}

fn point(board: &mut Board, variable: &str, routine: &str) -> Cycles {
    board.store(board.address(variable), &board.address(routine).to_be_bytes())
}

/// A block that one value of the direct page register can reach.
fn allocate_in_one_page(board: &mut Board, bytes: usize) -> Option<u16> {
    let mut fillers = Vec::new();
    let block = loop {
        let Some(block) = board.allocate(WORKING_SPACE, bytes) else { break None };
        let left_in_page = 256 - usize::from(block % 256);
        if left_in_page >= bytes {
            break Some(block);
        }
        board.release(block);
        fillers.extend(board.allocate(WORKING_SPACE, left_in_page));
    };
    fillers.into_iter().for_each(|filler| board.release(filler));
    block
}
