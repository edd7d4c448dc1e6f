//! The two copper lists of `code/copper.s`: their fixed parts, and keeping them up to date.

use super::bitmap::Bitmap;
use super::colouring::Colours;
use super::memory::{Block, Memory};
use super::routines::long;
use super::worker::Worker;
use super::{Outcome, Stage};
use crate::Rgb12;
use crate::board::{Arg, Board};
use crate::chips::FixedDma;
use crate::display::{ColourChange, DisplayError, Layout, REGISTERS, Tint};
use rustc_hash::FxHashMap;

pub(super) const COP2LC: u16 = 0x084;
pub(super) const COPJMP2: u16 = 0x08a;
const DIWSTRT: u16 = 0x08e;
const DIWSTOP: u16 = 0x090;
const DDFSTRT: u16 = 0x092;
const DDFSTOP: u16 = 0x094;
pub(super) const BPL1PT: u16 = 0x0e0;
const BPLCON0: u16 = 0x100;
pub(super) const BPLCON1: u16 = 0x102;
const BPLCON2: u16 = 0x104;
const BPL1MOD: u16 = 0x108;
const BPL2MOD: u16 = 0x10a;
pub(super) const SPR0PT: u16 = 0x120;
pub(super) const COLOR00: u16 = 0x180;
/// BPLCON0, with no planes.
const BLANK: u16 = 0x200;
pub(super) const END: Instruction = [0xffff, 0xfffe];

/// A move, as a register and its value; or a wait.
pub(super) type Instruction = [u16; 2];

/// What the fixed parts of a list depend on, besides the layout.
#[derive(Clone, Copy, Default, PartialEq)]
struct Mode {
    scrolls: bool,
    pairs_in_front: [u8; 2],
}

#[derive(Default)]
pub(super) struct List {
    record: u32,
    /// The head, and then room for the body.
    pub block: Block,
    foot: u32,
    /// The table of the addresses of its eight chains of sprites.
    pub chains: u32,
    /// Whether those have any sprite.
    pub has_sprites: bool,
    mode: Mode,
    colours: Option<Colours>,
}

#[derive(Default)]
pub(super) struct Copper {
    /// The first is being written.
    pub lists: [List; 2],
    /// The colours and their changes, as the routines read them. Decoration has a second set.
    tables: [(Block, Block); 2],
    tints: FxHashMap<Tint, u32>,
}

fn pointer(register: u16, address: u32) -> [Instruction; 2] {
    [[register, long(address)[0]], [register + 2, long(address)[1]]]
}

fn colours(count: usize) -> impl Iterator<Item = Instruction> {
    (0..count as u16).map(|n| [COLOR00 + 2 * n, 0])
}

/// The bytes to the value of the first move to `register`.
fn place(instructions: &[Instruction], register: u16) -> u32 {
    instructions.iter().position(|it| it[0] == register).map_or(0, |n| 4 * n as u32 + 2)
}

impl Mode {
    /// The modulo of a bitmap with `planes`. Scrolling fetches one more word.
    fn modulo(self, planes: u8) -> u16 {
        46 * u16::from(planes) - if self.scrolls { 42 } else { 40 }
    }

    /// The plane pointers and the colours are left for the 68000.
    fn head(self, layout: Layout, foot: u32, chains: [u32; 8]) -> Vec<Instruction> {
        let ([front, back], dual) = (self.pairs_in_front.map(u16::from), u16::from(layout.dual));
        let modulo = |field| self.modulo(layout.depth(field));
        let settings = [
            [DIWSTRT, 0x2c81],
            [DIWSTOP, 0x2cc1],
            [DDFSTRT, if self.scrolls { 0x30 } else { 0x38 }],
            [DDFSTOP, 0xd0],
            [BPLCON0, u16::from(layout.planes) << 12 | dual << 10 | BLANK],
            [BPLCON2, back << 3 | front],
            [BPL1MOD, modulo(crate::Field::Front)],
            [BPL2MOD, modulo(crate::Field::Back)],
        ];
        let sprites = (SPR0PT..).step_by(4).zip(chains).flat_map(|(at, chain)| pointer(at, chain));
        let planes = (0..u16::from(layout.planes)).flat_map(|n| pointer(BPL1PT + 4 * n, 0));
        let fixed = pointer(COP2LC, foot).into_iter().chain(settings).chain(sprites);
        fixed.chain([[BPLCON1, 0]]).chain(planes).chain(colours(REGISTERS)).collect()
    }

