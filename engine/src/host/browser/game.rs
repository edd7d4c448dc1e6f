//! The game, as the page's scripts see it.

use crate::host::viewer::pads::{Pad, Pads};
use crate::host::viewer::{HotKey, Viewer};
use crate::input::{Bindings, Control, Input, Key};
use crate::os;
use embedded_graphics::prelude::{Point, Size};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// What `screen.js` paints on.
    pub type Display;
    #[wasm_bindgen(method)]
    fn show(this: &Display, pixels: &[u8]);
}

#[wasm_bindgen]
pub struct Game {
    viewer: Viewer,
    pads: Pads,
    painted: Size,
    is_over: bool,
}

impl Game {
    pub(super) fn new(viewer: Viewer) -> Self {
        Self { viewer, pads: Pads::default(), painted: Size::zero(), is_over: false }
    }

    fn end(&mut self) {
        if !std::mem::replace(&mut self.is_over, true) {
            let end = self.viewer.stop();
            super::end_with(&end.map_or_else(|error| error.to_string(), |_| "The end.".into()));
        }
    }
}

#[wasm_bindgen]
impl Game {
    /// Runs the ticks that are due, and says whether the game goes on.
    pub fn advance(&mut self) -> bool {
        if self.viewer.advance(os::clock()).is_none() {
            self.end();
        }
        !self.is_over
    }

    /// Paints, if anything has changed.
    pub fn paint(&mut self, display: &Display, width: u32, height: u32) {
        let size = Size::new(width, height);
        if self.viewer.take_stale() | (std::mem::replace(&mut self.painted, size) != size) {
            display.show(self.viewer.paint(size).bytes());
        }
    }

    /// The sound since the last call: left and right in turn, at 48 kHz.
    pub fn sound(&mut self) -> Vec<i16> {
        self.viewer.take_sound().into_flattened()
    }

    /// Takes a key, and says whether it is one of the game's, which the browser should leave alone.
    pub fn press(&mut self, code: &str, shift: bool, is_repeat: bool) -> bool {
        let hot_key = self.viewer.press(code, shift, is_repeat);
        if hot_key == Some(HotKey::Leave) && self.viewer.run.has_files() {
            self.end();
        }
        Key::from_code(code).is_some() || HotKey::of(code, shift).is_some()
    }

    pub fn release(&mut self, code: &str) {
        self.viewer.release(code);
    }

    #[wasm_bindgen(js_name = releaseAll)]
    pub fn release_all(&mut self) {
        self.viewer.controls().release_all();
    }

    /// With no place, the pointer has left.
    #[wasm_bindgen(js_name = pointAt)]
    pub fn point_at(&mut self, x: Option<i32>, y: Option<i32>) {
        self.viewer.point_at(x.zip(y).map(Point::from));
    }

    /// Takes a mouse event's `button`.
    pub fn click(&mut self, button: usize, is_down: bool) {
        if let Some(key) = [Key::MouseLeft, Key::MouseMiddle, Key::MouseRight].get(button) {
            self.viewer.click(*key, is_down);
        }
    }

    pub fn pad(&mut self, number: usize, is_connected: bool, buttons: u16, x: f32, y: f32) {
        let pad = is_connected.then_some(Pad { buttons, stick: [x, y] });
        self.pads.set(number, pad, &mut self.viewer.controls());
    }

    /// The names of the actions that the game has read so far.
    pub fn actions(&self) -> Vec<String> {
        self.viewer.run.world().resource::<Input>().asked().map(|it| it.name().into()).collect()
    }

    /// Works the first player's action with this name, through its key if it has one.
    pub fn touch(&mut self, name: &str, is_down: bool) {
        let bindings = self.viewer.run.world().resource::<Bindings>();
        let Some(action) = bindings.actions().find(|action| action.name() == name) else { return };
        let control =
            bindings.keys(action).first().map_or(action.into(), |key| Control::from(*key));
        self.viewer.controls().set(control, is_down);
    }

    #[wasm_bindgen(js_name = saveReplay)]
    pub fn save_replay(&mut self) {
        self.viewer.save_replay();
    }
}
