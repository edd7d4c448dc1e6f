//! What fills one cell of a map.

use crate::Tick;
use crate::art::ArtError;
use crate::budget::Ticks;
use crate::collision::Shape;
use std::any::type_name;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

/// Custom properties by name, as text.
pub(super) type Properties = BTreeMap<String, String>;

/// What fills one cell of a [`TileMap`](super::TileMap).
///
/// ```
/// # use beamtime::prelude::*;
/// let lava = Tile::scenery(4).animated([(4, Ticks(10)), (5, Ticks(10))]).with_property("harm", 3);
/// assert_eq!(lava.frame_at(Tick(12)), Some(5));
/// assert_eq!(lava.property("harm"), Ok(3));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    /// The frame of [`TileMap::tiles`](super::TileMap::tiles) that shows, if any does. For an
    /// animated tile, the first.
    pub frame: Option<usize>,
    /// Whether it stops a body that has [`Slide`](super::Slide).
    pub solid: bool,
    /// The game's own word for it, such as "spikes". In Tiled, the tile's class.
    pub class: String,
    /// The part of its cell that is solid, from the cell's top left corner. `None` is all of it.
    pub shape: Option<Shape>,
    /// Its custom properties, as text.
    pub properties: BTreeMap<String, String>,
    /// The frames that it shows in turn, and for how long. It is empty for a still tile.
    pub animation: Vec<(usize, Ticks)>,
}

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self {
        frame: None,
        solid: false,
        class: String::new(),
        shape: None,
        properties: BTreeMap::new(),
        animation: Vec::new(),
    };

    /// A tile that stops bodies.
    pub fn solid(frame: usize) -> Self {
        Self { solid: true, ..Self::scenery(frame) }
    }

    /// A tile that bodies pass through.
    pub fn scenery(frame: usize) -> Self {
        Self { frame: Some(frame), ..Self::EMPTY }
    }

    /// The same tile with a class.
    pub fn with_class(self, class: &str) -> Self {
        Self { class: class.into(), ..self }
    }

    /// The same tile, solid in this part of its cell.
    pub fn with_shape(self, shape: impl Into<Shape>) -> Self {
        Self { solid: true, shape: Some(shape.into()), ..self }
    }

    /// The same tile with a custom property.
    pub fn with_property(mut self, name: &str, value: impl Display) -> Self {
        self.properties.insert(name.into(), value.to_string());
        self
    }

    /// The same tile, showing each of these frames for its time, over and over.
    pub fn animated(self, frames: impl IntoIterator<Item = (usize, Ticks)>) -> Self {
        let animation: Vec<_> = frames.into_iter().collect();
        Self { frame: animation.first().map(|step| step.0).or(self.frame), animation, ..self }
    }

    /// The frame that shows in `tick`. Every animation starts in tick 0.
    pub fn frame_at(&self, tick: Tick) -> Option<usize> {
        let step = step_at(self.animation.iter().map(|step| step.1), tick.0);
        step.map(|step| self.animation[step].0).or(self.frame)
    }

    /// Every frame that it may show.
    pub fn frames(&self) -> impl Iterator<Item = usize> {
        self.frame.into_iter().chain(self.animation.iter().map(|step| step.0))
    }

    /// The custom property `name`, as a number, a `bool` or a `String`.
    pub fn property<T: FromStr>(&self, name: &str) -> Result<T, ArtError> {
        property(&self.properties, name)
            .map_err(|why| ArtError::new(format!("a tile of class {:?}", self.class), why))
    }

    /// Whether `word` is its class, or a property that is true. Capitals, spaces, `_` and `-` make
    /// no difference, so "one_way" finds "OneWay".
    pub fn is(&self, word: &str) -> bool {
        same_word(&self.class, word)
            || self.properties.iter().any(|(name, text)| text == "true" && same_word(name, word))
    }
}

/// What a tile does not have adds nothing, so that stored replays keep their state hashes.
impl Hash for Tile {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.frame, self.solid, &self.class).hash(hasher);
        self.shape.iter().for_each(|shape| shape.hash(hasher));
        self.properties.iter().for_each(|property| property.hash(hasher));
        self.animation.iter().for_each(|step| step.hash(hasher));
    }
}

/// Which step of a loop shows in `tick`, if it has any. Each lasts for at least one tick.
pub(super) fn step_at(times: impl Iterator<Item = Ticks> + Clone, tick: u64) -> Option<usize> {
    let mut times = times.map(|time| u64::from(time.0.max(1)));
    let (within, mut end) = (tick.checked_rem(times.clone().sum())?, 0);
    times.position(|time| {
        end += time;
        within < end
    })
}

pub(super) fn same_word(one: &str, other: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = u8> {
        word.bytes().filter(|byte| !b" _-".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

pub(super) fn property<T: FromStr>(properties: &Properties, name: &str) -> Result<T, String> {
    let text = properties.get(name).ok_or_else(|| format!("has no {name:?}"))?;
    text.parse().map_err(|_| format!("{name} is {text:?}, not {}", type_name::<T>()))
}
