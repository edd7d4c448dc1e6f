//! The colours that a picture wants: the registers at the top, their changes, and the panel's.

use super::Stage;
use crate::display::{ColourChange, REGISTERS, Tint};
use crate::{Palette, Rgb12};

#[derive(Default)]
pub(crate) struct Colouring {
    /// The game's own changes, from the top.
    pub(super) game_changes: Vec<ColourChange>,
    /// The registers at the top of the screen, before any effect.
    pub(super) plain: [Rgb12; REGISTERS],
    /// The same, once they have cycled.
    cycled: [Rgb12; REGISTERS],
    pub(super) tint: Tint,
}

/// The colours for a copper list.
pub(super) struct Colours {
    pub top: [Rgb12; REGISTERS],
    pub changes: Vec<ColourChange>,
    pub panel: Vec<Rgb12>,
    /// What is done to all of those as they are written.
    pub tint: Tint,
}

impl Stage {
    /// Takes in the palette's effects.
    pub(super) fn turn_colours(&mut self, palette: &Palette, tick: u64) {
        let colouring = &mut self.colouring;
        colouring.plain = std::array::from_fn(|register| self.inks.shown(register));
        colouring.cycled = colouring.plain;
        self.inks.turn(&mut colouring.cycled, tick);
        palette.turn(&mut colouring.cycled);
        colouring.tint = palette.tint();
    }

    /// All the colours, with those of the sprites that have channels so far.
    pub(super) fn colours(&mut self) -> Colours {
        let (colouring, sprites) = (&mut self.colouring, &self.multiplexer);
        let mut top = colouring.cycled;
        for (register, colour) in sprites.colours.iter().enumerate() {
            if let Some(colour) = *colour {
                (top[register], colouring.plain[register]) = (colour, colour);
            }
        }
        let mut changes = [&colouring.game_changes[..], &sprites.changes].concat();
        changes.sort_by_key(|change| change.line);
        Colours { top, changes, panel: self.panel.colours().collect(), tint: colouring.tint }
    }
}
