//! Linking the routines that spawn and move entities.

use super::OWNER;
use super::state::Kind;
use crate::board::Board;

/// A routine for a whole pool: its span, its address, and the pools that need it.
pub(super) type Job = (&'static str, u32, fn(&Kind) -> bool);

pub(super) const JOBS_BEFORE_SLIDING: usize = 5;

/// The addresses of the routines.
pub(super) struct Routines {
    pub camera: u32,
    pub spawn: u32,
    pub change_pool: u32,
    pub despawn: u32,
    pub free_records: u32,
    pub keep_positions: u32,
    pub jobs: [Job; 8],
    pub follow_parents: u32,
}

impl Routines {
    pub fn link(board: &mut Board) -> Self {
        board.link(OWNER, include_str!("pools.s"));
        board.link(OWNER, include_str!("motion.s"));
        let at = |name| board.address(name);
        Self {
            camera: at("camera"),
            spawn: at("spawn"),
            change_pool: at("change_pool"),
            despawn: at("despawn"),
            free_records: at("free_records"),
            keep_positions: at("keep_positions"),
            jobs: [
                ("game/timer", at("count_timers"), |kind| kind.has_timer),
                ("game/timer", at("count_lifetimes"), |kind| kind.has_lifetime),
                ("game/velocity", at("move_pool"), |kind| kind.moves && !kind.is_on_screen),
                ("game/velocity", at("move_on_screen"), |kind| kind.moves && kind.is_on_screen),
                ("game/velocity", at("carry_on_screen"), |kind| !kind.moves && kind.is_on_screen),
                ("game/wrap", at("wrap_pool"), |kind| kind.wrap.is_some() && !kind.is_on_screen),
                ("game/wrap", at("wrap_on_screen"), |kind| {
                    kind.wrap.is_some() && kind.is_on_screen
                }),
                ("game/animation", at("animate_pool"), |kind| kind.is_animated),
            ],
            follow_parents: at("follow_parents"),
        }
    }
}
