//! What the game wants shown, as the ECS holds it.

use super::scenery::Source;
use crate::display::{DisplayError, Layout};
use crate::{Bob, Copper, Dot, Field, Palette, Playfield, Sprite, Text};
use beamtime::prelude::*;
use bevy_ecs::system::SystemParam;

/// An entity that shows, and where it is seen.
pub(crate) struct Seen {
    pub entity: Entity,
    pub order: SpawnOrder,
    pose: Pose,
}

impl Seen {
    pub fn flip(&self) -> Flip {
        self.pose.flip
    }

    pub fn frame(&self) -> usize {
        self.pose.frame
    }

    /// Its position on the screen.
    pub fn at(&self) -> IVec2 {
        self.pose.on_screen
    }

    /// Its position as if nothing scrolled, as in the panel.
    pub fn unscrolled(&self) -> IVec2 {
        self.pose.unscrolled().floor()
    }

    /// Where a box that is measured from its position lies on the screen.
    pub fn place(&self, area: Rect) -> Rect {
        let (flip, mirrored) = (self.flip(), IVec2::ZERO.saturating_sub(area.max));
        let min = IVec2::select(glam::bvec2(flip.x, flip.y), mirrored, area.min);
        Rect { min, max: min.saturating_add(area.size()) }.moved(self.at())
    }

    /// Refuses a picture whose collider would turn or zoom without it.
    pub fn upright(&self, name: &str) -> Result<(), DisplayError> {
        match self.pose.angle() == Angle(0) && self.pose.zoom == 1 {
            true => Ok(()),
            false => Err(DisplayError::Rotated { name: name.into() }),
        }
    }
}

type Shown<'w, 's, T> = Query<'w, 's, (&'static T, Entity, &'static SpawnOrder), Without<Hidden>>;

#[derive(SystemParam)]
pub(crate) struct Scene<'w, 's> {
    pub bobs: Shown<'w, 's, Bob>,
    pub dots: Shown<'w, 's, Dot>,
    pub sprites: Shown<'w, 's, Sprite>,
    pub texts: Shown<'w, 's, Text>,
    playfields: Query<
        'w,
        's,
        (Entity, Ref<'static, Playfield>, Option<Ref<'static, TileMap>>),
        Without<Hidden>,
    >,
    poses: Poses<'w, 's>,
    pub camera: Res<'w, Camera>,
    pub copper: Res<'w, Copper>,
    pub palette: Res<'w, Palette>,
}

/// The scenery of one playfield.
#[derive(Clone, Copy)]
pub(super) struct Backdrop<'a> {
    pub entity: Entity,
    pub source: Source<'a>,
    /// Whether the game may have changed it since the last tick.
    pub changed: bool,
    /// Its pixel that lies at the top left of the screen.
    pub scroll: IVec2,
}

impl Scene<'_, '_> {
    /// Each of `shown` with its pose, oldest first.
    pub(super) fn seen<'a, T: Component>(
        &'a self,
        shown: &'a Shown<T>,
    ) -> impl Iterator<Item = (&'a T, Seen)> {
        let oldest_first = shown.iter().sort_unstable::<&SpawnOrder>();
        oldest_first
            .map(|(it, entity, &order)| (it, Seen { entity, order, pose: self.poses.of(entity) }))
    }

    /// The scenery of the front playfield and of the back one.
    pub(super) fn backdrops(
        &self,
        layout: Layout,
    ) -> Result<[Option<Backdrop<'_>>; 2], DisplayError> {
        let mut backdrops = [None; 2];
        for (entity, playfield, map) in &self.playfields {
            let changed = playfield.is_changed() || map.as_ref().is_some_and(Ref::is_changed);
            let playfield = playfield.into_inner();
            let map = map.map(Ref::into_inner).filter(|_| playfield.image.is_none());
            let image =
                playfield.image.as_ref().or(map.map(TileMap::tiles)).ok_or(DisplayError::NoMap)?;
            let source = Source { image, map, repeats: playfield.repeats };
            let corner = self.poses.of(entity).unscrolled().floor();
            let scroll = (self.camera.at * playfield.parallax).floor() - corner;
            let field: Field = layout.resolve(playfield.field);
            if backdrops[field as usize]
                .replace(Backdrop { entity, source, changed, scroll })
                .is_some()
            {
                return Err(DisplayError::Playfields { name: image.name().into() });
            }
        }
        Ok(backdrops)
    }
}
