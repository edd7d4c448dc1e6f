//! The first half of a picture: loading what is new, and listing what to draw. All limits are met here.

use super::backdrop::Backdrop;
use super::bitmap::Bitmap;
use super::copper::Copper;
use super::cutout::{BobSheet, Cutout, SheetKey};
use super::dots::{Kind, Plot};
use super::inks::{Bank, GameColours};
use super::panel::Panel;
use super::places::is_near;
use super::scene::{ALWAYS_DRAWN, PanelItem, Scene};
use super::scenery::Scenery;
use super::{Outcome, Owner, Stage, Stamp};
use crate::board::{Board, LOW_END};
use crate::display::{DisplayError, Layout};
use crate::{Dot, Field, Placement, Text};
use beamtime::prelude::*;
use std::collections::hash_map::Entry;

/// The most sheets that are remembered, for a game that makes its pictures anew in play.
const MOST_SHEETS: usize = 4096;

impl Stage {
    /// Whether the scenery that is loaded is not the scenery that is wanted.
    pub(super) fn is_stale(&self, backdrops: &[Option<Backdrop>]) -> bool {
        self.bitmaps.iter().zip(backdrops).any(|(bitmap, backdrop)| {
            match (&bitmap.scroller, backdrop) {
                (Some(scroller), Some(backdrop)) => !scroller.scenery.is_of(&backdrop.source),
                (loaded, wanted) => loaded.is_some() != wanted.is_some(),
            }
        })
    }

    pub(super) fn has_scenery(&self) -> bool {
        self.bitmaps.iter().any(|bitmap| bitmap.scroller.is_some())
    }

    pub(super) fn prepare(
        &mut self,
        scene: &Scene,
        backdrops: &[Option<Backdrop>],
        board: &mut Board,
    ) -> Outcome {
        self.begin_tick(scene.camera.scroll(), board);
        scene.copper.list(self.layout.height, &mut self.colouring.game_changes)?;
        self.inks.game = GameColours::new(&scene.palette, &self.colouring.game_changes)?;
        if self.bitmaps.is_empty() {
            self.load_screen(backdrops, board)?;
        }
        self.place_backdrops(backdrops, board)?;
        self.list_bobs(scene, board)?;
        self.list_dots(scene, board)?;
        self.list_text(scene, board)?;
        self.list_sprites(scene, board)?;
        self.warnings.append(&mut self.inks.warnings);
        self.list_panel(scene, board)
    }

    fn begin_tick(&mut self, camera: IVec2, board: &mut Board) {
        (self.camera, self.culled) = (camera, 0);
        self.lettering.begin_tick();
        self.placements.clear();
        self.memory.begin_tick(board);
        self.places.begin_tick(camera, board);
        self.bobs.iter_mut().flatten().chain(&mut self.text).for_each(|list| list.stamps.clear());
        self.dots.iter_mut().flat_map(|it| &mut it.lists).for_each(|list| list.wanted.clear());
        self.late_sprites.clear();
        if self.bob_sheets.len() + self.sprite_sheets.len() > MOST_SHEETS {
            self.bob_sheets.retain(|_, sheet| std::mem::take(&mut sheet.is_used));
            self.sprite_sheets.retain(|_, sheet| std::sync::Arc::strong_count(sheet) > 1);
        }
    }

    fn load_screen(&mut self, backdrops: &[Option<Backdrop>], board: &mut Board) -> Outcome {
        let Self { layout, inks, memory, .. } = self;
        for (&field, backdrop) in layout.fields().iter().zip(backdrops) {
            let bank = Bank { first_register: 8 * field as u8, planes: layout.depth(field) };
            let scenery = backdrop
                .as_ref()
                .map(|it| Scenery::load(&it.source, bank, &mut (inks, memory, board)));
            let bitmap = Bitmap::new(bank, layout.window(), scenery.transpose()?, memory, board)?;
            self.bitmaps.push(bitmap);
        }
        memory.need("screen buffers", self.bitmaps.iter().map(Bitmap::bytes).sum());
        self.panel = Panel::new(*layout, memory, board)?;
        self.copper = Copper::new(*layout, &self.bitmaps, self.panel.address, memory, board)?;
        Ok(())
    }

    fn place_backdrops(&mut self, backdrops: &[Option<Backdrop>], board: &mut Board) -> Outcome {
        for ((&field, bitmap), backdrop) in
            self.layout.fields().iter().zip(&mut self.bitmaps).zip(backdrops)
        {
            let (Some(scroller), Some(backdrop)) = (&mut bitmap.scroller, backdrop) else {
                continue;
            };
            bitmap.view = self.layout.window().moved(backdrop.scroll);
            scroller.follow(backdrop, &mut (&mut self.inks, &mut self.memory, board))?;
            self.scrolls |=
                backdrop.scroll.x % 16 != 0 || scroller.scenery.is_wider_than(Layout::WIDTH);
            let values = scroller.scenery.values.used | 1;
            if let Some(entity) = backdrop.entity {
                self.placements.add(entity, Placement::Playfield { field, values });
            }
            self.warnings.extend(backdrop.warning.clone());
        }
        Ok(())
    }

    /// Bobs are taken in spawn order, because the first picture to want a register gets it.
    fn list_bobs(&mut self, scene: &Scene, board: &mut Board) -> Outcome {
        for (bob, pose) in scene.seen(&scene.bobs) {
            pose.upright(bob.image.name())?;
            let (image, flip, field) =
                (bob.image.id(), pose.flip(), self.layout.resolve(bob.field));
            let planes = bob.planes.unwrap_or(u8::MAX).clamp(1, self.layout.depth(field));
            let key = SheetKey { image, flip, field, planes, is_sprite: false };
            let (cutout, values) = self.bob_frame(&bob.image, key, pose.frame(), board)?;
            let cutout = cutout.moved(pose.place(bob.area()).min);
            self.add_bob(
                pose.owner(),
                (cutout, values),
                (field, bob.layer, pose.is_decoration),
                board,
            )?;
        }
        Ok(())
    }

