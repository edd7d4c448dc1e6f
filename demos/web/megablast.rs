//! Megablast alone, so that its page does not download the other demos and the Amiga.

use beamtime_demos::megablast::Megablast;
use beamtime_vectrex::prelude::*;

fn main() -> AppExit {
    App::new().add_plugins(Megablast).add_pause_key().run()
}
