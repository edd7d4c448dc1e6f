// What stands in for an operating system. `window.beamtime` is set up by beamtime-ship's page.

/** The address as a command line: `?scene=dive&overlay` is `--scene=dive --overlay`. */
export function words() {
  const options = [...new URLSearchParams(location.search)].filter(([name]) => name);
  const flags = options.map(([name, value]) => (value ? `--${name}=${value}` : `--${name}`));
  return [beamtime.program, ...(beamtime.subcommand ? [beamtime.subcommand] : []), ...flags];
}

export function gameFile(path) {
  return beamtime.files.get(path);
}

export function replay() {
  return beamtime.replay;
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A browser may deny storage to a frame. The game then starts afresh, and writing says why. */
export function readSave(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function writeSave(key, text) {
  try {
    if (text === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch (error) {
    throw error.message;
  }
}

export function log(message) {
  console.warn(message);
}

export function showEnd(message) {
  beamtime.ended(message);
}

export function milliseconds() {
  return performance.now();
}
