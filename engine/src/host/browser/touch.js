// Controls on a touch screen: a stick, and a button for each action that the game reads.

const DIRECTIONS = ["left", "right", "up", "down"];
/** The picture itself takes clicks. */
const NO_BUTTON = [...DIRECTIONS, "click"];

const STYLE = `
  .controls { display: none; user-select: none; -webkit-user-select: none; }
  .touched .controls { display: block; }
  .stick, .buttons { position: absolute; bottom: 20px; touch-action: none; }
  .stick, .buttons div {
    display: grid; place-content: center; box-sizing: border-box; border: 2px solid #fff5;
    border-radius: 50%; background: #fff1; color: #fffb; text-align: center;
  }
  .stick { left: 16px; width: 140px; height: 140px; }
  .stick[hidden] { display: none; }
  .stick div { width: 56px; height: 56px; border-radius: 50%; background: #fff4; pointer-events: none; }
  .buttons { right: 12px; display: flex; flex-flow: row-reverse wrap-reverse; gap: 8px; width: 150px; }
  .buttons div { width: 68px; height: 68px; overflow: hidden; font: 12px/1.2 system-ui, sans-serif; }
  .buttons .down { background: #fff5; }
  @media (orientation: portrait) { .touched#stage { padding-bottom: 170px; } }`;

export function touch(game) {
  const { stage } = beamtime;
  stage.insertAdjacentHTML("beforeend", `<style>${STYLE}</style>
    <div class="controls"><div class="stick"><div></div></div><div class="buttons"></div></div>`);
  const [stick, knob, row] = [".stick", ".stick div", ".buttons"].map(name => stage.querySelector(name));

  stage.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
  addEventListener("pointerdown", event => event.pointerType === "touch" && stage.classList.add("touched"));
  addEventListener("keydown", () => stage.classList.remove("touched"));

  /** Calls `move` while a finger is on `element`, and with nothing when it lifts. */
  function follow(element, move) {
    element.onpointerdown = event => { element.setPointerCapture(event.pointerId); move(event); };
    element.onpointermove = event => event.buttons && move(event);
    element.onpointerup = element.onpointercancel = () => move();
  }

  follow(stick, event => {
    const radius = stick.clientWidth / 2;
    const side = offset => Math.max(-1, Math.min(1, offset / radius - 1));
    const [x, y] = event ? [side(event.offsetX), side(event.offsetY)] : [0, 0];
    [-x, x, -y, y].forEach((tilt, index) => game.touch(DIRECTIONS[index], tilt > 0.3));
    knob.style.translate = `${x * radius / 2}px ${y * radius / 2}px`;
  });

  const shown = new Set(NO_BUTTON);
  stage.addEventListener("afterframe", () => {
    if (!stage.classList.contains("touched")) return;
    const actions = game.actions();
    stick.hidden = !actions.some(name => DIRECTIONS.includes(name));
    for (const name of actions.filter(name => !shown.has(name))) {
      shown.add(name);
      const button = row.appendChild(document.createElement("div"));
      button.textContent = name;
      // The first button is the nearest to the thumb, whenever the game first reads it.
      if (name === "button 1") row.prepend(button);
      follow(button, event => game.touch(name, button.classList.toggle("down", Boolean(event))));
    }
  });
}
