//! Where a game keeps each body in the routine's rows, and what it tells the routine about them.

use super::spec::{Layout, Spec};
use beamtime::collision::{Body, BodyId};
use beamtime::math::IVec2;

/// A position as a row holds it: x with a sign, then y from the bottom.
pub fn packed(position: IVec2) -> [u8; 2] {
    [position.x as u8, (position.y + 128) as u8]
}

/// A body in a row.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub id: BodyId,
    /// Its place in its group.
    pub index: usize,
    pub shape: usize,
    pub before: [u8; 2],
    pub now: [u8; 2],
}

/// A call that the game makes before the rule runs. Each names a place in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    AddShot(usize),
    RemoveShot(usize),
    TeleportShot(usize),
    ReshapeShot(usize),
    /// The new target is the last.
    AddTarget(usize),
    /// The last target takes its place.
    RemoveTarget(usize),
    /// It was teleported or reshaped.
    PlaceTarget(usize),
}

/// The bodies of a rule. A shot keeps its slot for life, and the targets are kept without gaps.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub shots: Vec<Option<Member>>,
    pub targets: Vec<Member>,
    /// What led from the last tick to this one.
    pub events: Vec<Event>,
    listed: Vec<bool>,
}

impl Roster {
    /// Takes in the rule's groups. `after_gap` says that ticks have gone by since the last ones.
    pub fn update(&mut self, groups: [&[Body]; 2], spec: &Spec, layout: &Layout, after_gap: bool) {
        let [shots, targets] = layout.arrange(groups);
        let member = |side: usize, index: usize| {
            let body = &[shots, targets][side][index];
            let shape = spec.shape_number(layout, side, &body.shape);
            Member { id: body.id, index, shape, before: packed(body.start()), now: packed(body.at) }
        };
        self.events.clear();
        self.remove_missing(shots, targets);

        self.listed.clear();
        self.listed.resize(shots.len(), false);
        for (slot, old) in self.shots.iter_mut().enumerate() {
            let Some(old) = old else { continue };
            let old = std::mem::replace(old, member(0, old.index));
            self.listed[old.index] = true;
            if shots[old.index].placed || after_gap {
                self.events.push(Event::TeleportShot(slot));
            } else if shots[old.index].reshaped {
                self.events.push(Event::ReshapeShot(slot));
            }
        }
        for index in (0..shots.len()).filter(|&index| !self.listed[index]) {
            let slot = self.shots.iter().position(Option::is_none).unwrap_or(self.shots.len());
            self.shots.resize(self.shots.len().max(slot + 1), None);
            self.shots[slot] = Some(member(0, index));
            self.events.push(Event::AddShot(slot));
        }

        self.listed.clear();
        self.listed.resize(targets.len(), false);
        for (place, old) in self.targets.iter_mut().enumerate() {
            *old = member(1, old.index);
            self.listed[old.index] = true;
            if targets[old.index].placed || targets[old.index].reshaped || after_gap {
                self.events.push(Event::PlaceTarget(place));
            }
        }
        for index in (0..targets.len()).filter(|&index| !self.listed[index]) {
            self.events.push(Event::AddTarget(self.targets.len()));
            self.targets.push(member(1, index));
        }
    }

    /// The shot in `slot`, which must hold one.
    pub fn shot(&self, slot: usize) -> Member {
        self.shots[slot].expect("events and ranks name only slots that are in use")
    }

    /// Drops the members that have gone, and finds the others in their groups. The targets go first,
    /// because a shot's events read their row.
    fn remove_missing(&mut self, shots: &[Body], targets: &[Body]) {
        let is_found = |member: &mut Member, group: &[Body]| {
            let found = group.binary_search_by_key(&member.id, |body| body.id);
            found.map(|index| member.index = index).is_ok()
        };

        for place in (0..self.targets.len()).rev() {
            if !is_found(&mut self.targets[place], targets) {
                self.targets.swap_remove(place);
                self.events.push(Event::RemoveTarget(place));
            }
        }
        for (slot, shot) in self.shots.iter_mut().enumerate() {
            if shot.take_if(|shot| !is_found(shot, shots)).is_some() {
                self.events.push(Event::RemoveShot(slot));
            }
        }
    }
}
