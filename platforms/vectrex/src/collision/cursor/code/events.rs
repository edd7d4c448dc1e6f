//! What a game calls when a body appears, goes, jumps or changes shape.

use super::edits::Quick;
use super::{AREAS, Array, BIT, CORNER_X, CORNER_Y, GAP, RANK, Routine, SLOT};
use crate::collision::cursor::coder::Coder;

use crate::collision::cursor::roster::{Event, Roster};
use crate::collision::cursor::{Edit, Step::*};
use crate::m6809::{Index::*, Label, Register, Value, dir, ext, imm};

#[derive(Clone, Copy)]
pub(super) struct Entries {
    /// This takes a shot's slot in B, and leaves X at its rank for the next three.
    find: Label,
    lift: Label,
    recall: Label,
    unlink: Label,
    /// This also takes its corner in X, its areas in Y and its bit in U.
    link: Label,
    /// This takes its areas in Y.
    reshape: Label,
    /// These take a target's entry in U.
    grow: Label,
    shrink: Label,
    /// This also takes its position in D, and twice its shape in Y.
    settle: Label,
    /// After the last event of a tick.
    refresh: Label,
}

impl Entries {
    pub fn new(c: &mut Coder) -> Self {
        let [find, lift, recall, unlink, link, reshape, grow, shrink, settle, refresh] =
            c.labels([
                "find shot",
                "lift shot",
                "recall shot",
                "unlink shot",
                "link shot",
                "reshape shot",
                "add target",
                "remove target",
                "place target",
                "refresh",
            ]);
        Self { find, lift, recall, unlink, link, reshape, grow, shrink, settle, refresh }
    }
}

impl Routine {
    /// Writes the calls that a game makes for the last events of `roster`. The targets' row for the
    /// start of the tick lies `ahead` bytes past the address in `row`.
    #[cfg_attr(not(test), allow(dead_code, reason = "only the tests play the game's side"))]
    pub fn call_events(&self, c: &mut Coder, roster: &Roster, (row, ahead): (Label, i32)) {
        if roster.events.is_empty() {
            return;
        }
        let e = self.events;
        c.step(Page).open_page();
        c.step(Wipe).clr(dir(self.careful));
        if self.is_cursor() {
            c.step(LastRow)
                .ldd(ext(row))
                .subd(imm(self.handlers - ahead))
                .std(dir(self.scratch.start));
            c.note("from a target's entry to where it starts the tick");
        }
        let find = |c: &mut Coder, slot: usize, then: Label| {
            c.step(CallWith).ldb(imm(2 * slot as u8)).jsr(ext(e.find));
            c.step(CallPlain).jsr(ext(then));
        };
        let link = |c: &mut Coder, slot: usize| {
            let shot = roster.shot(slot);
            c.step(CallLink)
                .ldx(imm(u16::from_be_bytes(self.layout.corner(shot.before))))
                .ldb(imm(2 * slot as u8));
            c.ldy(imm(self.shapes.areas[shot.shape]))
                .ldu(imm(self.contact_bit(slot)))
                .jsr(ext(e.link));
        };
        let call = |c: &mut Coder, place: usize, routine: Label| {
            c.step(Call).ldu(imm(self.entry(place))).jsr(ext(routine));
        };
        let settle = |c: &mut Coder, place: usize| {
            let target = roster.targets[place];
            c.step(Place)
                .ldd(imm(u16::from_be_bytes(target.before)))
                .ldy(imm(2 * target.shape as u16));
            call(c, place, e.settle);
        };
        for &event in &roster.events {
            match event {
                Event::AddShot(slot) => link(c, slot),
                Event::RemoveShot(slot) => find(c, slot, e.unlink),
                Event::TeleportShot(slot) => {
                    find(c, slot, e.lift);
                    link(c, slot);
                    find(c, slot, e.recall);
                }
                Event::ReshapeShot(slot) => {
                    c.step(Byte).ldy(imm(self.shapes.areas[roster.shot(slot).shape]));
                    find(c, slot, e.reshape);
                }
                Event::AddTarget(place) => {
                    call(c, place, e.grow);
                    settle(c, place);
                }
                Event::RemoveTarget(place) => call(c, place, e.shrink),
                Event::PlaceTarget(place) => settle(c, place),
            }
        }
        c.step(CallPlain).jsr(ext(e.refresh));
        c.step(Page).close_page();
    }

