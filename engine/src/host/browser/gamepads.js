// Gamepads, which a page has to poll.

/** A stick at rest is seldom quite centred. */
const DEAD_ZONE = 0.15;

export function gamepads(game) {
  const connected = new Set();
  const tilt = (axis = 0) => (Math.abs(axis) < DEAD_ZONE ? 0 : axis);

  beamtime.stage.addEventListener("beforeframe", () => {
    const gone = new Set(connected);
    for (const { index, buttons, axes } of pads()) {
      const bits = buttons.reduce((bits, button, bit) => bits | button.pressed << bit, 0);
      game.pad(index, true, bits, tilt(axes[0]), -tilt(axes[1]));
      connected.add(index);
      gone.delete(index);
    }
    for (const index of gone) {
      game.pad(index, false, 0, 0, 0);
      connected.delete(index);
    }
  });
}

/** A site may deny them to a frame. */
function pads() {
  try {
    return navigator.getGamepads().filter(pad => pad?.connected);
  } catch {
    return [];
  }
}
