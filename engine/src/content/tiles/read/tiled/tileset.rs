//! One tileset: a picture cut into tiles, or a collection of pictures.

use super::data::from_base64;
use super::draft::Draft;
use super::element::Element;
use crate::art::bitmap::Bitmap;
use crate::art::image::check_size;
use crate::math::{IVec2, Rect, ivec2};
use crate::tiles::read::colour;
use crate::tiles::read::source::Source;
use crate::tiles::stamp::{Cel, Solid, Stamp};
use glam::{Affine2, Vec2};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Tileset {
    /// Without its tiles.
    element: Element,
    /// The file that it is in.
    path: PathBuf,
    /// How far each tile is drawn from its place.
    pub offset: IVec2,
    /// The tiles that the author has said anything of.
    tiles: BTreeMap<u32, Element>,
    sheet: Option<Option<Arc<Bitmap>>>,
    /// Each tile that has been asked for, with its picture or without.
    stamps: BTreeMap<(u32, bool), Arc<Stamp>>,
}

/// The picture of an `<image>` in the file at `path`, unless none has been chosen.
pub fn picture(
    image: &Element,
    path: &Path,
    source: &mut Source,
) -> Result<Option<Arc<Bitmap>>, String> {
    let mut bitmap = match (image.text("source"), image.child("data")) {
        ("", None) => return Ok(None),
        ("", Some(data)) => source.decode(&image.error("inside it"), &from_base64(data)?)?,
        (link, _) => source.picture(path, link)?,
    };
    if let Some([key @ .., _]) = colour(image.text("trans")) {
        source.allowance.spend(bitmap.pixels.len())?;
        let pixels = Arc::make_mut(&mut bitmap).pixels.iter_mut();
        pixels.filter(|pixel| pixel.rgb() == key).for_each(|pixel| pixel.rgba[3] = 0);
    }
    Ok(Some(bitmap))
}

impl Tileset {
    pub fn new(mut element: Element, path: PathBuf) -> Result<Self, String> {
        let tiles = element.children.extract_if(.., |child| child.tag == "tile");
        let tiles = tiles.map(|tile| Ok((tile.require("id")?, tile)));
        let tiles = tiles.collect::<Result<_, String>>()?;
        let offset = element.child("tileoffset").map(|it| it.pixels(["x", "y"], IVec2::ZERO));
        let offset = offset.transpose()?.unwrap_or_default();
        Ok(Self { element, path, offset, tiles, sheet: None, stamps: BTreeMap::new() })
    }

    pub fn name(&self) -> &str {
        self.element.text("name")
    }

    /// Whether its tiles are stretched to the size of the map's cells.
    pub fn fills_cell(&self) -> bool {
        self.element.text("tilerendersize") == "grid"
    }

    /// Stretches a tile of `size` to fill `room`, or as much of the middle as keeps its shape.
    pub fn fit(&self, size: Vec2, room: Vec2) -> Affine2 {
        let mut scale = room / size.max(Vec2::ONE);
        if self.element.text("fillmode") == "preserve-aspect-fit" {
            scale = Vec2::splat(scale.min_element());
        }
        Affine2::from_translation(((room - size * scale) / 2.0).round())
            * Affine2::from_scale(scale)
    }

    /// Where a tile object's position is in it, in halves of its size.
    pub fn anchor(&self) -> IVec2 {
        match self.element.text("objectalignment") {
            "topleft" => ivec2(0, 0),
            "top" => ivec2(1, 0),
            "topright" => ivec2(2, 0),
            "left" => ivec2(0, 1),
            "center" => ivec2(1, 1),
            "right" => ivec2(2, 1),
            "bottom" => ivec2(1, 2),
            "bottomright" => ivec2(2, 2),
            _ => ivec2(0, 2),
        }
    }

    /// Tile `number`, with its top left corner at the origin. No picture is read unless it `shows`.
    pub fn stamp(
        &mut self,
        number: u32,
        shows: bool,
        source: &mut Source,
    ) -> Result<Arc<Stamp>, String> {
        if let Some(known) = self.stamps.get(&(number, shows)) {
            return Ok(known.clone());
        }
        let mut stamp = match shows {
            true => self.animation(number, source)?,
            false => Stamp::blank(self.stated_size(number)?),
        };
        self.describe(number, &mut stamp)?;
        source.allowance.spend(size_of::<Stamp>() + stamp.bytes())?;
        Ok(self.stamps.entry((number, shows)).or_insert(Arc::new(stamp)).clone())
    }

    pub fn all_stamps(
        &mut self,
        source: &mut Source,
    ) -> Result<Vec<(u32, Result<Arc<Stamp>, String>)>, String> {
        let numbers: Vec<u32> = match self.sheet(source)? {
            Some(sheet) => {
                let count = self.grid(&sheet)?.element_product();
                source.allowance.spend((count as usize).saturating_mul(size_of::<Stamp>()))?;
                (0..count as u32).collect()
            }
            None => self.tiles.keys().copied().collect(),
        };
        Ok(numbers.into_iter().map(|it| (it, self.stamp(it, true, source))).collect())
    }

    fn describe(&self, number: u32, stamp: &mut Stamp) -> Result<(), String> {
        stamp.properties = self.element.properties();
        let mut is_implied = self.element.solid()?;
        let tile = self.tiles.get(&number);
        let mut figures = Vec::new();
        for object in
            tile.iter().flat_map(|it| it.all("objectgroup")).flat_map(|it| it.all("object"))
        {
            let figure = Draft::default().amended(object)?.figure_on_tile(object)?;
            if object.solid()? != Some(false) && !figure.bounds().is_empty() {
                figures.push(figure);
                stamp.properties.extend(object.properties());
                stamp.class = object.class().into();
            }
        }
        if !figures.is_empty() {
            is_implied.get_or_insert(true);
            stamp.figures = figures;
        }
        stamp.solid = match (tile.map(Element::solid).transpose()?.flatten(), is_implied) {
            (Some(true), _) => Solid::Yes,
            (None, Some(true)) => Solid::Implied,
            _ => Solid::No,
        };
        if let Some(tile) = tile {
            stamp.properties.extend(tile.properties());
            if !tile.class().is_empty() {
                stamp.class = tile.class().into();
            }
        }
        Ok(())
    }

