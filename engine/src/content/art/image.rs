//! Indexed pictures, with their frames, tags and hit boxes.

use super::{ArtError, Asset};
use crate::budget::Ticks;
use crate::math::{IVec2, Rect};
use crate::motion::Animation;
use std::fmt;
use std::ops::RangeInclusive;

/// A colour: red, green and blue, from 0 to 255.
pub type Rgb = [u8; 3];

/// One or more frames of the same size that share a palette. It is immutable and cheap to clone.
///
/// ```
/// # use beamtime::prelude::*;
/// let spark = Image::from_rows("spark", &[".1.|1.1", "121|.2.", ".1.|1.1"])?;
/// assert_eq!((spark.size(), spark.frames().len()), (ivec2(3, 3), 2));
/// # Ok::<(), ArtError>(())
/// ```
#[derive(Clone)]
pub struct Image(pub(crate) Asset<ImageData>);

/// All that an [`Image`] holds. It has at least one frame, and a colour for every index in use.
#[derive(Clone, PartialEq)]
pub(crate) struct ImageData {
    pub name: String,
    pub palette: Vec<Rgb>,
    pub frames: Vec<Frame>,
    pub tags: Vec<Tag>,
    pub cycles: Vec<ColourCycle>,
}

/// One frame of an [`Image`]. (0, 0) is its top left pixel.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub(super) size: IVec2,
    pub(super) indices: Vec<u8>,
    pub(super) opaque: Vec<bool>,
    pub(super) millis: u32,
    pub(super) hit_boxes: Vec<HitBox>,
}

/// A named box on a frame, such as an Aseprite slice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HitBox {
    /// Its name in the file.
    pub name: String,
    /// The pixels that it covers.
    pub area: Rect,
}

/// A named animation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    /// Its name in the file.
    pub name: String,
    /// One loop of its frames, in the order in which they play.
    pub frames: Vec<usize>,
}

/// Entries of a palette whose colours go round, as Deluxe Paint animates water and fire.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColourCycle {
    /// The entries, of which there are at least two.
    pub indices: RangeInclusive<u8>,
    /// The speed, where 16,384 is 60 steps a second.
    pub rate: u16,
    /// Whether a step moves each colour to the next lower index, and not the next higher.
    pub reverse: bool,
}

impl Image {
    /// The greatest width or height.
    pub const MAX_SIDE: usize = 8192;
    /// The most pixels in all frames together.
    pub const MAX_PIXELS: usize = 1 << 24;

    /// An image of one frame, with `pixel(x, y)` giving each index, or `None` for transparent.
    pub fn from_fn(
        name: &str,
        size: IVec2,
        mut pixel: impl FnMut(i32, i32) -> Option<u8>,
    ) -> Result<Self, ArtError> {
        check_size(size.x.max(0) as usize, size.y.max(0) as usize, 1)
            .map_err(|reason| ArtError::new(name, reason))?;
        let pixels = points(size).map(|at| pixel(at.x, at.y));
        Ok(Self(Asset::fixed(ImageData::new(name, Vec::new(), vec![Frame::new(size, pixels)]))))
    }

    /// The file's path, or the name that the game gave it.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The width and height of each frame.
    pub fn size(&self) -> IVec2 {
        self.0.frames[0].size
    }

    /// The colours, with an entry for every index in use.
    pub fn palette(&self) -> &[Rgb] {
        &self.0.palette
    }

    /// The frames. There is at least one.
    pub fn frames(&self) -> &[Frame] {
        &self.0.frames
    }

    /// The frame with this number, counting round again past the last.
    pub fn frame(&self, number: usize) -> &Frame {
        &self.0.frames[number % self.0.frames.len()]
    }

    /// The named animations.
    pub fn tags(&self) -> &[Tag] {
        &self.0.tags
    }

    /// The colour cycles that are turned on in an ILBM.
    pub fn colour_cycles(&self) -> &[ColourCycle] {
        &self.0.cycles
    }

    /// The animation called `name`.
    pub fn tag(&self, name: &str) -> Result<&Tag, ArtError> {
        self.tags().iter().find(|tag| tag.name == name).ok_or_else(|| {
            let names: Vec<_> = self.tags().iter().map(|tag| &tag.name).collect();
            ArtError::new(self.name(), format!("has no tag {name:?}; its tags are {names:?}"))
        })
    }

    /// The tag called `name` as a looping animation. Times are rounded to ticks of 20 ms.
    pub fn animation(&self, name: &str) -> Result<Animation, ArtError> {
        let timed = |&frame: &usize| (frame, Ticks((self.frame(frame).millis + 10) / 20));
        Ok(Animation::timed(self.tag(name)?.frames.iter().map(timed)))
    }

    /// The indices of the pixels that are not transparent, each once, from the lowest.
    pub fn used_indices(&self) -> Vec<u8> {
        self.0.used_indices()
    }

    /// The version now on disk, if this image came from a file that has changed since.
    pub fn newer(&self) -> Result<Option<Self>, ArtError> {
        Ok(self.0.newer()?.map(Self))
    }

    /// A key for caches: clones share it, and no other image has it while one of them exists.
    pub fn id(&self) -> usize {
        self.0.id()
    }

