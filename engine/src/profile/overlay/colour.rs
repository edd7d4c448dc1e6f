//! The overlay's colours, so that every page looks alike.

pub use embedded_graphics::pixelcolor::Rgb888 as Colour;
use embedded_graphics::prelude::RgbColor;

/// Behind the panel.
pub const PANEL: Colour = Colour::new(0x12, 0x15, 0x1C);
/// Behind a graph.
pub const WELL: Colour = Colour::new(0x1E, 0x23, 0x2E);
/// Rules and grid lines.
pub const LINE: Colour = Colour::new(0x39, 0x41, 0x52);
/// Headings and notes.
pub const DIM: Colour = Colour::new(0x8C, 0x97, 0xAB);
/// Ordinary text.
pub const TEXT: Colour = Colour::new(0xD8, 0xDE, 0xE9);
/// Whatever is chosen or pointed at.
pub const WHITE: Colour = Colour::WHITE;
/// Overruns and missed hits.
pub const RED: Colour = Colour::new(0xFF, 0x5C, 0x6C);
/// Collision work.
pub const ORANGE: Colour = Colour::new(0xFF, 0xA2, 0x4C);
/// Warnings and keys.
pub const YELLOW: Colour = Colour::new(0xF2, 0xD4, 0x66);
/// The game's own work, and good news.
pub const GREEN: Colour = Colour::new(0x6C, 0xD9, 0x8C);
/// Shapes.
pub const CYAN: Colour = Colour::new(0x5C, 0xE1, 0xE6);
/// Drawing.
pub const BLUE: Colour = Colour::new(0x55, 0x9E, 0xF5);
/// The machine's own work.
pub const VIOLET: Colour = Colour::new(0xB4, 0x8C, 0xF2);

/// The colour that is `share` of the way, from 0 to 1, from one colour to another.
pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    let share = share.clamp(0.0, 1.0);
    let side = |from: u8, to: u8| (f32::from(from) * (1.0 - share) + f32::from(to) * share) as u8;
    Colour::new(side(from.r(), to.r()), side(from.g(), to.g()), side(from.b(), to.b()))
}

/// A scale of cost, from blue at 0 through green and yellow to red at 1.
pub fn heat(share: f32) -> Colour {
    const STOPS: [Colour; 4] = [BLUE, GREEN, YELLOW, RED];
    let along = share.clamp(0.0, 1.0) * 3.0;
    let stop = (along as usize).min(2);
    mix(STOPS[stop], STOPS[stop + 1], along - stop as f32)
}
