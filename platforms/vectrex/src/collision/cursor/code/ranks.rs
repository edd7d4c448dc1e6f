//! Keeping the shots in order of height.

use super::{CORNER_X, CORNER_Y, GAP, RANK, Routine, SLOT};
use crate::collision::cursor::coder::{Coder, PAGE};
use crate::collision::cursor::{Edit, Step::*};
use crate::m6809::{Index::*, Label, Register, dir, ext, imm};

impl Routine {
    /// Copies each shot's corner and works out its gap, from the top down, and swaps shots that have
    /// crossed. Returns where that starts, for each number of shots. It ends by falling through.
    pub(super) fn ranking(&self, c: &mut Coder) -> Vec<Label> {
        let starts: Vec<_> = (0..=self.capacity[0]).map(|_| c.label("rank shot")).collect();
        let swap = c.label("swap");
        self.swap(c, swap);
        for rank in (1..starts.len()).rev() {
            let is_highest = rank == self.capacity[0];
            c.step_at(starts[rank], if is_highest { Highest } else { Rank });
            c.ldb(self.of_rank(rank, SLOT)).ldd(X.plus_b()).std(self.of_rank(rank, CORNER_X));
            if is_highest {
                c.comb().stb(self.of_rank(rank, GAP)).note("no shot can be above it");
                continue;
            }
            let (crowded, next) = (c.label("crowded"), starts[rank - 1]);
            let [corner, above] = [rank, rank + 1].map(|rank| self.of_rank(rank, CORNER_Y));
            c.subb(above).negb().stb(self.of_rank(rank, GAP)).cmpb(self.height()).bge(next);
            c.step(Short).tstb().bpl(crowded);
            c.step(Crossed).ldb(above).cmpb(corner).bhs(next);
            c.step(CallWith).ldb(imm(self.short(rank))).jsr(ext(swap));
            c.step(Jump).jmp(ext(starts[rank + 1]));
            c.step_at(crowded, Wipe).clr(self.of_rank(rank + 1, GAP));
            c.note("no gap: its cell reaches two shots");
        }
        c.place(starts[0]);
        starts
    }

    /// Copies the rank at X to the place of the one `by` bytes on.
    pub(super) fn copy_rank(&self, c: &mut Coder, by: i32) {
        (0..RANK).step_by(2).for_each(|word| _ = c.ldd(X.at(word)).std(X.at(word + by)));
    }

    /// The routine that swaps the rank in B with the one above. It keeps X, Y and U.
    fn swap(&self, c: &mut Coder, swap: Label) {
        let [first, last] = self.edited();
        c.step_at(swap, Swap).pshs(&[Register::X, Register::U]).ldx(imm(PAGE)).abx();
        c.stb(dir(first)).addb(imm(RANK)).stb(dir(last));
        for word in (0..RANK).step_by(2) {
            c.ldd(X.at(word)).ldu(X.at(word + RANK)).stu(X.at(word)).std(X.at(word + RANK));
        }
        self.edit(c, Edit::Doubt);
        c.step(Restore).puls(&[Register::X, Register::U, Register::Pc]);
    }
}
