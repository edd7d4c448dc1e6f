// Measures Megablast in Chromium with no GPU: node speed.mjs SITE_FOLDER

import { downloaded, launch, serve, started } from "./browser.mjs";

const TICKS = 500;

const [site, browser] = await Promise.all([serve(process.argv[2]), launch()]);
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
const tools = await page.context().newCDPSession(page);
await tools.send("Performance.enable", { timeDomain: "threadTicks" });
const now = async () => {
  const { metrics } = await tools.send("Performance.getMetrics");
  const busy = 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  return { busy, paintings: await page.evaluate(() => window.paintings) };
};
await page.addInitScript(() => {
  const { putImageData } = CanvasRenderingContext2D.prototype;
  window.paintings = 0;
  CanvasRenderingContext2D.prototype.putImageData = function (...args) {
    window.firstPicture ??= performance.now();
    window.lastPicture = performance.now();
    window.paintings++;
    putImageData.apply(this, args);
  };
});

await downloaded(page, async () => {
  await page.goto(`${site.address}megablast.html?scene=stress&overlay&ticks=${TICKS}&record=run`);
  await started(page);
});
const { busy, paintings } = await now();
const [first, last] = await page.evaluate(() => [window.firstPicture, window.lastPicture]);
console.log(`first picture after ${first.toFixed()} ms`);
console.log(`${((TICKS - 1) * 1000 / (last - first)).toFixed(1)} ticks a second, and ${paintings} pictures of ${TICKS}`);
console.log(`${(busy / paintings).toFixed(1)} ms of the page's thread for each picture, start-up included`);
await browser.close();
