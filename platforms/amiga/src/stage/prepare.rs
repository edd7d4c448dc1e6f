//! The first half of a picture: loading what is new, and listing what to draw. All limits are met here.

use super::bitmap::Bitmap;
use super::cutout::{BobSheet, Cutout};
use super::inks::{Bank, GameColours};
use super::multiplexer::Request;
use super::panel::Panel;
use super::scene::{Backdrop, Scene};
use super::scenery::Scenery;
use super::sprite_sheet::SpriteSheet;
use super::{Stage, Stamp};
use crate::chips::ChipRam;
use crate::display::{DisplayError, Layout};
use crate::{Dot, Field, Placement};
use beamtime::prelude::*;
use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::hash::BuildHasher;
use std::sync::Arc;

type Outcome = Result<(), DisplayError>;

impl Stage {
    /// Whether the scenery that is loaded is not the scenery that is wanted.
    pub(super) fn is_stale(&self, backdrops: &[Option<Backdrop>]) -> bool {
        self.bitmaps.iter().zip(backdrops).any(|(bitmap, backdrop)| {
            match (&bitmap.scroller, backdrop) {
                (Some(scroller), Some(backdrop)) => !scroller.scenery.is_of(backdrop.source),
                (loaded, wanted) => loaded.is_some() != wanted.is_some(),
            }
        })
    }

    pub(super) fn prepare(
        &mut self,
        scene: &Scene,
        backdrops: &[Option<Backdrop>],
        reserved: &BTreeMap<&str, u32>,
        ram: &mut ChipRam,
    ) -> Outcome {
        self.begin_tick(scene.camera.scroll());
        scene.copper.list(self.layout.height, &mut self.changes)?;
        self.inks.game = GameColours::new(scene.palette.registers()?, &self.changes);
        if self.bitmaps.is_empty() {
            self.load_screen(backdrops, ram)?;
        }
        self.place_backdrops(backdrops, ram)?;
        self.list_bobs(scene, ram)?;
        self.list_dots(scene)?;
        self.list_text(scene, ram)?;
        self.list_sprites(scene)?;
        // Last, so that a picture that is too large is blamed before its collision mask is.
        reserved
            .iter()
            .try_for_each(|(name, &bytes)| self.memory.borrow(name, bytes.into()).map(drop))
    }

    fn begin_tick(&mut self, camera: IVec2) {
        (self.camera, self.culled, self.new_glyphs) = (camera, 0, 0);
        self.memory.begin_tick();
        self.panel.begin_tick();
        self.placements.0.clear();
        self.bobs.clear();
        self.dots.clear();
        self.lines_of_text.clear();
        self.multiplexer.requests.clear();
    }

    fn load_screen(&mut self, backdrops: &[Option<Backdrop>], ram: &mut ChipRam) -> Outcome {
        let Self { layout, inks, memory, .. } = self;
        for (&field, backdrop) in layout.fields().iter().zip(backdrops) {
            let bank = Bank { first_register: 8 * field as u8, planes: layout.depth(field) };
            let scenery = backdrop.map(|backdrop| {
                inks.claimed[0] = Some(backdrop.source.image.palette()[0].into());
                Scenery::load(backdrop.source, bank, inks, memory, ram)
            });
            self.bitmaps.push(Bitmap::new(
                bank,
                layout.window(),
                scenery.transpose()?,
                memory,
                ram,
            )?);
        }
        self.panel = Panel::new(layout.panel, memory)?;
        Ok(())
    }

    fn place_backdrops(&mut self, backdrops: &[Option<Backdrop>], ram: &mut ChipRam) -> Outcome {
        for ((&field, bitmap), backdrop) in
            self.layout.fields().iter().zip(&mut self.bitmaps).zip(backdrops)
        {
            let (Some(scroller), Some(backdrop)) = (&mut bitmap.scroller, backdrop) else {
                continue;
            };
            if scroller.entity.replace(backdrop.entity) != Some(backdrop.entity) || backdrop.changed
            {
                scroller.follow_map(backdrop.source, &mut self.memory, ram)?;
            }
            bitmap.view = self.layout.window().moved(backdrop.scroll);
            self.scrolls |=
                backdrop.scroll.x % 16 != 0 || scroller.scenery.is_wider_than(Layout::WIDTH);
            let values = scroller.scenery.values_used;
            self.placements.add(backdrop.entity, Placement::Playfield { field, values });
        }
        Ok(())
    }

