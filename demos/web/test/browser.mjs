// Chromium, and a server that puts a folder at a sub-path.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { setTimeout } from "node:timers/promises";

// Unlike `import`, this looks in NODE_PATH.
const require = createRequire(import.meta.url);
const { chromium } = require("playwright-core");
const { PNG } = require("pngjs");

const PREFIX = "/some/sub/path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".png": "image/png" };

/** Serves `folder`, and whatever is put in `extra` by name. */
export async function serve(folder) {
  const extra = new Map();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.startsWith(PREFIX) ? pathname.slice(PREFIX.length) || "index.html" : "/";
    const body = extra.get(name) ?? await readFile(join(folder, name)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(body);
  });
  await new Promise(resolve => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return { extra, address: `http://127.0.0.1:${server.address().port}${PREFIX}` };
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Asks `look` until it gives something. */
export async function until(what, look) {
  for (const end = Date.now() + 60_000; Date.now() < end; await setTimeout(50)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`waited a minute for ${what}`);
}

/** What a page shows. */
export class Shot {
  constructor(png) {
    Object.assign(this, PNG.sync.read(png));
  }

  /** The columns of the pixels that pass `test`, between two shares of the height. */
  columns(test, top = 0, bottom = 0.94) {
    const found = [];
    for (let at = Math.floor(top * this.height) * this.width; at < bottom * this.height * this.width; at++) {
      if (test(this.data[4 * at], this.data[4 * at + 1], this.data[4 * at + 2])) found.push(at % this.width);
    }
    return found;
  }

  count([red, green, blue]) {
    return this.columns((r, g, b) => r === red && g === green && b === blue).length;
  }
}

export function see(page, what, test) {
  return until(what, async () => test(new Shot(await page.screenshot())));
}

/** Waits for the game's first picture, and fails with the page's message if there is one. */
export async function started(page) {
  await page.locator("#notice[hidden], pre:not([hidden])").first().waitFor({ state: "attached" });
  assert.equal(await page.locator("pre").textContent(), "");
}

/** The bytes of the file that `act` makes the page download. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return readFile(await download.path());
}

/** Run in a page, it keeps the loudest sample that has been played in `window.loudest`. */
export function listen() {
  const { start } = AudioBufferSourceNode.prototype;
  window.loudest = 0;
  AudioBufferSourceNode.prototype.start = function (when) {
    window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
    start.call(this, when);
  };
}
