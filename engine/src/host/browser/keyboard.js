// The keyboard.

export function keyboard(game) {
  addEventListener("keydown", event => {
    // macOS sends no keyup for a key that is pressed with Cmd.
    if (event.metaKey) return;
    const isOurs = game.press(event.code, event.shiftKey, event.repeat);
    // Ctrl-R and the like stay the browser's, but a game may fire with Ctrl as it steers.
    const isShortcut = (event.ctrlKey || event.altKey) && !/^(Arrow|Space)/.test(event.code);
    if (isOurs && !isShortcut) event.preventDefault();
  });
  addEventListener("keyup", event => game.release(event.code));
  addEventListener("blur", () => game.releaseAll());
  // In a frame, keys arrive only once it has the focus.
  addEventListener("pointerdown", () => focus());
  focus();
}
