// The main job once in Firefox, through WebDriver BiDi: Playwright cannot drive a stock Firefox.
import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { close, onPath, serve } from "./harness.js";
import { leastSquares, localLine, powers, scores } from "./oracle.js";

test("points, degree and τ give the right R² in Firefox", async (context) => {
  const [site, errors] = [await serve(), []];
  context.after(site.close);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox") });
  context.after(() => browser.close());
  const page = await browser.newPage();
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.setViewport({ width: 1366, height: 768 });
  await page.goto(`${site.url}#x=&y=`);
  await page.waitForFunction(() => window.regressionLab);
  for (const [i, y] of [400, 250, 330, 200, 420, 300].entries()) await page.mouse.click(430 + 90 * i, y);
  await page.focus('[name="degree"]');
  await page.keyboard.press("ArrowLeft");

  const check = async (key, model) => {
    await page.waitForFunction((key) => location.hash.includes(key) && !document.querySelector(".behind"), {}, key);
    const link = new URLSearchParams(await page.evaluate(() => location.hash.slice(1)));
    const [x, y] = ["x", "y"].map((name) => link.get(name).split(",").map(Number));
    assert.equal(x.length, 6);
    close(await page.$eval('[data-metric="r2"]', (metric) => Number(metric.dataset.value)), scores(model(link), x, y).r2, 1e-9);
  };
  await check("degree=2", () => leastSquares(powers(2)));
  const { x, y, width, height } = await (await page.$('[name="tau"]')).boundingBox();
  await page.mouse.move(x + 0.5 * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 0.6 * width, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await check("tau=", (link) => localLine(Number(link.get("tau"))));
  assert.deepEqual(errors, []);
});
