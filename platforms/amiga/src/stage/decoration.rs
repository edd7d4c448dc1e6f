//! What is drawn last, and only if the frame has room for it.

use super::bitmap::Bitmap;
use super::lettering::Line;
use super::multiplexer::Request;
use super::worker::Worker;
use super::{Plot, Stage, Stamp, prices};
use crate::{Field, Placement};
use beamtime::budget::Gate;
use beamtime::prelude::*;

/// One piece of decoration.
pub(super) enum Extra {
    Bob(Stamp),
    Dot(Plot),
    Text(Line),
    Sprite(Request),
}

impl Stage {
    /// Offers the gate each piece in spawn order. Taking it out again must fit too.
    pub(super) fn decorate(&mut self, worker: &mut Worker, gate: &Gate) {
        let mut decorations = std::mem::take(&mut self.decorations);
        decorations.sort_by_key(|(owner, _)| owner.order);
        let sprites = self.multiplexer.requests.len();
        for (owner, extra) in decorations {
            if gate.admits(worker.ledger, self.most_for(&extra)) {
                worker.job(["draw/decoration", "draw/decoration blits"], |worker| {
                    worker.work_for(owner.label);
                    let placement = self.draw_extra(worker, extra, owner.label);
                    placement.into_iter().for_each(|it| self.placements.add(owner.entity, it));
                });
            }
        }
        if self.multiplexer.requests.len() > sprites {
            self.multiplexer.placements().for_each(|(entity, it)| self.placements.add(entity, it));
            self.video.sprites = self.multiplexer.sprites().map(|(sprite, _)| sprite).collect();
            self.add_sprite_colours();
        }
    }

    fn most_for(&self, extra: &Extra) -> Cycles {
        let planes = self.layout.planes;
        match extra {
            Extra::Bob(bob) => self.bitmaps[bob.field as usize].most_to_stamp(bob.cutout, planes),
            Extra::Dot(dot) => Bitmap::most_to_plot(dot.area, dot.colour),
            Extra::Text(line) => {
                line.setting() + self.bitmaps[0].most_to_stamp(line.cutout, planes)
            }
            Extra::Sprite(request) => {
                let prices = self.sprite_prices(request);
                prices.into_iter().map(|(price, times)| price.cycles.times(times)).sum()
            }
        }
    }

    /// A sprite that comes late is linked into a channel, and has the copper load its colours.
    fn sprite_prices(&self, request: &Request) -> [(beamtime::budget::Price, usize); 4] {
        let strips = request.strips().len();
        let (channels, colours) =
            (strips * usize::from(request.width()), strips * request.sheet.colours.len());
        [
            (prices::SPRITE, channels),
            (prices::SPRITE_REUSE, channels),
            (prices::COPPER_MOVE, 2 * colours),
            (prices::MIX, colours * self.colouring.tint().mixes()),
        ]
    }

    fn draw_extra(
        &mut self,
        worker: &mut Worker,
        extra: Extra,
        label: Option<Label>,
    ) -> Option<Placement> {
        let (field, values) = match extra {
            Extra::Bob(Stamp { field, cutout, values, .. }) => {
                worker.list(prices::BLIT_LIST, 1);
                self.bitmaps[field as usize].stamp(worker, cutout, label);
                (field, values)
            }
            Extra::Dot(Plot { field, area, colour, .. }) => {
                worker.list(prices::DOT_LIST, 1);
                self.bitmaps[field as usize].plot(worker, area, colour, label);
                (field, 1 << colour)
            }
            Extra::Text(line) => {
                line.set(worker);
                self.bitmaps[0].stamp(worker, line.cutout, label);
                (Field::Front, line.values)
            }
            Extra::Sprite(request) => {
                let prices = self.sprite_prices(&request);
                prices.into_iter().for_each(|(price, times)| worker.cpu(price, times));
                self.with_limits(|sprites, limits| sprites.squeeze_in(request, limits));
                return None;
            }
        };
        Some(Placement::Playfield { field, values })
    }
}
