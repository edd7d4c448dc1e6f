//! The machine, and the choice of display mode.

use crate::chips::Slot;
use crate::display::Layout;
use beamtime::prelude::*;

/// An Amiga 500. The default shows one playfield of 320 x 256 pixels in 32 colours.
///
/// Each plane and each line takes slots from the blitter and the CPU, so ask for no more than the
/// game needs.
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// let mut app = App::new();
/// app.add_plugins(Amiga::default().planes(4).height(208).panel(16)).update();
/// assert_eq!(app.world().resource::<Ledger>().budget(), Cycles(142_102));
/// ```
///
/// It is also a resource, so each scene can have a mode of its own:
///
/// ```
/// # use beamtime_amiga::prelude::*;
/// fn leave_the_title(mut amiga: ResMut<Amiga>) {
///     *amiga = Amiga::default().dual_playfield(6).panel(32);
/// }
/// ```
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Amiga(Layout);

impl Amiga {
    /// The cycles in a frame. A tick that takes more lasts two frames, or three.
    pub const FRAME: Cycles = Cycles(2 * Slot::PER_FRAME as u32);

    pub(crate) const CLOCK_HZ: u32 = 7_093_790;

    /// One playfield of 1 to 6 planes, with 2 to 32 colours. The sixth plane is half-brite: it
    /// adds the same 32 at half their brightness.
    pub fn planes(self, planes: u8) -> Self {
        Self(Layout { planes, dual: false, ..self.0 })
    }

    /// Two playfields that share 2 to 6 planes. If the number is odd, the front one has more.
    pub fn dual_playfield(self, planes: u8) -> Self {
        Self(Layout { planes, dual: true, ..self.0 })
    }

    /// The lines of the playfield. With the panel's, they may come to 256.
    pub fn height(self, height: i32) -> Self {
        Self(Layout { height, ..self.0 })
    }

    /// Gives the lowest `lines` of the display to a panel for [`Text`](crate::Text),
    /// [`PanelPicture`](crate::PanelPicture)s and [`Bar`](crate::Bar)s in three colours.
    /// It costs nothing while it does not change.
    pub fn panel(self, lines: i32) -> Self {
        let height = self.0.height.min(Layout::MAX_LINES.saturating_sub(lines));
        Self(Layout { panel: lines, height, ..self.0 })
    }

    /// Gives the panel 1 to 5 planes in place of 2, and so up to 31 colours besides black. With over
    /// 2, its first line stays black while the copper loads them, and positions start below that.
    pub fn panel_planes(self, planes: u8) -> Self {
        Self(Layout { panel_planes: planes, ..self.0 })
    }

    /// Wipes a playfield that has no picture with one blit, rather than object by object. The blit
    /// is long, but logic that is priced `during_waits` runs beside it.
    pub fn clearing(self) -> Self {
        Self(Layout { clearing: true, ..self.0 })
    }

    pub(crate) fn layout(self) -> Layout {
        self.0
    }
}