    /// `panel` is the address of the panel's bitmap.
    fn foot(self, layout: Layout, panel: u32) -> Vec<Instruction> {
        let (planes, mut foot, mut above) = (layout.panel_planes, Vec::new(), layout.height);
        let mut wait = |foot: &mut Vec<Instruction>, line: i32| {
            let end_of_line_above = |line: i32| [((line + 43) as u16) << 8 | 0xdf, 0xfffe];
            let line_256 = 256 - FixedDma::WINDOW_TOP as i32;
            foot.extend((above < line_256 && line_256 < line).then(|| end_of_line_above(line_256)));
            foot.push(end_of_line_above(line));
            above = line;
        };
        if layout.panel > 0 {
            let first = panel + if self.scrolls { 0 } else { 2 };
            let pointers = (0..planes)
                .flat_map(|n| pointer(BPL1PT + 4 * u16::from(n), first + 46 * u32::from(n)));
            let show = [BPLCON0, u16::from(planes) << 12 | BLANK];
            let modulos = [BPL1MOD, BPL2MOD].map(|register| [register, self.modulo(planes)]);
            wait(&mut foot, layout.height);
            if layout.panel_gap() == 0 {
                foot.extend(
                    pointers.chain([show, [BPLCON1, 0]]).chain(colours(1 << planes)).chain(modulos),
                );
            } else {
                foot.push([BPLCON0, BLANK]);
                foot.extend(
                    colours(1 << planes).chain(pointers).chain(modulos).chain([[BPLCON1, 0]]),
                );
                wait(&mut foot, layout.height + 1);
                foot.push(show);
            }
        }
        if layout.height + layout.panel < Layout::MAX_LINES {
            wait(&mut foot, layout.height + layout.panel);
            foot.extend([[BPLCON0, BLANK], [COLOR00, 0]]);
        }
        foot.push(END);
        foot
    }
}

impl List {
    fn new(
        layout: Layout,
        panel: u32,
        memory: &mut Memory,
        board: &mut Board,
    ) -> Result<Self, DisplayError> {
        // Each use has a long word for each line and one for its control words, and then a gap.
        let chain_bytes = 4 * (layout.height as usize + 2);
        let first = memory.work(board, 8 * chain_bytes)?;
        let chains: [_; 8] = std::array::from_fn(|n| first + (n * chain_bytes) as u32);
        let mut list = Self {
            record: memory.work(board, board.address("LIST_BYTES") as usize)?,
            foot: memory.load_table(board, Mode::default().foot(layout, panel).as_flattened())?,
            chains: memory.load_table(board, chains.map(long).as_flattened())?,
            ..Self::default()
        };
        let head = list.mode.head(layout, list.foot, chains);
        list.block.fit(4 * head.len(), memory, board)?;
        board.load(list.block.address, head.as_flattened());
        Ok(list)
    }

    /// Stores the words of the fixed parts that another mode changes.
    fn set_mode(&mut self, mode: Mode, layout: Layout, panel: u32, board: &mut Board) {
        let parts = |mode: Mode| [mode.head(layout, 0, [0; 8]), mode.foot(layout, panel)];
        let (old, new) = (parts(std::mem::replace(&mut self.mode, mode)), parts(mode));
        for (start, (old, new)) in
            [self.block.address, self.foot].into_iter().zip(old.iter().zip(&new))
        {
            let moves = (start + 2..).step_by(4).zip(old.iter().zip(new));
            moves
                .filter(|(_, (old, new))| old != new)
                .for_each(|(at, (_, new))| _ = board.store(at, &new[1..]));
        }
    }

    /// Makes room for a body with so many changes of colour.
    fn fit(&mut self, changes: usize, layout: Layout, worker: &mut Worker) -> Outcome {
        let head = 2 + 8 + 16 + 1 + 2 * usize::from(layout.planes) + REGISTERS;
        // Each change may need a wait, as may each ring and line 255; and then comes the jump.
        let body = 2 * changes + 2 * usize::from(layout.planes) + 4;
        if self.block.fit(4 * (head + body), worker.memory, worker.board)? {
            let (start, planes) =
                (self.block.address, place(&self.mode.head(layout, 0, [0; 8]), BPLCON1));
            worker.board.store(
                self.record,
                [start, start + planes, start + 4 * head as u32].map(long).as_flattened(),
            );
        }
        Ok(())
    }
}