    /// Bobs are taken in spawn order, because the first picture to want a register gets it.
    fn list_bobs(&mut self, scene: &Scene, ram: &mut ChipRam) -> Outcome {
        for (bob, pose) in scene.seen(&scene.bobs) {
            pose.upright(bob.image.name())?;
            let (field, flip) = (self.layout.resolve(bob.field), pose.flip());
            let bank = self.bitmaps[field as usize].bank;
            let bank = Bank { planes: bob.planes.unwrap_or(u8::MAX).clamp(1, bank.planes), ..bank };
            let sheet = match self.bob_sheets.entry((bob.image.id(), flip, field, bank.planes)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(BobSheet::load(
                    &bob.image,
                    flip,
                    bank,
                    &mut self.inks,
                    &mut self.memory,
                    ram,
                )?),
            };
            let cutout = sheet.frames[pose.frame() % sheet.frames.len()];
            let cutout = cutout.moved(pose.place(bob.area()).min);
            if cutout.area.overlaps(self.layout.window()) {
                self.bobs.push(Stamp { layer: bob.layer, order: pose.order, field, cutout });
                self.placements
                    .add(pose.entity, Placement::Playfield { field, values: sheet.values });
            } else {
                self.culled += 1;
            }
        }
        self.bobs.sort_unstable_by_key(|stamp| (stamp.layer, stamp.order));
        Ok(())
    }

    fn list_dots(&mut self, scene: &Scene) -> Outcome {
        for (dot, pose) in scene.seen(&scene.dots) {
            let Dot { size, colour, field } = *dot;
            let field: Field = self.layout.resolve(field);
            let planes = self.layout.depth(field);
            if size.min_element() < 1 || size.max_element() > 16 {
                return Err(DisplayError::DotSize { size });
            } else if colour == 0 || colour >> planes != 0 {
                return Err(DisplayError::DotColour { colour, planes });
            }
            pose.upright("a dot")?;
            let area = pose.place(dot.area());
            if area.overlaps(self.layout.window()) {
                self.dots.push((field, area, colour));
                self.placements
                    .add(pose.entity, Placement::Playfield { field, values: 1 << colour });
            } else {
                self.culled += 1;
            }
        }
        Ok(())
    }

    /// The target sets a text in its mask only when the words are new.
    fn list_text(&mut self, scene: &Scene, ram: &mut ChipRam) -> Outcome {
        let (field, bank) = (Field::Front, self.bitmaps[0].bank);
        let set_before = std::mem::take(&mut self.texts_set);
        for (text, pose) in scene.seen(&scene.texts) {
            if text.in_panel {
                self.panel.add(text, pose.unscrolled())?;
                continue;
            }
            let shown: Vec<_> = text.characters(pose.at(), self.layout.window()).collect();
            if shown.is_empty() {
                self.culled += 1;
                continue;
            }
            let value = self.inks.nearest(text.colour, bank);
            for line in shown.chunk_by(|(one, _), (other, _)| one.y == other.y) {
                self.lines_of_text.push(Cutout::text(
                    line,
                    value,
                    bank.planes,
                    &mut self.memory,
                    ram,
                )?);
            }
            self.placements.add(pose.entity, Placement::Playfield { field, values: 1 << value });
            let words = rustc_hash::FxBuildHasher.hash_one(&text.text);
            self.new_glyphs +=
                if set_before.contains(&words) { 0 } else { text.text.chars().count() };
            self.texts_set.push(words);
        }
        Ok(())
    }

    fn list_sprites(&mut self, scene: &Scene) -> Outcome {
        let window = self.layout.window();
        for (sprite, pose) in scene.seen(&scene.sprites) {
            pose.upright(sprite.image.name())?;
            let sheet = match self.sprite_sheets.entry((sprite.image.id(), pose.flip())) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Arc::new(SpriteSheet::load(
                    &sprite.image,
                    pose.flip(),
                    &mut self.memory,
                )?)),
            };
            let area = pose.place(sprite.area());
            if area.overlaps(window) {
                self.multiplexer.requests.push(Request {
                    entity: pose.entity,
                    order: pose.order,
                    corner: area.min,
                    sheet: sheet.clone(),
                    frame: pose.frame(),
                    channels: sprite.channels,
                });
            } else {
                self.culled += 1;
            }
        }
        // The extra word that scrolling fetches takes the slots of the last channel.
        self.multiplexer.book(window, u8::MAX >> u8::from(self.scrolls), &self.inks)?;
        self.multiplexer.placements().for_each(|(entity, it)| self.placements.add(entity, it));
        Ok(())
    }
}
