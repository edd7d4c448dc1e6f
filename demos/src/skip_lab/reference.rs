//! A twin of the range that nobody sees. It tests all pairs, so that savings are measured, not guessed.

use super::knobs::Knobs;
use super::{INSTRUMENT, range};
use beamtime_vectrex::beamtime::Settings;
use beamtime_vectrex::beamtime::budget::Category;
use beamtime_vectrex::prelude::*;

pub(super) struct Reference(App);

impl Reference {
    /// What collision cost the twin in this tick.
    pub(super) fn cycles(&self) -> Cycles {
        self.0.world().resource::<Ledger>().spent_on(Category::Collision)
    }
}

pub(super) fn plugin(app: &mut App) {
    let mut twin = App::new();
    twin.add_plugins((Vectrex::default(), range::plugin)).insert_resource(Settings {
        strategy: Some(StrategyKind::AllPairs),
        ..Settings::default()
    });
    // A target's brightness is a part of its record, and so of the price of finding it.
    twin.add_systems(React, range::flash);
    app.insert_non_send(Reference(twin))
        .add_systems(PostUpdate, play_twin.costs(INSTRUMENT))
        .add_systems(First, share_seed.costs(INSTRUMENT).run_if(run_once));
}

fn share_seed(mut reference: NonSendMut<Reference>, rng: Res<Rng>) {
    reference.0.insert_resource(rng.clone());
}

fn play_twin(mut reference: NonSendMut<Reference>, knobs: Res<Knobs>) {
    reference.0.insert_resource(*knobs).update();
}
