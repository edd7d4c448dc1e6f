//! An entity as the engine has it at the end of a tick's motion, and the record that leads there.
//!
//! The engine has already moved the entity when the runtime runs. So each field gets the value from
//! which the runtime's own step arrives at the engine's. Unless the game has changed something, the
//! field holds that value already, and an export has nothing to play back.

use super::kind::{Family, HIGH, Kind, LOOK, LOW, Layout, Needs, Setting};
use super::update::area_words;
use beamtime::math::{Angle, Fixed, FixedVec2, IVec2, Rect};
use beamtime::motion::Timer;
use bevy_ecs::prelude::*;

/// An entity, and which of its pictures. Each picture after the first has a record of its own.
pub(crate) type Key = (Entity, u8);

/// What a record is to hold once the runtime has updated it.
#[derive(Clone, Copy)]
pub(crate) struct State {
    pub key: Key,
    pub family: Family,
    /// Its place in the world, and what the camera takes from that.
    pub at: FixedVec2,
    pub scroll: IVec2,
    /// Its place for a kind that does not scroll, which for all but a body is on the screen.
    pub unscrolled: FixedVec2,
    pub velocity: FixedVec2,
    pub area: Rect,
    pub angle: Option<Angle>,
    pub zoom: Fixed,
    pub intensity: u8,
    pub timer: Option<Timer>,
    pub lifetime: u32,
    pub picture: Picture,
    pub child: Option<Child>,
}

/// The state of each record in this tick: parents before their children, and then the oldest first.
#[derive(Resource, Default)]
pub(crate) struct States(pub Vec<State>);

/// What a record holds of its picture.
#[derive(Clone, Copy, Default)]
pub(crate) struct Picture {
    pub look: u16,
    /// Whether any of its looks needs the whole of its position, and not just two bytes.
    pub is_large: bool,
    pub playing: Option<Playing>,
}

/// How far an animation has come.
#[derive(Clone, Copy)]
pub(crate) struct Playing {
    /// The address of its present step.
    pub step: u16,
    /// The end of its table, if that leads back to this step, and otherwise the step itself.
    pub end: u16,
    /// Whether this is that step's first tick.
    pub has_stepped: bool,
    /// The ticks that the step has left, this one included.
    pub left: u32,
    /// Whether its steps set the look.
    pub has_looks: bool,
}

/// Where a child is against its parent, after the parent's flips.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub parent: Entity,
    pub offset: IVec2,
    pub angle: Angle,
}

/// The bytes of one step of an animation.
pub(crate) const STEP_BYTES: u16 = 3;

/// A copy of a record, by its offsets.
pub(super) struct Image([u8; 64]);

impl Image {
    pub fn new(layout: &Layout, bytes: &[u8]) -> Self {
        let mut image = Self([0; 64]);
        image.set(layout.start, bytes);
        image
    }

    pub fn get(&self, start: i32, end: i32) -> &[u8] {
        &self.0[(start - HIGH[0]) as usize..(end - HIGH[0]) as usize]
    }

    fn byte(&self, offset: i32) -> u8 {
        self.get(offset, offset + 1)[0]
    }

    fn word(&self, offset: i32) -> u16 {
        u16::from_be_bytes([self.byte(offset), self.byte(offset + 1)])
    }

    fn set(&mut self, offset: i32, bytes: &[u8]) {
        self.0[(offset - HIGH[0]) as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    /// Sets one of a kind's own fields, if it has that one.
    fn set_field(&mut self, offset: i32, bytes: &[u8]) {
        if offset != 0 {
            self.set(offset, bytes);
        }
    }
}

fn y_and_x(vector: FixedVec2) -> [i32; 2] {
    [vector.y.to_bits(), vector.x.to_bits()]
}

fn word(count: u32) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}

impl State {
    /// What it needs of a record in this tick.
    pub(super) fn needs(&self) -> Needs {
        let scrolls = self.unscrolled.floor() != self.at.floor() - self.scroll;
        let is_far = y_and_x(self.unscrolled).iter().any(|&bits| i16::try_from(bits).is_err());
        let moves = y_and_x(self.velocity).map(|speed| speed != 0);
        let fractions = y_and_x(self.at).map(|bits| bits & 0xFF != 0);
        let is_placed_in_words = !self.wraps_in_bytes() || self.child.is_some();
        Needs {
            far: is_far || scrolls || is_placed_in_words || self.picture.is_large,
            large: self.picture.is_large,
            scrolls,
            moves,
            fractions: [moves[0] | fractions[0], moves[1] | fractions[1]],
            turns: self.angle.is_some(),
            zooms: self.zoom != Fixed::ONE,
            intensity: Setting::Shared(self.intensity),
            area: Setting::Shared(self.area),
        }
    }

