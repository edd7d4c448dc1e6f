//! A map as its editor has it.

use crate::art::blend::{Blend, Rgba};
use crate::math::IVec2;
use crate::tiles::level::About;
use crate::tiles::stamp::{Solid, Stamp};
use crate::tiles::tile::Properties;
use glam::{BVec2, Vec2};

pub struct Sketch {
    pub tile_size: IVec2,
    /// The number of cells across and down.
    pub size: IVec2,
    pub stamps: Vec<Stamp>,
    /// From the back to the front.
    pub layers: Vec<Layer>,
    pub about: About,
}

#[derive(Clone)]
pub struct Layer {
    pub name: String,
    pub visible: bool,
    /// Its opacity is the alpha.
    pub tint: Rgba,
    pub blend: Blend,
    pub parallax: Vec2,
    /// Whether what is on it is put down again and again, across and down.
    pub repeats: BVec2,
    pub solid: Option<bool>,
    pub properties: Properties,
    /// Each stamp and where it is put down, from the back to the front.
    pub placed: Vec<(u32, IVec2)>,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            name: String::new(),
            visible: true,
            tint: [255; 4],
            blend: Blend::Normal,
            parallax: Vec2::ONE,
            repeats: BVec2::FALSE,
            solid: None,
            properties: Properties::new(),
            placed: Vec::new(),
        }
    }
}

impl Layer {
    pub fn makes_solid(&self, stamp: &Stamp) -> bool {
        stamp.solid == Solid::Yes || self.solid.unwrap_or(stamp.solid == Solid::Implied)
    }
}

/// What one layer gives to one grid.
#[derive(Clone, Copy)]
pub struct Share<'a> {
    pub layer: &'a Layer,
    pub picture: bool,
    /// Its solid areas, classes and properties.
    pub meaning: bool,
}

impl Sketch {
    pub fn new(tile_size: IVec2, size: IVec2) -> Self {
        Self { tile_size, size, stamps: Vec::new(), layers: Vec::new(), about: About::default() }
    }

    /// Keeps `stamp`, and gives the number by which a layer places it.
    pub fn add(&mut self, stamp: Stamp) -> u32 {
        self.stamps.push(stamp);
        self.stamps.len() as u32 - 1
    }
}

/// The least common multiple of two numbers above 0, or the largest number if that is more.
pub fn common_multiple(one: u64, other: u64) -> u64 {
    let (mut divisor, mut rest) = (one, other);
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (one / divisor).saturating_mul(other)
}
