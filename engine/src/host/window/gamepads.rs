//! Gamepads, each plugged into the first free port when it is first used.

use crate::input::{Control, Controls, Key, Port};
use crate::math::{Fixed, FixedVec2};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};

const BUTTONS: [(Button, Key); 14] = [
    (Button::DPadLeft, Key::PadLeft),
    (Button::DPadRight, Key::PadRight),
    (Button::DPadUp, Key::PadUp),
    (Button::DPadDown, Key::PadDown),
    (Button::South, Key::PadSouth),
    (Button::East, Key::PadEast),
    (Button::West, Key::PadWest),
    (Button::North, Key::PadNorth),
    (Button::LeftTrigger, Key::PadLeftShoulder),
    (Button::RightTrigger, Key::PadRightShoulder),
    (Button::LeftTrigger2, Key::PadLeftTrigger),
    (Button::RightTrigger2, Key::PadRightTrigger),
    (Button::Start, Key::PadStart),
    (Button::Select, Key::PadSelect),
];

pub(super) struct Gamepads {
    gilrs: Gilrs,
    ports: [Option<GamepadId>; 2],
}

impl Gamepads {
    /// The host's gamepads, or `None` after a note if it cannot list them.
    pub fn open() -> Option<Self> {
        let gilrs = Gilrs::new()
            .inspect_err(|cause| crate::host::complain(format_args!("note: no gamepads. {cause}")));
        Some(Self { gilrs: gilrs.ok()?, ports: [None; 2] })
    }

    /// Passes on all that has happened since the last call.
    pub fn read(&mut self, controls: &mut Controls) {
        while let Some(event) = self.gilrs.next_event() {
            let is_use =
                matches!(event.event, EventType::ButtonPressed(..) | EventType::AxisChanged(..));
            let Some(port) = port(&mut self.ports, event.id, is_use) else { continue };
            let mut set = |button: Button, held: bool| {
                if let Some((_, key)) = BUTTONS.iter().find(|(known, _)| *known == button) {
                    controls.set(Control::Pad(port, *key), held);
                }
            };
            match event.event {
                EventType::ButtonPressed(button, _) => set(button, true),
                EventType::ButtonReleased(button, _) => set(button, false),
                EventType::AxisChanged(..) => {
                    let pad = self.gilrs.gamepad(event.id);
                    let side = |axis| Fixed::from_bits((pad.value(axis) * 256.0) as i32);
                    controls
                        .tilt(port, FixedVec2::new(side(Axis::LeftStickX), side(Axis::LeftStickY)));
                }
                EventType::Disconnected => {
                    BUTTONS.into_iter().for_each(|(button, _)| set(button, false));
                    controls.tilt(port, FixedVec2::ZERO);
                    self.ports[port as usize] = None;
                }
                _ => {}
            }
        }
    }
}

/// The port that `pad` is in. If it is in none and `plug_in` is set, it takes the first free one.
fn port<Id: PartialEq>(ports: &mut [Option<Id>; 2], pad: Id, plug_in: bool) -> Option<Port> {
    let pad = Some(pad);
    let free = ports.iter().position(Option::is_none).filter(|_| plug_in);
    let index = ports.iter().position(|port| *port == pad).or(free)?;
    ports[index] = pad;
    Some(Port::ALL[index])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pads_take_the_ports_in_the_order_that_they_are_used() {
        let mut ports = [None; 2];
        assert_eq!(port(&mut ports, "idle", false), None);
        assert_eq!(port(&mut ports, "red", true), Some(Port::One));
        assert_eq!(port(&mut ports, "blue", true), Some(Port::Two));
        assert_eq!(port(&mut ports, "third", true), None);
        ports[0] = None;
        assert_eq!(port(&mut ports, "blue", true), Some(Port::Two));
    }
}
