//! The collision code on the board, with the tables and the RAM that all rules share.

use super::parcels::Parcels;
use crate::board::{Arg, Board};
use crate::limits::ROM_BYTES;
use crate::runtime::Runtime;
use beamtime::budget::Cycles;
use glam::BVec2;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

const CODE: &str = "collision/code";
const RULES: &str = "collision/rules";
const WORKING_SPACE: &str = "collision/working space";
const BOXES: &str =
    concat!(include_str!("rule.a09"), include_str!("every_pair.a09"), include_str!("boxes.a09"));
const SHAPES: &str = concat!(
    include_str!("shapes.a09"),
    include_str!("pieces.a09"),
    include_str!("corners.a09"),
    include_str!("outlines.a09"),
    include_str!("points.a09"),
    include_str!("clearance.a09")
);
/// `shapes_bytes` in `shapes.a09`.
const SHAPES_RAM: usize = 80;
/// The bytes of a window in `search`'s table, and of the rest of that.
pub(super) const WINDOW: usize = 6;
const BESIDE_WINDOWS: usize = 8;

/// The routines that the host calls, or puts in a rule.
#[derive(Clone, Copy)]
pub(super) struct Routines {
    pub run_rule: u16,
    pub end_rule: u16,
    pub pairs_once: u16,
    pub every_pair: u16,
    pub test_records: u16,
    pub add_contact: u16,
    pub end_contacts: u16,
    keep_positions: u16,
}

/// What a job needs of `search.a09`, which explains each of these.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Search {
    pub sorts: bool,
    pub far: bool,
    pub own_move_x: bool,
    pub others_move_y: bool,
    pub has_band: bool,
}

/// Each part is put on the board when a game first needs it.
#[derive(Default)]
pub(super) struct Code {
    routines: Option<Routines>,
    has_shapes: bool,
    tables: FxHashMap<Vec<u16>, u16>,
    /// The address and size of the place that rules share, once a cartridge could not hold the game.
    shared_table: (u16, usize),
    searches: FxHashMap<Search, [u16; 2]>,
    /// The address of `in_parcels`, and the parcels of each list that has them, by its head.
    in_parcels: Option<u16>,
    parcels: BTreeMap<u16, Parcels>,
    /// The start and end of `search`'s table.
    windows: Option<[u16; 2]>,
    /// The heads of the lists whose bodies have moved, and the axes on which they have.
    moving: BTreeMap<u16, BVec2>,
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
                end_rule: board.address("end_rule"),
                pairs_once: board.address("pairs_once"),
                end_contacts: board.address("end_contacts"),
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

    /// The job `search`, with just what is needed, and its `find_band` or 0.
    pub fn search(&mut self, board: &mut Board, needs: Search) -> [u16; 2] {
        let needs = Search { far: needs.far && needs.sorts, ..needs };
        *self.searches.entry(needs).or_insert_with(|| {
            let constants = [
                ("sorts", needs.sorts.into()),
                ("far", needs.far.into()),
                ("own_move_x", needs.own_move_x.into()),
                ("others_move_y", needs.others_move_y.into()),
                ("has_band", needs.has_band.into()),
            ];
            let search = board.link_with(CODE, &constants, include_str!("search.a09"));
            [search, if needs.has_band { board.address("find_band") } else { 0 }]
        })
    }

    /// The addresses of the first window and of the floor, in a table with room for so many windows.
    pub fn windows(&mut self, board: &mut Board, windows: usize) -> Option<[u16; 2]> {
        let bytes = BESIDE_WINDOWS + windows * WINDOW;
        if self.windows.is_none_or(|[start, end]| usize::from(end - start) < bytes) {
            self.windows.take().inspect(|&[start, _]| board.release(start));
            let start = board.allocate(WORKING_SPACE, bytes)?;
            self.windows = Some([start, start + bytes as u16]);
        }
        self.windows.map(|[start, end]| [start + WINDOW as u16, end - 2])
    }

