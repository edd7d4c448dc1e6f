//! Declared prices of a game's systems.

use super::{Bytes, Cycles};
use bevy_ecs::prelude::*;
use std::any::TypeId;

/// What a system would cost the target machine: so many cycles a call, an entity or a hit.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Enemy;
/// # fn steer() {}
/// # fn think() {}
/// # let mut app = App::new();
/// app.add_systems(Update, steer.costs(Cycles(180).with_code(Bytes(70))));
/// app.add_systems(Update, think.costs(Cycles(100).per::<Enemy>().during_waits()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cost {
    pub(crate) each: Cycles,
    pub(super) lookups: Cycles,
    pub(crate) per: Per,
    pub(crate) during_waits: bool,
    pub(crate) code: Bytes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Per {
    Call,
    /// Each entity with this component.
    Entity(TypeId),
    /// Each hit of this type that the system has yet to read.
    Hit(TypeId),
    /// Each contact that goes on, which the gate is told of under this type.
    Contact(TypeId),
}

impl From<Cycles> for Cost {
    fn from(each: Cycles) -> Self {
        Self::new(each, Per::Call)
    }
}

impl Cycles {
    /// This many cycles for each entity that has the component `C`.
    pub fn per<C: Component>(self) -> Cost {
        Cost::new(self, Per::Entity(TypeId::of::<C>()))
    }

    /// This many cycles a call, [during waits](Cost::during_waits) where there are any.
    pub fn during_waits(self) -> Cost {
        Cost::from(self).during_waits()
    }

    /// This many cycles a call, [with lookups](Cost::with_lookups) of at most `most` more.
    pub fn with_lookups(self, most: Cycles) -> Cost {
        Cost::from(self).with_lookups(most)
    }

    /// This many cycles a call, from so many [bytes of code](Cost::with_code).
    pub fn with_code(self, code: Bytes) -> Cost {
        Cost::from(self).with_code(code)
    }
}

impl Cost {
    pub(crate) fn new(each: Cycles, per: Per) -> Self {
        Self { each, lookups: Cycles::ZERO, per, during_waits: false, code: Bytes(0) }
    }

    /// Lets the work run while the CPU waits for the picture, where it does not lengthen the frame.
    pub fn during_waits(self) -> Self {
        Self { during_waits: true, ..self }
    }

    /// Says that its [`Lookup`](crate::collision::Lookup)s take at most `most` cycles a call, an
    /// entity or a hit. The gate keeps that much back; the frame is charged only what they do take.
    pub fn with_lookups(self, most: Cycles) -> Self {
        Self { lookups: most, ..self }
    }

    /// Says how long the system's machine code would be. It takes that room whether or not it runs.
    pub fn with_code(self, code: Bytes) -> Self {
        Self { code, ..self }
    }

    /// What one more message of this type would add to its [`bound`](Self::bound).
    pub(crate) fn for_each(self, message: TypeId) -> Cycles {
        if self.message() == Some(message) { self.each + self.lookups } else { Cycles::ZERO }
    }

    /// The type of message that it is charged by, if it is.
    pub(crate) fn message(self) -> Option<TypeId> {
        if let Per::Hit(message) | Per::Contact(message) = self.per { Some(message) } else { None }
    }
}

/// The systems that declared this cost.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Priced(pub(crate) Cost);
