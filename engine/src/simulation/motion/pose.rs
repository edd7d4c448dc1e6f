//! Where an entity is seen. Pictures and colliders both take their place from here.

use super::{Animation, Camera, Flip, OnScreen, Parallax, Position, Rotation, Trail, Zoom};
use crate::budget::Ledger;
use crate::math::{Angle, FineAngle, Fixed, FixedVec2, IVec2};
use crate::{Chores, Problems};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;

/// Where an entity is seen and which way round, once its parents and the camera are counted in.
/// Its picture and its collider are flipped, then zoomed, then turned.
///
/// ```
/// # use beamtime::prelude::*;
/// # use bevy_ecs::system::RunSystemOnce;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// let ship = app.world_mut().spawn((Position::new(100, 0), Rotation(Angle::HALF))).id();
/// let pose = app.world_mut().run_system_once(move |poses: Poses| poses.of(ship)).unwrap();
/// let nose = pose.place(FixedVec2::new(8, 0));
/// assert_eq!((nose.floor(), pose.angle()), (ivec2(92, 0), Angle::HALF));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    /// Its place in the world. For an entity that is [`OnScreen`], that is the place behind it.
    pub at: FixedVec2,
    /// Its place on the screen.
    pub on_screen: IVec2,
    /// How it is mirrored.
    pub flip: Flip,
    /// How many times its own size it is.
    pub zoom: Fixed,
    /// The frame that its [`Animation`] is on.
    pub frame: usize,
    pub(crate) angle: FineAngle,
    /// What the camera adds to `at`, for an entity that does not scroll with the world.
    pub(crate) carried: IVec2,
}

impl Pose {
    pub(crate) const ORIGIN: Self = Self {
        at: FixedVec2::ZERO,
        on_screen: IVec2::ZERO,
        flip: Flip { x: false, y: false },
        zoom: Fixed::ONE,
        frame: 0,
        angle: FineAngle::ZERO,
        carried: IVec2::ZERO,
    };

    /// How far it is turned.
    pub fn angle(&self) -> Angle {
        self.angle.floor()
    }

    /// Where `point` of the entity's own shape is in the world, such as the muzzle of a gun.
    pub fn place(&self, point: FixedVec2) -> FixedVec2 {
        let point = self.flipped(point) * self.zoom;
        self.at
            + if self.angle == FineAngle::ZERO { point } else { self.angle.rotor().rotate(point) }
    }

    /// The move that a child must make to go this `way` in the world.
    pub(crate) fn own_way(&self, way: FixedVec2) -> FixedVec2 {
        let unturned = self.flipped((-self.angle).rotor().rotate(way));
        if self.zoom == 0 { FixedVec2::ZERO } else { unturned / self.zoom }
    }

    fn flipped(&self, FixedVec2 { x, y }: FixedVec2) -> FixedVec2 {
        FixedVec2 { x: if self.flip.x { -x } else { x }, y: if self.flip.y { -y } else { y } }
    }

    /// Its place in the world when the camera is at the origin.
    pub fn unscrolled(&self) -> FixedVec2 {
        self.at - self.carried.into()
    }

    /// The pose of a child, from the one that it has against this parent.
    pub(super) fn of_child(&self, child: Self) -> Self {
        let is_mirror = self.flip.x != self.flip.y;
        Self {
            at: self.place(child.at),
            flip: Flip { x: self.flip.x != child.flip.x, y: self.flip.y != child.flip.y },
            zoom: self.zoom * child.zoom,
            angle: self.angle + if is_mirror { -child.angle } else { child.angle },
            ..child
        }
    }

    /// Whether a shape looks the same in both.
    #[inline]
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        (self.flip, self.zoom, self.frame, self.angle)
            == (other.flip, other.zoom, other.frame, other.angle)
    }
}

/// All of an entity's own components that decide its pose.
#[derive(QueryData)]
pub(crate) struct Placing {
    pub position: Option<&'static Position>,
    pub trail: Option<&'static Trail>,
    pub parent: Option<&'static ChildOf>,
    posing: (Option<&'static Flip>, Option<&'static Zoom>, Option<&'static Rotation>),
    animation: Option<&'static Animation>,
    on_screen: Has<OnScreen>,
    parallax: Option<&'static Parallax>,
}

impl PlacingItem<'_, '_> {
    /// Its position against its parent, or against the world if it has none.
    #[inline]
    pub(crate) fn at(&self) -> FixedVec2 {
        self.position.map_or(FixedVec2::ZERO, |position| **position)
    }

    /// Whether its position is all that there is to its pose.
    #[inline]
    pub(crate) fn is_bare(&self) -> bool {
        matches!((self.parent, self.posing, self.animation), (None, (None, None, None), None))
            && self.share().is_none()
    }

    /// Its pose against its parent, or against the world if it has none.
    #[inline]
    pub(super) fn own(&self) -> Pose {
        let (flip, zoom, rotation) = self.posing;
        Pose {
            at: self.at(),
            flip: flip.copied().unwrap_or_default(),
            zoom: zoom.map_or(Fixed::ONE, |zoom| zoom.0),
            frame: self.animation.map_or(0, Animation::frame),
            angle: rotation.map_or(FineAngle::ZERO, |rotation| rotation.0.into()),
            ..Pose::ORIGIN
        }
    }