impl Copper {
    pub fn new(
        layout: Layout,
        bitmaps: &[Bitmap],
        panel: u32,
        memory: &mut Memory,
        board: &mut Board,
    ) -> Result<Self, DisplayError> {
        let fields = [0, 1].map(|n| long(bitmaps.get(n).map_or(0, |bitmap| bitmap.record)));
        board.decide(board.address("fields"), fields.as_flattened());
        board.decide(board.address("plane_gap"), &[bitmaps.len() as u16]);
        let lists =
            [List::new(layout, panel, memory, board)?, List::new(layout, panel, memory, board)?];
        Ok(Self { lists, ..Self::default() })
    }

    /// The address of the tables that mix `tint` into a colour, or 0 if it changes none.
    fn tint_tables(&mut self, tint: Tint, worker: &mut Worker) -> Result<u32, DisplayError> {
        if tint != Tint::default() && !self.tints.contains_key(&tint) {
            let table = |shift: u16| {
                (0..16_u16).map(move |n| tint.apply(Rgb12(n << shift)).0 & 15 << shift)
            };
            let tables: Vec<_> = [0, 4, 8].into_iter().flat_map(table).collect();
            self.tints.insert(tint, worker.memory.load_table(worker.board, &tables)?);
        }
        Ok(self.tints.get(&tint).copied().unwrap_or(0))
    }
}

impl Stage {
    /// Brings this buffer's list, which is two ticks old, up to date with `new`. `round` is 1 if
    /// it has been written once in this tick.
    pub(super) fn write_colours(
        &mut self,
        new: Colours,
        round: usize,
        worker: &mut Worker,
    ) -> Outcome {
        let (layout, panel, tint) =
            (self.layout, self.panel.address, self.copper.tint_tables(new.tint, worker)?);
        let (list, (registers, changes)) =
            (&mut self.copper.lists[0], &mut self.copper.tables[round]);
        list.fit(new.changes.len(), layout, worker)?;
        let Worker { board, memory, .. } = worker;
        let mode = Mode { scrolls: self.scrolls, pairs_in_front: self.multiplexer.pairs_in_front };
        if list.mode != mode {
            list.set_mode(mode, layout, panel, board);
        }
        board.decide(board.address("tint"), &long(tint));
        let all: Vec<_> = new.top.iter().chain(&new.panel).map(|colour| colour.0).collect();
        registers.fit(4 * REGISTERS, memory, board)?;
        board.decide(registers.address, &all);
        let entry =
            |it: &ColourChange| [it.line.into(), COLOR00 + 2 * u16::from(it.register), it.colour.0];
        let entries: Vec<_> = new.changes.iter().flat_map(entry).chain([i16::MAX as u16]).collect();
        changes.fit(2 * entries.len(), memory, board)?;
        board.decide(changes.address, &entries);

        let old = list.colours.take().filter(|old| old.tint == new.tint);
        if old.as_ref().is_none_or(|old| old.changes != new.changes) {
            board.store(list.record + board.address("cl_stale"), &[1]);
        }
        let differ = |part: fn(&Colours) -> &[Rgb12]| {
            let is_new = |&n: &usize| old.as_ref().is_none_or(|old| part(old)[n] != part(&new)[n]);
            Some(
                (0..part(&new).len()).find(is_new)? as u32
                    ..(0..part(&new).len()).rfind(is_new)? as u32,
            )
        };
        let mut write = |from: u32, to: u32, some: std::ops::Range<u32>| {
            let (from, to) = (Arg::A(0, from + 2 * some.start), Arg::A(1, to + 4 * some.start));
            worker.call("write_colours", &[from, to, Arg::D(7, some.len() as i32)]);
        };
        if let Some(some) = differ(|it| &it.top) {
            write(
                registers.address,
                list.block.address + place(&mode.head(layout, 0, [0; 8]), COLOR00),
                some,
            );
        }
        if let Some(some) = differ(|it| &it.panel) {
            let from = registers.address + 2 * REGISTERS as u32;
            write(from, list.foot + place(&mode.foot(layout, panel), COLOR00), some);
        }
        list.colours = Some(new);
        Ok(())
    }

    /// Points the list at the buffers, and writes its body if that has changed.
    pub(super) fn write_list(&mut self, round: usize, worker: &mut Worker) {
        worker.board.decide(worker.board.address("late_skip"), &[if self.scrolls { 0 } else { 2 }]);
        let (list, changes) = (self.copper.lists[0].record, self.copper.tables[round].1.address);
        worker.call("write_list", &[Arg::A(4, list), Arg::A(0, changes)]);
    }
}
