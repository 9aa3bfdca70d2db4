// The penalties on the page, and the models' known answers through the script interface.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { close, launch, phone } from "./harness.js";

const site = await launch();
after(site.close);

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

// The answers are from scikit-learn, SciPy and statsmodels. inference.test.js checks the summaries.
test("every fit in model-cases.json is within tolerance", async () => {
  const lab = await site.open("");
  for (const { name, settings, x, y, at, expect } of JSON.parse(fixture("model-cases.json"))) {
    const got = await lab.page.evaluate(([settings, names, x, y, at]) => {
      const fit = window.regressionLab.fit(x, y, settings);
      return Object.fromEntries(names.map((name) => [name, name === "predict" ? [...fit.predict(at)] : [fit.metric(name)]]));
    }, [settings, Object.keys(expect), x, y, at]);
    const tolerance = (value) => 1e-6 * Math.max(...[...y, value].map(Math.abs));
    for (const [key, expected] of Object.entries(expect)) {
      [expected].flat().forEach((value, i) => close(got[key][i], value, tolerance(value), `${name}: ${key}`));
    }
  }
  await lab.close();
});

test("lassoPath() has the corners of soft thresholding on orthogonal inputs", async () => {
  const lab = await site.open("");
  const call = (settings) => lab.page.evaluate((settings) => {
    // y = 3a + b, and each input's squares add up to 4. So the weights are 3 − λ₁/8 and 1 − λ₁/8, or else 0.
    const fit = window.regressionLab.fit([1, 1, -1, -1, 1, -1, 1, -1], [4, 2, -2, -4], settings);
    const path = fit.lassoPath();
    return { path: path && [...path.lasso, ...path.weights], weights: [...fit.weights()] };
  }, settings);
  const { path } = await call("degree=1&lasso=4");
  const expected = [24, 8, 4, 0, 0, 2, 0, 2.5, 0.5];
  assert.equal(path.length, expected.length);
  expected.forEach((value, i) => close(path[i], value, 1e-12));
  assert.equal((await call("degree=1&lasso=9")).weights[2], 0);
  assert.equal((await call("degree=1&ridge=1")).path, undefined);
  await lab.close();
});

test("ln λ and the choice of weights are typed, linked and undone", async () => {
  const lab = await site.open("n=10&spacing=even&noise=0.25&seed=4&degree=9");
  await lab.press("Penalty, loss, intercept");
  await lab.type(/ln λ$/, "-18");
  const onU = await lab.metric("rmse");
  await lab.page.selectOption('[name="penalise"]', { label: "Raw weights" });
  assert.ok((await lab.metric("rmse")) > 10 * onU);
  const link = await lab.link();
  close(Math.log(link.get("ridge")), -18, 1e-9);
  assert.equal(link.get("penalise"), "raw");
  await lab.press("Undo");
  assert.equal(await lab.metric("rmse"), onU);
  await lab.close();
});

test("the lasso's slider stays under the hand on its way to 0, and one undo puts it back", async () => {
  const lab = await site.open("degree=2&lasso=1&panel=paths");
  const slider = '[data-view] [name="lasso"]';
  await lab.drag(await lab.spot(0.7, 0.5, slider), await lab.spot(-0.1, 0.5, slider), await lab.spot(0.99, 0.5, slider));
  assert.match(await lab.text("[data-view]"), /Both weights are 0/);
  await lab.press("Undo");
  assert.equal((await lab.link()).get("lasso"), "1");
  await lab.close();
});

test("a phone shows the lasso's slider with its figure", async () => {
  const lab = await site.open("degree=9&lasso=0.1&panel=paths", phone);
  await lab.assertInSight("[data-figure]", '[data-view] [name="lasso"]');
  await lab.close();
});
