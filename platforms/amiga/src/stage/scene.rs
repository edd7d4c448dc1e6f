//! What the game wants shown, as the ECS holds it.

use super::scenery::Source;
use crate::display::{DisplayError, Layout};
use crate::{Bob, Copper, Dot, Field, Hidden, Palette, Playfield, Sprite, Text};
use beamtime::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;

/// Where an entity is, and which way round.
#[derive(QueryData)]
pub(crate) struct Pose {
    pub entity: Entity,
    pub order: &'static SpawnOrder,
    position: &'static Position,
    on_screen: Has<OnScreen>,
    flip: Option<&'static Flip>,
    animation: Option<&'static Animation>,
    rotation: Option<&'static Rotation>,
}

impl PoseItem<'_, '_> {
    pub fn flip(&self) -> Flip {
        self.flip.copied().unwrap_or_default()
    }

    pub fn frame(&self) -> usize {
        self.animation.map_or(0, Animation::frame)
    }

    /// Its position on the screen.
    pub fn at(&self, camera: IVec2) -> IVec2 {
        self.position.floor() - if self.on_screen { IVec2::ZERO } else { camera }
    }

    /// Where a box that is measured from its position lies on the screen.
    pub fn place(&self, area: Rect, camera: IVec2) -> Rect {
        let (flip, mirrored) = (self.flip(), IVec2::ZERO.saturating_sub(area.max));
        let min = IVec2::select(glam::bvec2(flip.x, flip.y), mirrored, area.min);
        Rect { min, max: min.saturating_add(area.size()) }.moved(self.at(camera))
    }

    /// Refuses a picture whose collider would turn without it.
    pub fn upright(&self, name: &str) -> Result<(), DisplayError> {
        match self.rotation {
            Some(rotation) if *rotation != Rotation::default() => {
                Err(DisplayError::Rotated { name: name.into() })
            }
            _ => Ok(()),
        }
    }
}

type Shown<'w, 's, T> = Query<'w, 's, (&'static T, Pose), Without<Hidden>>;

#[derive(SystemParam)]
pub(crate) struct Scene<'w, 's> {
    pub bobs: Shown<'w, 's, Bob>,
    pub dots: Shown<'w, 's, Dot>,
    pub sprites: Shown<'w, 's, Sprite>,
    pub texts: Shown<'w, 's, Text>,
    playfields: Query<
        'w,
        's,
        (Entity, Ref<'static, Playfield>, Option<Ref<'static, TileMap>>, Option<&'static Position>),
        Without<Hidden>,
    >,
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
    /// The scenery of the front playfield and of the back one.
    pub(super) fn backdrops(
        &self,
        layout: Layout,
    ) -> Result<[Option<Backdrop<'_>>; 2], DisplayError> {
        let mut backdrops = [None; 2];
        for (entity, playfield, map, position) in &self.playfields {
            let changed = playfield.is_changed() || map.as_ref().is_some_and(Ref::is_changed);
            let playfield = playfield.into_inner();
            let map = map.map(Ref::into_inner).filter(|_| playfield.image.is_none());
            let image =
                playfield.image.as_ref().or(map.map(TileMap::tiles)).ok_or(DisplayError::NoMap)?;
            let source = Source { image, map, repeats: playfield.repeats };
            let corner = position.map_or(IVec2::ZERO, |position| position.floor());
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
