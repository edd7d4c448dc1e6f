//! Gamepads, each plugged into the first free port when it is first used.

use crate::input::{Control, Controls, Key, Port};
use crate::math::{Fixed, FixedVec2};

/// The buttons of the W3C's standard gamepad, in its order. A press of a stick is not used.
const BUTTONS: [Option<Key>; 16] = [
    Some(Key::PadSouth),
    Some(Key::PadEast),
    Some(Key::PadWest),
    Some(Key::PadNorth),
    Some(Key::PadLeftShoulder),
    Some(Key::PadRightShoulder),
    Some(Key::PadLeftTrigger),
    Some(Key::PadRightTrigger),
    Some(Key::PadSelect),
    Some(Key::PadStart),
    None,
    None,
    Some(Key::PadUp),
    Some(Key::PadDown),
    Some(Key::PadLeft),
    Some(Key::PadRight),
];

/// A gamepad as it stands.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Pad {
    /// A bit for each of the [`BUTTONS`] that is down.
    pub buttons: u16,
    /// From -1 to 1 on each axis, with y up.
    pub stick: [f32; 2],
}

/// The number of the gamepad in each port.
#[derive(Default)]
pub(crate) struct Pads([Option<usize>; 2]);

impl Pads {
    /// Passes on how the gamepad with this `number` stands. `None` unplugs it.
    pub fn set(&mut self, number: usize, pad: Option<Pad>, controls: &mut Controls) {
        let state = pad.unwrap_or_default();
        let free = self.0.iter().position(Option::is_none).filter(|_| state != Pad::default());
        let Some(index) = self.0.iter().position(|it| *it == Some(number)).or(free) else { return };
        self.0[index] = pad.map(|_| number);
        let port = Port::ALL[index];
        for (bit, key) in BUTTONS.into_iter().enumerate() {
            if let Some(key) = key {
                controls.set(Control::Pad(port, key), state.buttons >> bit & 1 != 0);
            }
        }
        let [x, y] = state.stick.map(|side| Fixed::from_bits((side * 256.0) as i32));
        controls.tilt(port, FixedVec2::new(x, y));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pads_take_the_ports_in_the_order_that_they_are_used() {
        let (mut pads, controls) = (Pads::default(), &mut Controls::default());
        pads.set(0, Some(Pad::default()), controls);
        (7..=9).for_each(|number| {
            pads.set(number, Some(Pad { buttons: 1, ..Pad::default() }), controls)
        });
        assert_eq!(pads.0, [Some(7), Some(8)]);
        pads.set(7, None, controls);
        pads.set(8, Some(Pad::default()), controls);
        assert_eq!(pads.0, [None, Some(8)]);
    }
}
