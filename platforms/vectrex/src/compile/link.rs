//! Writes routines out as source, with the code that they share.

use super::coder::{Op, settling};
use super::routine::{Ends, Routine};
use crate::beam::{Console, UNIT};
use crate::bios::Vector;
use crate::board::Board;
use rustc_hash::FxHashMap;

/// Source that does nothing for `cycles`, which is not 1. It leaves A at 0 or as it was. `name`
/// tells its labels from others.
pub(crate) fn delay(mut cycles: u32, name: &str) -> String {
    let mut source = String::new();
    while cycles >= 14 {
        let turns = ((cycles - 2) / 5).min(255);
        let turns = turns - u32::from(cycles - 2 - 5 * turns == 1);
        source += &format!("lda #{turns}\n@{name}_{cycles}: deca\nbne @{name}_{cycles}\n");
        cycles -= 2 + 5 * turns;
    }
    if cycles % 2 == 1 {
        source += &format!("brn @{name}\n@{name}:\n");
        cycles -= 3;
    }
    source + &"nop\n".repeat(cycles as usize / 2)
}

/// Source for a table of bytes.
pub(crate) fn bytes(bytes: impl Iterator<Item = u8>) -> String {
    let numbers: Vec<_> = bytes.map(|byte| format!("${byte:02X}")).collect();
    numbers.chunks(16).map(|line| format!("fcb {}\n", line.join(","))).collect()
}

/// `source`, with the console's wait for Y in place of its line `settle`.
pub(crate) fn settle(source: &str, console: Console) -> String {
    source.replace("        settle\n", &delay(settling(console).unwrap_or(0), "settle"))
}

/// Source that starts the beam on a move of A units up and B to the right.
pub(crate) fn place(console: Console) -> String {
    let scale = console.scale_for(UNIT as u32).to_string();
    settle(include_str!("place.a09"), console).replace("SCALE", &scale)
}

/// The source of `ops`. `name` tells its labels from others.
pub(super) fn source(ops: &[Op], name: &str) -> String {
    let line = |(index, op): (usize, &Op)| match *op {
        Op::LoadB(byte) => format!("ldb #${byte:02X}\n"),
        Op::LoadX(word) => format!("ldx #${word:04X}\n"),
        Op::LoadU(word) => format!("ldu #${word:04X}\n"),
        Op::Store(source, register) => {
            let letter = ["a", "b", "d", "x", "u"][source as usize];
            format!("st{letter} <{}\n", register.name())
        }
        Op::Wait(cycles) => delay(cycles, &format!("{name}_{index}")),
        Op::AwaitPlace => {
            "ldd #ramp_done\n@poll: bitb <via_flags\nbeq @poll\nlook_strokes:\n".into()
        }
        Op::OpenTable => "ldu #look_table\n".into(),
        Op::Fetch(..) => "pulu b,x,pc\n".into(),
    };
    ops.iter().enumerate().map(line).collect()
}

/// Where a routine has been linked.
pub(crate) struct Linked {
    pub entry: u16,
    /// Where its straight code starts, once the beam is in place.
    pub strokes: u16,
}

/// Remembers the pieces of code that the tables of shapes share.
#[derive(Default)]
pub(crate) struct Linker(FxHashMap<(Vec<Op>, bool), u16>);

impl Linker {
    /// Links `routine` under `label`. An object gets the byte of its `reach` in front.
    pub fn link(
        &mut self,
        board: &mut Board,
        owner: &'static str,
        label: &str,
        routine: &Routine,
        reach: u8,
    ) -> Linked {
        let mut parts = routine.ops.split(|op| matches!(op, Op::Fetch(..)));
        let head = source(parts.next().unwrap_or_default(), "wait");
        let fetch = |op: &Op| if let Op::Fetch(y, x) = *op { Some((y, x)) } else { None };
        let fetches: Vec<_> = routine.ops.iter().filter_map(fetch).collect();
        let mut tail =
            String::from(if fetches.is_empty() { "rts\n" } else { "pulu b,x,pc\nlook_table:\n" });
        for (number, ((y, x), ops)) in (1..).zip(fetches.iter().zip(parts)) {
            let piece = self.piece(board, owner, ops, number == fetches.len());
            tail += &format!("fcb ${y:02X}\nfdb ${x:04X},@{piece}\n");
        }
        let start = match routine.ends {
            // Code that is unrolled for speed has its own copy of the move, too.
            Ends::Object if fetches.is_empty() => {
                offsetting(label, routine.offset, reach)
                    + &place(routine.console)
                    + "jsr game_in_wait\n"
            }
            Ends::Object => offsetting(label, routine.offset, reach) + "jsr beam_place\n",
            Ends::Glyph(_) => format!("{label}:\nlook_strokes:\n"),
        };
        board.link(
            owner,
            &format!("\n; Its strokes take {} cycles.\n{start}{head}{tail}", routine.cycles()),
        );
        Linked { entry: board.address(label), strokes: board.address("look_strokes") }
    }

    /// The code for one stroke of a table, which all equal strokes share.
    fn piece(&mut self, board: &mut Board, owner: &'static str, ops: &[Op], last: bool) -> u16 {
        *self.0.entry((ops.to_vec(), last)).or_insert_with(|| {
            let (comment, end) = (
                "One stroke of a table. B: y. X: 1 and x.",
                if last { "rts" } else { "pulu b,x,pc" },
            );
            board
                .link(owner, &format!("\n; {comment}\ntable_stroke:\n{}{end}", source(ops, "wait")))
        })
    }
}

/// The start of an object's routine, which adds `offset` to its position. Near an edge that
/// sum overflows a byte, and it takes two moves.
fn offsetting(label: &str, offset: Vector, reach: u8) -> String {
    let Vector { y, x } = offset;
    let unless_zero = |amount: i8, source: String| if amount == 0 { String::new() } else { source };
    [
        unless_zero(x, format!("look_at_side: subb #{x}\n")),
        unless_zero(y, format!("look_at_end: suba #{y}\n")),
        unless_zero(
            x | y,
            format!("jsr beam_hop\nldd #${:02X}{:02X}\nbra look_ready\n", y as u8, x as u8),
        ),
        format!("fcb {reach}\n{label}:\n"),
        unless_zero(y, format!("adda #{y}\nbvs look_at_end\n")),
        unless_zero(x, format!("addb #{x}\nbvs look_at_side\n")),
        "look_ready:\n".into(),
    ]
    .concat()
}
