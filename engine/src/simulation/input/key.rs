//! The things that can be pressed.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Declares [`Key`]. A keyboard key is followed by its `code` in the W3C's UI Events.
macro_rules! keys {
    (keyboard: $($key:ident $code:ident),*; mouse: $($mouse:ident),*; pad: $($pad:ident),*;) => {
        /// A key, a mouse button or a gamepad button.
        ///
        /// Keys are named by their place on a US keyboard, so W, A, S and D form a cross on any layout.
        /// Escape and the function keys belong to the window.
        ///
        /// ```
        /// # use beamtime::prelude::*;
        /// # let mut app = App::new();
        /// # app.add_plugins(Unbudgeted);
        /// app.controls().tap(Key::Q);
        /// app.update();
        /// assert_eq!(app.world().resource::<Input>().any_key(), Some(Key::Q));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[allow(missing_docs, reason = "the names say it all")]
        pub enum Key {
            $($key,)* $($mouse,)* $($pad,)*
        }

        impl Key {
            pub(super) fn is_on_gamepad(self) -> bool {
                matches!(self, $(Self::$pad)|*)
            }

            pub(crate) fn from_code(code: &str) -> Option<Self> {
                match code {
                    $(stringify!($code) => Some(Self::$key),)*
                    _ => None,
                }
            }
        }
    };
}

keys! {
    keyboard:
        Left ArrowLeft, Right ArrowRight, Up ArrowUp, Down ArrowDown, Space Space, Enter Enter, Tab Tab,
        Backspace Backspace,
        A KeyA, B KeyB, C KeyC, D KeyD, E KeyE, F KeyF, G KeyG, H KeyH, I KeyI, J KeyJ, K KeyK, L KeyL,
        M KeyM, N KeyN, O KeyO, P KeyP, Q KeyQ, R KeyR, S KeyS, T KeyT, U KeyU, V KeyV, W KeyW, X KeyX,
        Y KeyY, Z KeyZ, Digit0 Digit0, Digit1 Digit1, Digit2 Digit2, Digit3 Digit3, Digit4 Digit4,
        Digit5 Digit5, Digit6 Digit6, Digit7 Digit7, Digit8 Digit8, Digit9 Digit9,
        LeftShift ShiftLeft, RightShift ShiftRight, LeftControl ControlLeft, RightControl ControlRight,
        LeftAlt AltLeft, RightAlt AltRight, Comma Comma, Period Period, Slash Slash, Semicolon Semicolon,
        Quote Quote, Minus Minus, Equal Equal, LeftBracket BracketLeft, RightBracket BracketRight;
    mouse: MouseLeft, MouseRight, MouseMiddle;
    pad:
        PadLeft, PadRight, PadUp, PadDown, PadSouth, PadEast, PadWest, PadNorth,
        PadLeftShoulder, PadRightShoulder, PadLeftTrigger, PadRightTrigger, PadStart, PadSelect;
}

/// Shows the key's name, for a game's list of controls.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(format!("{self:?}").trim_start_matches("Digit"))
    }
}
