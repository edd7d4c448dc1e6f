//! What an editor puts down: a tile, a picture or a shape, of any size.

use super::figure::Figure;
use crate::art::bitmap::{Bitmap, Pixel};
use crate::art::blend::Rgba;
use crate::art::image::{check_size, points};
use crate::art::read::{Allowance, Decoded};
use crate::art::{Asset, Conversion, Image, Tag};
use crate::budget::Ticks;
use crate::math::{IVec2, Rect};
use crate::tiles::tile::Properties;
use glam::{Affine2, Mat2};
use std::fmt;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Stamp {
    /// The box that it fills, about the point at which it is placed.
    pub area: Rect,
    /// One for each step of its animation. There is none if it does not show.
    pub cels: Vec<Cel>,
    /// What it covers when it is solid.
    pub figures: Vec<Figure>,
    pub solid: Solid,
    pub class: String,
    pub properties: Properties,
}

#[derive(Clone)]
pub struct Cel {
    pub bitmap: Arc<Bitmap>,
    pub corner: IVec2,
    pub millis: u32,
}

/// Whether a stamp is solid on a layer that is not itself called solid.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Solid {
    #[default]
    No,
    /// By its shapes or its tileset, unless its layer says that it is not.
    Implied,
    Yes,
}

impl Cel {
    pub fn area(&self) -> Rect {
        self.bitmap.area().moved(self.corner)
    }

    pub fn ticks(&self) -> Ticks {
        Ticks((self.millis.saturating_add(10) / 20).max(1))
    }

    pub fn pixel(&self, at: IVec2) -> Pixel {
        self.bitmap.pixel(at - self.corner)
    }

    fn mapped(&self, map: Affine2, allowance: &mut Allowance) -> Result<Self, String> {
        let area = Figure::of_area(self.area()).mapped(map).span();
        if map.matrix2 == Mat2::IDENTITY {
            return Ok(Self { corner: area.min, ..self.clone() });
        }
        let size = area.size();
        allowance.spend((size.x as usize).saturating_mul(size.y as usize))?;
        let back = map.inverse();
        let source = |at: IVec2| back.transform_point2((at + area.min).as_vec2() + 0.5).floor();
        let bitmap =
            self.bitmap.sampled(size, |at| source(at).as_ivec2().saturating_sub(self.corner));
        Ok(Self { bitmap: Arc::new(bitmap), corner: area.min, millis: self.millis })
    }
}

impl Stamp {
    /// A box at the origin that shows nothing.
    pub fn blank(size: IVec2) -> Self {
        let area = Rect { min: IVec2::ZERO, max: size };
        Self { area, figures: vec![Figure::of_area(area)], ..Self::default() }
    }

    /// A still picture at the origin.
    pub fn picture(bitmap: Arc<Bitmap>) -> Self {
        let blank = Self::blank(bitmap.size);
        Self { cels: vec![Cel { bitmap, corner: IVec2::ZERO, millis: 0 }], ..blank }
    }

    /// Moved, flipped, stretched or turned by `map`.
    pub fn mapped(&self, map: Affine2, allowance: &mut Allowance) -> Result<Self, String> {
        allowance.spend(self.bytes())?;
        let cels = self.cels.iter().map(|cel| cel.mapped(map, allowance));
        let area = Figure::of_area(self.area).mapped(map).span();
        Ok(Self {
            area,
            cels: cels.collect::<Result<_, _>>()?,
            figures: self.figures.iter().map(|it| it.mapped(map).drawn_on(area)).collect(),
            solid: self.solid,
            class: self.class.clone(),
            properties: self.properties.clone(),
        })
    }

    /// The box around all that it shows.
    pub fn shown_area(&self) -> Rect {
        self.cels.iter().map(Cel::area).fold(Rect::EMPTY, Rect::union)
    }

    /// The box around all that it shows or may make solid.
    pub fn reach(&self) -> Rect {
        self.figures
            .iter()
            .map(Figure::bounds)
            .fold(self.area.union(self.shown_area()), Rect::union)
    }

    /// About how much a copy takes, its pixels aside.
    pub fn bytes(&self) -> usize {
        let corners: usize = self.figures.iter().map(|figure| figure.corners().len()).sum();
        8 * corners + size_of_val(&self.cels[..]) + self.class.len() + bytes_of(&self.properties)
    }

    pub fn to_image(&self, name: &str, tint: Rgba) -> Result<Image, String> {
        let area = self.area.union(self.shown_area());
        let size = check_size(area.size().x as usize, area.size().y as usize, self.cels.len())?;
        let pixels = self
            .cels
            .iter()
            .flat_map(|cel| points(size).map(move |at| cel.pixel(at + area.min).tinted(tint)));
        let decoded = Decoded {
            size,
            pixels: pixels.collect(),
            palette: self.cels[0].bitmap.palette.to_vec(),
            frames: self.cels.iter().map(|cel| (cel.millis, Vec::new())).collect(),
            tags: vec![Tag { name: "all".into(), frames: (0..self.cels.len()).collect() }],
            cycles: Vec::new(),
        };
        Ok(Image(Asset::fixed(decoded.into_picture(name, Conversion::default())?)))
    }
}

pub fn bytes_of(properties: &Properties) -> usize {
    properties.iter().map(|(name, text)| size_of::<String>() + name.len() + text.len()).sum()
}

/// How to draw a tile object, if the game ever asks.
#[derive(Clone)]
pub struct ObjectPicture {
    pub(super) stamp: Result<Arc<Stamp>, String>,
    pub(super) map: Affine2,
    pub(super) tint: Rgba,
}

impl ObjectPicture {
    pub fn to_image(&self, name: &str) -> Result<Image, String> {
        self.stamp.clone()?.mapped(self.map, &mut Allowance::default())?.to_image(name, self.tint)
    }
}

/// The object's other fields say which tile it is, and how it is placed.
impl PartialEq for ObjectPicture {
    fn eq(&self, other: &Self) -> bool {
        self.tint == other.tint
    }
}

impl Eq for ObjectPicture {}

impl fmt::Debug for ObjectPicture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ObjectPicture").finish_non_exhaustive()
    }
}
