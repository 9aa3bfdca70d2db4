// Knots on the plot, by mouse, finger and keyboard, and nearest neighbours. Expected scores come from oracle.js.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { close, launch, phone } from "./harness.js";
import { leastSquares, scores } from "./oracle.js";

const site = await launch();
after(site.close);

const x = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const y = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5];
const data = `x=${x}&y=${y}&view=-1,11,0,20`;
const brokenLine = `${data}&basis=spline&order=1&count=1`;
/** The y of the handles, on a plot that shows 0 to 20. */
const rail = 19.3;
const r2With = (...knots) => scores(leastSquares((at) => [1, at, ...knots.map((knot) => Math.max(0, at - knot))]), x, y).r2;
const centres = async (lab) => (await lab.link()).get("centres")?.split(",").map(Number);

/** The pixel of a place on the plot, found by adding two points and undoing them. */
async function calibrated(lab) {
  const pixels = [await lab.spot(0.3, 0.2), await lab.spot(0.8, 0.3)];
  for (const pixel of pixels) {
    await lab.page.mouse.click(...pixel);
    await lab.settled();
  }
  const added = await lab.points();
  await lab.key("Control+z", "Control+z");
  const along = (axis, values, value) => {
    const [from, to] = values.slice(-2);
    return pixels[0][axis] + ((value - from) / (to - from)) * (pixels[1][axis] - pixels[0][axis]);
  };
  return (across, up) => [along(0, added.x, across), along(1, added.y, up)];
}

test("a knot is dragged in one undo step, and a click on it adds a point", async () => {
  const lab = await site.open(brokenLine);
  const at = await calibrated(lab);
  await lab.drag(at(5, rail), at(6, 17), at(7.5, 12));
  const [knot] = await centres(lab);
  close(knot, 7.5, 0.1);
  close(await lab.metric("r2"), r2With(knot), 1e-9);
  await lab.key("Control+z");
  assert.equal(await centres(lab), undefined);
  close(await lab.metric("r2"), r2With(5), 1e-9);
  await lab.page.mouse.click(...at(5, rail));
  assert.equal(await lab.metric("n"), x.length + 1);
  await lab.close();
});

test("a finger drags the centre of a bump", async () => {
  const lab = await site.open(`${data}&basis=gauss&count=3`, phone);
  const at = await calibrated(lab);
  await lab.touch([at(5, rail)], [at(4, rail)], [at(3, rail)]);
  const [first, second, third] = await centres(lab);
  assert.deepEqual([first, third], [0, 10]);
  close(second, 3, 0.2);
  await lab.close();
});

test("knots are moved by keys, typed, and spaced evenly again", async () => {
  const lab = await site.open(`${brokenLine}&centres=2,6`);
  await lab.page.locator('[data-plot="fit"]').focus();
  await lab.key("k", "k", "Shift+ArrowRight");
  assert.deepEqual(await centres(lab), [2, 7.2]);
  await lab.type("Knots", "2.5, 4, 8");
  close(await lab.metric("r2"), r2With(2.5, 4, 8), 1e-9);
  assert.match(await lab.text("[data-verdict]"), /Count 3 with your knots/);
  await lab.press("Space them evenly");
  close(await lab.metric("r2"), r2With(2.5, 5, 7.5), 1e-9);
  await lab.key("Control+z");
  await lab.type("Knot count", 1);
  close(await lab.metric("r2"), r2With(5), 1e-9);
  assert.match(await lab.text(), /dropped the knots or centres/);
  await lab.close();
});

test("nearest neighbours are chosen at the local card's title", async () => {
  const lab = await site.open(data);
  await lab.press("Choose the local model");
  await lab.press("kNN");
  await lab.type("Neighbours k", 3);
  const meanOfThree = (at) => {
    const start = Math.min(Math.max(at - 1, 0), x.length - 3);
    return (y[start] + y[start + 1] + y[start + 2]) / 3;
  };
  const squares = x.map((at) => (y[at] - meanOfThree(at)) ** 2);
  close(await lab.metric("rmse"), Math.sqrt(squares.reduce((sum, square) => sum + square) / x.length), 1e-12);
  await lab.press("See the kNN window");
  assert.match(await lab.text("[data-view]"), /Points in the window\s+3 of 11/);
  await lab.reload();
  assert.match(await lab.text(".model.lwr"), /Local fit: kNN/);
  await lab.close();
});
