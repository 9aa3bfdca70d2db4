// Placing points and fitting them, with mouse, touch and keyboard. Expected values come from oracle.js.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { close, launch, phone } from "./harness.js";
import { evaluate, gaussians, leastSquares, localLine, powers, scores } from "./oracle.js";

const site = await launch();
after(site.close);

const square = "v=1&x=2,5,8&y=2,5,8&view=0,10,0,10&degree=1";
const BLUE = [11, 98, 201];
const ORANGE = [184, 76, 0];

/** Finds the plot's transform from two clicks, and undoes them. */
async function calibrate(lab) {
  const spots = [(await lab.spot(0.2, 0.1)).map(Math.round), (await lab.spot(0.9, 0.65)).map(Math.round)];
  for (const spot of spots) await lab.page.mouse.click(...spot);
  const { x, y } = await lab.points();
  await lab.key("Control+z", "Control+z");
  const along = (values, axis) => (value) => spots[0][axis] + ((value - values.at(-2)) * (spots[1][axis] - spots[0][axis])) / (values.at(-1) - values.at(-2));
  return (dataX, dataY) => [along(x, 0)(dataX), along(y, 1)(dataY)];
}

/** Whether the main canvas has the colour within `reach` pixels of a place on the page. */
const painted = (lab, place, colour, reach = 2) =>
  lab.page.evaluate(([[x, y], colour, reach]) => {
    const canvas = document.querySelector('[data-plot="fit"] canvas');
    const box = canvas.getBoundingClientRect();
    const copy = new OffscreenCanvas(2 * reach + 1, 2 * reach + 1).getContext("2d");
    copy.drawImage(canvas, Math.round(box.x - x) + reach, Math.round(box.y - y) + reach);
    const { data } = copy.getImageData(0, 0, 2 * reach + 1, 2 * reach + 1);
    return data.some((_, i) => i % 4 === 0 && colour.every((channel, k) => Math.abs(data[i + k] - channel) < 110));
  }, [place, colour, reach]);

test("clicked points give the right curve, residuals and R² under each basis and under LWR", async () => {
  const lab = await site.open();
  assert.equal(await lab.metric("n"), 15);
  await lab.press("Clear");
  assert.match(await lab.text('[role="status"]'), /no points/);
  const pixel = await calibrate(lab);
  for (const [i, down] of [0.5, 0.25, 0.36, 0.2, 0.47, 0.4, 0.6, 0.38].entries()) await lab.click(0.15 + 0.1 * i, down);
  const { x, y } = await lab.points();
  const domain = [Math.min(...x), Math.max(...x)];
  assert.equal(x.length, 8);

  const check = async (model, colour) => {
    const [curve, expected] = [model(x, y), scores(model, x, y)];
    for (const name of ["r2", "rmse", "loo_rmse"]) close(await lab.metric(name), expected[name], 1e-8, name);
    for (let i = 1; i < x.length; i++) {
      const between = (x[i - 1] + x[i]) / 2;
      assert.ok(await painted(lab, pixel(between, curve(between)), colour, 4), `the curve at ${between}`);
      assert.ok(!(await painted(lab, pixel(between, curve(between) + 0.9), colour)), "nothing above it");
      if (Math.abs(y[i] - curve(x[i])) > 0.15) assert.ok(await painted(lab, pixel(x[i], (y[i] + curve(x[i])) / 2), colour), "a residual");
    }
    return curve;
  };
  await lab.page.focus('[name="degree"]');
  await lab.key("ArrowLeft");
  const parabola = await check(leastSquares(powers(2)), BLUE);
  await lab.page.click("button.equation");
  close(evaluate(await lab.text(".formula"), 0.7), parabola(0.7), 1e-6, "the equation");
  await lab.page.click("button.equation");

  await lab.press("Gaussian");
  await lab.type("Count, typed", 3);
  await check(leastSquares(gaussians(3, domain)), BLUE);

  await lab.drag(await lab.spot(0.5, 0.5, '[name="tau"]'), await lab.spot(0.56, 0.5, '[name="tau"]'));
  assert.equal((await lab.link()).get("model"), "lwr");
  await check(localLine(Number((await lab.link()).get("tau"))), ORANGE);
  await lab.drag(await lab.spot(0.56, 0.5, '[name="tau"]'), await lab.spot(1.2, 0.5, '[name="tau"]'));
  assert.ok((await lab.link()).get("tau") >= 10 * (domain[1] - domain[0]));
  close(await lab.metric("r2"), scores(leastSquares(powers(1)), x, y).r2, 1e-3, "a straight line");
  await lab.close();
});

test("a drag refits as it goes, undoes as one step, and survives a reload", async () => {
  const lab = await site.open(square);
  const pixel = await calibrate(lab);
  await lab.page.mouse.move(...pixel(5, 5));
  await lab.page.mouse.down();
  await lab.page.mouse.move(...pixel(5, 8), { steps: 8 });
  close(await lab.metric("r2"), 0.75, 0.01, "R² before the release");
  await lab.page.mouse.up();
  await lab.key("Control+z");
  close(await lab.metric("r2"), 1, 1e-12);
  await lab.key("Control+Shift+z");
  await lab.reload();
  close(await lab.metric("r2"), 0.75, 0.01);
  await lab.page.mouse.click(...pixel(5, 8));
  await lab.key("Delete");
  await lab.page.mouse.click(...pixel(2, 2));
  await lab.press("Delete point");
  assert.deepEqual([await lab.metric("n"), await lab.metric("r2")], [1, undefined]);
  await lab.close();
});

