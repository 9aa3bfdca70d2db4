// Readouts by mouse, finger and keyboard; handles in charts; the focus; and the audio trace.
// The line through these points is ŷ = −0.5 + 1.4x, by hand, so the residuals are 0.1, 0.7, −1.7 and 0.9.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { close, laptop, launch, phone } from "./harness.js";

const site = await launch();
after(site.close);

const four = "x=1,2,3,4&y=1,3,2,6&degree=1";
const third = "Row 3, training x 3 y 2 ŷ, Basis fit 3.7 Residual −1.7";
const plot = '[data-plot="fit"]';
const chart = ".chart:has([data-figure])";

const count = (lab, selector) => lab.page.locator(selector).count();
const box = (lab, selector) => lab.page.locator(selector).first().boundingBox();
const readout = async (lab) => (await lab.text(".readout")).replace(/\s+/g, " ");
const hasFocus = (lab, selector) => lab.page.waitForFunction((selector) => document.activeElement.matches(selector), selector);

async function hover(lab, [x, y]) {
  await lab.page.mouse.move(x, y);
  await lab.settled();
}

/** Where each point is on the page, from left to right, as the keyboard's ring shows it. */
async function places(lab, points = 4) {
  await lab.page.focus(plot);
  const found = [];
  while (found.length < points) {
    await lab.key(".");
    found.push(await lab.spot(0.5, 0.5, ".readout-ring"));
  }
  await lab.key("Escape");
  await lab.page.locator(plot).blur();
  return found;
}

/** The tooltip is whole, within its figure, and at least `gap` pixels to one side of `x`. */
async function assertClear(lab, figure, [x], gap) {
  const [tip, frame] = [await box(lab, ".readout"), await box(lab, figure)];
  const isInside = tip.x >= frame.x && tip.y >= frame.y - 0.5 && tip.x + tip.width <= frame.x + frame.width && tip.y + tip.height <= frame.y + frame.height + 0.5;
  assert.ok(isInside, JSON.stringify({ tip, frame }));
  assert.ok(tip.x >= x + gap || tip.x + tip.width <= x - gap, JSON.stringify({ tip, x }));
  assert.ok(await lab.page.$eval(".readout", (tip) => tip.scrollHeight <= tip.clientHeight && tip.scrollWidth <= tip.clientWidth));
}

/** A finger's straight way from one place by an offset. */
const swipe = ([x, y], [right, down]) => Array.from({ length: 9 }, (_, step) => [[x + (right * step) / 8, y + (down * step) / 8]]);

test("hovering reads a point without redrawing, and Escape dismisses it", async () => {
  const lab = await site.open(four);
  const points = await places(lab);
  await lab.settled();
  await lab.page.evaluate(() => {
    const { stroke } = CanvasRenderingContext2D.prototype;
    window.strokes = 0;
    CanvasRenderingContext2D.prototype.stroke = function (...path) {
      window.strokes++;
      stroke.apply(this, path);
    };
  });
  for (const point of points) {
    await hover(lab, point);
    await assertClear(lab, plot, point, 10);
  }
  await hover(lab, points[2]);
  assert.equal(await readout(lab), third);
  const underTooltip = await lab.spot(0.5, 0.5, ".readout");
  assert.equal(await lab.page.evaluate(([x, y]) => document.elementFromPoint(x, y).tagName, underTooltip), "CANVAS");
  await lab.key("Escape");
  await hover(lab, [points[2][0] + 1, points[2][1]]);
  assert.equal(await count(lab, ".readout"), 0);
  await hover(lab, await lab.spot(0.5, 0.5, chart));
  assert.match(await readout(lab), /^Degree \d/);
  assert.equal(await lab.page.evaluate(() => window.strokes), 0);
  await lab.click(0.5, 0.1);
  assert.ok((await lab.page.evaluate(() => window.strokes)) > 0);
  await lab.close();
});

test("neither adding a point nor dragging one shows a tooltip", async () => {
  const lab = await site.open(four);
  const [x, y] = await lab.spot(0.3, 0.2);
  await lab.click(0.3, 0.2);
  await hover(lab, [x + 2, y]);
  assert.equal(await count(lab, ".readout"), 0);
  await hover(lab, [x + 40, y]);
  await hover(lab, [x, y]);
  assert.match(await readout(lab), /^Row 5, training/);
  await lab.page.mouse.down();
  await hover(lab, [x + 30, y + 30]);
  assert.equal(await count(lab, ".readout"), 0);
  await lab.close();
});

