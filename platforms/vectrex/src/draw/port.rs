//! Drawing for a port, which has all of its pictures in ROM before it starts.

use super::artist::{Source, Subject};
use super::routines::Shared;
use super::{Angles, Artist, DrawError, DrawMethod, Frames, Text};
use crate::VectorShape;
use crate::beam::Console;
use crate::board::Board;
use crate::font;
use crate::runtime::{List, STEP_BYTES};
use beamtime::math::IVec2;
use beamtime::motion::{Animation, Pose};
use bevy_ecs::entity::Entity;

/// A picture that an entity has had, with all that decides its looks.
#[derive(Clone)]
pub(crate) struct Portrait {
    pub art: Art,
    pub pose: Pose,
    pub turns: bool,
    pub angles: Option<Angles>,
    pub animation: Option<Animation>,
}

#[derive(Clone)]
pub(crate) enum Art {
    Frames(Frames),
    Shape(VectorShape),
    Text(Text),
}

impl Art {
    /// The width and height of each of its shapes.
    pub fn sizes(&self) -> Vec<IVec2> {
        let size = |shape: &VectorShape| shape.bounds().size();
        match self {
            Self::Frames(frames) => frames.0.iter().map(size).collect(),
            Self::Shape(shape) => vec![size(shape)],
            Self::Text(_) => Vec::new(),
        }
    }

    /// Its characters and their height, if it is a text.
    pub fn text(&self) -> Option<(&str, u8)> {
        if let Self::Text(text) = self { Some((text.as_str(), text.size)) } else { None }
    }
}

/// A [`Portrait`] in ROM.
#[derive(Default)]
pub(crate) struct Looks {
    /// One for each frame.
    pub addresses: Vec<u16>,
    pub is_large: bool,
    /// The table of its animation's steps.
    pub steps: Option<u16>,
}

impl Artist {
    /// One that takes every picture for art.
    pub fn for_port(board: &mut Board, method: DrawMethod, console: Console) -> Self {
        let mut artist = Self::default();
        artist.begin(board, method, console);
        artist
    }

    pub fn link_portrait(
        &mut self,
        board: &mut Board,
        label: &'static str,
        portrait: &Portrait,
    ) -> Result<Looks, DrawError> {
        let (source, frames) = match &portrait.art {
            Art::Frames(frames) => (Source::Frames(frames), frames.0.len()),
            Art::Shape(shape) => (Source::Shape(shape), 1),
            Art::Text(text) => (Source::Text(text), 1),
        };
        let (mut looks, mut pose) = (Looks::default(), portrait.pose);
        for frame in 0..frames {
            pose.frame = frame;
            let subject = Subject {
                key: (Entity::PLACEHOLDER, 0),
                label,
                source: Some(source),
                pose: &pose,
                turns: portrait.turns,
                angles: portrait.angles,
                animation: portrait.animation.as_ref(),
                intensity: 0,
                is_shown: true,
            };
            let picture = self.picture(board, &subject)?;
            let playing = picture.playing.zip(subject.animation);
            looks.addresses.push(picture.look);
            looks.is_large |= picture.is_large;
            looks.steps = playing.map(|(at, it)| at.step - STEP_BYTES * it.progress().0 as u16);
        }
        Ok(looks)
    }

    /// The routine that draws the entities of `list`, or one of them if they are decoration.
    pub fn link_kind(&mut self, board: &mut Board, list: &List) -> u16 {
        self.library().routines.kind(board, list)
    }

    /// The routine in front of a run of glyphs, and the one behind it.
    pub fn link_glyph_runs(&mut self, board: &mut Board) -> [u16; 2] {
        [Shared::Glyphs, Shared::EndGlyphs].map(|it| self.library().routines.shared(board, it))
    }

    /// A table of the glyph of each character. Any that is not `wanted` is a space.
    pub fn link_font(&mut self, board: &mut Board, size: u8, wanted: &str) -> u16 {
        let wanted: Vec<_> = wanted.chars().filter_map(font::index).collect();
        let glyph = |glyph| {
            let glyph = if wanted.contains(&glyph) { glyph } else { 0 };
            format!("fdb @{}\n", self.library().glyph(board, glyph, size).0)
        };
        let table: String = (0..font::COUNT).map(glyph).collect();
        board.link("draw/glyphs", &format!("\nfont_size_{size}:\n{table}"))
    }
}