    /// `starts` are the places at which the unrolled code is entered, by the number of bodies.
    pub(super) fn events(&self, c: &mut Coder, starts: &[Label]) {
        c.comment("Shots come and go");
        self.find_and_recall(c);
        self.unlink(c);
        self.link(c);
        c.step_at(self.events.reshape, Reshape).sty(X.at(AREAS));
        self.edit_at(c, Edit::Doubt, 0);
        c.step(Return).rts();
        c.comment("Targets come and go");
        self.grow_and_shrink(c);
        self.settle(c);
        self.refresh(c, starts);
        self.write_reset(c);
    }

    /// Follows an edit of the rank at X and the `below` bytes of ranks under it.
    fn edit_at(&self, c: &mut Coder, edit: Edit, below: i32) {
        if self.is_cursor() {
            let [first, last] = self.edited().map(dir);
            c.step(Edited).tfr(Register::X, Register::D).stb(last).subb(imm(below)).stb(first);
            self.edit(c, edit);
        }
    }

    /// Makes sure that the target at U is tested against every shot.
    fn recall(&self, c: &mut Coder) {
        c.step(Pick).lda(imm(1)).sta(dir(self.careful));
        if self.is_cursor() {
            c.step(Everything).lda(imm(self.short(0))).ldb(dir(self.ceiling + 1)).subb(imm(RANK));
            self.set_range(c.step(Demote));
        }
    }

    fn find_and_recall(&self, c: &mut Coder) {
        let (e, rank) = (self.events, dir(self.scratch.rank));
        let again = c.label("next rank");
        c.step_at(e.find, Move).ldx(dir(self.ceiling));
        c.step_at(again, Climb).leax(X.at(-RANK)).cmpb(X.at(SLOT)).bne(again);
        c.step(Found).stx(rank).rts();
        c.place(e.recall);
        self.each_target(c, Quick::Never, |c, next| {
            c.step(Move).ldx(rank);
            self.test_contact(c.step(Contact), U);
            c.beq(next);
            self.recall(c);
        });
        c.step(Return).rts();
    }

    /// Ends the contacts of the rank at X, and takes it out. With no bit, it has none to end.
    fn unlink(&self, c: &mut Coder) {
        let again = c.label("close up");
        c.step_at(self.events.lift, Lift).ldd(imm(0)).std(X.at(BIT)).place(self.events.unlink);
        match self.is_cursor() {
            true => self.edit_at(c, Edit::Remove, 0),
            false => self.each_target(c, Quick::Never, |c, _| self.release(c)),
        }
        c.step(Move).ldx(dir(self.scratch.rank));
        c.step_at(again, CopyRank).leax(X.at(RANK));
        self.copy_rank(c, -RANK);
        c.cmpx(dir(self.ceiling)).bne(again);
        c.step(Unlinked).leax(X.at(-RANK)).stx(dir(self.ceiling)).rts();
    }

    /// Ranks a shot by where it starts the tick, among the corners of the last tick.
    fn link(&self, c: &mut Coder) {
        let (v, again) = (self.scratch, c.label("open up"));
        c.step_at(self.events.link, Link).stb(dir(v.who)).tfr(Register::X, Register::D);
        c.std(dir(v.time));
        c.stu(dir(v.best)).sty(dir(v.product));
        c.ldu(dir(self.ceiling)).leau(U.at(RANK)).stu(dir(self.ceiling)).leau(U.at(RANK));
        let words = [Register::D, Register::X, Register::Y];
        c.step_at(again, OpenUp).leau(U.at(-2 * RANK)).pulu(&words).leau(U.at(RANK)).pshu(&words);
        if self.shapes.areas.len() > 1 {
            c.step(CopyWord).ldd(U.at(AREAS - RANK)).std(U.at(AREAS));
        }
        c.step(Edge).ldb(dir(v.time + 1)).cmpb(U.at(CORNER_Y - 2 * RANK)).blo(again);
        c.step(Linked).leax(U.at(-RANK)).ldd(dir(v.time)).std(X.at(CORNER_X));
        c.clra().ldb(dir(v.who)).std(X.at(GAP)).ldd(dir(v.best)).std(X.at(BIT));
        c.ldd(dir(v.product)).std(X.at(AREAS));
        self.edit_at(c, Edit::Insert, RANK);
        c.step(Return).rts();
    }

