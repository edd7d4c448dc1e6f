//! The most that a routine can cost, from the numbers of bodies alone.

use super::Step::{self, *};
use super::areas::CLEAR_AREAS;
use super::spec::{Layout, MOST_SHOTS, Method, Spec};
use super::{Model, Tally};
use beamtime::collision::Body;

/// Three inner areas, and three ways to stand to the envelope on each axis.
const MOST_LANE_CODES: usize = 8 * 3 * 3;

/// The most steps that one tick of `groups` can take.
///
/// `spec` has admitted these groups and all before them. `model` has run the last tick that was run,
/// which may be several ticks back: a body that it does not know pays for its going in advance.
pub fn bound(
    groups: [&[Body]; 2],
    spec: &Spec,
    layout: &Layout,
    model: Option<&Model>,
    after_gap: bool,
) -> Tally {
    let events = [0, 1].map(|side| events(groups[side], side, model, after_gap));

    let mut tally = Tally::default();
    let mut add =
        |times: usize, steps: &[Step]| steps.iter().for_each(|&step| tally.add(step, times));
    add(1, &[Busy]);
    let [shots, most_targets] = spec.capacity(layout).map(|most| most.max(1));
    // A tick that runs before the groups change places has the first as its shots.
    let shots = shots.max(groups[0].len().min(MOST_SHOTS));
    let is_cursor = layout.method == Method::Cursor;
    // The events of a scan's targets are cheap, if the second group is sure to be the targets.
    let layouts = [Some(layout), model.map(|model| &model.layout)];
    let in_order = layouts.into_iter().flatten().all(|layout| layout.arrange([0, 1]) == [0, 1]);
    let (all, cheap) = (events[0] + events[1], if in_order && !is_cursor { events[1] } else { 0 });
    add(
        all.min(1),
        &[Page, Wipe, CallPlain, CountShots, CountTargets, LoneVectors, Short, Byte, Return, Page],
    );
    event(&mut add, all - cheap, [shots, most_targets], is_cursor);
    add(cheap, &[Call, Grow, Place, Call, Settle, Pick, Return]);
    add(cheap, &[FirstTarget, NextRank, Shrink, CopyWord, CopyWord, Shrunk]);
    add(cheap * shots, &[Contact, NextRank, Move, Release, Move]);
    let (pairs, targets) =
        (groups[0].len() * groups[1].len(), groups[0].len().max(groups[1].len()));
    if pairs > 0 {
        scan(&mut add, shots, targets, pairs);
        pair(&mut add, pairs, spec.box_count(), is_cursor);
    }
    if is_cursor {
        cursor(&mut add, shots, targets);
    }
    tally
}

/// The most events that the rule's group number `side` can bring.
fn events(group: &[Body], side: usize, model: Option<&Model>, after_gap: bool) -> usize {
    let known = model.map_or(Vec::new(), |model| {
        let (shots, targets) = (model.roster.shots.iter().flatten(), &model.roster.targets);
        let is_shots = model.layout.arrange([0, 1])[0] == side;
        if is_shots { shots.collect() } else { targets.iter().collect() }
    });
    let kept = known.iter().filter(|member| group.iter().any(|body| body.id == member.id)).count();
    let changed = group.iter().filter(|body| body.placed || body.reshaped || after_gap).count();
    2 * (group.len() - kept) + (known.len() - kept) + changed
}

type Add<'a> = &'a mut dyn FnMut(usize, &[Step]);

/// Each event is priced as the dearest, a shot's teleport, with a target's removal on top.
fn event(add: Add, events: usize, [shots, targets]: [usize; 2], is_cursor: bool) {
    add(
        2 * events,
        &[
            CallWith, Move, Found, CallPlain, Constant, Jump, Byte, Pass, Move, AnyMore, Return,
            Return,
        ],
    );
    add(
        events,
        &[
            Lift, Move, CopyRank, Unlinked, CallLink, Link, OpenUp, CopyWord, Edge, Linked,
            LastRow, Pick,
        ],
    );
    add(events * shots, &[Climb, Climb, CopyRank, OpenUp, CopyWord, Edge]);
    add(
        2 * events * targets.max(shots),
        &[Byte, Pass, Move, AnyMore, Onward, Move, Contact, Release],
    );
    if is_cursor {
        add(2 * events, &[Edited, Constant, Jump, Byte, Pass, Move, AnyMore]);
        add(2 * events * targets, EDIT);
    }
}

