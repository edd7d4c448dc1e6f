//! The plugin, and the choice of display mode.

use crate::board::SharedBoard;
use crate::display::Layout;
use crate::page::DmaPage;
use crate::{
    Bob, Bus, Chipset, Copper, Palette, PanelPicture, Playfield, Sprite, Text, chips, chipset,
    collision, scanout, sound, stage,
};
use beamtime::art::AddReload;
use beamtime::prelude::*;
use beamtime::profile::overlay::AddPage;
use beamtime::{Beamtime, Machine, Overrun};
use std::sync::Arc;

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
    pub const FRAME: Cycles = Cycles(2 * chips::Slot::PER_FRAME as u32);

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

    /// Gives the lowest `lines` of the display to a panel for [`Text`], [`PanelPicture`]s and
    /// [`Bar`](crate::Bar)s in three colours. It costs nothing while it does not change.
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

    fn machine(collision: collision::Model) -> Machine {
        Machine {
            name: "amiga",
            module: env!("CARGO_CRATE_NAME"),
            clock_hz: Self::CLOCK_HZ,
            frame: Self::FRAME,
            budget: Self::FRAME,
            overrun: Overrun::WaitForDisplay,
            chores: crate::entities::CHORES,
            collision: Arc::new(collision),
        }
    }
}

impl Plugin for Amiga {
    fn build(&self, app: &mut App) {
        let model = collision::Model::default();
        app.add_plugins((Beamtime(Self::machine(model.clone())), crate::runtime::plugin));
        app.insert_resource(model).add_plugins((crate::entities::plugin, sound::plugin));
        // The run ends before its first tick, so the default only has to keep the plugin whole.
        let layout = self.0.checked().unwrap_or_else(|error| {
            app.world_mut().resource_mut::<Problems>().fail(error);
            Layout::default()
        });
        let chipset = Chipset::new(layout, &mut app.world().resource::<SharedBoard>().lock());
        let bus = Bus::default();
        app.world_mut().resource_mut::<Ledger>().set_pace(Arc::new(bus.clone()));
        app.insert_resource(bus)
            .insert_resource(chipset)
            .insert_resource(*self)
            .insert_resource(scanout::screen(layout))
            .init_resource::<Copper>()
            .init_resource::<Palette>()
            .add_page::<DmaPage>()
            .add_reload::<Bob>()
            .add_reload::<Playfield>()
            .add_reload::<Sprite>()
            .add_reload::<PanelPicture>()
            .add_reload::<Text>()
            .add_plugins((chipset::plugin, collision::plugin, stage::plugin, crate::export::plugin))
            .add_systems(Last, crate::display::warn_of_index_zero.in_set(beamtime::Observe));
    }
}
