//! The colours of the copper list: the registers at the top, their changes, and the panel's.

use super::worker::Worker;
use super::{Stage, prices};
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
    /// What the copper list of each buffer was made from. The first is this tick's.
    lists: [Option<List>; 2],
}

/// The colours that a copper list loads.
#[derive(Clone, Default)]
pub(crate) struct List {
    pub top: [Rgb12; REGISTERS],
    pub changes: Vec<ColourChange>,
    pub panel: Vec<Rgb12>,
    /// What is done to all of those as they are written.
    pub tint: Tint,
}

impl Colouring {
    /// This tick's list.
    pub fn list(&self) -> List {
        self.lists[0].clone().unwrap_or_default()
    }

    pub(super) fn tint(&self) -> Tint {
        self.lists[0].as_ref().map_or(Tint::default(), |list| list.tint)
    }

    pub(super) fn changes(&self) -> &[ColourChange] {
        self.lists[0].as_ref().map_or(&[], |list| &list.changes)
    }
}

impl Stage {
    /// Charges for the colours that differ in the copper list of this buffer, two ticks old.
    pub(super) fn write_colours(&mut self, worker: &mut Worker, palette: &Palette, tick: u64) {
        let colouring = &mut self.colouring;
        colouring.plain = std::array::from_fn(|register| self.inks.shown(register));
        colouring.cycled = colouring.plain;
        self.inks.turn(&mut colouring.cycled, tick);
        palette.turn(&mut colouring.cycled);
        colouring.lists.swap(0, 1);
        let old = colouring.lists[0].take();
        let new = self.make_list(palette.tint());
        if let Some(old) = old {
            let differing = |new: &[Rgb12], old: &[Rgb12]| {
                new.len() - new.iter().zip(old).filter(|(new, old)| new == old).count()
            };
            let kept = new.changes.iter().zip(&old.changes).filter(|(new, old)| new == old);
            let new_changes = new.changes.len() - kept.count();
            let colours = match new.tint == old.tint {
                true => {
                    differing(&new.top, &old.top) + differing(&new.panel, &old.panel) + new_changes
                }
                false => new.top.len() + new.panel.len() + new.changes.len(),
            };
            // A new change needs its wait too.
            worker.cpu(prices::COPPER_MOVE, colours + new_changes);
            worker.cpu(prices::MIX, colours * new.tint.mixes());
        }
        self.colouring.lists[0] = Some(new);
    }

    /// Takes in the colours of sprites that were added after the list was written.
    pub(super) fn add_sprite_colours(&mut self) {
        self.colouring.lists[0] = Some(self.make_list(self.colouring.tint()));
    }

    fn make_list(&mut self, tint: Tint) -> List {
        let (colouring, sprites) = (&mut self.colouring, &self.multiplexer);
        let mut top = colouring.cycled;
        for (register, colour) in sprites.colours.iter().enumerate() {
            if let Some(colour) = *colour {
                (top[register], colouring.plain[register]) = (colour, colour);
            }
        }
        let mut changes = [&colouring.game_changes[..], &sprites.changes].concat();
        changes.sort_by_key(|change| change.line);
        List { top, changes, panel: self.panel.colours().collect(), tint }
    }
}