const EDIT: &[Step] = &[
    Fetch, FetchRange, Compare, Compare, Compare, Compare, Narrow, Compare, Pick, WasAt, Flank, Is,
    Unproved, Demote, Byte, Pass, Move, AnyMore, Onward,
];

/// A lone shot's passes, or the scan's.
fn scan(add: Add, shots: usize, targets: usize, pairs: usize) {
    add(1, &[Arguments, CallLone, Bound, Rebuild, Nudge, Rebuilt, Watch, Nudge, Wait, Calm]);
    add(2, &[Sieve, Sieved, Constant, NextLow]);
    add(targets, &[Bound, Bound, Low, Low, NextLow]);
    add(1, &[Scan, Scanned]);
    add(shots, &[Shot, Nudge, Byte, ShotBefore, Nudge, Byte, Rows, Skip, NextShot, Jump]);
    add(pairs, &[NextLow, StillLow, Risen, Bound, LowSide, Short, Side, Skip]);
    add(pairs, &[CallPlain, VisitLow, VisitedLow]);
}

fn cursor(add: Add, shots: usize, targets: usize) {
    let swaps = shots * (shots - 1) / 2;
    add(1, &[Enter, Walk, Next, Leave]);
    add(shots + 2 * swaps, &[Rank, Short, Crossed]);
    add(swaps, &[CallWith, Swap, Restore, Jump, Constant, Jump, Byte, Pass, Move, AnyMore]);
    add(swaps * targets, EDIT);
    // A handler that fails in the dearest way, and the general case besides.
    add(targets, &[Near, Edge, Ascend, Call, Passing, LookUp, Bound, Move, Jump, Jump]);
    add(targets, &[FromAnywhere, LookUp, Skip, Started, LookUp, Bound, Call, Lanes, GiveUp]);
    add(targets * MOST_LANE_CODES, &[Short]);
    add(targets, &[FallBack, General, Move, Move, Move, Guard, EachRank, Climb, Climb, Is]);
    add(targets, &[Choose, Bound, Depth, Short, Sided, Beneath, Is, Short, SetRange, Next]);
    add(
        targets * shots,
        &[Compare, Compare, Sided, Compare, Sunk, Nudge, Compare, WasBesideAny, Short, HandOver],
    );
    add(targets * shots, &[Neared, Offset, LookUp, Bound, Bound, Move, Move, CallPlain, Resume]);
    add(
        targets * shots,
        &[Lowered, WasBesideAny, Short, Short, WasBesideAny, Short, Proved, Proved],
    );
    add(targets * shots, &[Climb, Climb, Is, Level, Sink, EachRank, Compare, Edge, Short]);
    add(targets * shots, &[WasBesideAny, Short, CallPlain, Tested, Short, KeepKind]);
}

/// Every pair crosses every box, starts a contact that sorts before all others, and ends it.
fn pair(add: Add, pairs: usize, boxes: usize, is_cursor: bool) {
    add(
        pairs,
        &[
            Contact, Meet, Short, CloseInX, Before, LookUp, Swapping, LookUp, Compare, Short,
            Short, Areas, PickShape,
        ],
    );
    add(pairs, &[AimX, AimY, Aimed, Nudge, Nudge, Move, Jump, Compare]);
    add(pairs, &[Struck, Start, Lengthen, ListHit, Jump, Areas, PickShape, Ended, Return]);
    add(pairs * boxes, &[BoxX, Bound, BoxX, Bound, Jump, Distance, Distance, Cross, Enters, Cross]);
    add(pairs * boxes, &[Compare, Take, AreaX, Bound]);
    add(pairs * (boxes - 1), &[Sooner]);
    add(pairs * (pairs - 1) / 2, &[Order, MoveHit]);
    if is_cursor {
        add(pairs, &[Classify, Short, Areas, PickShape, Prove, Answer]);
        add(pairs * CLEAR_AREAS, &[AreaX, Bound]);
    }
}
