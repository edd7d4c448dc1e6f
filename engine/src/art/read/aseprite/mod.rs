//! Aseprite files: visible layers are flattened, tags become animations and slices hit boxes.

mod document;
mod flatten;

use super::{Allowance, damaged, true_colour};
use crate::art::image::{Picture, check_size};
use crate::art::{Frame, HitBox, Tag};
use crate::math::{IVec2, rect};
use aseprite_loader::binary::chunks::tags::{self, AnimationDirection};
use aseprite_loader::binary::color_depth::ColorDepth;
use document::Document;
use flatten::Flattener;
use true_colour::Rgba;

pub fn read(name: &str, bytes: &[u8]) -> Result<Picture, String> {
    let document = Document::parse(bytes)?;
    let header = document.header;
    let size = check_size(header.width.into(), header.height.into(), document.frames.len())?;
    let mut allowance = Allowance::default();
    let pixels = Flattener::new(&document, size, &mut allowance)?.all_frames()?;
    let mut picture = match header.color_depth {
        ColorDepth::Indexed => indexed(name, &document, size, &pixels)?,
        _ => true_colour::index(name, size, &pixels)?,
    };
    for (frame, source) in picture.frames.iter_mut().zip(&document.frames) {
        frame.millis = source.millis.into();
    }
    add_hit_boxes(&document, &mut picture.frames, &mut allowance)?;
    for tag in &document.tags {
        allowance.spend(tag.frames.len() * 16)?;
        picture.tags.push(play_order(tag, picture.frames.len())?);
    }
    Ok(picture)
}

/// An indexed file's pixels carry their index in place of red.
fn indexed(name: &str, file: &Document, size: IVec2, pixels: &[Rgba]) -> Result<Picture, String> {
    let frame = |pixels: &[Rgba]| {
        let opaque = pixels.iter().enumerate();
        let opaque = opaque.map(|(at, pixel)| true_colour::is_opaque(pixel[3], at, size));
        let index =
            |pixel: &Rgba| if pixel[3] > 0 { pixel[0] } else { file.header.transparent_index };
        Ok(Frame::masked(
            size,
            pixels.iter().map(index).collect(),
            opaque.collect::<Result<_, _>>()?,
        ))
    };
    let frames = pixels.chunks(size.element_product() as usize).map(frame);
    let frames: Vec<Frame> = frames.collect::<Result<_, String>>()?;
    for (number, frame) in frames.iter().enumerate() {
        let since = |index: u8| file.palette_since[usize::from(index)];
        if let Some(index) = frame.pixels().flatten().find(|&index| since(index) > number) {
            return Err(format!(
                "changes colour {index} in frame {}, and an image has one palette; \
                 set its colour mode to RGB",
                since(index) + 1
            ));
        }
    }
    let palette = file.palette.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    Ok(Picture::new(name, palette, frames))
}

/// A slice's key holds from its frame until the next key. One with no area hides the slice.
fn add_hit_boxes(
    document: &Document,
    frames: &mut [Frame],
    allowance: &mut Allowance,
) -> Result<(), String> {
    for slice in &document.slices {
        allowance.spend(frames.len() * (size_of::<HitBox>() + slice.name.len()))?;
        for (number, frame) in (0..).zip(&mut *frames) {
            let begun = slice.slice_keys.partition_point(|key| key.frame_number <= number);
            let key = slice.slice_keys[..begun].last();
            let area = key.map(|key| rect(key.x, key.y, key.width as i32, key.height as i32));
            let area = area.filter(|area| !area.is_empty());
            frame.hit_boxes.extend(area.map(|area| HitBox { name: slice.name.into(), area }));
        }
    }
    Ok(())
}

fn play_order(tag: &tags::Tag, count: usize) -> Result<Tag, String> {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let mut frames: Vec<usize> = tag.frames.clone().map(usize::from).collect();
    if usize::from(*tag.frames.end()) >= count {
        return Err(damaged(format!("tag {:?} runs past the last frame", tag.name)));
    }
    if let Reverse | PingPongReverse = tag.animation_direction {
        frames.reverse();
    }
    if let (PingPong | PingPongReverse, [_, between @ .., _]) =
        (tag.animation_direction, &frames[..])
    {
        frames = frames.iter().chain(between.iter().rev()).copied().collect();
    }
    Ok(Tag { name: tag.name.into(), frames })
}