    fn grow_and_shrink(&self, c: &mut Coder) {
        let (e, rank) = (self.events, dir(self.scratch.rank));
        let mark_end =
            |c: &mut Coder| _ = c.stx(dir(self.last)).ldd(imm(self.leave)).std(X.at(0)).rts();
        c.step_at(e.grow, Grow).ldd(imm(0)).std(self.field(U, Array::Contacts)).leax(U.at(2));
        mark_end(c);

        let [again, next] = c.labels(["each rank", "next rank"]);
        c.step_at(e.shrink, FirstTarget).ldx(imm(self.ranks)).bra(next);
        self.test_contact(c.step_at(again, Contact), U);
        c.beq(next);
        c.step(Move).stx(rank);
        self.end_contact(c.step(Release), U);
        c.step(Move).ldx(rank);
        c.step_at(next, NextRank).leax(X.at(RANK)).cmpx(dir(self.ceiling)).bne(again);
        c.step(Shrink).ldx(dir(self.last)).leax(X.at(-2)).ldd(X.at(0)).std(U.at(0));
        let arrays = [Array::Contacts, Array::Shape, Array::Proof, Array::ProofBelow];
        for &array in &arrays[..if self.is_cursor() { 4 } else { 2 }] {
            c.step(CopyWord).ldd(self.field(X, array)).std(self.field(U, array));
        }
        mark_end(c.step(Shrunk));
    }

    fn settle(&self, c: &mut Coder) {
        let apart = c.label("no contacts");
        c.step_at(self.events.settle, Settle)
            .std(dir(self.scratch.time))
            .tfr(Register::Y, Register::D);
        c.stb(self.field(U, Array::Shape)).ldx(self.field(U, Array::Contacts)).beq(apart);
        self.recall(c);
        c.step(Return).rts().place(apart);
        if self.is_cursor() {
            self.locate(c);
        }
        c.step(Return).rts();
    }

    /// Gives a target the handler for where it starts the tick, among the corners of the last tick.
    fn locate(&self, c: &mut Coder) {
        let v = self.scratch;
        let range = c.label("near");
        c.step(Compare).ldb(dir(v.time + 1)).ldx(imm(self.ranks));
        self.climb(c);
        c.step(Located).leax(X.at(-RANK)).stx(dir(v.at));
        self.sink(c, ext(v.time + 1));
        c.step(Guarded)
            .stx(dir(v.rank))
            .ldx(dir(v.at))
            .leay(X.at(-RANK))
            .cmpy(dir(v.rank))
            .bhi(range);
        c.step(Byte).lda(dir(v.time));
        self.install_by_side(c);
        c.step(Return).rts();
        c.step_at(range, Spanned).lda(dir(v.rank + 1)).ldb(dir(v.at + 1));
        self.set_range(c.step(Demote));
    }

    fn refresh(&self, c: &mut Coder, starts: &[Label]) {
        let table = c.here("starts");
        c.words(starts.iter().copied());
        let twice_shots =
            |c: &mut Coder| _ = c.ldd(dir(self.ceiling)).subd(imm(self.rank(1))).lsrb().lsrb();
        c.place(self.events.refresh);
        twice_shots(c.step(CountShots));
        c.stb(dir(self.busy));
        if self.is_cursor() {
            c.step(Vector).ldx(imm(table)).ldx(X.plus_b()).stx(dir(self.vector));
        } else {
            c.step(CountTargets).ldd(dir(self.last)).subd(imm(self.handlers + 2));
            c.stb(dir(self.last_place)).addb(imm(2));
            if let Some(lone) = self.lone {
                self.refresh_lone(c, lone, table);
            }
            let has_targets = c.label("has targets");
            c.step(Short).tstb().bne(has_targets);
            c.step(Byte).stb(dir(self.busy)).place(has_targets);
        }
        c.step(Return).rts();
    }

    /// Empties the rule, before its first tick.
    fn write_reset(&self, c: &mut Coder) {
        c.place(self.reset);
        let zero = Value::from(0);
        for (variable, value) in [
            (self.rank(0), zero),
            (self.rank(0) + GAP, zero),
            (self.rank(1), 255.into()),
            (self.rank(1) + GAP, 255.into()),
            (self.ceiling.into(), self.rank(1)),
            (self.last.into(), self.handlers.into()),
            (self.handlers.into(), self.leave.into()),
        ] {
            c.ldd(imm(value)).std(ext(variable));
        }
        c.clr(ext(self.busy)).clr(ext(self.careful));
        if let Some(lone) = self.lone {
            lone.reset(c);
        }
        c.rts();
    }
}