test("a tap reads a point or its residual, clear of the finger, until a tap elsewhere", async () => {
  const lab = await site.open(`${four}&data=shared&names=A rather long name for the input,And a longer one still for the output`, phone);
  const points = await places(lab);
  for (const [row, point] of points.entries()) {
    await lab.touch([point]);
    assert.match(await readout(lab), new RegExp(`^Row ${row + 1}, training A rather`));
    await assertClear(lab, plot, point, 22);
  }
  await lab.touch([await lab.spot(0.3, 0.15)]);
  assert.equal(await count(lab, ".readout"), 0);
  await lab.touch([[points[2][0], (await lab.spot(0, 0.8))[1]]]);
  assert.match(await readout(lab), /^Row 3.*Residual −1.7$/);
  await lab.touch([await lab.spot(0.1, 0.5, ".headline")]);
  assert.equal(await count(lab, ".readout"), 0);
  await lab.close();
});

test("with several inputs a point is read by mouse and finger, and a finger tilts the surface", async () => {
  const lab = await site.open("x=0,1,2,3&c3=0,0,1,3&y=1,2,5,10&names=a,out,b&inputs=1,3&degree=1&look=surface", { ...laptop, hasTouch: true });
  const points = await places(lab);
  await hover(lab, points[1]);
  assert.equal(await readout(lab), "Row 2, training a 1 b 0 out 2 ŷ, Basis fit 2 Residual 0");
  await lab.touch([points[2]]);
  assert.match(await readout(lab), /^Row 3, training a 2 b 1 out 5/);
  await lab.touch(...swipe(await lab.spot(0.5, 0.3), [0, 60]));
  assert.equal((await lab.link()).get("turn"), "0.6,0.75");
  await lab.close();
});

test("the keyboard gets a cursor and its keys at once, and hears the point that it chooses", async () => {
  const lab = await site.open(`${four}&names=x,y`);
  const picture = () => lab.page.$eval(`${plot} canvas`, (canvas) => canvas.toDataURL());
  const [before, frame] = [await picture(), await box(lab, plot)];
  await lab.key("Tab");
  await lab.page.focus(plot);
  assert.match(await lab.text(".plot-keys"), /Enter\s*adds/);
  assert.notEqual(await picture(), before);
  assert.deepEqual(await box(lab, plot), frame);
  await lab.key(",", ",");
  assert.equal(await readout(lab), third);
  await lab.page.locator(`${plot} [aria-live]`, { hasText: "Row 3, training. x: 3. y: 2. ŷ, Basis fit: 3.7. Residual: −1.7." }).waitFor();
  await lab.key("Escape", "Tab");
  assert.equal(await count(lab, ".plot-keys"), 0);
  assert.equal(await picture(), before);
  await lab.close();
});

test("the keyboard steps through a chart, chooses with Enter, and moves a dot", async () => {
  const lab = await site.open(four);
  assert.equal(await count(lab, ".r2 [tabindex]"), 0);
  await lab.key("Tab");
  await lab.page.focus(chart);
  // The RMSE is √(4.2/4), and that of the mean is √(14/4).
  assert.match(await readout(lab), /^Degree 1 RMSE, training 1.025/);
  await lab.key("ArrowLeft");
  assert.match(await readout(lab), /^Degree 0 RMSE, training 1.871/);
  await assertClear(lab, chart, await lab.spot(0.5, 0.5, ".readout-rule"), 10);
  await lab.page.locator(`${chart} [aria-live]`, { hasText: "Degree 0." }).waitFor();
  await lab.key("ArrowRight", "ArrowRight", "Enter");
  assert.equal((await lab.link()).get("degree"), "2");
  await hasFocus(lab, chart);

  await lab.visit(`${four}&panel=contours&line=0,1`);
  await lab.page.focus(chart);
  assert.equal(await readout(lab), "My line Intercept 0 Slope 1 MSE 1.5");
  await lab.key("ArrowUp");
  const [intercept, slope] = (await lab.link()).get("line").split(",").map(Number);
  assert.ok(intercept === 0 && slope > 1, `${intercept}, ${slope}`);
  await lab.close();
});

test("a finger drags the contour dot any way, scrolls from elsewhere, and picks with a tap", async () => {
  const lab = await site.open(`${four}&panel=contours&line=0,1`, phone);
  const scrolled = () => lab.page.$eval(chart, (chart) => chart.getBoundingClientRect().top);
  const top = await scrolled();
  for (const offset of [[0, -30], [0, 40], [-30, -10]]) {
    const [x, y] = await lab.spot(0.5, 0.5, ".grip");
    await lab.touch(...swipe([x + 9, y + 9], offset));
    const moved = await lab.spot(0.5, 0.5, ".grip");
    close(moved[0] - x, offset[0], 1.5, "across");
    close(moved[1] - y, offset[1], 1.5, "down");
    assert.equal(await scrolled(), top);
  }
  const tapped = await lab.spot(0.8, 0.3, chart);
  await lab.touch([tapped]);
  close((await lab.spot(0.5, 0.5, ".grip"))[0], tapped[0], 1.5, "the tapped dot");
  assert.match(await readout(lab), /^My line/);
  await assertClear(lab, chart, tapped, 22);
  const line = (await lab.link()).get("line");
  await lab.touch(...swipe(await lab.spot(0.25, 0.6, chart), [4, -70]));
  assert.ok((await scrolled()) < top - 20);
  assert.equal((await lab.link()).get("line"), line);
  await lab.close();
});

