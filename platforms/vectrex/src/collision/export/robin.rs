//! Plays a rule's ticks to the routine of a round robin.

use super::{JMP, Piece, Run, Script, Shared};
use crate::collision::coder::Coder;
use crate::collision::exact::packed;
use crate::collision::robin::{self, Robin};
use crate::m6809::{ext, imm};
use beamtime::collision::{Body, BodyId, EdgeTest, RobinOptions};

/// The slots of one group. A body keeps its own for life.
#[derive(Default)]
struct Slots(Vec<Option<BodyId>>);

impl Slots {
    /// Frees the slots of the bodies that are not in `group`, and returns them.
    fn release(&mut self, group: &[Body]) -> Vec<usize> {
        let has_gone = |id: &mut BodyId| group.iter().all(|body| body.id != *id);
        (0..self.0.len()).filter(|&slot| self.0[slot].take_if(has_gone).is_some()).collect()
    }

    fn of(&mut self, body: &Body) -> usize {
        let find = |wanted| self.0.iter().position(|&id| id == wanted);
        let slot = find(Some(body.id)).or(find(None)).unwrap_or(self.0.len());
        self.0.resize(self.0.len().max(slot + 1), None);
        self.0[slot] = Some(body.id);
        slot
    }
}

pub(super) fn script(
    c: &mut Coder,
    shared: &mut Shared,
    name: &str,
    runs: &[Run],
    options: RobinOptions,
    most_hits: usize,
) -> Option<Script> {
    let test = options.edge_test?;
    let can_run = |run: &Run| {
        robin::handles(run.groups)
            && (test != EdgeTest::boxes() || EdgeTest::is_exact_on(run.groups))
    };
    runs.iter().all(can_run).then_some(())?;
    let robin = Robin::write(c, name, options, test, most_hits);

    c.comment(format!("The game's side of {name}"));
    let mut slots = <[Slots; 2]>::default();
    let runs = runs.iter().map(|run| {
        let [shots, targets] = run.groups;
        let gone = [slots[0].release(shots), slots[1].release(targets)];
        let shapes: Vec<_> = shots
            .iter()
            .map(|shot| shared.table(c, "shot shape", robin::shape_bytes(&shot.shape)))
            .collect();
        let details =
            targets.iter().flat_map(|target| robin::detail_bytes(target, slots[1].of(target)));
        let details = shared.table(c, "target details", details.collect());
        let positions = shared.table(
            c,
            "positions",
            targets.iter().flat_map(|target| packed(target.at)).collect(),
        );
        let records = c.here("shots");
        for (shot, shape) in shots.iter().zip(shapes) {
            c.bytes(robin::shot_bytes(shot, slots[0].of(shot))).words([shape]);
        }

        let start = c.here("robin tick");
        for (side, gone) in gone.iter().enumerate() {
            gone.iter().for_each(|&slot| robin.call_gone(c, side, slot));
        }
        let before = c.cycles();
        robin.empty_hits(c);
        let game = c.cycles() - before + JMP;
        c.ldx(imm(records)).ldu(imm(positions)).ldy(imm(details));
        c.ldd(imm(u16::from_be_bytes([shots.len() as u8, targets.len() as u8])))
            .jmp(ext(robin.run));
        vec![Piece::Call(start, game)]
    });
    Some(Script { runs: runs.collect(), reset: Some(robin.reset), cycles: None })
}
