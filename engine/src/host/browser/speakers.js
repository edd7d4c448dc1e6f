// Sound. A browser allows it only after a key or a touch.

const SAMPLE_RATE = 48_000;
/** The seconds that are held back, so that a late tick leaves no gap. */
const CUSHION = 0.06;

export function speakers(game) {
  let context;
  /** The sample, by the context's clock, at which the next sound starts. */
  let next = 0;

  for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
    addEventListener(type, () => (context ??= new AudioContext({ sampleRate: SAMPLE_RATE })).resume());
  }

  beamtime.stage.addEventListener("afterframe", () => {
    const levels = game.sound();
    if (!levels.length || context?.state !== "running") return;
    const ahead = next / SAMPLE_RATE - context.currentTime;
    // A device that has fallen behind skips some, so the delay stays short.
    if (ahead > 4 * CUSHION) return;
    if (ahead < 0) next = Math.ceil((context.currentTime + CUSHION) * SAMPLE_RATE);

    const buffer = context.createBuffer(2, levels.length / 2, SAMPLE_RATE);
    for (const side of [0, 1]) {
      const samples = buffer.getChannelData(side);
      for (let index = 0; index < samples.length; index++) samples[index] = levels[2 * index + side] / 32768;
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(next / SAMPLE_RATE);
    next += buffer.length;
  });
}