    /// Puts that table, for so many windows, in bytes that end at `end`. Returns its start.
    pub fn place_windows(&mut self, end: u16, windows: usize) -> u16 {
        self.windows.insert([end - (BESIDE_WINDOWS + windows * WINDOW) as u16, end])[0]
    }

    /// Notes that bodies of the list whose head is at `list` move on these axes.
    pub fn note_moving(&mut self, list: u16, axes: BVec2) {
        *self.moving.entry(list).or_default() |= axes;
    }

    /// The axes on which bodies of that list have moved.
    pub fn moves(&self, list: u16) -> BVec2 {
        self.moving.get(&list).copied().unwrap_or_default()
    }

    /// The job `in_parcels`.
    pub fn in_parcels(&mut self, board: &mut Board) -> u16 {
        *self.in_parcels.get_or_insert_with(|| {
            board.link(CODE, include_str!("parcels.a09"));
            board.address("in_parcels")
        })
    }

    /// The parcels of `list`, which has so many bodies.
    pub fn parcels(&mut self, runtime: &mut Runtime, list: u16, bodies: usize) -> Option<Parcels> {
        let Runtime { board, pools } = runtime;
        if self.parcels.get(&list).is_none_or(|parcels| !parcels.has_room_for(bodies)) {
            self.routines(board);
            self.in_parcels(board);
            pools.call_before_despawning(list, None);
            self.parcels.remove(&list).inspect(|old| board.release(old.start));
            let parcels = Parcels::new(board, bodies, &mut self.unpaid)?;
            let call = (board.address("leave_parcel"), parcels.start);
            pools.call_before_despawning(list, Some(call));
            self.parcels.insert(list, parcels);
        }
        self.parcels.get(&list).copied()
    }

    /// The address of these words in ROM, with `last` behind them.
    pub fn table(&mut self, board: &mut Board, words: &[u16], last: u16) -> u16 {
        *self.tables.entry([words, &[last]].concat()).or_insert_with_key(|words| {
            let lines = words.iter().map(|word| format!("        fdb   ${word:04X}\n"));
            board.link(RULES, &lines.collect::<String>())
        })
    }

    /// The address of a rule's table, which is good until the next call.
    ///
    /// The table changes with the rule's method and its place in RAM, and an exported cartridge needs
    /// every version. Once ROM is too full to export, they overwrite each other, so that a game which
    /// keeps changing its rules does not run out of addresses.
    pub fn rule_table(&mut self, board: &mut Board, words: &[u16], end: u16) -> u16 {
        if board.rom_end() <= ROM_BYTES {
            return self.table(board, words, end);
        }
        let bytes: Vec<_> = words.iter().chain([&end]).flat_map(|it| it.to_be_bytes()).collect();
        if self.shared_table.1 < bytes.len() {
            let room = 2 * bytes.len();
            self.shared_table = (board.link(RULES, &"        fcb   0\n".repeat(room)), room);
        }
        board.overwrite_rom(self.shared_table.0, &bytes);
        self.shared_table.0
    }

    pub fn take_unpaid(&mut self) -> Cycles {
        std::mem::take(&mut self.unpaid)
    }

    /// Ends the tick, once every rule has had its turn.
    pub fn keep_positions(&mut self, Runtime { board, pools }: &mut Runtime) -> Cycles {
        for (list, parcels) in self.parcels.extract_if(.., |list, _| self.moving.contains_key(list))
        {
            pools.call_before_despawning(list, None);
            board.release(parcels.start);
        }
        let Some(routines) = self.routines.filter(|_| !self.moving.is_empty()) else {
            return Cycles::ZERO;
        };
        let lists = self.table(board, &Vec::from_iter(self.moving.keys().copied()), 0);
        self.upkeep = board.call(routines.keep_positions, &[Arg::U(lists)]);
        self.upkeep
    }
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
