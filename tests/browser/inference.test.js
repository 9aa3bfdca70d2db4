// The summary and its relatives. The expected values are statsmodels', by fixtures/generators/inference.py.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { close, launch, phone } from "./harness.js";

const site = await launch();
after(site.close);

const fixture = (name) => JSON.parse(readFileSync(new URL(`../fixtures/${name}`, import.meta.url)));

test("summary() and interval() match statsmodels, and say when they do not apply", async () => {
  const lab = await site.open("");
  for (const { name, settings, x, y, at, summary, interval } of [...fixture("model-cases.json").filter((one) => one.summary), ...fixture("inference.json").cases]) {
    const got = await lab.page.evaluate(([settings, x, y, at]) => {
      const fit = window.regressionLab.fit(x, y, settings);
      const all = { ...fit.summary(), confidence: fit.interval(at, "confidence"), prediction: fit.interval(at, "prediction") };
      return Object.fromEntries(Object.entries(all).map(([key, value]) => [key, value instanceof Float64Array ? [...value] : value]));
    }, [settings, x, y, at]);
    for (const [key, expected] of Object.entries({ ...summary, ...interval })) {
      if (expected === null) assert.equal(got[key], undefined, name);
      else [expected].flat().forEach((value, i) => close([got[key]].flat()[i], value, 1e-6 * Math.abs(value), `${name}: ${key}`));
    }
  }
  const call = (settings, rest) => lab.page.evaluate(`try { regressionLab.fit([1, 2, 3, 4], [1, 3, 2, 5], "${settings}").${rest} } catch (error) { error.message }`);
  for (const settings of ["degree=3", "degree=1&ridge=1", "degree=1&loss=absolute", "model=lwr"]) {
    assert.equal(await call(settings, "summary()"), undefined, settings);
    assert.equal(await call(settings, "interval([1], 'prediction').length"), 0, settings);
  }
  assert.match(await call("degree=1", "interval([1], 'credible')"), /use confidence or prediction/);
  assert.match(await call("degree=1", "interval([NaN], 'confidence')"), /at\[0\]/);
  assert.match(await call("basis=terms&terms=ln", "interval([1, -1], 'confidence')"), /no interval at\[1\]/);
  await lab.close();
});

test("the summary explains its headings, gives a tiny p in full, and keeps typed inputs in the link", async () => {
  const lab = await site.open("set=penguins&degree=1&panel=summary");
  await lab.press("Std. error");
  assert.match(await lab.text(".meaning"), /^The standard error/);
  await lab.key("Enter");
  assert.equal(await lab.text(".meaning"), "");
  // R: summary(lm(body_mass_g ~ flipper_length_mm, penguins))$coefficients
  await lab.page.getByRole("row", { name: /Flipper/ }).getByRole("button", { name: /0\.001/ }).click();
  assert.match(await lab.text("[data-view]"), /4\.37×10⁻¹⁰⁷/);
  await lab.type("Flipper length (mm)", 250);
  assert.equal((await lab.link()).get("probe"), "250");
  assert.match(await lab.text("[data-view]"), /Extrapolation/);

  await lab.visit("set=penguins&inputs=1,3&degree=1&panel=summary");
  await lab.type("Flipper length (mm)", 200);
  await lab.type("Bill length (mm)", 40);
  assert.equal((await lab.link()).get("held"), "40,200");
  await lab.close();
});

test("the summary's tables fit a phone", async () => {
  const lab = await site.open("set=penguins&degree=1&panel=summary", phone);
  const edges = await lab.page.locator("[data-view] table").evaluateAll((tables) => tables.map((table) => table.getBoundingClientRect().right));
  assert.equal(edges.length, 3);
  assert.ok(Math.max(...edges) <= phone.viewport.width, String(edges));
  await lab.close();
});

test("the count of covering intervals follows the samples and the truth", async () => {
  const lab = await site.open("panel=coverage");
  assert.match(await lab.text("[data-view]"), /of 100 intervals cover the target slope/);
  await lab.press("Make the truth a line");
  await lab.type("Samples, typed", 1000);
  const covering = Number((await lab.text("[data-view]")).match(/(\d+) of 1,000 intervals cover the true slope/)[1]);
  // Four standard deviations of Binomial(1000, 0.95).
  close(covering, 950, 28);
  assert.equal((await lab.link()).get("samples"), "1000");
  await lab.close();
});
