// The canvas, the loop that drives the game, the mouse, and the buttons in the corner.

/** The picture is drawn on the CPU, so a larger screen gets this many pixels, stretched. */
const MOST_PIXELS = 1920 * 1080;

const STYLE = `
  canvas { display: block; width: 100%; height: 100%; touch-action: none; }
  nav { position: absolute; left: 6px; bottom: 6px; display: flex; gap: 4px; opacity: .4; }
  nav:hover { opacity: 1; }
  nav button {
    padding: 4px 8px; border: 1px solid #566; border-radius: 5px; background: #12151c;
    color: #dde3ee; font: 12px system-ui, sans-serif; cursor: pointer;
  }
  .touched nav { top: 6px; bottom: auto; }`;

export function screen(game) {
  const { stage } = beamtime;
  const add = (parent, tag, fields) => parent.appendChild(Object.assign(document.createElement(tag), fields));
  add(stage, "style", { textContent: STYLE });
  const canvas = add(stage, "canvas");
  const context = canvas.getContext("2d", { alpha: false });
  const display = {
    show({ buffer, byteOffset, length }) {
      context.putImageData(new ImageData(new Uint8ClampedArray(buffer, byteOffset, length), canvas.width), 0, 0);
    },
  };

  function fitCanvas() {
    const { clientWidth, clientHeight } = canvas;
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)));
    const [width, height] = [clientWidth, clientHeight].map(side => Math.max(1, Math.round(side * density)));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  }

  // A hidden tab gets no frames, so the game stands still there.
  function frame() {
    try {
      stage.dispatchEvent(new Event("beforeframe"));
      const goesOn = game.advance();
      stage.dispatchEvent(new Event("afterframe"));
      fitCanvas();
      game.paint(display, canvas.width, canvas.height);
      beamtime.started();
      if (goesOn) requestAnimationFrame(frame);
    } catch (error) {
      beamtime.ended(`The game has failed. ${error.message}`);
    }
  }
  requestAnimationFrame(frame);

  function point({ offsetX, offsetY }) {
    game.pointAt(offsetX * canvas.width / canvas.clientWidth, offsetY * canvas.height / canvas.clientHeight);
  }
  function click(event) {
    point(event);
    // `buttons` has the right button before the middle one.
    if (event.button >= 0) game.click(event.button, (event.buttons & [1, 4, 2][event.button]) !== 0);
  }
  canvas.onpointerdown = event => { canvas.setPointerCapture(event.pointerId); click(event); };
  // A second button comes as a move.
  canvas.onpointermove = canvas.onpointerup = click;
  canvas.onpointercancel = () => game.click(0, false);
  canvas.onpointerleave = () => game.pointAt();
  stage.oncontextmenu = event => event.preventDefault();

  function toggleFullScreen() {
    (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(console.warn);
  }
  const buttons = {
    "Overlay": () => game.press("F1", false, false),
    "Screenshot": () => game.press("F12", false, false),
    "Replay": () => game.saveReplay(),
  };
  if (document.fullscreenEnabled) {
    buttons["Full screen"] = toggleFullScreen;
    addEventListener("keydown", ({ code, repeat }) => code === "F11" && !repeat && toggleFullScreen());
  }
  const nav = add(stage, "nav");
  for (const [textContent, act] of Object.entries(buttons)) {
    // With the focus, it would take Space for itself.
    add(nav, "button", { textContent, onclick: ({ target }) => { target.blur(); act(); } });
  }
}
