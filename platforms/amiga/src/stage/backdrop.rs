//! What each playfield has for scenery: a picture, or some of the layers of a tile map.

use super::planar::points;
use crate::display::{DisplayError, Layout};
use crate::{Field, Playfield};
use beamtime::art::Rgb;
use beamtime::prelude::*;
use glam::BVec2;
use rustc_hash::FxHasher;
use std::hash::{Hash, Hasher};

/// The scenery of the front playfield and of the back one.
pub(super) type Backdrops = [Option<Backdrop>; 2];

/// The scenery of one playfield.
pub(super) struct Backdrop {
    /// The entity, unless this is only some layers that scroll before or behind its map.
    pub entity: Option<Entity>,
    pub label: Option<Label>,
    pub source: Source,
    /// Whether the game may have changed it since the last tick.
    pub changed: bool,
    /// Its pixel that lies at the top left of the screen.
    pub scroll: IVec2,
    pub warning: Option<String>,
}

/// The pixels that a playfield shows.
pub(super) struct Source {
    /// If there are layers, the image is their tiles.
    pub image: Image,
    /// From back to front.
    layers: Vec<TileMap>,
    background: Option<Rgb>,
    pub size: IVec2,
    pub repeats: BVec2,
    tick: Tick,
}

/// An entity that has a [`Playfield`].
pub(super) struct Shown<'a> {
    pub entity: Entity,
    pub playfield: &'a Playfield,
    pub map: Option<&'a TileMap>,
    pub label: Option<Label>,
    pub changed: bool,
    pub corner: IVec2,
    pub warning: Option<&'static str>,
}

/// Gives each entity its playfield. A map whose layers scroll at several speeds takes both, if it can.
pub(super) fn arrange(
    all: &[Shown],
    layout: Layout,
    camera: &Camera,
    tick: Tick,
) -> Result<Backdrops, DisplayError> {
    let mut backdrops = [None, None];
    for shown in all {
        let mut add = |field: Field, layers: &[TileMap], own: Option<usize>| {
            let backdrop = shown.backdrop((layers, own), layout, camera, tick)?;
            let name = backdrop.source.image.name().into();
            let old = backdrops[layout.resolve(field) as usize].replace(backdrop);
            old.map_or(Ok(()), |_| Err(DisplayError::Playfields { name }))
        };
        let map = shown.map.filter(|_| shown.playfield.image.is_none());
        let (layers, own) = map.map_or((Vec::new(), 0), |map| (map.layers(), map.own_layer()));
        if layers.len() > 1 && layout.dual && all.len() == 1 {
            let (back, front) = layers.split_at(own.max(1));
            add(Field::Back, back, (own == 0).then_some(0))?;
            add(Field::Front, front, (own > 0).then_some(0))?;
        } else {
            add(shown.playfield.field, &layers, Some(own))?;
        }
    }
    Ok(backdrops)
}

impl Shown<'_> {
    /// `own` is the place of the entity's own map among the layers, if it is one of them.
    fn backdrop(
        &self,
        (layers, own): (&[TileMap], Option<usize>),
        layout: Layout,
        camera: &Camera,
        tick: Tick,
    ) -> Result<Backdrop, DisplayError> {
        // The layer whose size and speed they all get.
        let leader = layers.get(own.unwrap_or(0));
        let image = self.playfield.image.as_ref().or(leader.map(TileMap::tiles));
        let image = image.ok_or(DisplayError::NoMap)?.clone();
        let scroll = match (self.playfield.parallax.filter(|_| own.is_some()), leader) {
            (Some(share), _) => camera.scroll_at(share),
            (None, Some(layer)) => layer.scroll(camera.at, layout.window().size()),
            (None, None) => camera.scroll(),
        };
        let flattened = (layers.len() > 1).then(|| {
            format!(
                "{} has layers at more speeds than there are playfields for them, so some scroll \
                 together. `Amiga::dual_playfield` shows two speeds, if no other entity has a \
                 `Playfield`.",
                image.name()
            )
        });
        let source = Source {
            size: leader.map_or(image.size(), |layer| layer.area().size()),
            repeats: self.playfield.repeats | leader.map_or(BVec2::FALSE, TileMap::repeats),
            background: leader.and(self.map).and_then(TileMap::background),
            layers: layers.to_vec(),
            image,
            tick,
        };
        Ok(Backdrop {
            entity: own.map(|_| self.entity),
            label: self.label,
            source,
            changed: self.changed,
            scroll: scroll - self.corner,
            warning: flattened.or(self.warning.map(String::from)),
        })
    }
}

impl Source {
    pub fn is_map(&self) -> bool {
        !self.layers.is_empty()
    }

    /// The colour behind everything.
    pub fn backdrop(&self) -> Rgb {
        self.background.unwrap_or(self.image.palette()[0])
    }

    pub fn used_indices(&self) -> Vec<u8> {
        let mut indices: Vec<_> = self.layers.iter().flat_map(TileMap::used_indices).collect();
        indices.sort_unstable();
        indices.dedup();
        if self.is_map() { indices } else { self.image.used_indices() }
    }

    pub fn best_colours(&self, count: usize, kept: &[Rgb]) -> Vec<Rgb> {
        let of_image = || self.image.best_colours(count, kept);
        self.layers.first().map_or_else(of_image, |map| map.best_colours(count, kept))
    }

    pub fn pixel(&self, at: IVec2) -> Option<u8> {
        match self.is_map() {
            true => self.layers.iter().rev().find_map(|layer| layer.pixel(at, self.tick)),
            false => self.image.frame(0).pixel(at.x, at.y),
        }
    }

    /// A number that two 16 x 16 cells share only if they look the same.
    pub fn key(&self, cell: IVec2) -> u64 {
        let mut hasher = FxHasher::default();
        let within = if self.is_map() { (16 * cell).rem_euclid(self.image.size()) } else { cell };
        within.hash(&mut hasher);
        self.tiles_under(cell).for_each(|tile| tile.frame_at(self.tick).hash(&mut hasher));
        hasher.finish()
    }

    pub fn is_animated(&self, cell: IVec2) -> bool {
        self.tiles_under(cell).any(|tile| !tile.animation.is_empty())
    }

    fn tiles_under(&self, cell: IVec2) -> impl Iterator<Item = &Tile> {
        self.layers.iter().flat_map(move |layer| {
            let (min, last) = (layer.cell_at(16 * cell), layer.cell_at(16 * cell + 15));
            let wrap = |it: IVec2| IVec2::select(layer.repeats(), it.rem_euclid(layer.size()), it);
            points(Rect { min, max: last + 1 }).map(move |it| layer.tile(wrap(it)))
        })
    }
}
