//! `auto` and `all-pairs` for a rule that is beyond the routines: any shapes, any coordinates, any
//! numbers. Its prices are estimates, for 16-bit code.

use super::exact::{Limit, Step};
use beamtime::budget::Price;
use beamtime::collision::{Body, BodyId, Changes, Groups, Meter, Op, Pairs, Test};

/// ldy ,u++ 9; ldd bottom,y 6; cmpd bottom,x 8; bge 3; leax ,y 4; cmpu <end 7; bne 3.
const CHECK_ORDER: Price = Price::estimated("check order", 40);
/// ldx -4,u 6; stx ,--u 8; sty -2,u 7; cmpd bottom,x 8; blt 3.
const MOVE_BACK: Price = Price::estimated("move back", 32);
/// ldx [first] 9; ldy [second] 10; ldd bottom,x 6; cmpd bottom,y 8; bgt 3; inc <first 6; and, to end
/// its scan, ldd top,x 6; cmpd bottom,y 8; ble 3.
const MERGE: Price = Price::estimated("merge", 59);
/// Sorting pays where there are this many pairs for each body.
const PAIRS_A_BODY: usize = 5;

/// A body's swept heights.
#[derive(Clone, Copy)]
struct Extent {
    id: BodyId,
    index: usize,
    bottom: i32,
    top: i32,
}

/// Each group in the order of its swept bottoms, which changes little from tick to tick.
#[derive(Default)]
pub(super) struct Wide {
    sorted: [Vec<Extent>; 2],
    listed: Vec<bool>,
}

fn body_count(groups: &Groups) -> usize {
    groups.a.len() + if groups.is_one_group() { 0 } else { groups.b.len() }
}

fn is_worth_sorting(groups: &Groups) -> bool {
    groups.pair_count() >= PAIRS_A_BODY * body_count(groups)
}

impl Wide {
    pub fn run(&mut self, pairs: &mut Pairs, auto: bool, Limit(cause): Limit) {
        let groups = pairs.groups;
        pairs.meter.charge(Step::Busy.price(), 1);
        if groups.pair_count() == 0 {
            return;
        }
        // The summary names a rule's first estimate, so this one is named for the cause.
        let call = pairs.meter.model().price(Op::Rule);
        pairs.meter.charge(Price::estimated(cause, call.cycles.0), 1);
        pairs.meter.count(Op::Body, body_count(groups));
        if !auto || !is_worth_sorting(groups) {
            let all = (0..groups.a.len()).flat_map(|i| (0..groups.b.len()).map(move |j| (i, j)));
            return all.for_each(|(i, j)| _ = pairs.sweep(i, j));
        }
        let moves = [self.sort(0, &groups.a), self.sort(1, &groups.b)];
        pairs.meter.charge(MOVE_BACK, moves[0] + if groups.is_one_group() { 0 } else { moves[1] });
        for price in [CHECK_ORDER, MERGE] {
            pairs.meter.charge(price, body_count(groups));
        }

        // Of two bodies that share a height, one has its bottom within the other.
        let [first, second] = &self.sorted;
        for a in first {
            let above = &second[second.partition_point(|b| b.bottom < a.bottom)..];
            above
                .iter()
                .take_while(|b| b.bottom < a.top)
                .for_each(|b| _ = pairs.sweep(a.index, b.index));
        }
        for b in second {
            let above = &first[first.partition_point(|a| a.bottom <= b.bottom)..];
            above
                .iter()
                .take_while(|a| a.bottom < b.top)
                .for_each(|a| _ = pairs.sweep(a.index, b.index));
        }
    }

    pub fn bound(&self, groups: &Groups, contacts: usize, test: &dyn Test, meter: &mut Meter) {
        let pairs = groups.pair_count();
        meter.charge(Step::Busy.price(), 1);
        Changes { started: pairs, kept: contacts, ended: pairs + contacts, shared: pairs }
            .count(meter);
        if pairs == 0 {
            return;
        }
        meter.count(Op::Rule, 1);
        meter.count(Op::Body, body_count(groups));
        test.bound(groups, pairs, meter);
        if is_worth_sorting(groups) {
            for price in [CHECK_ORDER, MERGE] {
                meter.charge(price, body_count(groups));
            }
            for count in [groups.a.len(), groups.b.len()] {
                meter.charge(MOVE_BACK, count * count / 2);
            }
        }
    }

    /// Brings a group's list up to date, and returns the moves that an insertion sort makes.
    fn sort(&mut self, side: usize, group: &[Body]) -> usize {
        let extent = |index: usize| {
            let (id, bounds) = (group[index].id, group[index].swept_bounds());
            Extent { id, index, bottom: bounds.min.y, top: bounds.max.y }
        };
        let (list, listed) = (&mut self.sorted[side], &mut self.listed);
        listed.clear();
        listed.resize(group.len(), false);
        list.retain_mut(|old| {
            let found = group.binary_search_by_key(&old.id, |body| body.id);
            found.map(|index| (*old, listed[index]) = (extent(index), true)).is_ok()
        });
        list.extend((0..group.len()).filter(|&index| !listed[index]).map(extent));
        let insert = |next: usize| {
            let place = list[..next].partition_point(|other| other.bottom <= list[next].bottom);
            list[place..=next].rotate_right(1);
            next - place
        };
        (0..group.len()).map(insert).sum()
    }
}
