//! What a map shows: its layers, each of which scrolls at its own speed.

use super::TileMap;
use super::level::Level;
use crate::Tick;
use crate::art::image::{ImageData, check_size, points};
use crate::art::{ArtError, Asset, Frame, Image};
use crate::math::{FixedVec2, IVec2};
use glam::BVec2;

impl TileMap {
    /// All that shows, from the back to the front: a map for each run of the editor's layers that
    /// scroll alike. They share their [`tiles`](Self::tiles), and this map is one of them.
    pub fn layers(&self) -> Vec<Self> {
        if self.layer.is_some() {
            return vec![self.clone()];
        }
        let layer = |layer| match layer == self.level.own {
            true => self.clone(),
            false => Self { layer: Some(layer), ..Self::new(self.level.clone()) },
        };
        (0..self.level.grids.len()).map(layer).collect()
    }

    /// The place of this map among its [`layers`](Self::layers).
    pub fn own_layer(&self) -> usize {
        if self.layer.is_some() { 0 } else { self.level.own }
    }

    /// How far it scrolls, across and down, for each pixel that the camera moves.
    pub fn parallax(&self) -> FixedVec2 {
        self.grid().parallax
    }

    /// Whether its picture repeats without end across, and down. Its side is then a multiple of 16.
    pub fn repeats(&self) -> BVec2 {
        self.grid().repeats
    }

    /// Its pixel at the top left of a screen of size `view`, when that is at `camera` in the world.
    ///
    /// The layers line up when the middle of the screen is at the map's parallax origin. If it has
    /// none, they do when the camera is at (0, 0).
    pub fn scroll(&self, camera: impl Into<FixedVec2>, view: IVec2) -> IVec2 {
        let home = self.level.about.parallax_origin.map_or(IVec2::ZERO, |it| it - view / 2);
        let (moved, speed) = (camera.into() - FixedVec2::from(home), self.parallax());
        home + FixedVec2::new(moved.x * speed.x, moved.y * speed.y).floor()
    }

    /// The palette index that this layer alone shows at the pixel `at` in `tick`, if any.
    #[inline]
    pub fn pixel(&self, at: IVec2, tick: Tick) -> Option<u8> {
        let at = IVec2::select(self.repeats(), at.rem_euclid(self.area().max), at);
        let within = at.rem_euclid(self.tile_size());
        self.tiles().frame(self.tile(self.cell_at(at)).frame_at(tick)?).pixel(within.x, within.y)
    }

    /// The whole map as it is now, with its layers lined up, as one picture that is reloaded with
    /// the map's files. Animated tiles show their first frame.
    pub fn to_image(&self) -> Result<Image, ArtError> {
        let (layer, changes) = (self.layer, self.changes.clone());
        let picture = self.level.then(move |level: &Level| {
            let map = Self { level: Asset::fixed(level.clone()), layer, changes: changes.clone() };
            let size = map.area().size().as_uvec2();
            let size = check_size(size.x as usize, size.y as usize, 1).map_err(|e| map.error(e))?;
            let (layers, tiles) = (map.layers(), map.tiles());
            let pixel = |at| layers.iter().rev().find_map(|layer| layer.pixel(at, Tick(0)));
            let frame = Frame::new(size, points(size).map(pixel));
            Ok(ImageData::new(tiles.name(), tiles.palette().to_vec(), vec![frame]))
        });
        picture.map(Image)
    }
}
