//! All the tilesets that a map and its templates name.

use super::element::Element;
use super::tileset::Tileset;
use crate::tiles::read::source::Source;
use crate::tiles::read::unplaced::Stamps;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const NUMBER: u32 = (1 << 28) - 1;

/// A tileset that cannot be read matters only once a tile of it is used.
#[derive(Default)]
pub struct Tilesets {
    all: Vec<Result<Tileset, String>>,
    by_path: BTreeMap<PathBuf, usize>,
}

/// The tileset that each first tile number stands for, in one file.
#[derive(Clone)]
pub struct Ids(BTreeMap<u32, usize>);

/// Whether tile `id` is mirrored in x, in y, and about its diagonal.
pub fn flips(id: u32) -> [bool; 3] {
    [31, 30, 29].map(|bit| id >> bit & 1 == 1)
}

impl Tilesets {
    /// Adds those that `parent` names, which is in the file at `path`.
    pub fn add(
        &mut self,
        parent: &Element,
        path: &Path,
        source: &mut Source,
    ) -> Result<Ids, String> {
        let mut ids = BTreeMap::new();
        for element in parent.all("tileset") {
            let (link, next) = (element.text("source"), self.all.len());
            let place = match link {
                "" => next,
                _ => *self.by_path.entry(path.with_file_name(link)).or_insert(next),
            };
            if place == next {
                let file = match link {
                    "" => Ok((element.clone(), path.to_owned())),
                    _ => Element::load(path, link, "tileset", source),
                };
                self.all.push(file.and_then(|(element, path)| Tileset::new(element, path)));
            }
            ids.insert(element.require("firstgid")?, place);
        }
        Ok(Ids(ids))
    }

    /// The tileset that holds tile `id`, and the tile's number in it.
    pub fn find(&mut self, ids: &Ids, id: u32) -> Result<(&mut Tileset, u32), String> {
        let id = id & NUMBER;
        let found = ids.0.range(..=id).next_back();
        let (first, &place) = found
            .ok_or_else(|| format!("uses tile {id}, which is in no tileset; add the tileset"))?;
        Ok((self.all[place].as_mut().map_err(|reason| format!("needs {reason}"))?, id - first))
    }

    pub fn all_stamps(&mut self, source: &mut Source) -> Vec<Stamps> {
        let tilesets = self.all.iter_mut().flatten();
        tilesets.map(|tileset| (tileset.name().into(), tileset.all_stamps(source))).collect()
    }
}
