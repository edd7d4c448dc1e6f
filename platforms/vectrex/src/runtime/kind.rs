//! Kinds of entity: which fields their records have, and where.
//!
//! A record has only the fields that its entity needs, so that 1,024 bytes go a long way. A value
//! that all the entities of a kind share, such as an intensity, is in the kind's code instead.

use beamtime::collision::GroupSet;
use beamtime::math::Rect;

/// The bytes at `rec_body` in the record of a body, which belong to the collision rules.
pub(crate) const BODY_BYTES: i32 = 4;

/// Offsets from `record.a09`.
pub(super) const HIGH: [i32; 2] = [-2, -1];
pub(super) const LOW: [i32; 2] = [0, 1];
pub(super) const NEXT: i32 = 2;
pub(super) const LOOK: i32 = 4;
pub(super) const BODY: i32 = 6;

/// A value that is the same for a whole kind, or else is in each record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Setting<T> {
    Shared(T),
    Own,
}

impl<T: PartialEq> Setting<T> {
    fn or(self, other: Self) -> Self {
        if self == other { self } else { Self::Own }
    }
}

/// When an entity is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Layer {
    Never,
    Always,
    /// If the frame has room.
    Decoration,
}

/// What a child needs to know of its parent's record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Parent {
    pub far: bool,
    pub angle: i32,
    pub zoom: i32,
}

/// What an entity's components make it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Family {
    pub label: &'static str,
    pub layer: Layer,
    /// Its groups, if it is a body.
    pub groups: Option<GroupSet>,
    pub on_screen: bool,
    /// Whether it wraps on y, and on x.
    pub wraps: [bool; 2],
    pub has_timer: bool,
    pub has_lifetime: bool,
    pub is_animated: bool,
    /// The number of its ancestors.
    pub depth: u8,
}

/// What an entity's values have called for. Its family keeps these, once one member has needed them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Needs {
    /// Positions of 16 bits.
    pub far: bool,
    /// A look that takes such a position.
    pub large: bool,
    /// Its place on the screen depends on the camera.
    pub scrolls: bool,
    /// For y, and for x: a velocity, and a byte for the position's fraction.
    pub moves: [bool; 2],
    pub fractions: [bool; 2],
    pub turns: bool,
    pub zooms: bool,
    pub intensity: Setting<u8>,
    pub area: Setting<Rect>,
}

impl Needs {
    /// What serves both.
    pub(super) fn or(self, other: Self) -> Self {
        let either = |a: [bool; 2], b: [bool; 2]| [a[0] | b[0], a[1] | b[1]];
        Self {
            far: self.far | other.far,
            large: self.large | other.large,
            scrolls: self.scrolls | other.scrolls,
            moves: either(self.moves, other.moves),
            fractions: either(self.fractions, other.fractions),
            turns: self.turns | other.turns,
            zooms: self.zooms | other.zooms,
            intensity: self.intensity.or(other.intensity),
            area: self.area.or(other.area),
        }
    }
}

/// Entities whose records are alike, and which the same code updates and draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kind {
    pub family: Family,
    pub needs: Needs,
    pub(super) parent: Option<Parent>,
}

/// The offset of each of a kind's own fields, or 0 for one that it lacks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub fractions: [i32; 2],
    pub velocities: [i32; 2],
    pub angle: i32,
    pub zoom: i32,
    pub intensity: i32,
    pub animation: i32,
    pub lifetime: i32,
    pub timer: i32,
    pub area: i32,
    pub parent: i32,
    /// The offsets of the record's first byte, of its first own field, and behind its last.
    pub start: i32,
    pub own: i32,
    pub end: i32,
}

impl Kind {
    pub(super) fn layout(&self) -> Layout {
        let Self { family, needs, parent } = self;
        let own = BODY + if family.groups.is_some() { BODY_BYTES } else { 0 };
        let mut end = own;
        let mut field = |is_needed: bool, bytes: i32| {
            end += if is_needed { bytes } else { 0 };
            if is_needed { end - bytes } else { 0 }
        };
        Layout {
            fractions: needs.fractions.map(|has| field(has, 1)),
            velocities: needs.moves.map(|has| field(has, 2)),
            angle: field(needs.turns, 1),
            zoom: field(needs.zooms, 2),
            intensity: field(needs.intensity == Setting::Own && family.layer != Layer::Never, 1),
            animation: field(family.is_animated, 3),
            lifetime: field(family.has_lifetime, 2),
            timer: field(family.has_timer, 5),
            area: field(needs.area == Setting::Own && family.wraps != [false; 2], 8),
            parent: field(parent.is_some(), 7),
            start: if needs.far { HIGH[0] } else { 0 },
            own,
            end,
        }
    }
}

impl Layout {
    /// The bytes of a record.
    pub fn size(&self) -> usize {
        (self.end - self.start) as usize
    }
}