test("panning and zooming add no point, and Fit view comes back", async () => {
  const lab = await site.open(square);
  const pixel = await calibrate(lab);
  const view = async () => (await lab.link()).get("view")?.split(",").map(Number);
  await lab.drag(pixel(3, 7), pixel(5, 7));
  close((await view())[0], -2, 0.05);
  await lab.page.mouse.wheel(0, -120);
  assert.ok((await view())[1] - (await view())[0] < 9);
  await lab.press("Fit view");
  assert.deepEqual([await view(), await lab.metric("n")], [undefined, 3]);
  await lab.close();
});

test("the keyboard alone adds, chooses, moves and removes points", async () => {
  const lab = await site.open(square);
  await lab.page.focus('[data-plot="fit"]');
  await lab.key("Shift+ArrowLeft", "Shift+ArrowUp", "Enter", ".", "ArrowUp", ".", ".", "Delete");
  assert.deepEqual(await lab.points(), { x: [2, 8, 4], y: [2.1, 8, 6] });
  await lab.page.waitForFunction(() => document.querySelector(".spoken").textContent.includes("3 training points"));
  await lab.close();
});

test("a finger taps and drags, while a pinch or a swipe adds nothing", async () => {
  const lab = await site.open(square, phone);
  const [x, y] = await lab.spot(0.3, 0.2);
  await lab.touch([[x, y]]);
  await lab.touch([[x, y]], [[x + 20, y]], [[x + 60, y]]);
  const moved = await lab.points();
  assert.ok(moved.x.length === 4 && moved.x[3] > 3.5, JSON.stringify(moved));
  await lab.touch([[x, y]], [[x, y], [x + 120, y + 90]], [[x - 20, y - 10], [x + 150, y + 110]]);
  await lab.touch([[x - 40, y + 20]], [[x - 40, y]], [[x - 40, y - 30]]);
  assert.deepEqual(await lab.points(), moved);
  assert.notEqual((await lab.link()).get("view"), "0,10,0,10");

  await lab.page.locator('[name="tau"]').scrollIntoViewIfNeeded();
  for (const selector of ['[data-plot="fit"]', '[name="tau"]', '[data-metric="r2"]']) {
    const seen = await lab.page.evaluate(([x, y, selector]) => document.elementFromPoint(x, y)?.closest(selector) !== null, [...(await lab.spot(0.5, 0.5, selector)), selector]);
    assert.ok(seen, `${selector} is in sight`);
  }
  assert.equal(await lab.page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.equal(await lab.page.$eval('[data-plot="fit"] canvas', (canvas) => canvas.width / canvas.clientWidth), 2);
  await lab.close();
});

test("an input event alone applies a slider and focuses its model", async () => {
  const lab = await site.open("model=lwr");
  await lab.page.$eval('[name="degree"]', (input) => {
    input.value = 14;
    input.dispatchEvent(new Event("input"));
  });
  close(await lab.metric("r2"), 1, 1e-12);
  assert.equal(String(await lab.link()), "v=1&degree=14");
  await lab.close();
});

test("a mangled link or a bad typed value names its cause and loses nothing", async () => {
  const lab = await site.open("x=1,2,3&y=1,4,9&degree=banana");
  assert.match(await lab.text('[role="alert"]'), /degree/);
  await lab.type("Degree, typed", 31);
  assert.match(await lab.text('[role="alert"]'), /0 to 30/);
  assert.equal(await lab.page.getByLabel("Degree, typed").inputValue(), "3");
  await lab.visit("x=1,2&y=5,6");
  await lab.key("Control+z");
  assert.equal(await lab.metric("n"), 3);
  await lab.close();
});

test("the folded settings and the terms basis reach the fit", async () => {
  const lab = await site.open("x=0,1,2,3,4&y=0,1,2,3,40&degree=1");
  await lab.press("Penalty, loss, intercept");
  await lab.press("Absolute");
  assert.equal(await lab.text("button.equation"), "ŷ = x");
  await lab.press("Squared");
  await lab.type("Ridge λ, typed", 2.5);
  // On u, Σu² is 2.5, so this λ halves the least-squares slope of 8.2.
  assert.equal(await lab.text("button.equation"), "ŷ = 1 + 4.1x");
  await lab.press("More");
  await lab.press("Shortcuts");
  await lab.page.getByLabel("ln x", { exact: true }).check();
  assert.match(await lab.text('[role="alert"]'), /undefined, or too large, at x = 0/);
  await lab.close();
});

test("an idle page asks for no frames and no timers", async () => {
  const count = () => {
    window.calls = 0;
    for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) {
      const original = window[name];
      window[name] = (...all) => (window.calls++, original(...all));
    }
  };
  const lab = await site.open("panel=bias", { before: (page) => page.addInitScript(count) });
  await lab.link();
  const before = await lab.page.evaluate(() => window.calls);
  await lab.link();
  assert.equal(await lab.page.evaluate(() => window.calls), before);
  await lab.close();
});