    /// Whether a byte holds its area, with room to tell a step over one edge from one over the other.
    fn wraps_in_bytes(&self) -> bool {
        let Rect { min, max } = self.area;
        let axes = [(min.y, max.y), (min.x, max.x)].into_iter().zip(y_and_x(self.velocity));
        axes.zip(self.family.wraps).filter(|(_, wraps)| *wraps).all(|(((min, max), speed), _)| {
            let room = (256 - (max - min)) / 2;
            min >= -128 && max <= 128 && speed.unsigned_abs() <= (room as u32) << 8
        })
    }

    fn place(&self, kind: &Kind) -> [i32; 2] {
        y_and_x(if kind.needs.scrolls { self.at } else { self.unscrolled })
    }

    /// Changes `image` so that the runtime's update makes it this state.
    pub(super) fn write_before(&self, kind: &Kind, layout: &Layout, image: &mut Image) {
        if self.child.is_none() {
            (0..2).for_each(|axis| self.write_position(kind, layout, axis, image));
        }
        for (offset, speed) in layout.velocities.into_iter().zip(y_and_x(self.velocity)) {
            image.set_field(offset, &(speed as i16).to_be_bytes());
        }
        if kind.parent.is_none_or(|parent| parent.angle == 0) {
            image.set_field(layout.angle, &[self.angle.unwrap_or_default().0]);
        }
        image.set_field(layout.zoom, &word(self.zoom.abs().to_bits() as u32).to_be_bytes());
        image.set_field(layout.intensity, &[self.intensity]);
        image.set_field(layout.lifetime, &word(self.lifetime.saturating_add(1)).to_be_bytes());
        if layout.area != 0 {
            image.set(layout.area, area_words(self.area).map(u16::to_be_bytes).as_flattened());
        }
        if let Some(timer) = self.timer {
            let again = if timer.repeats() { word(timer.length().0) } else { 0 };
            let left = match timer.left().0 {
                _ if timer.rang() => 1,
                0 => 0,
                left => word(left.saturating_add(1)),
            };
            image.set(layout.timer, [left, again].map(u16::to_be_bytes).as_flattened());
        }
        if let Some(Child { offset, angle, .. }) = self.child {
            image.set(
                layout.parent + 2,
                [offset.y, offset.x].map(|n| (n as i16).to_be_bytes()).as_flattened(),
            );
            image.set(layout.parent + 6, &[angle.0]);
        }
        self.write_look(layout, image);
    }

    fn write_position(&self, kind: &Kind, layout: &Layout, axis: usize, image: &mut Image) {
        let bits = if kind.needs.far { 0xFF_FFFF } else { 0xFFFF };
        let (moves, fraction) = (kind.needs.moves[axis], layout.fractions[axis]);
        let speed = if moves { y_and_x(self.velocity)[axis] as i16 } else { 0 };
        let before = self.place(kind)[axis].wrapping_sub(speed.into());
        if moves && kind.family.wraps[axis] {
            let held = [0, image.byte(HIGH[axis]), image.byte(LOW[axis]), image.byte(fraction)];
            let (held, size) =
                (i32::from_be_bytes(held), i32::from(area_words(self.area)[2 * axis + 1]) << 8);
            if [size, -size].into_iter().any(|jump| (held + jump) & bits == before & bits) {
                return;
            }
        }
        let [_, high, low, part] = before.to_be_bytes();
        image.set(HIGH[axis], &[high]);
        image.set(LOW[axis], &[low]);
        if moves {
            image.set(fraction, &[part]);
        }
    }

    fn write_look(&self, layout: &Layout, image: &mut Image) {
        if self.picture.playing.is_none_or(|playing| !(playing.has_stepped && playing.has_looks)) {
            image.set(LOOK, &self.picture.look.to_be_bytes());
        }
        if let Some(Playing { step, end, has_stepped, left, .. }) = self.picture.playing {
            let left = u8::try_from(left.saturating_add(1)).unwrap_or(u8::MAX);
            let next = if has_stepped { step } else { step + STEP_BYTES };
            // After its last step, an animation comes to its first by way of its table's end.
            let is_at_end = has_stepped && image.word(layout.animation + 1) == end;
            let (left, next) =
                (if has_stepped { 1 } else { left }, if is_at_end { end } else { next });
            image.set(layout.animation, &[left]);
            image.set(layout.animation + 1, &next.to_be_bytes());
        }
    }

    /// The bytes of its position in which `image` is wrong after the update, with their offsets. A
    /// child can be a unit out, since the runtime adds whole units, and a body that the game has put
    /// outside its area is not wrapped until the next tick.
    pub(super) fn corrections(
        &self,
        kind: &Kind,
        image: &Image,
    ) -> impl Iterator<Item = (i32, [u8; 2])> {
        let [[_, y_high, y, _], [_, x_high, x, _]] = self.place(kind).map(i32::to_be_bytes);
        let high = kind.needs.far.then_some((HIGH[0], [y_high, x_high]));
        let wanted = high.into_iter().chain([(LOW[0], [y, x])]);
        wanted.filter(|(offset, bytes)| image.word(*offset) != u16::from_be_bytes(*bytes))
    }
}
