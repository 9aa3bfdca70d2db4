// The Bayesian view, the derivation of each loss, and the logistic curve.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, phone } from "./harness.js";

const site = await launch();
after(site.close);

const picture = (lab) => lab.page.locator('[data-plot="fit"]').screenshot().then((image) => image.toString("base64"));

test("points enter a posterior by steps and by Play, which is one undo step", async () => {
  const lab = await site.open("n=4&panel=bayes");
  const whole = await picture(lab);
  await lab.press("No points");
  assert.match(await lab.text(".view"), /the band has no edge/);
  assert.notEqual(await picture(lab), whole);
  await lab.press("One more");
  assert.equal((await lab.link()).get("entered"), "1");
  await lab.page.getByRole("button", { name: "Play" }).click();
  await lab.page.getByRole("button", { name: "One more", disabled: true }).waitFor();
  await lab.page.getByRole("button", { name: "Play" }).waitFor();
  assert.equal((await lab.link()).get("entered"), null);
  await lab.key("Control+z");
  assert.equal((await lab.link()).get("entered"), "1");
  await lab.close();
});

test("the prior and the noise give a ridge that a button sets, and the evidence sets the degree", async () => {
  const lab = await site.open("degree=9&panel=bayes");
  await lab.type(/^Prior width/, 2);
  await lab.type(/^Noise σ/, 1);
  await lab.reload();
  assert.match(await lab.text(".view"), /Ridge λ = σ²α = 0\.25/);
  await lab.press("Give the basis fit this ridge");
  assert.equal((await lab.link()).get("ridge"), "0.25");
  const r2 = (await lab.metric("r2")).toFixed(3);
  assert.match(await lab.text(".scores"), new RegExp(`Posterior mean\\s+${r2}`));
  await lab.page.getByRole("application", { name: /^Evidence/ }).focus();
  await lab.key("Home", "ArrowRight", "Enter");
  assert.equal((await lab.link()).get("degree"), "1");
  await lab.page.getByRole("application", { name: /^Prior, likelihood and posterior/ }).waitFor();
  await lab.close();
});

test("on a phone, the posterior's buttons and first slider are in sight with the plot", async () => {
  const lab = await site.open("panel=bayes&degree=1", { ...phone, viewport: { width: 360, height: 640 } });
  await lab.assertInSight('[data-plot="fit"]', ".view button.main", '[name="entered"]');
  await lab.close();
});

test("the derivation keeps its step as the noise is swapped, and Bernoulli leads to the logistic curve", async () => {
  const lab = await site.open("panel=noise_to_loss");
  for (let step = 1; step < 5; step++) await lab.press(/^Next/);
  assert.match(await lab.text(".view"), /sum of squares is least/);
  await lab.press("Laplace");
  assert.match(await lab.text(".view"), /absolute loss is least/);
  await lab.press("Bernoulli");
  await lab.press("Use 0/1 data");
  assert.match(await lab.text(".view"), /cross-entropy is least[^]*The most likely curve/);
  await lab.visit("panel=logistic&x=1,2,3&y=0,1,0");
  await lab.press("Example: classes that separate");
  assert.match(await lab.text(".view"), /The classes separate completely/);
  await lab.close();
});

test("no tab's chips take more than two rows on a laptop", async () => {
  for (const width of [1024, 1280, 1366]) {
    const lab = await site.open("", { viewport: { width, height: 768 } });
    for (const tab of await lab.page.getByRole("tab").all()) {
      await tab.click();
      await lab.settled();
      const rows = await lab.page.$$eval(".inspector .chip", (chips) => new Set(chips.map((chip) => chip.offsetTop)).size);
      assert.ok(rows === 1 || rows === 2, `${await tab.innerText()} has ${rows} rows at ${width}`);
    }
    await lab.close();
  }
});
