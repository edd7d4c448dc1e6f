//! The demos of Beamtime, which tests and benchmarks share with the `beamtime-demos` binary.

pub mod bricks;
pub mod cavern;
pub mod lander;
pub mod megablast;
pub mod rocks;
pub mod ruins;
pub mod skip_lab;

mod screens;
mod status;
mod swing;

use beamtime_vectrex::prelude::*;

/// One of the demos.
pub struct Demo {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it is, in one line.
    pub about: &'static str,
    /// Its keys and what each does, for the demos' site. P pauses every demo.
    pub keys: &'static [(&'static str, &'static str)],
    add: fn(&mut App) -> &mut App,
}

impl Demo {
    /// A new app with the demo in it, not yet started.
    pub fn app(&self) -> App {
        let mut app = App::new();
        (self.add)(&mut app).add_pause_key();
        app
    }
}

/// Every demo. The first is the default.
pub const DEMOS: &[Demo] = &[
    Demo {
        name: "megablast",
        about: "A Vectrex shooter with 120 bullets on the screen",
        keys: &[("← →", "Move"), ("Space", "Fire"), ("M", "120 bullets"), ("Tab", "The old way")],
        add: |app| app.add_plugins(megablast::Megablast),
    },
    Demo {
        name: "ruins",
        about: "An Amiga run-and-gun for one or two, with slopes, lifts, parallax and a boss",
        keys: &[
            ("← →", "Run"),
            ("↑ ↓", "Climb"),
            ("Z Space", "Fire"),
            ("X", "Jump"),
            ("W A S D F G", "Player two"),
        ],
        add: |app| app.add_plugins(ruins::Ruins),
    },
    Demo {
        name: "rocks",
        about: "Two ships among spinning rocks, on a Vectrex screen that wraps",
        keys: &[("← →", "Turn"), ("↑", "Thrust"), ("Space", "Fire"), ("A D W F", "Player two")],
        add: |app| app.add_plugins(rocks::Rocks),
    },
    Demo {
        name: "bricks",
        about: "A bat, three balls and 60 bricks on the Vectrex",
        keys: &[("← →", "Move"), ("Space", "Serve")],
        add: |app| app.add_plugins(bricks::Bricks),
    },
    Demo {
        name: "lander",
        about: "From pad to pad over Vectrex ground that scrolls, through turning rings of fuel",
        keys: &[("← →", "Tilt"), ("Space", "Thrust")],
        add: |app| app.add_plugins(lander::Lander),
    },
    Demo {
        name: "cavern",
        about: "An Amiga shooter that finds its hits by CLXDAT, BZERO, probes, boxes and circles",
        keys: &[("← → ↑ ↓", "Fly"), ("Space", "Fire"), ("Tab", "Next method")],
        add: |app| app.add_plugins(cavern::Cavern),
    },
    Demo {
        name: "skip-lab",
        about: "Small, fast shots at thin targets: what a shortcut saves and misses",
        keys: &[("↑ ↓", "Speed"), ("← →", "Size"), ("Space", "Strategy"), ("X C", "Ticks to skip")],
        add: |app| app.add_plugins(skip_lab::SkipLab),
    },
];
