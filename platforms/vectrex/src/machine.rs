//! The Vectrex as the engine sees it, and the plugin that sets it up.

use crate::beam::Console;
use crate::draw::{self, DrawMethod};
use crate::limits::FRAME;
use crate::runtime::SharedRuntime;
use crate::{collision, export, memory, options, runtime, sound, svg};
use beamtime::budget::Price;
use beamtime::{Beamtime, Chores, Machine, Overrun};
use bevy_app::prelude::*;
use std::sync::Arc;

/// The runtime charges for the engine's other chores as it does them. The listings here are for one
/// entity whose record X points at, and end by stepping to the next: `ldx next,x` (6), `lbne` (6).
const CHORES: Chores = Chores {
    // For 16-unit tiles. The cells of four edges: ldb n,x (5), addb n,x (5), four lsrb (8),
    // pshs b (6). The first cell: lda ,s (4), ldb #width (2), mul (11), addb n,s (5), adca #0 (2),
    // addd #map (4), tfr d,u (6). Two counts: ldb n,s (5), subb n,s (5), stb n,s (5). The stop:
    // andb #$F0 (2), subb n,x (5), stb n,x (5), twice clr n,x (7), inc n,x (7). Then leas 4,s (5).
    slide: Price::estimated("game/slide", 4 * 24 + 34 + 2 * 15 + 33 + 5 + 12),
    // lda ,u (4), bmi (3), leau b,u (5), dec ,s (6), bpl (3).
    tile: Price::estimated("game/slide", 21),
    // lda n,x (5); three times bita (2), beq (3); twice dec n,x (7), bpl (3). Across: ldb n,x (5),
    // ldd b,y (6), subd n,x (7), twice cmpd n,y (8) and bcc (3), addd n,x (7), std n,x (6). Down:
    // ldd n,x (6), addd n,y (7), cmpd n,y (8), ble (3), std n,x (6).
    walk: Price::estimated("game/walk", 40 + 53 + 30 + 12),
    ..Chores::all(Price::measured("game/motion", 0))
};

/// The Vectrex: add it to an `App` to make a game for it.
///
/// Both fields become resources, which the game may change as it runs.
///
/// ```
/// # use beamtime_vectrex::prelude::*;
/// let mut app = App::new();
/// app.add_plugins(Vectrex::default()).update();
/// assert_eq!(app.world().resource::<Ledger>().budget(), Cycles(30_000));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Vectrex {
    /// How the picture is drawn.
    pub method: DrawMethod,
    /// The habits of the console that it is drawn on.
    pub console: Console,
}

impl Plugin for Vectrex {
    fn build(&self, app: &mut App) {
        let runtime = SharedRuntime::default();
        let rules = collision::Model::new(runtime.clone());
        let machine = Machine {
            name: "vectrex",
            module: "beamtime_vectrex",
            clock_hz: 1_500_000,
            frame: FRAME,
            budget: FRAME,
            overrun: Overrun::Stretch,
            chores: CHORES,
            collision: Arc::new(rules.clone()),
        };
        app.add_plugins((
            Beamtime(machine),
            runtime::plugin,
            collision::plugin,
            draw::plugin,
            sound::plugin,
            svg::plugin,
            options::plugin,
            export::plugin,
            memory::plugin,
        ))
        .insert_resource(runtime)
        .insert_resource(rules)
        .insert_resource(self.method)
        .insert_resource(self.console);
    }
}
