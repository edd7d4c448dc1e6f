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
        "{name} needs {bytes} bytes of chip RAM, and {free} of the 524,288 are left{largest}. \
        Use fewer planes, fewer frames or smaller pictures."
    )]
    ChipRam { name: String, bytes: u64, free: u32, largest: String },

    #[error(
        "{name} uses {count} colours; a hardware sprite allows 3 plus transparent, and an attached \
        pair 15. Use fewer colours, or a bob."
    )]
    SpriteColours { name: String, count: usize },

    #[error(
        "the sprite {name} needs {needed} channel(s) from line {line}, and {free} of the {total} \
        are free for it. A channel shows 16 pixels of one sprite on a line and then rests for a \
        line; over 3 colours take a pair; scrolling loses channel 7. Spread the sprites down the \
        screen, or use bobs."
    )]
    SpriteChannels { name: String, line: i32, needed: usize, free: usize, total: u32 },

    #[error(
        "the sprite {name} finds no colour registers from line {line}. Each pair of channels has 3 \
        colours at a time, and a playfield of 5 or 6 planes uses those registers too. Give sprites \
        the same colours, use 4 planes, or use bobs."
    )]
    SpriteRegisters { name: String, line: i32 },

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

    #[error(
        "the text {text:?} is in the panel, and there is none. Ask for one with `Amiga::panel`."
    )]
    NoPanel { text: String },

    #[error("the text {text:?} would give the panel a fourth colour, and it has 3. Reuse one.")]
    PanelColours { text: String },

    #[error("colour register {register} does not exist; they are numbered 0 to 31")]
    Register { register: u8 },

    #[error(
        "the copper changes over {limit} colours on line {line}, and only {limit} fit before the \
        line's first pixel. Move some to the line above."
    )]
    CopperLine { line: i32, limit: usize },
}
