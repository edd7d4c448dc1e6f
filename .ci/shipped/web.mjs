// Plays game.rs in Chromium, from its unpacked zip: node web.mjs FOLDER

import assert from "node:assert/strict";
import { launch, listen, see, serve, started, until } from "../../demos/web/test/browser.mjs";

const [site, browser] = await Promise.all([serve(process.argv[2]), launch()]);
const page = await browser.newPage({ viewport: { width: 640, height: 512 } });
const ship = shot => shot.columns((red, green) => red > 200 && green < 60)[0];
try {
  await page.addInitScript(listen);
  await page.goto(site.address);
  await started(page);
  assert.equal(await page.title(), "Red & Round");
  await see(page, "the ship on the left", shot => ship(shot) < 320);
  await page.keyboard.press("Space");
  await until("music", () => page.evaluate(() => window.loudest > 0.01));
  await until("the score to be saved", () => page.evaluate(() => localStorage.length));
  await page.reload();
  await see(page, "the ship on the right", shot => ship(shot) > 320);
} finally {
  await browser.close();
}
