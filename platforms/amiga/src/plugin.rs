//! The plugin, which joins the parts of the machine.

use crate::board::SharedBoard;
use crate::chips::{FixedDma, Slot};
use crate::display::Layout;
use crate::page::DmaPage;
use crate::{
    Amiga, Bob, Bus, Chipset, Copper, Palette, PanelPicture, Playfield, Sound, Sprite, Text,
    chipset, collision, picture, runtime, scanout, sound,
};
use beamtime::art::AddReload;
use beamtime::prelude::*;
use beamtime::profile::overlay::AddPage;
use beamtime::{Beamtime, Machine, Overrun};
use std::sync::Arc;

impl Plugin for Amiga {
    fn build(&self, app: &mut App) {
        let model = collision::Model::default();
        app.add_plugins((Beamtime(machine(model.clone())), runtime::plugin));
        app.add_systems(First, (begin_tick, runtime::begin_frame).chain());
        app.insert_resource(model).add_plugins((crate::entities::plugin, sound::plugin));
        // The run ends before its first tick, so the default only has to keep the plugin whole.
        let layout = self.layout().checked().unwrap_or_else(|error| {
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
            .add_plugins((
                chipset::plugin,
                collision::plugin,
                picture::plugin,
                crate::export::plugin,
            ))
            .add_systems(Last, crate::display::warn_of_index_zero.in_set(beamtime::Observe));
    }
}

fn machine(collision: collision::Model) -> Machine {
    Machine {
        name: "amiga",
        module: env!("CARGO_CRATE_NAME"),
        clock_hz: Amiga::CLOCK_HZ,
        frame: Amiga::FRAME,
        budget: Amiga::FRAME,
        overrun: Overrun::WaitForDisplay,
        chores: crate::entities::CHORES,
        collision: Arc::new(collision),
    }
}

/// Gives the bus the DMA of the picture that is shown during this tick.
fn begin_tick(bus: Res<Bus>, board: Res<SharedBoard>, chipset: Res<Chipset>, sound: Res<Sound>) {
    let mut fixed = chipset.stage.dma();
    for (channel, words) in (0..).zip(sound.dma_words()) {
        fixed.add_audio(channel, words);
    }
    let mut traffic = bus.traffic();
    traffic.map.set(fixed);
    let foot = Slot::at(FixedDma::WINDOW_TOP + chipset.stage.layout.height as usize, 0);
    traffic.start = board.lock().begin_tick(foot, traffic.map.fixed());
}