    /// The frames of an animation stand on the tile's bottom left corner, whatever their size.
    fn animation(&mut self, number: u32, source: &mut Source) -> Result<Stamp, String> {
        let mut stamp = Stamp::picture(self.bitmap(number, source)?);
        let animation = self.tiles.get(&number).and_then(|tile| tile.child("animation"));
        let frames = animation.iter().flat_map(|animation| animation.all("frame"));
        let frames = frames.map(|it| Ok((it.require("tileid")?, it.require("duration")?)));
        let frames: Vec<(u32, u32)> = frames.collect::<Result<_, String>>()?;
        if !frames.is_empty() {
            let cels = frames.into_iter().map(|(number, millis)| {
                let bitmap = self.bitmap(number, source)?;
                Ok(Cel { corner: ivec2(0, stamp.area.max.y - bitmap.size.y), bitmap, millis })
            });
            stamp.cels = cels.collect::<Result<_, String>>()?;
        }
        Ok(stamp)
    }

    fn bitmap(&mut self, number: u32, source: &mut Source) -> Result<Arc<Bitmap>, String> {
        let sheet = self.sheet(source)?;
        let (tile, name) = (self.tiles.get(&number), self.name());
        let own =
            tile.and_then(|tile| tile.child("image")).map(|it| picture(it, &self.path, source));
        let own = own.transpose().map_err(|reason| format!("needs {reason}"))?.flatten();
        let (bitmap, area) = match (own.zip(tile), sheet) {
            (Some((own, tile)), _) => {
                let min = tile.pixels(["x", "y"], IVec2::ZERO)?;
                let area = Rect { min, max: min + tile.pixels(["width", "height"], own.size)? };
                (own, area)
            }
            (None, Some(sheet)) => {
                let (grid, (size, margin, spacing)) = (self.grid(&sheet)?, self.layout()?);
                if number >= grid.element_product() as u32 {
                    return Err(format!(
                        "uses tile {number} of {name:?}, whose picture is too small for it"
                    ));
                }
                let cell = ivec2(number as i32 % grid.x, number as i32 / grid.x);
                let min = cell * (size + spacing) + margin;
                (sheet, Rect { min, max: min + size })
            }
            _ => return Err(format!("uses tile {number} of {name:?}, which has no picture")),
        };
        let size = checked(area.size())?;
        source.allowance.spend(size.element_product() as usize)?;
        Ok(if area == bitmap.area() { bitmap } else { Arc::new(bitmap.cut(area)) })
    }

    /// The picture of all its tiles, which is read when it is first needed.
    fn sheet(&mut self, source: &mut Source) -> Result<Option<Arc<Bitmap>>, String> {
        if self.sheet.is_none() {
            let sheet = self.element.child("image").map(|image| picture(image, &self.path, source));
            self.sheet = Some(sheet.transpose().map_err(|why| format!("needs {why}"))?.flatten());
        }
        Ok(self.sheet.clone().flatten())
    }

    /// The number of tiles across and down `sheet`.
    fn grid(&self, sheet: &Bitmap) -> Result<IVec2, String> {
        let (size, margin, spacing) = self.layout()?;
        let (room, pitch) = (sheet.size - margin, size + spacing);
        let (whole, begun) = ((room + spacing) / pitch, (room + pitch - 1) / pitch);
        // LDtk's export counts the tiles that the picture's edge cuts. Other files disagree with
        // their picture only if it has been resized since.
        let stated = |name| self.element.number(name, 0.0).map(|count| count as i32);
        let image = self.element.child("image").unwrap_or(&self.element);
        let is_as_saved = image.pixels(["width", "height"], IVec2::ZERO)? == sheet.size;
        let counts_cut = is_as_saved && stated("tilecount")? > whole.element_product();
        let across = if counts_cut && stated("columns")? > whole.x { begun.x } else { whole.x };
        Ok(ivec2(across, if counts_cut { begun.y } else { whole.y }).max(IVec2::ZERO))
    }

    /// The size of a tile, the margin and the spacing.
    fn layout(&self) -> Result<(IVec2, i32, i32), String> {
        let element = &self.element;
        let gap = |name| element.get::<u16>(name).map(|gap| gap.unwrap_or(0).into());
        let size = ivec2(element.require("tilewidth")?, element.require("tileheight")?);
        Ok((checked(size)?, gap("margin")?, gap("spacing")?))
    }

    /// The size of a tile as the file gives it, with no look at its picture.
    fn stated_size(&self, number: u32) -> Result<IVec2, String> {
        let mut size = self.element.pixels(["tilewidth", "tileheight"], IVec2::ZERO)?;
        if let Some(tile) = self.tiles.get(&number) {
            size = tile.pixels(["imagewidth", "imageheight"], size)?;
            for element in tile.child("image").into_iter().chain([tile]) {
                size = element.pixels(["width", "height"], size)?;
            }
        }
        checked(size)
    }
}

fn checked(size: IVec2) -> Result<IVec2, String> {
    let size = size.max(IVec2::ZERO);
    check_size(size.x as usize, size.y as usize, 1).map_err(|why| format!("has a tile that {why}"))
}