    /// The share of the camera's movement that it scrolls by, unless it leaves that to its parent.
    #[inline]
    fn share(&self) -> Option<FixedVec2> {
        let share = self.parallax.map(|share| share.0);
        match self.on_screen {
            // Scenery with a speed of its own is drawn at that speed, even if it is `OnScreen`.
            true => share.filter(|&share| share != FixedVec2::new(1, 1)).or(Some(FixedVec2::ZERO)),
            false => share,
        }
    }
}

/// Gives the [`Pose`] of any entity as things stand, which is how to find a child in the world.
///
/// It reads every `Position`, `Flip`, `Zoom`, `Rotation` and `Animation`, so a system that also
/// changes one of those must hold the two in a `ParamSet`.
///
/// ```
/// # use beamtime::prelude::*;
/// # #[derive(Component)] struct Turret;
/// # let mut app = App::new();
/// # app.add_plugins(Unbudgeted);
/// fn muzzle(turret: Single<Entity, With<Turret>>, poses: Poses) -> IVec2 {
///     poses.of(*turret).place(FixedVec2::new(12, 0)).floor()
/// }
///
/// app.world_mut().spawn((Position::new(100, 50), children![(Turret, Position::new(0, 10))]));
/// assert_eq!(app.world_mut().run_system_cached(muzzle).unwrap(), ivec2(112, 60));
/// ```
#[derive(SystemParam)]
pub struct Poses<'w, 's> {
    placings: Query<'w, 's, Placing, Allow<Disabled>>,
    camera: Res<'w, Camera>,
}

impl<'s> Poses<'_, 's> {
    /// The most parents, grandparents and so on that an entity may have.
    pub const MAX_ANCESTORS: usize = 32;

    /// The pose of `entity`. One that has no `Position`, or is gone, stands at the origin.
    pub fn of(&self, entity: Entity) -> Pose {
        self.get(entity).unwrap_or(Pose::ORIGIN)
    }

    /// The pose of `entity`, unless it is gone.
    pub fn get(&self, entity: Entity) -> Option<Pose> {
        self.placings.get(entity).ok().map(|placing| self.of_placing(&placing))
    }

    #[inline]
    pub(crate) fn of_placing(&self, placing: &PlacingItem) -> Pose {
        let (pose, share) = match placing.parent {
            None => (placing.own(), placing.share()),
            Some(parent) => self.in_family(placing, parent.parent(), Self::MAX_ANCESTORS),
        };
        let scroll = share.map_or(self.camera.scroll(), |share| self.camera.scroll_at(share));
        let (on_screen, carried) = (pose.at.floor() - scroll, self.camera.scroll() - scroll);
        let at = if share.is_some() { pose.at + carried.into() } else { pose.at };
        Pose { at, on_screen, carried, ..pose }
    }

    /// Whether `entity` or an ancestor was spawned, teleported or wrapped in this tick.
    pub(crate) fn is_placed(&self, entity: Entity) -> bool {
        let is_placed = |placing: &PlacingItem| placing.position.is_some_and(Position::is_placed);
        self.placings.get(entity).is_ok_and(|own| {
            is_placed(&own) || self.ancestors(own.parent).any(|(_, it)| is_placed(&it))
        })
    }

    /// The pose of a child before the camera is counted in, and the nearest share of its movement.
    fn in_family(
        &self,
        child: &PlacingItem,
        parent: Entity,
        depth: usize,
    ) -> (Pose, Option<FixedVec2>) {
        let (pose, share) = match self.placings.get(parent) {
            Ok(parent) => match parent.parent.filter(|_| depth > 1) {
                Some(next) => self.in_family(&parent, next.parent(), depth - 1),
                None => (parent.own(), parent.share()),
            },
            Err(_) => (Pose::ORIGIN, None),
        };
        (pose.of_child(child.own()), child.share().or(share))
    }

    /// The parent, its parent and so on. One more than the limit means that there are too many.
    pub(crate) fn ancestors(
        &self,
        parent: Option<&ChildOf>,
    ) -> impl Iterator<Item = (Entity, PlacingItem<'_, 's>)> {
        let find = |parent: Option<&ChildOf>| {
            let entity = parent?.parent();
            Some((entity, self.placings.get(entity).ok()?))
        };
        std::iter::successors(find(parent), move |(_, placing)| find(placing.parent))
            .take(Self::MAX_ANCESTORS + 1)
    }
}

/// Charges for placing each child whose parent has a place of its own.
pub(super) fn charge_children(
    children: Query<&ChildOf, With<Position>>,
    poses: Poses,
    chores: Res<Chores>,
    (mut ledger, mut problems): (ResMut<Ledger>, ResMut<Problems>),
) {
    let (mut placed, mut turned, most) = (0, 0, Poses::MAX_ANCESTORS);
    for parent in &children {
        if poses.ancestors(Some(parent)).count() > most {
            return problems.fail(format_args!(
                "an entity has over {most} ancestors by `ChildOf`, or is its own. Make \
                 the links of a long chain children of one entity."
            ));
        }
        if poses.ancestors(Some(parent)).any(|(_, ancestor)| ancestor.position.is_some()) {
            let Pose { angle, zoom, .. } = poses.of(parent.parent());
            placed += 1;
            turned += usize::from(angle != FineAngle::ZERO || zoom != Fixed::ONE);
        }
    }
    ledger.charge_floating(chores.parent, placed);
    ledger.charge_floating(chores.parent_turn, turned);
}