    /// One frame of a bob, which is loaded if it is new, and the pixel values of all its frames.
    pub(super) fn bob_frame(
        &mut self,
        image: &Image,
        key: SheetKey,
        frame: usize,
        board: &mut Board,
    ) -> Result<(Cutout, u64), DisplayError> {
        let sheet = match self.bob_sheets.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let bank = Bank { planes: key.planes, ..self.bitmaps[key.field as usize].bank };
                new.insert(BobSheet::load(
                    image,
                    key,
                    bank,
                    &mut self.inks,
                    &mut self.memory,
                    board,
                )?)
            }
        };
        sheet.is_used = true;
        Ok((sheet.frames[frame % sheet.frames.len()], sheet.values))
    }

    /// Lists a shape, with its pixel values, for a layer of a playfield.
    pub(super) fn add_bob(
        &mut self,
        owner: Owner,
        (cutout, values): (Cutout, u64),
        (field, layer, is_decoration): (Field, i8, bool),
        board: &mut Board,
    ) -> Outcome {
        if is_near(cutout.area) {
            let stamp = self.stamp(owner, (cutout, values), (field, is_decoration), board)?;
            let list = &mut self.bobs[field as usize][usize::from(is_decoration)].stamps;
            // A sprite that has become a bob comes after its entity's own bob.
            let part = u32::from(list.last().is_some_and(|last| last.owner.order >= owner.order));
            list.push(Stamp { layer, part, ..stamp });
        } else {
            self.culled += 1;
        }
        Ok(())
    }

    fn stamp(
        &mut self,
        owner: Owner,
        (cutout, values): (Cutout, u64),
        (field, is_decoration): (Field, bool),
        board: &mut Board,
    ) -> Result<Stamp, DisplayError> {
        let (shape, memory) = (self.bitmaps[field as usize].shape, &mut self.memory);
        let record = self.places.of(owner, memory, board)?;
        let frame = self.frames.of(cutout, owner.at, shape, memory, board)?;
        let is_seen = cutout.area.overlaps(self.layout.window());
        if is_seen && !is_decoration {
            self.placements.add(owner.entity, Placement::Playfield { field, values });
        }
        self.culled += usize::from(is_decoration && !is_seen);
        Ok(Stamp { owner, layer: 0, part: 0, cutout, values, record, frame, is_seen, key: None })
    }

    fn list_dots(&mut self, scene: &Scene, board: &mut Board) -> Outcome {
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
            let (owner, area) = (pose.owner(), pose.place(dot.area()));
            let (is_seen, is_decoration) =
                (area.overlaps(self.layout.window()), pose.is_decoration);
            self.culled += usize::from(!is_near(area) || is_decoration && !is_seen);
            if is_near(area) {
                let record = self.places.of(owner, &mut self.memory, board)?;
                let (area, is_low) = (area.moved(-owner.at), record < LOW_END);
                let kind = Kind { area, colour, label: owner.label, is_decoration, is_low };
                self.dots[field as usize].add(kind, Plot { owner, record, is_seen });
            }
            if is_seen && !is_decoration {
                self.placements
                    .add(owner.entity, Placement::Playfield { field, values: 1 << colour });
            }
        }
        Ok(())
    }

    fn list_text(&mut self, scene: &Scene, board: &mut Board) -> Outcome {
        let (field, bank) = (Field::Front, self.bitmaps[0].bank);
        for (text, pose) in scene.seen(&scene.texts) {
            pose.upright("a text")?;
            self.warnings.extend(missing_letter(text));
            if text.in_panel {
                continue;
            }
            let letters: Vec<_> = text.letters(pose.at(), self.layout.window()).collect();
            self.culled += usize::from(letters.is_empty());
            let (owner, inks, memory) = (pose.owner(), &mut self.inks, &mut self.memory);
            let lines = self.lettering.lines((text, &letters), (bank, inks), (memory, board))?;
            for (part, line) in (0..).zip(lines) {
                let stamp = self.stamp(
                    owner,
                    (line.cutout, line.values),
                    (field, pose.is_decoration),
                    board,
                )?;
                self.text[usize::from(pose.is_decoration)].stamps.push(Stamp {
                    part,
                    key: line.key,
                    ..stamp
                });
            }
        }
        Ok(())
    }

    fn list_panel(&mut self, scene: &Scene, board: &mut Board) -> Outcome {
        self.panel.begin_tick();
        for (item, pose) in scene.panel() {
            if self.layout.panel == 0 {
                return Err(DisplayError::NoPanel { what: item.name() });
            }
            pose.upright("a part of the panel")?;
            self.warnings.extend(pose.is_decoration.then(|| ALWAYS_DRAWN.into()));
            let (at, label) = (pose.unscrolled(), pose.owner().label);
            match item {
                PanelItem::Picture(image) => {
                    self.panel.add_picture(image, (at, pose.frame(), pose.flip()), label);
                }
                PanelItem::Bar(bar) => self.panel.add_bar(*bar, at, label),
                PanelItem::Text(text) => self.panel.add_text(text, at, label),
            }
        }
        self.panel.arrange(&mut self.memory, board)
    }
}

fn missing_letter(text: &Text) -> Option<String> {
    let is_missing = |&symbol: &char| !symbol.is_whitespace() && text.font.frame(symbol).is_none();
    let symbol = text.text.chars().find(is_missing)?;
    let font = text.font.letters.name();
    Some(format!("{font} has no {symbol:?}; add it to the characters of a `Font`, or leave it out"))
}
