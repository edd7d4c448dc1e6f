//! Gamepads, through gilrs.

use crate::host::viewer::pads::{Pad, Pads};
use crate::input::Controls;
use gilrs::Button::{self, *};
use gilrs::{Axis, Gilrs};

/// In the order of a [`Pad`]'s bits.
const BUTTONS: [Button; 16] = [
    South,
    East,
    West,
    North,
    LeftTrigger,
    RightTrigger,
    LeftTrigger2,
    RightTrigger2,
    Select,
    Start,
    LeftThumb,
    RightThumb,
    DPadUp,
    DPadDown,
    DPadLeft,
    DPadRight,
];

pub(super) struct Gamepads {
    gilrs: Gilrs,
    pads: Pads,
}

impl Gamepads {
    /// The host's gamepads, or `None` after a note if it cannot list them.
    pub fn open() -> Option<Self> {
        let gilrs = Gilrs::new().inspect_err(|cause| {
            crate::os::tell_author(format_args!("note: no gamepads. {cause}"))
        });
        Some(Self { gilrs: gilrs.ok()?, pads: Pads::default() })
    }

    /// Passes on all that has happened since the last call.
    pub fn read(&mut self, controls: &mut Controls) {
        while let Some(event) = self.gilrs.next_event() {
            let pad = self.gilrs.connected_gamepad(event.id).map(|pad| Pad {
                buttons: (0..)
                    .zip(BUTTONS)
                    .map(|(bit, it)| u16::from(pad.is_pressed(it)) << bit)
                    .sum(),
                stick: [Axis::LeftStickX, Axis::LeftStickY].map(|axis| pad.value(axis)),
            });
            self.pads.set(event.id.into(), pad, controls);
        }
    }
}
