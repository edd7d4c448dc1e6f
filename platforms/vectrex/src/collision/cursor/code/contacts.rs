//! Contact memory, and the lists of hits and ends.

use super::{Array, BIT, HIT_BYTES, Routine, SLOT};
use crate::collision::cursor::Step::*;
use crate::collision::cursor::coder::Coder;
use crate::m6809::{Index, Index::*, Register, dir, imm};

impl Routine {
    /// The contact bit of the shot in `slot`, then the offset of its byte from a target's entry.
    #[cfg_attr(not(test), allow(dead_code, reason = "only the tests play the game's side"))]
    pub(super) fn contact_bit(&self, slot: usize) -> u16 {
        let offset = self.offset(Array::Contacts) + slot as i32 / 8;
        u16::from_be_bytes([1 << (slot % 8), offset as u8])
    }

    /// Sets Z if the target at `entry` is not in contact with the rank at X.
    pub(super) fn test_contact(&self, c: &mut Coder, entry: Index) {
        c.ldd(X.at(BIT)).bita(entry.plus_b());
    }

    fn flip_contact(&self, c: &mut Coder, entry: Index) {
        c.ldd(X.at(BIT)).eora(entry.plus_b()).sta(entry.plus_b());
    }

    /// Ends the contact with the rank at X, and adds the pair to the ends. It uses D and X.
    pub(super) fn end_contact(&self, c: &mut Coder, entry: Index) {
        let register = if entry == S { Register::S } else { Register::U };
        self.flip_contact(c, entry);
        c.tfr(register, Register::D).lda(X.at(SLOT));
        self.list_end(c);
    }

    /// The same in a handler, for a target that touches no other shot.
    pub(super) fn end_only_contact(&self, c: &mut Coder, rank: usize) {
        c.step(PartOnly).ldx(imm(0)).stx(self.own(Array::Contacts, 0));
        c.tfr(Register::S, Register::D).subb(imm(2)).lda(self.of_rank(rank, SLOT));
        self.list_end(c);
    }

    fn list_end(&self, c: &mut Coder) {
        c.ldx(dir(self.ends.next)).std(X.inc2()).stx(dir(self.ends.next));
    }

    /// Starts the contact with the rank that is being tested, for the box in A. The hit is at time
    /// 0, so it goes in front of the list with no sorting.
    pub(super) fn start_contact_at_once(&self, c: &mut Coder) {
        let (who, front) = (dir(self.scratch.who), dir(self.first_hit));
        c.ldx(dir(self.scratch.rank)).ora(X.at(SLOT)).sta(who);
        self.flip_contact(c, S);
        c.ldx(front).tfr(Register::S, Register::D).lda(who).std(X.dec2());
        c.ldd(imm(1)).std(X.dec2()).stx(front);
    }

    /// Starts the contact with the rank at X, for the box in A, and lists the hit in time order.
    /// It is quicker if the target is known to touch no other shot.
    pub(super) fn start_contact(&self, c: &mut Coder, is_only: bool, then: impl Fn(&mut Coder)) {
        let (v, hits) = (self.scratch, self.hits);
        let [later, earlier, place] = c.labels(["not the first", "earlier", "place"]);
        let write = |c: &mut Coder| {
            c.ldd(dir(v.best)).std(X.inc2());
            c.tfr(Register::S, Register::D).lda(dir(v.who)).std(X.inc2());
        };
        c.step(if is_only { StartOnly } else { Start }).ora(X.at(SLOT)).sta(dir(v.who));
        match is_only {
            true => _ = c.ldd(X.at(BIT)).sta(S.plus_b()),
            false => self.flip_contact(c, S),
        }
        c.ldx(dir(hits.next)).cmpx(imm(hits.first)).bne(later);
        write(c.step(ListHit));
        c.step(Move).stx(dir(hits.next));
        then(c);

        c.step_at(later, Lengthen).ldd(dir(hits.next)).addd(imm(HIT_BYTES)).std(dir(hits.next));
        c.step_at(earlier, Order)
            .lda(dir(v.best))
            .ldb(X.at(1 - HIT_BYTES))
            .mul()
            .std(dir(v.product));
        c.lda(X.at(-HIT_BYTES)).ldb(dir(v.best + 1)).mul().cmpd(dir(v.product)).bls(place);
        c.step(MoveHit).ldd(X.dec2()).std(X.at(HIT_BYTES)).ldd(X.dec2()).std(X.at(HIT_BYTES));
        c.cmpx(imm(hits.first)).bne(earlier);
        write(c.step_at(place, ListHit));
        then(c);
    }
}
