//! Writes the game's side of a rule: its rows of positions, and its calls in each tick.

use crate::collision::cursor::code::HIT_BYTES;
use crate::collision::cursor::coder::{Coder, HIT_COUNT};
use crate::collision::cursor::roster::{Member, Roster};
use crate::collision::cursor::{Routine, Scratch, Spec, Step};
use crate::m6809::{Index::*, Label, ext, imm};
use beamtime::budget::Cycles;
use beamtime::collision::Body;

const JSR: Cycles = Cycles(8);
const RTS: Cycles = Cycles(5);

/// A subroutine, and the cycles of calling it that are the game's rather than the rule's.
pub type Call = (Label, Cycles);

/// One group's rows, one after another. A tick's row follows that of its start, which is the last
/// tick's own row unless a body has come, jumped or changed places.
struct Rows {
    width: usize,
    bytes: Vec<u8>,
    /// The variable that points at the row of the start.
    pointer: Label,
}

impl Rows {
    /// Adds a tick, and returns whether its start needed a row of its own.
    fn add(&mut self, members: impl Iterator<Item = Option<Member>> + Clone) -> bool {
        let row = |position: fn(Member) -> [u8; 2]| {
            let bytes = members.clone().flat_map(|member| member.map_or([0; 2], position));
            bytes.chain(std::iter::repeat(0)).take(self.width).collect::<Vec<_>>()
        };
        let (before, now) = (row(|member| member.before), row(|member| member.now));
        let is_new = !self.bytes.ends_with(&before);
        self.bytes.extend(before.into_iter().filter(|_| is_new).chain(now));
        is_new
    }

    /// Moves the pointer, and X, on by a row.
    fn advance(&self, c: &mut Coder) {
        c.ldx(ext(self.pointer)).leax(X.at(self.width as i32)).stx(ext(self.pointer));
    }
}

/// Writes the routine for these ticks. Returns the subroutine that starts a pass, and each tick's calls.
pub fn write(
    c: &mut Coder,
    ticks: &[[Vec<Body>; 2]],
    mut spec: Spec,
    lists: [usize; 2],
) -> Option<(Label, Vec<Vec<Call>>)> {
    let runs: Vec<_> = ticks.iter().map(|[a, b]| [&a[..], b]).collect();
    let layout = runs.iter().try_fold(None, |_, run| spec.admit(*run).ok().map(Some))??;
    let (scratch, name) = (Scratch::new(c), "shot-rock");
    let routine = Routine::write(c, scratch, name, &spec, layout, lists);

    c.comment(format!("The game's side of {name}"));
    let mut rows = routine.capacity.map(|most| Rows {
        width: 2 * most,
        bytes: Vec::new(),
        pointer: c.array("row", 2),
    });
    let step = write_step(c, &routine, &rows);
    let mut roster = Roster::default();
    let mut events: Vec<_> = (runs.iter())
        .map(|run| {
            roster.update(*run, &spec, &layout, false);
            let targets = roster.targets.iter().copied().map(Some);
            let at_corner = |shot: Member| Member {
                before: layout.corner(shot.before),
                now: layout.corner(shot.now),
                ..shot
            };
            let shots = roster.shots.iter().map(|shot| shot.map(at_corner));
            let own_rows = [rows[0].add(shots), rows[1].add(targets)];
            (!roster.events.is_empty() || own_rows.contains(&true)).then(|| {
                let (start, before) = (c.here("events"), c.cycles());
                rows.iter()
                    .zip(own_rows)
                    .filter(|&(_, own)| own)
                    .for_each(|(rows, _)| rows.advance(c));
                let game = JSR + (c.cycles() - before) + RTS;
                routine.call_events(c, &roster, (rows[1].pointer, rows[1].width as i32));
                c.game().rts();
                (start, game)
            })
        })
        .collect();

    let tables = rows.each_ref().map(|rows| {
        let table = c.here("positions");
        c.bytes(rows.bytes.iter().copied());
        table
    });
    let reset = c.here("start rule");
    for (rows, table) in rows.iter().zip(tables) {
        c.ldd(imm(table - 2 * rows.width as i32)).std(ext(rows.pointer));
    }
    c.ldd(imm(routine.ends.first)).std(ext(routine.ends.next)).jsr(ext(routine.reset));
    c.jmp(ext(events[0].take()?.0));
    let calls = |events: Option<Call>| events.into_iter().chain([step]).collect();
    Some((reset, events.into_iter().map(calls).collect()))
}

/// Writes the subroutine that moves on to the next rows, and runs the rule.
fn write_step(c: &mut Coder, routine: &Routine, [shots, targets]: &[Rows; 2]) -> Call {
    let [shot_row, target_row] = [shots, targets].map(|rows| rows.width as i32);
    let (start, done, before) = (c.here("next rows"), c.label("done"), c.cycles());
    c.ldy(ext(shots.pointer)).leay(Y.at(shot_row)).sty(ext(shots.pointer));
    c.ldu(ext(targets.pointer)).leau(U.at(target_row)).stu(ext(targets.pointer));
    c.ldd(imm(routine.hits.first)).std(ext(routine.hits.next)).std(ext(routine.first_hit));
    let preparing = c.cycles() - before;
    c.step(Step::Busy).lda(ext(routine.busy)).beq(done);
    c.step(Step::Arguments).leax(Y.at(shot_row)).leau(U.at(target_row));
    routine.call(c, -target_row - 2);
    c.place(done);
    let before = c.cycles();
    c.game().ldd(ext(routine.hits.next)).subd(ext(routine.first_hit));
    (0..HIT_BYTES.ilog2()).for_each(|_| _ = c.lsra().rorb());
    c.addb(ext(HIT_COUNT)).stb(ext(HIT_COUNT)).note("the frame's number of hits");
    c.ldd(imm(routine.ends.first)).std(ext(routine.ends.next)).rts();
    (start, JSR + preparing + (c.cycles() - before))
}