    /// A value that holds this image, and is made again when the image is reloaded.
    pub(crate) fn derive<T: Send + Sync + 'static>(
        &self,
        make: impl Fn(Self) -> Result<T, String> + Send + Sync + 'static,
    ) -> Result<Asset<T>, ArtError> {
        self.0.then(move |picture| {
            make(Self(Asset::fixed(picture.clone())))
                .map_err(|why| ArtError::new(&picture.name, why))
        })
    }

    pub(super) fn then(
        &self,
        step: impl Fn(&ImageData) -> Result<ImageData, String> + Send + Sync + 'static,
    ) -> Result<Self, ArtError> {
        self.0.then(move |old| step(old).map_err(|why| ArtError::new(&old.name, why))).map(Self)
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id() || *self.0 == *other.0
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let IVec2 { x, y } = self.size();
        write!(f, "Image({:?}, {x}x{y}, {} frames)", self.name(), self.frames().len())
    }
}

impl ImageData {
    pub fn new(name: &str, mut palette: Vec<Rgb>, frames: Vec<Frame>) -> Self {
        complete(&mut palette, frames.iter().flat_map(|frame| &frame.indices).copied());
        Self { name: name.to_owned(), palette, frames, tags: Vec::new(), cycles: Vec::new() }
    }

    pub fn used_indices(&self) -> Vec<u8> {
        used_indices(&self.frames)
    }
}

/// The indices of the pixels that are not transparent, each once, from the lowest.
pub(crate) fn used_indices(frames: &[Frame]) -> Vec<u8> {
    let mut used = [false; 256];
    for index in frames.iter().flat_map(Frame::pixels).flatten() {
        used[usize::from(index)] = true;
    }
    (0..=u8::MAX).filter(|&index| used[usize::from(index)]).collect()
}

/// Gives greys to the `indices` beyond `palette`, from black at 0 to white at the highest.
pub(super) fn complete(palette: &mut Vec<Rgb>, indices: impl Iterator<Item = u8>) {
    let highest = usize::from(indices.max().unwrap_or(0));
    let grey = |index| [(index * 255 / highest.max(1)) as u8; 3];
    palette.extend((palette.len()..=highest).map(grey));
}

impl Frame {
    /// How long a frame lasts when its file does not say.
    const DEFAULT_MILLIS: u32 = 100;

    pub(crate) fn new(size: IVec2, pixels: impl Iterator<Item = Option<u8>>) -> Self {
        let (indices, opaque) = pixels.map(|pixel| (pixel.unwrap_or(0), pixel.is_some())).unzip();
        Self::masked(size, indices, opaque)
    }

    pub(super) fn masked(size: IVec2, indices: Vec<u8>, opaque: Vec<bool>) -> Self {
        Self { size, indices, opaque, millis: Self::DEFAULT_MILLIS, hit_boxes: Vec::new() }
    }

    /// The width and height.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The palette index at (`x`, `y`), or `None` where the frame is transparent or has ended.
    #[inline]
    pub fn pixel(&self, x: i32, y: i32) -> Option<u8> {
        let inside = (0..self.size.x).contains(&x) && (0..self.size.y).contains(&y);
        let at = inside.then(|| (y * self.size.x + x) as usize)?;
        self.opaque[at].then(|| self.indices[at])
    }

    /// Every pixel, row by row from the top.
    pub fn pixels(&self) -> impl Iterator<Item = Option<u8>> {
        self.indices.iter().zip(&self.opaque).map(|(&index, opaque)| opaque.then_some(index))
    }

    /// Every index as the file has it, transparent or not, row by row from the top.
    pub fn indices(&self) -> &[u8] {
        &self.indices
    }

    /// How long the frame shows in an animation, in milliseconds.
    pub fn millis(&self) -> u32 {
        self.millis
    }

    /// The named boxes on this frame.
    pub fn hit_boxes(&self) -> &[HitBox] {
        &self.hit_boxes
    }
}

/// Every point of an area of `size`, row by row.
pub(crate) fn points(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

/// The size of a frame, if it is within the limits. Readers ask before they allocate.
pub(crate) fn check_size(width: usize, height: usize, frames: usize) -> Result<IVec2, String> {
    let (side, most) = (Image::MAX_SIDE, Image::MAX_PIXELS);
    if width == 0 || height == 0 || frames == 0 {
        Err("has no pixels".into())
    } else if width.max(height) > side {
        Err(format!("is {width}x{height}, and the limit is {side} pixels a side; split it"))
    } else if (width * height).saturating_mul(frames) > most {
        Err(format!(
            "has {frames} frame(s) of {width}x{height}, and the limit is {most} pixels; split it"
        ))
    } else {
        Ok(IVec2::new(width as i32, height as i32))
    }
}

/// The pixel of a tile that shows at `at` after flips in x, in y and about its diagonal.
pub(crate) fn unflipped(at: IVec2, size: IVec2, [x, y, diagonal]: [bool; 3]) -> IVec2 {
    let at = IVec2::select([x, y].into(), size - 1 - at, at);
    if diagonal { IVec2::new(at.y, at.x).min(size - 1) } else { at }
}
