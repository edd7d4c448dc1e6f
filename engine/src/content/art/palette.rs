//! Images made from others by changing what their indices mean.

use super::image::ImageData;
use super::{ArtError, Image, Rgb};

impl Image {
    /// The same indices with other colours, from index 0. Later entries stay as they are.
    pub fn with_palette(&self, colours: &[Rgb]) -> Result<Self, ArtError> {
        let colours = colours.to_vec();
        self.then(move |old| {
            let kept = old.palette.iter().skip(colours.len());
            let palette = colours.iter().chain(kept).copied().take(256).collect();
            Ok(ImageData { palette, ..old.clone() })
        })
    }

    /// The same colours with the indices that they have in `palette`, such as the one that a whole
    /// screen shares. Index 0 is chosen only for a colour that no other entry has.
    pub fn in_palette(&self, palette: &[Rgb]) -> Result<Self, ArtError> {
        let palette: Vec<Rgb> = palette.iter().copied().take(256).collect();
        self.then(move |old| {
            let find =
                |colour| (1..palette.len()).chain(0..1).find(|&at| palette.get(at) == Some(colour));
            let moves: Vec<_> = old.palette.iter().map(find).collect();
            let mut frames = old.frames.clone();
            for frame in &mut frames {
                for (index, &opaque) in frame.indices.iter_mut().zip(&frame.opaque) {
                    let moved = if opaque { moves[usize::from(*index)] } else { Some(0) };
                    *index = moved
                        .ok_or_else(|| missing_colour(old.palette[usize::from(*index)]))?
                        as u8;
                }
            }
            Ok(ImageData {
                tags: old.tags.clone(),
                ..ImageData::new(&old.name, palette.clone(), frames)
            })
        })
    }

    /// The same image with every pixel of `colour` transparent, for art that was drawn on a
    /// background.
    pub fn with_transparent(&self, colour: Rgb) -> Result<Self, ArtError> {
        self.then(move |old| {
            let mut new = old.clone();
            for frame in &mut new.frames {
                for (opaque, &index) in frame.opaque.iter_mut().zip(&frame.indices) {
                    *opaque &= old.palette[usize::from(index)] != colour;
                }
            }
            Ok(new)
        })
    }

    /// The same picture with the pixels of index 0, transparent ones aside, at the lowest index that
    /// is not in use. Machines keep index 0 for empty space.
    pub fn with_index_0_moved(&self) -> Result<Self, ArtError> {
        self.then(|old| {
            let used = old.used_indices();
            let free = (1..=u8::MAX).find(|index| !used.contains(index));
            let free =
                free.ok_or("has no index free for the colour of index 0; use 255 colours")?;
            let mut new = old.clone();
            new.palette.resize(new.palette.len().max(usize::from(free) + 1), [0; 3]);
            new.palette[usize::from(free)] = old.palette[0];
            for frame in &mut new.frames {
                let pixels = frame.indices.iter_mut().zip(&frame.opaque);
                pixels
                    .filter(|(index, opaque)| **index == 0 && **opaque)
                    .for_each(|it| *it.0 = free);
            }
            Ok(new)
        })
    }
}

fn missing_colour([red, green, blue]: Rgb) -> String {
    format!("uses #{red:02X}{green:02X}{blue:02X}, which the palette lacks; add it, or repaint it")
}
