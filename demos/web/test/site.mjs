// Plays the demos' site in Chromium: node site.mjs SITE_FOLDER DESKTOP_PROGRAM

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { Shot, downloaded, launch, listen, see, serve, started, until } from "./browser.mjs";

const PANEL = [0x12, 0x15, 0x1c];

/** Megablast moves its own fighter once the title has stood for 600 ticks. */
const BEFORE_ATTRACT = "megablast.html?ticks=590";

const [folder, program] = process.argv.slice(2).map(path => resolve(path));
const [site, browser] = await Promise.all([serve(folder), launch()]);
const work = mkdtempSync(join(tmpdir(), "beamtime-"));
after(() => browser.close().then(() => rmSync(work, { recursive: true })));

const desktop = (...args) => execFileSync(program, args, { cwd: work, encoding: "utf8", stdio: "pipe" });
const demos = desktop("--help").split("\n\n")[1].split("\n").slice(1).map(row => row.trim().split(" ")[0]);

/** A test with a page of its own, on which nothing may throw. */
function inPage(name, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 900, height: 640 }, ...options });
    const errors = [];
    page.on("pageerror", error => errors.push(error));
    page.setDefaultTimeout(60_000);
    await body(page, address => page.goto(site.address + address)).finally(() => page.close());
    assert.deepEqual(errors, []);
  });
}

/** Waits until Megablast's fighter is in a part of the screen, from 0 at the left to 1 at the right. */
function seeFighter(page, where, test) {
  return see(page, `the fighter ${where}`, shot => {
    const lit = shot.columns((r, g, blue) => blue > 150, 0.83, 0.85).sort((a, b) => a - b);
    return lit.length > 20 && test(lit[lit.length >> 1] / shot.width);
  });
}

/** Downloads the play so far, and gives the desktop's report of it. That checks each tick's hash. */
async function reportOfPlay(page) {
  writeFileSync(join(work, "played"), await downloaded(page, () => page.getByText("Replay").click()));
  return JSON.parse(desktop("megablast", "--headless", "--replay=played", "--report=-"));
}

test("Megablast is at most 1.5 MB compressed", context => {
  const [own] = readFileSync(join(folder, "megablast.html"), "utf8").match(/game-[0-9a-f]{8}/);
  const names = readdirSync(folder, { recursive: true }).filter(name => name.startsWith(own) || name === "megablast.html");
  const files = names.map(name => join(folder, name)).filter(path => statSync(path).isFile());
  const bytes = files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
  context.diagnostic(`${bytes} bytes`);
  assert.ok(bytes > 100_000 && bytes <= 1_500_000, `${bytes} bytes`);
});

for (const demo of demos) {
  inPage(`${demo} starts from the front page, and ends a desktop's replay with the same hash`, async (page, open) => {
    await open("");
    const card = page.locator(`.demo[href="${demo}.html"]`);
    assert.ok(await card.locator("kbd").count() && await card.locator("img").evaluate(it => it.naturalWidth));
    await card.click();
    await started(page);
    await see(page, "a picture", shot => shot.columns((r, g, b) => r + g + b > 200).length > 200);

    const theirs = JSON.parse(desktop(demo, "--headless", "--ticks=600", "--record=run", "--report=-"));
    site.extra.set("run", readFileSync(join(work, "run")));
    const ours = JSON.parse(await downloaded(page, () => open(`${demo}.html?headless&replay=run&report=r.json`)));
    assert.deepEqual([ours.state_hash, ours.cycles], [theirs.state_hash, theirs.cycles]);
  });
}

inPage("keys play Megablast, with sound, a pause, the overlay and downloads", async (page, open) => {
  await page.addInitScript(listen);
  await open("megablast.html");
  await started(page);
  await page.keyboard.press("Enter");
  await page.keyboard.down("ArrowLeft");
  await seeFighter(page, "on the left", x => x < 0.4);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.down("ArrowRight");
  await seeFighter(page, "on the right", x => x > 0.6);
  await until("sound", () => page.evaluate(() => window.loudest > 0.01));

  await page.keyboard.press("p");
  await see(page, "the word Paused", shot => shot.columns((r, g, b) => r > 200 && b < 120, 0, 0.05).length > 20);
  const { ticks } = await reportOfPlay(page);
  await page.keyboard.press("F1");
  await see(page, "the panel", shot => shot.count(PANEL) > 50_000);
  assert.ok(new Shot(await downloaded(page, () => page.keyboard.press("F12"))).count(PANEL) > 50_000);
  await page.keyboard.press("F11");
  await until("full screen", () => page.evaluate(() => Boolean(document.fullscreenElement)));
  assert.equal((await reportOfPlay(page)).ticks, ticks);
});

inPage("it plays in a frame of another site, which adds to the address", async (page, open) => {
  const address = `${site.address.replace("127.0.0.1", "localhost")}${BEFORE_ATTRACT}&v=17`;
  site.extra.set("host.html", `<body style="margin:0"><iframe src="${address}" width=900 height=640 frameborder=0></iframe>`);
  await open("host.html");
  await started(page.frameLocator("iframe"));
  await page.mouse.click(450, 300);
  await page.keyboard.press("Enter");
  await page.keyboard.down("ArrowLeft");
  await seeFighter(page, "on the left", x => x < 0.4);
});

inPage("a gamepad plays it", async (page, open) => {
  await page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === 9 }));
    navigator.getGamepads = () => [null, { index: 1, connected: true, buttons, axes: [1, 0] }];
  });
  await open(BEFORE_ATTRACT);
  await seeFighter(page, "on the right", x => x > 0.6);
});

inPage("fingers play it", async (page, open) => {
  await open(BEFORE_ATTRACT);
  await page.getByText("button 1").tap();
  const { x, y, width, height } = await page.locator(".stick").boundingBox();
  const touchPoints = [{ x: x + width - 10, y: y + height / 2 }];
  await (await page.context().newCDPSession(page)).send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  await page.addStyleTag({ content: ".controls { opacity: 0 }" });
  await seeFighter(page, "on the right", x => x > 0.6);
}, { hasTouch: true, isMobile: true });

inPage("what goes wrong is said in words", async (page, open) => {
  await open("megablast.html?scene=nowhere");
  await page.getByText("invalid value 'nowhere' for '--scene").waitFor();
  await page.route("**/*.wasm", route => route.fulfill({ status: 503 }));
  await open("megablast.html");
  await page.getByText("The server answered 503").waitFor();
});
