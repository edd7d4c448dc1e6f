//! LDtk's tilesets, whose tiles a level names by where they are in the picture.

use super::project::TilesetDefinition;
use crate::art::image::{check_size, points};
use crate::math::{IVec2, Rect, ivec2};
use crate::tiles::read::source::Source;
use crate::tiles::read::unplaced::Stamps;
use crate::tiles::stamp::{Solid, Stamp};
use crate::tiles::tile::{Properties, same_word};
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct Tilesets<'a>(BTreeMap<i64, Tileset<'a>>);

pub struct Tileset<'a> {
    pub definition: &'a TilesetDefinition,
    /// The first tag and the properties of each tile that has any.
    words: BTreeMap<u32, (&'a str, Properties)>,
}

/// Whether a tag, a value or a layer of this name is plainly meant to stop bodies.
pub fn means_solid(name: &str) -> bool {
    let words = ["solid", "solids", "wall", "walls", "collision", "collisions"];
    words.iter().any(|word| same_word(word, name))
}

impl<'a> Tilesets<'a> {
    pub fn new(definitions: &'a [TilesetDefinition]) -> Self {
        Self(definitions.iter().map(|it| (it.uid, Tileset::new(it))).collect())
    }

    pub fn get(&self, uid: Option<i64>) -> Result<&Tileset<'a>, String> {
        uid.and_then(|uid| self.0.get(&uid)).ok_or("has tiles and no tileset; give it one".into())
    }

    pub fn all_stamps(&self, source: &mut Source) -> Vec<Stamps> {
        let named = |it: &Tileset| (it.definition.identifier.clone(), it.all_stamps(source));
        self.0.values().map(named).collect()
    }
}

impl<'a> Tileset<'a> {
    fn new(definition: &'a TilesetDefinition) -> Self {
        let mut words = BTreeMap::<u32, (&str, Properties)>::new();
        for tag in &definition.enum_tags {
            let name: String = tag.enum_value_id.chars().take(64).collect();
            for &id in &tag.tile_ids {
                let (_, properties) = words.entry(id).or_insert((&tag.enum_value_id, [].into()));
                properties.insert(name.clone(), "true".into());
            }
        }
        for custom in &definition.custom_data {
            words.entry(custom.tile_id).or_default().1.insert("data".into(), custom.data.clone());
        }
        Self { definition, words }
    }

    fn pitch(&self) -> i32 {
        (i32::from(self.definition.tile_grid_size) + i32::from(self.definition.spacing)).max(1)
    }

    /// The number of tiles across and down. One that the picture's edge cuts counts.
    fn grid(&self) -> IVec2 {
        let TilesetDefinition { px_wid, px_hei, padding, .. } = *self.definition;
        let inner = ivec2(px_wid.into(), px_hei.into()) - 2 * i32::from(padding);
        ((inner + self.pitch() - 1) / self.pitch()).max(IVec2::ONE)
    }

    /// The number of the tile at the pixel `at`.
    pub fn id_at(&self, at: IVec2) -> u32 {
        let cell = (at - i32::from(self.definition.padding)).max(IVec2::ZERO) / self.pitch();
        cell.y.saturating_mul(self.grid().x).saturating_add(cell.x) as u32
    }

    pub fn tile_at(&self, min: IVec2) -> Rect {
        Rect { min, max: min + i32::from(self.definition.tile_grid_size) }
    }

    /// The part of the picture in `area`. No picture is read unless it `shows`.
    pub fn stamp(&self, area: Rect, shows: bool, source: &mut Source) -> Result<Stamp, String> {
        let size = area.size().max(IVec2::ZERO);
        check_size(size.x as usize, size.y as usize, 1)
            .map_err(|it| format!("has a tile that {it}"))?;
        let mut stamp = Stamp::blank(size);
        if shows {
            let name = &self.definition.identifier;
            let link = self.definition.rel_path.as_ref().ok_or_else(|| {
                format!("uses tileset {name:?}, which has no picture of its own; give it one")
            })?;
            let sheet = source.picture(source.path, link).map_err(|why| format!("needs {why}"))?;
            source.allowance.spend(size.element_product() as usize)?;
            stamp = Stamp::picture(sheet.cut(area).into());
        }
        if let Some((class, properties)) = self.words.get(&self.id_at(area.min)) {
            (stamp.class, stamp.properties) = (class.to_string(), properties.clone());
            if properties.keys().any(|tag| means_solid(tag)) {
                stamp.solid = Solid::Yes;
            }
        }
        source.allowance.spend(size_of::<Stamp>() + stamp.bytes())?;
        Ok(stamp)
    }

    fn all_stamps(
        &self,
        source: &mut Source,
    ) -> Result<Vec<(u32, Result<Arc<Stamp>, String>)>, String> {
        let stamp = |cell: IVec2| {
            let min = cell * self.pitch() + i32::from(self.definition.padding);
            Ok((self.id_at(min), Ok(self.stamp(self.tile_at(min), true, source)?.into())))
        };
        points(self.grid()).map(stamp).collect()
    }
}
