//! A kind of entity for a port, where each has the one layout that serves it all through a run.

use super::kind::{HIGH, Kind, LOW, Layout, Parent, Setting};
use super::update::{self, area_words};
use super::{Layer, List};
use crate::board::Board;
use beamtime::math::Rect;

impl Kind {
    /// Gives it all that `other` has, too.
    pub fn widen(&mut self, other: &Self) {
        let (family, theirs) = (&mut self.family, other.family);
        family.groups = family.groups.or(theirs.groups);
        family.wraps = [0, 1].map(|axis| family.wraps[axis] | theirs.wraps[axis]);
        family.has_timer |= theirs.has_timer;
        family.has_lifetime |= theirs.has_lifetime;
        family.is_animated |= theirs.is_animated;
        if family.layer == Layer::Never {
            family.layer = theirs.layer;
        }
        self.needs = self.needs.or(other.needs);
    }

    /// Makes it a child of the entities of `parents`, or of none.
    pub fn adopt(&mut self, parents: Option<&List>) {
        self.parent = parents.map(|List { kind, layout, .. }| Parent {
            far: kind.needs.far,
            angle: layout.angle,
            zoom: layout.zoom,
        });
        self.needs.turns |= self.parent.is_some_and(|parent| parent.angle != 0);
    }
}

impl List {
    /// Links an empty list. Returns it with any routines that it needs: one for its timers, which the
    /// engine counts before the game's systems, and one for the rest of its update.
    pub fn link_for_port(board: &mut Board, kind: Kind, name: &str) -> (Self, [Option<u16>; 2]) {
        board.link("entities", &format!("\n; The kind `{name}`\nfirst_{name}_record: rmb 2"));
        let (layout, head) = (kind.layout(), board.address(&format!("first_{name}_record")));
        let (mut timers, mut rest) = (kind, kind);
        (timers.family.has_lifetime, timers.family.is_animated, timers.parent) =
            (false, false, None);
        (timers.family.wraps, timers.needs.moves) = ([false; 2], [false; 2]);
        rest.family.has_timer = false;
        let routines = [
            update::link(board, &timers, &Layout { timer: layout.timer, ..timers.layout() }, head),
            update::link(board, &rest, &Layout { timer: 0, ..layout }, head),
        ];
        (Self::empty(kind, layout, head), routines)
    }
}

impl Layout {
    /// The offsets of the high and the low byte of its position, on y or on x.
    pub fn position(axis: usize) -> [i32; 2] {
        [HIGH[axis], LOW[axis]]
    }

    /// The bytes of the field for an area of its own.
    pub fn area_bytes(area: Setting<Rect>) -> Vec<u8> {
        let area = if let Setting::Shared(area) = area { area } else { Rect::EMPTY };
        area_words(area).map(u16::to_be_bytes).concat()
    }
}
