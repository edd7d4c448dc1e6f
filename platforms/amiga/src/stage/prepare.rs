//! The first half of a picture: loading what is new, and listing what to draw. All limits are met here.

use super::backdrop::Backdrop;
use super::bitmap::Bitmap;
use super::cutout::{BobSheet, Cutout, SheetKey};
use super::decoration::Extra;
use super::inks::{Bank, GameColours};
use super::panel::Panel;
use super::scene::{PanelItem, Scene};
use super::scenery::Scenery;
use super::{Plot, Stage, Stamp};
use crate::chips::ChipRam;
use crate::display::{DisplayError, Layout};
use crate::{Dot, Field, Placement, Text};
use beamtime::prelude::*;
use std::collections::hash_map::Entry;

type Outcome = Result<(), DisplayError>;

/// The most sheets that are remembered, for a game that makes its pictures anew in play.
const MOST_SHEETS: usize = 4096;
pub(super) const ALWAYS_DRAWN: &str = "the panel and a `Playfield` are drawn only where they change, so they \
    cannot be `Decoration`, and are always shown. Take it off them.";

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
        ram: &mut ChipRam,
    ) -> Outcome {
        self.begin_tick(scene.camera.scroll());
        scene.copper.list(self.layout.height, &mut self.colouring.game_changes)?;
        self.inks.game = GameColours::new(&scene.palette, &self.colouring.game_changes)?;
        if self.bitmaps.is_empty() {
            self.load_screen(backdrops, ram)?;
        }
        self.place_backdrops(backdrops, ram)?;
        self.list_bobs(scene, ram)?;
        self.list_dots(scene)?;
        self.list_text(scene, ram)?;
        self.list_sprites(scene, ram)?;
        self.bobs.sort_unstable_by_key(|stamp| (stamp.layer, stamp.owner.order));
        self.warnings.append(&mut self.inks.warnings);
        self.list_panel(scene)
    }

    fn begin_tick(&mut self, camera: IVec2) {
        (self.camera, self.culled) = (camera, 0);
        self.lettering.begin_tick();
        self.placements.0.clear();
        self.bobs.clear();
        self.dots.clear();
        self.lines_of_text.clear();
        self.decorations.clear();
        if self.bob_sheets.len() + self.sprite_sheets.len() > MOST_SHEETS {
            self.bob_sheets.retain(|_, sheet| std::mem::take(&mut sheet.is_used));
            self.sprite_sheets.retain(|_, sheet| std::sync::Arc::strong_count(sheet) > 1);
        }
    }

    fn load_screen(&mut self, backdrops: &[Option<Backdrop>], ram: &mut ChipRam) -> Outcome {
        let Self { layout, inks, memory, .. } = self;
        for (&field, backdrop) in layout.fields().iter().zip(backdrops) {
            let bank = Bank { first_register: 8 * field as u8, planes: layout.depth(field) };
            let scenery = backdrop
                .as_ref()
                .map(|it| Scenery::load(&it.source, bank, &mut (inks, memory, ram)));
            let bitmap = Bitmap::new(bank, layout.window(), scenery.transpose()?, memory, ram)?;
            self.bitmaps.push(bitmap);
        }
        memory.need("screen buffers", self.bitmaps.iter().map(Bitmap::bytes).sum());
        self.panel = Panel::new(*layout, memory, ram)?;
        Ok(())
    }

    fn place_backdrops(&mut self, backdrops: &[Option<Backdrop>], ram: &mut ChipRam) -> Outcome {
        for ((&field, bitmap), backdrop) in
            self.layout.fields().iter().zip(&mut self.bitmaps).zip(backdrops)
        {
            let (Some(scroller), Some(backdrop)) = (&mut bitmap.scroller, backdrop) else {
                continue;
            };
            bitmap.view = self.layout.window().moved(backdrop.scroll);
            scroller.follow(backdrop, bitmap.view, &mut (&mut self.inks, &mut self.memory, ram))?;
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
    fn list_bobs(&mut self, scene: &Scene, ram: &mut ChipRam) -> Outcome {
        for (bob, pose) in scene.seen(&scene.bobs) {
            pose.upright(bob.image.name())?;
            let (image, flip, field) =
                (bob.image.id(), pose.flip(), self.layout.resolve(bob.field));
            let planes = bob.planes.unwrap_or(u8::MAX).clamp(1, self.layout.depth(field));
            let key = SheetKey { image, flip, field, planes, is_sprite: false };
            let (cutout, values) = self.bob_frame(&bob.image, key, pose.frame(), ram)?;
            let cutout = cutout.moved(pose.place(bob.area()).min);
            let stamp = Stamp { owner: pose.owner(), layer: bob.layer, field, cutout, values };
            if !cutout.area.overlaps(self.layout.window()) {
                self.culled += 1;
            } else if pose.is_decoration {
                self.decorations.push((stamp.owner, Extra::Bob(stamp)));
            } else {
                self.add_bob(stamp);
            }
        }
        Ok(())
    }

    /// One frame of a bob, which is loaded if it is new, and the pixel values of all its frames.
    pub(super) fn bob_frame(
        &mut self,
        image: &Image,
        key: SheetKey,
        frame: usize,
        ram: &mut ChipRam,
    ) -> Result<(Cutout, u64), DisplayError> {
        let sheet = match self.bob_sheets.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let bank = Bank { planes: key.planes, ..self.bitmaps[key.field as usize].bank };
                new.insert(BobSheet::load(image, key, bank, &mut self.inks, &mut self.memory, ram)?)
            }
        };
        sheet.is_used = true;
        Ok((sheet.frames[frame % sheet.frames.len()], sheet.values))
    }

    pub(super) fn add_bob(&mut self, stamp: Stamp) {
        let Stamp { owner, field, values, .. } = stamp;
        self.placements.add(owner.entity, Placement::Playfield { field, values });
        self.bobs.push(stamp);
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
            let (owner, area) = (pose.owner(), pose.place(dot.area()));
            let plot = Plot { owner, field, area, colour };
            if !area.overlaps(self.layout.window()) {
                self.culled += 1;
            } else if pose.is_decoration {
                self.decorations.push((owner, Extra::Dot(plot)));
            } else {
                self.dots.push(plot);
                self.placements
                    .add(owner.entity, Placement::Playfield { field, values: 1 << colour });
            }
        }
        Ok(())
    }

    fn list_text(&mut self, scene: &Scene, ram: &mut ChipRam) -> Outcome {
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
            for line in self.lettering.lines((text, &letters), (bank, inks), (memory, ram))? {
                if pose.is_decoration {
                    self.decorations.push((owner, Extra::Text(line)));
                } else {
                    let values = line.values;
                    self.placements.add(owner.entity, Placement::Playfield { field, values });
                    self.lines_of_text.push((line, owner));
                }
            }
        }
        Ok(())
    }

    fn list_panel(&mut self, scene: &Scene) -> Outcome {
        self.panel.begin_tick();
        for (item, pose) in scene.panel() {
            if self.layout.panel == 0 {
                return Err(DisplayError::NoPanel { what: item.name() });
            }
            pose.upright("a part of the panel")?;
            self.warnings.extend(pose.is_decoration.then(|| ALWAYS_DRAWN.into()));
            let (at, label, memory) = (pose.unscrolled(), pose.owner().label, &mut self.memory);
            match item {
                PanelItem::Picture(image) => {
                    self.panel.add_picture(image, (at, pose.frame(), pose.flip()), label, memory);
                }
                PanelItem::Bar(bar) => self.panel.add_bar(*bar, at, label),
                PanelItem::Text(text) => self.panel.add_text(text, at, label, memory),
            }
        }
        self.panel.arrange()
    }
}

fn missing_letter(text: &Text) -> Option<String> {
    let is_missing = |&symbol: &char| !symbol.is_whitespace() && text.font.frame(symbol).is_none();
    let symbol = text.text.chars().find(is_missing)?;
    let font = text.font.letters.name();
    Some(format!("{font} has no {symbol:?}; add it to the characters of a `Font`, or leave it out"))
}
