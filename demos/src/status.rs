//! The lines of text that the small Vectrex games show.

use beamtime_vectrex::prelude::*;

/// A message in the middle of the screen, which goes by itself.
pub fn banner(text: &str) -> impl Bundle + use<> {
    let text = Text::new(text).size(14).centred();
    (text, Position::new(0, -30), OnScreen, Lifetime(Ticks(100)), Label("text"))
}

/// A line along the top of the screen.
pub fn readout(x: i32) -> impl Bundle {
    (Text::new("").size(8), Position::new(x, 124), OnScreen, Label("text"))
}

/// Changes a line only if it differs, so that it is not laid out again.
pub fn show(line: &mut Mut<Text>, text: String) {
    if line.as_str() != text {
        line.set(text);
    }
}
