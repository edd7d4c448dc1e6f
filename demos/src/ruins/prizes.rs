//! Gems, hearts and a better gun.

use super::IN_LEVEL;
use super::art::Art;
use super::level::Loose;
use beamtime_amiga::prelude::*;

/// Something to pick up.
#[derive(Component, Clone, Copy)]
pub(super) enum Prize {
    Gem,
    Heart,
    Spread,
}

impl Prize {
    /// Prizes are sprites in the playfield's colours, so any that finds no channel becomes a bob.
    pub fn at(self, art: &Art, at: IVec2) -> impl Bundle + use<> {
        let look = match self {
            Self::Gem => &art.gem,
            Self::Heart => &art.heart,
            Self::Spread => &art.spread,
        };
        let look = (Sprite::new(&look.image), look.animation.clone(), Label("prizes"));
        (self, Position::from(at), look, Contour::Box, Loose(160), IN_LEVEL)
    }
}
