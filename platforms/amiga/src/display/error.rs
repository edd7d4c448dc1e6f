//! The ways in which a picture can be more than the machine can show.

use beamtime::math::IVec2;

#[derive(Debug, thiserror::Error)]
pub(crate) enum DisplayError {
    #[error("the display has {planes} planes, and this mode takes {fewest} to 6")]
    Planes { planes: u8, fewest: u8 },

    #[error(
        "the playfield has {height} lines and the panel {panel}; the playfield needs at least 1, \
        and together they may have 256"
    )]
    Lines { height: i32, panel: i32 },

    #[error(
        "{name} needs more colours than are left: it is drawn in {planes} plane(s), whose {limit} \
        colours are shared by every picture there. Use fewer colours, or more planes."
    )]
    Colours { name: String, planes: u8, limit: usize },

    #[error(
        "{name} needs {bytes} bytes of chip RAM, which takes the scene past 6 MB. The machine has \
        524,288 bytes. Use fewer planes, fewer frames or smaller pictures."
    )]
    ChipRam { name: String, bytes: u64 },

    #[error("the sprite {name} could not be shown, even as a bob. {}", explain(*shortage))]
    Unshown { name: String, shortage: Shortage },

    #[error("the panel has {planes} planes, and it may have 1 to 5")]
    PanelPlanes { planes: u8 },

    #[error("a dot is {}x{}; it may be 1 to 16 pixels a side. Use a bob.", size.x, size.y)]
    DotSize { size: IVec2 },

    #[error(
        "a dot has colour {colour}, and its playfield's {planes} plane(s) allow 1 to {}",
        (1 << planes) - 1
    )]
    DotColour { colour: u8, planes: u8 },

    #[error(
        "{name} has a `Rotation` or a `Zoom`, its own or a parent's, and the Amiga cannot turn or \
        zoom pictures. Draw each angle and size as a frame. A child of a turning parent stays \
        upright if it has the opposite `Rotation`."
    )]
    Rotated { name: String },

    #[error(
        "{name} is one `Playfield` too many: a playfield shows one picture. Despawn the other, or \
        use `Amiga::dual_playfield` and put one `.in_field(Field::Front)`."
    )]
    Playfields { name: String },

    #[error("`Playfield::of_map()` needs a `TileMap` on the same entity")]
    NoMap,

    #[error("{name} repeats every {length} pixels, which must be a multiple of 16. Resize it.")]
    Repeat { name: String, length: i32 },

    #[error("{what} is in the panel, and there is none. Ask for one with `Amiga::panel`.")]
    NoPanel { what: String },

    #[error(
        "{what} would give the panel more than its {limit} colours. Reuse one, or ask for more \
        with `Amiga::panel_planes`."
    )]
    PanelColours { what: String, limit: usize },

    #[error("colour register {register} does not exist; they are numbered 0 to 31")]
    Register { register: u8 },

    #[error(
        "the copper changes over {limit} colours on line {line}, and only {limit} fit before the \
        line's first pixel. Move some to the line above."
    )]
    CopperLine { line: i32, limit: usize },
}

/// What a sprite could not get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortage {
    Colours,
    Channels,
    Registers,
    CopperTime,
}

fn explain(shortage: Shortage) -> &'static str {
    match shortage {
        Shortage::Colours => "An attached pair of channels has 15 colours. Use fewer.",
        Shortage::Channels => {
            "No channel was free. Each of the 8 shows 16 pixels of one sprite on a line and then \
             rests for a line; over 3 colours take a pair; scrolling loses 6 and 7. Spread the \
             sprites down the screen, or give them the playfield's colours."
        }
        Shortage::Registers => {
            "Each pair of channels has 3 colours at a time, and a playfield of 5 or 6 planes uses \
             those registers too. Give sprites the same colours, or the playfield's."
        }
        Shortage::CopperTime => {
            "The copper changes 14 colours a line, and had no time to load its own. Leave more \
             lines below the sprite that had the channel before, or give them the same colours."
        }
    }
}
