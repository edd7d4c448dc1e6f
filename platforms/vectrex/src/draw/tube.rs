//! Shows display lists on the phosphor.

use super::list::DisplayList;
use crate::beam::Mark;
use crate::phosphor::{Lit, Phosphor, VIEW};
use beamtime::screen::{Canvas, Renderer, Viewport};
use std::time::Duration;

#[derive(Default)]
pub(super) struct Tube(Phosphor);

impl Renderer for Tube {
    type Content = DisplayList;

    fn draw(
        &mut self,
        list: &DisplayList,
        lasts: Duration,
        viewport: &Viewport,
        canvas: &mut Canvas,
    ) {
        // The list is in the screen's units, wherever the camera is.
        let viewport = &Viewport { view: VIEW, ..*viewport };
        let (beam, _) = list.trace();
        let lit = |&Mark { from, to, intensity, cycles, .. }| Lit {
            from,
            to,
            intensity,
            cycles: cycles.0,
        };
        self.0.draw(
            beam.marks().iter().filter(|mark| mark.is_lit()).map(lit),
            lasts,
            viewport,
            canvas,
        );
    }
}
