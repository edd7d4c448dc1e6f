//! Aseprite files: visible layers are flattened, tags become animations and slices hit boxes.

mod document;
mod flatten;

use super::{Allowance, Decoded, damaged};
use crate::art::image::check_size;
use crate::art::{HitBox, Tag};
use crate::math::rect;
use aseprite_loader::binary::chunks::tags::{self, AnimationDirection};
use document::Document;
use flatten::Flattener;

pub fn read(bytes: &[u8]) -> Result<Decoded, String> {
    let document = Document::parse(bytes)?;
    let header = document.header;
    let size = check_size(header.width.into(), header.height.into(), document.frames.len())?;
    let mut allowance = Allowance::default();
    let mut decoded = Flattener::new(&document, size, &mut allowance)?.all_frames()?;
    decoded.frames = document.frames.iter().map(|it| (it.millis.into(), Vec::new())).collect();
    add_hit_boxes(&document, &mut decoded.frames, &mut allowance)?;
    for tag in &document.tags {
        allowance.spend(tag.frames.len() * 16)?;
        decoded.tags.push(play_order(tag, decoded.frames.len())?);
    }
    Ok(decoded)
}

/// A slice's key holds from its frame until the next key. One with no area hides the slice.
fn add_hit_boxes(
    document: &Document,
    frames: &mut [(u32, Vec<HitBox>)],
    allowance: &mut Allowance,
) -> Result<(), String> {
    for slice in &document.slices {
        allowance.spend(frames.len() * (size_of::<HitBox>() + slice.name.len()))?;
        for (number, (_, hit_boxes)) in (0..).zip(&mut *frames) {
            let begun = slice.slice_keys.partition_point(|key| key.frame_number <= number);
            let key = slice.slice_keys[..begun].last();
            let area = key.map(|key| rect(key.x, key.y, key.width as i32, key.height as i32));
            let area = area.filter(|area| !area.is_empty());
            hit_boxes.extend(area.map(|area| HitBox { name: slice.name.into(), area }));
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
