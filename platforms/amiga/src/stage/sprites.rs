//! Listing the sprites, and making the best of those that the hardware has no room for.

use super::cutout::SheetKey;
use super::multiplexer::{Depth, Limits, Multiplexer, Request};
use super::scene::Scene;
use super::sprite_sheet::SpriteSheet;
use super::{Owner, Stage};
use crate::Field;
use crate::board::Board;
use crate::display::{DisplayError, Shortage};
use beamtime::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

/// The sprites that found no channel in this tick.
#[derive(Default)]
pub(super) struct Crowding {
    as_bobs: usize,
    /// For how many ticks on end each has gone unshown.
    unshown: FxHashMap<Entity, u32>,
    first_unshown: Option<DisplayError>,
}

impl Crowding {
    pub fn report(&mut self, counters: &mut Counters, problems: &mut Problems) {
        counters.add("sprites_as_bobs", self.as_bobs);
        counters.add("sprites_not_shown", self.unshown.len());
        if let Some(error) = self.first_unshown.take() {
            problems.fail_check(error);
        }
    }
}

impl Stage {
    pub(super) fn list_sprites(
        &mut self,
        scene: &Scene,
        board: &mut Board,
    ) -> Result<(), DisplayError> {
        self.multiplexer.requests.clear();
        for (sprite, pose) in scene.seen(&scene.sprites) {
            pose.upright(sprite.image.name())?;
            let sheet = match self.sprite_sheets.entry((sprite.image.id(), pose.flip())) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Arc::new(SpriteSheet::load(
                    &sprite.image,
                    pose.flip(),
                    &mut self.memory,
                    board,
                )?)),
            };
            let area = pose.place(sprite.area());
            if !area.overlaps(self.layout.window()) {
                self.culled += 1;
                continue;
            }
            let depth = match sprite.behind {
                None => Depth::InFront,
                Some(Field::Front) if self.layout.dual => Depth::Between,
                Some(_) => Depth::Behind,
            };
            let (owner, corner, sheet, frame) =
                (pose.owner(), area.min, sheet.clone(), pose.frame());
            let (record, channels) =
                (self.places.of(owner, &mut self.memory, board)?, sprite.channels);
            let request = Request { owner, record, corner, sheet, frame, channels, depth, need: 0 };
            match pose.is_decoration {
                true => self.late_sprites.push(request),
                false => self.multiplexer.requests.push(request),
            }
        }
        self.share_channels(board)?;
        self.multiplexer.placements().for_each(|(entity, it)| self.placements.add(entity, it));
        Ok(())
    }

    /// Where channels are short they go first to the sprites that could not be bobs, and among
    /// those to whichever has gone longest unshown, so that they flicker in turn.
    fn share_channels(&mut self, board: &mut Board) -> Result<(), DisplayError> {
        let unshown = std::mem::take(&mut self.crowding).unshown;
        while !self.with_limits(Multiplexer::book_all) {
            let mut requests = std::mem::take(&mut self.multiplexer.requests);
            for request in &mut requests {
                let wait = unshown.get(&request.owner.entity).copied().unwrap_or(0);
                request.need = if self.as_bob(request).is_some() { 0 } else { 1 + wait };
            }
            self.multiplexer.requests = requests;
            self.with_limits(Multiplexer::book_neediest);

            let (mut bobs, refused) = (Vec::new(), std::mem::take(&mut self.multiplexer.refused));
            for &(number, _) in &refused {
                let request = self.multiplexer.requests[number].clone();
                if let Some(key) = self.as_bob(&request) {
                    self.list_as_bob(&request, key, board)?;
                    bobs.push(request.owner.order);
                }
            }
            if bobs.is_empty() {
                refused.into_iter().for_each(|(number, why)| self.leave_out(number, why, &unshown));
                break;
            }
            // The new bobs may have claimed registers that the sprites had, so book again.
            bobs.sort_unstable();
            self.multiplexer
                .requests
                .retain(|request| bobs.binary_search(&request.owner.order).is_err());
        }
        Ok(())
    }

    pub(super) fn with_limits<T>(&mut self, book: impl FnOnce(&mut Multiplexer, Limits) -> T) -> T {
        let limits = Limits {
            window: self.layout.window(),
            // The extra word that scrolling fetches takes the slots of channel 7. Sprites stop
            // fetching just before the planes start, so channel 6 loses one of its two words.
            channels: if self.scrolls { 0b0011_1111 } else { u8::MAX },
            inks: &self.inks,
            changes: &self.colouring.game_changes,
        };
        book(&mut self.multiplexer, limits)
    }

    /// How a sprite could be a bob at the same depth and in the same colours, if it could.
    fn as_bob(&self, request: &Request) -> Option<SheetKey> {
        let field = match request.depth {
            Depth::InFront => Field::Front,
            Depth::Between => Field::Back,
            Depth::Behind => return None,
        };
        let (sheet, bank) = (&request.sheet, self.bitmaps[field as usize].bank);
        let (image, flip, planes) = (sheet.image.id(), sheet.flip, bank.planes);
        let key = SheetKey { image, flip, field, planes, is_sprite: true };
        let has_colours = self.bob_sheets.contains_key(&key)
            || self.inks.clone().exact_values(&sheet.image, &sheet.indices, bank).is_ok();
        has_colours.then_some(key)
    }

    fn list_as_bob(
        &mut self,
        request: &Request,
        key: SheetKey,
        board: &mut Board,
    ) -> Result<(), DisplayError> {
        let (cutout, values) = self.bob_frame(&request.sheet.image, key, request.frame, board)?;
        let bob = (cutout.moved(request.corner), values);
        self.add_bob(request.owner, bob, (key.field, i8::MAX, false), board)?;
        self.crowding.as_bobs += 1;
        Ok(())
    }

    fn leave_out(&mut self, number: usize, shortage: Shortage, before: &FxHashMap<Entity, u32>) {
        let Request { owner: Owner { entity, .. }, sheet, .. } = &self.multiplexer.requests[number];
        self.crowding.unshown.insert(*entity, before.get(entity).map_or(1, |ticks| ticks + 1));
        let error = || DisplayError::Unshown { name: sheet.image.name().into(), shortage };
        self.crowding.first_unshown.get_or_insert_with(error);
    }
}
