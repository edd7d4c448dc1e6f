//! Tilesets, in the map or in files of their own, and the one palette that their pictures share.

use super::xml::{self, Element};
use super::{Source, beside};
use crate::art::image::{points, unflipped};
use crate::art::{Image, Rgb};
use crate::math::{IVec2, Rect, ivec2};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const FLIPS: [u32; 3] = [1 << 31, 1 << 30, 1 << 29];
const NUMBER: u32 = (1 << 28) - 1;

pub struct Tilesets {
    pub tile_size: IVec2,
    /// The palette of the first picture drawn, and then the colours that others add.
    pub palette: Vec<Rgb>,
    by_first_id: BTreeMap<u32, Tileset>,
}

pub struct Tileset {
    name: String,
    pub tile_size: IVec2,
    margin: i32,
    spacing: i32,
    /// Which corner of a tile object its position means.
    pub alignment: String,
    /// The picture's file and its transparent colour, unless each tile has a picture of its own.
    picture: Option<(PathBuf, Option<Rgb>)>,
    image: Option<Image>,
    notes: BTreeMap<u32, Notes>,
}

/// What the author has said about one tile.
pub struct Notes {
    pub solid: bool,
    pub class: String,
    pub properties: Vec<(String, String)>,
}

impl Tilesets {
    pub fn read(
        parent: Element,
        path: &Path,
        tile_size: IVec2,
        source: &mut Source,
    ) -> Result<Self, String> {
        let mut by_first_id = BTreeMap::new();
        for element in parent.all("tileset") {
            let tileset = match element.text("source") {
                "" => Tileset::parse(element, path)?,
                relative => Tileset::load(&beside(path, relative), source)?,
            };
            by_first_id.insert(element.require("firstgid")?, tileset);
        }
        Ok(Self { tile_size, palette: Vec::new(), by_first_id })
    }

    /// The tileset that holds the map's tile `id`, and the tile's number in it.
    pub fn find(&self, id: u32) -> Result<(&Tileset, u32), String> {
        let id = id & NUMBER;
        let found = self.by_first_id.range(..=id).next_back();
        let found = found.map(|(first, tileset)| (tileset, id - first));
        found.ok_or_else(|| no_tileset(id))
    }

    pub fn notes(&self, id: u32) -> Result<&Notes, String> {
        static NONE: Notes = Notes { solid: false, class: String::new(), properties: Vec::new() };
        self.find(id).map(|(tileset, number)| tileset.notes.get(&number).unwrap_or(&NONE))
    }

    /// Fills what is still transparent in `pixels` from the map's tile `id`.
    pub fn draw_under(
        &mut self,
        id: u32,
        pixels: &mut [Option<u8>],
        source: &mut Source,
    ) -> Result<(), String> {
        let (size, found) =
            (self.tile_size, self.by_first_id.range_mut(..=id & NUMBER).next_back());
        let (first, tileset) = found.ok_or_else(|| no_tileset(id))?;
        let number = (id & NUMBER) - first;
        let (image, key) = tileset.image(size, source)?;
        let corner = tileset.corner(number, image.size())?;
        let flips = FLIPS.map(|flip| id & flip != 0);
        if flips[2] && size.x != size.y {
            return Err(
                "has a turned tile that is not square, so leaves its cell; redraw it".into()
            );
        }
        if self.palette.is_empty() {
            self.palette = image.palette().to_vec();
        }
        for (at, pixel) in points(size).zip(pixels).filter(|(_, pixel)| pixel.is_none()) {
            let at = corner + unflipped(at, size, flips);
            let Some(index) = image.frame(0).pixel(at.x, at.y) else { continue };
            let colour = image.palette()[usize::from(index)];
            if Some(colour) != key {
                *pixel = Some(share(&mut self.palette, index, colour)?);
            }
        }
        Ok(())
    }
}

fn no_tileset(id: u32) -> String {
    format!("uses tile {}, which is in no tileset; add the tileset", id & NUMBER)
}

/// The index of `colour` in `palette`, which is `index` if that will do. A new colour is added.
fn share(palette: &mut Vec<Rgb>, index: u8, colour: Rgb) -> Result<u8, String> {
    let mut entries = [usize::from(index)].into_iter().chain(1..palette.len());
    let found = entries.find(|&entry| palette.get(entry) == Some(&colour)).unwrap_or_else(|| {
        palette.push(colour);
        palette.len() - 1
    });
    found.try_into().map_err(|_| "has tilesets of over 256 colours; give them one palette".into())
}

impl Tileset {
    fn load(path: &Path, source: &mut Source) -> Result<Self, String> {
        let bytes = source.read(path)?;
        xml::parse(&bytes, "tileset")
            .and_then(|document| Self::parse(Element(document.root_element()), path))
            .map_err(|reason| format!("{}: {reason}", path.display()))
    }

    fn parse(element: Element, path: &Path) -> Result<Self, String> {
        let mut notes = BTreeMap::new();
        for tile in element.all("tile") {
            let (solid, class) = (tile.is_solid()?, tile.class().into());
            let properties = tile.properties().map(|(name, text)| (name.into(), text.into()));
            notes.insert(
                tile.require("id")?,
                Notes { solid, class, properties: properties.collect() },
            );
        }
        let mut shifts =
            element.all("tileoffset").map(|shift| shift.pixels(["x", "y"], IVec2::ZERO));
        let on_grid = shifts.all(|shift| shift == Ok(IVec2::ZERO));
        let picture = element.all("image").next().filter(|_| on_grid).map(|image| {
            let key = u32::from_str_radix(image.text("trans").trim_start_matches('#'), 16).ok();
            let key = key.map(u32::to_be_bytes).map(|[_, rgb @ ..]| rgb);
            (beside(path, image.text("source")), key)
        });
        let gap = |name| element.get::<u16>(name).map(|gap| gap.unwrap_or(0).into());
        Ok(Self {
            name: element.text("name").into(),
            tile_size: ivec2(element.require("tilewidth")?, element.require("tileheight")?),
            margin: gap("margin")?,
            spacing: gap("spacing")?,
            alignment: element.text("objectalignment").into(),
            picture,
            image: None,
            notes,
        })
    }

    /// The picture, read when it is first needed, and its transparent colour.
    fn image(&mut self, size: IVec2, source: &mut Source) -> Result<(Image, Option<Rgb>), String> {
        let Some((path, key)) = self.picture.as_ref().filter(|_| self.tile_size == size) else {
            let (name, IVec2 { x, y }) = (&self.name, size);
            return Err(format!(
                "draws with tileset {name:?}, which is not one picture of {x}x{y} tiles with no \
                 offset; make it so, or place its tiles as objects"
            ));
        };
        if let Some(image) = &self.image {
            return Ok((image.clone(), *key));
        }
        let image = Image::from_bytes(&path.to_string_lossy(), &source.read(path)?);
        let image = image.map_err(|error| error.to_string())?;
        source.allowance.spend(image.size().element_product() as usize * image.frames().len())?;
        Ok((self.image.insert(image).clone(), *key))
    }

    fn corner(&self, number: u32, picture: IVec2) -> Result<IVec2, String> {
        let pitch = self.tile_size + self.spacing;
        let grid = (picture - self.margin + self.spacing) / pitch;
        let cell = ivec2(number as i32 % grid.x.max(1), number as i32 / grid.x.max(1));
        if !(Rect { min: IVec2::ZERO, max: grid }).contains(cell) {
            let name = &self.name;
            return Err(format!(
                "uses tile {number} of {name:?}, whose picture is too small for it"
            ));
        }
        Ok(cell * pitch + self.margin)
    }
}