test("a finger drags sideways along a chart, and a tap reads one that has nothing to pick", async () => {
  const lab = await site.open("degree=1&ridge=0.000001&panel=paths", phone);
  await lab.touch(...swipe(await lab.spot(0.4, 0.4, chart), [150, 6]));
  const ridge = Number((await lab.link()).get("ridge"));
  assert.ok(ridge > 0.01, `${ridge}`);
  await lab.visit("panel=sums");
  await lab.touch([await lab.spot(0.5, 0.4, chart)]);
  assert.match(await readout(lab), /^From .* Count \d/);
  await lab.close();
});

test("the focus outlives a button that goes when it is pressed", async () => {
  const lab = await site.open(four);
  const pressByKey = async (name, within = "body") => {
    await lab.page.locator(within).getByRole("button", { name, exact: true }).first().focus();
    await lab.key("Enter");
  };
  await lab.page.focus(plot);
  await lab.key(".");
  await pressByKey("Delete point");
  await hasFocus(lab, plot);
  assert.equal(await lab.metric("n"), 3);
  await lab.page.locator(".plot-keys").waitFor();
  for (const [link, name, within, heir] of [
    ["hide_fit=1", "Reveal", ".foot", plot],
    ["curve=drawn&drawing=1", "Done drawing", ".foot", plot],
    ["hide_fit=1&panel=leverage", "Reveal", ".view", ".view h2"],
    ["panel=descent&degree=3", "Fit a straight line", ".view", ".view h2"],
  ]) {
    await lab.visit(link);
    await pressByKey(name, within);
    await hasFocus(lab, heir);
  }
  await lab.close();
});

/** Records what is scheduled, and leaves the real Web Audio to play it. */
function recordSound() {
  window.sound = { pitches: [], volumes: [], fades: 0, contexts: [] };
  const spy = (owner, name, note) => {
    const real = owner.prototype[name];
    owner.prototype[name] = function (...values) {
      note(this, ...values);
      return real.apply(this, values);
    };
  };
  spy(AudioParam, "exponentialRampToValueAtTime", (_, pitch) => window.sound.pitches.push(pitch));
  spy(AudioParam, "linearRampToValueAtTime", (_, volume) => window.sound.volumes.push(volume));
  spy(AudioParam, "setTargetAtTime", () => window.sound.fades++);
  spy(BaseAudioContext, "createOscillator", (context) => window.sound.contexts.push(context));
}

test("the curve and the residuals play as pitch, and stop when told or edited", async () => {
  const lab = await site.open("x=1,3&y=1,3&degree=1&view=0,4,0,4", { before: (page) => page.addInitScript(recordSound) });
  const recorded = () => lab.page.evaluate(() => ({ pitches: window.sound.pitches.splice(0), volumes: window.sound.volumes.splice(0), fades: window.sound.fades }));
  await lab.press("Layers");
  await lab.press("Play the curve");
  const { pitches, volumes } = await recorded();
  // From the bottom of the plot to its top is two octaves, about 440 Hz.
  close(pitches[0], 220, 0.01);
  close(pitches.at(-1), 880, 0.01);
  assert.deepEqual(pitches, [...pitches].sort((a, b) => a - b));
  assert.deepEqual([volumes[0], volumes.at(-1)], [0, 0]);
  const { x } = await box(lab, ".playhead");
  await lab.page.waitForFunction((x) => document.querySelector(".playhead").getBoundingClientRect().x > x + 10, x);
  await lab.page.getByRole("button", { name: "Play the curve", pressed: true }).click();
  await lab.key("Escape");
  assert.equal(await count(lab, ".playhead"), 0);

  for (const stop of ["c", "Escape", "g"]) {
    await lab.key("c");
    assert.equal(await count(lab, ".playhead"), 1);
    await lab.key(stop);
    assert.equal(await count(lab, ".playhead"), 0, stop);
  }
  assert.equal((await recorded()).fades, 4);

  await lab.visit(four);
  await lab.key("r");
  const notes = [...new Set((await recorded()).pitches)];
  assert.deepEqual(notes.map((pitch) => Math.round(25 * Math.log2(pitch / 440))), [1, 7, -17, 9]);
  await lab.page.waitForFunction(() => window.sound.contexts.every((context) => context.state === "closed"));
  assert.equal(await count(lab, ".playhead"), 0);

  await lab.key("h", "c");
  assert.match(await lab.text('[role="alert"]'), /The fit is hidden/);
  assert.deepEqual((await recorded()).pitches, []);
  await lab.close();
});
