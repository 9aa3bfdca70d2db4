// Each inspector view's interactions. The numbers behind the views are tested natively.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { close, launch } from "./harness.js";
import { leastSquares, powers } from "./oracle.js";

const site = await launch();
after(site.close);

const figure = (name) => `canvas[aria-label^="${name}"]`;

/** A test that opens `fragment`, and gets the lab and a way to read one key of its link. */
function using(name, fragment, body) {
  test(name, async () => {
    const lab = await site.open(fragment);
    await body(lab, async (key) => (await lab.link()).get(key));
    await lab.close();
  });
}

using("pressing the error curve sets the control, on either axis, and folds can be stepped through", "", async (lab, value) => {
  assert.match(await lab.text(".verdict"), /^About right/);
  await lab.click(0.75, 0.5, figure("Error curve"));
  assert.equal(await value("degree"), "9");
  assert.match(await lab.text('[data-verdict="over"]'), /^Overfitting/);
  assert.match(await lab.page.getAttribute("[data-verdict]", "data-better"), /^model=basis&domain=&basis=poly&degree=3&/);
  await lab.press("The numbers");
  assert.match(await lab.text(".inspector table"), /\n3\s+4\s+0\.226\d?\s+0\.303/);
  await lab.press("Change what is compared");
  await lab.page.getByLabel("Check against").selectOption("k-fold");
  await lab.type("Show fold, typed", 2);
  assert.match(await lab.text(".inspector"), /without fold 2/);
  await lab.page.getByLabel("Compare by degrees of freedom").check();
  await lab.settled();
  await lab.click(0.17, 0.5, figure("Error curve"));
  assert.ok((await value("degree")) !== "9" || (await value("ridge")) || (await value("tau")));
});

using("the data menu generates data, and a new sample is one key", "", async (lab, value) => {
  await lab.key("n");
  assert.equal(await value("seed"), "1755");
  await lab.press(/Noisy sine/);
  await lab.type("Points N, typed", 60);
  await lab.type("Noise σ, typed", 0);
  await lab.page.getByRole("combobox").selectOption("Generated: Parabola");
  close(await lab.metric("r2"), 1, 1e-12);
  await lab.page.getByRole("combobox").selectOption({ index: 7 });
  await lab.drag(await lab.spot(0.08, 0.6), await lab.spot(0.5, 0.2), await lab.spot(0.97, 0.5));
  await lab.press("Done drawing");
  assert.ok((await value("drawn")).split(",").every(Boolean) && (await lab.metric("r2")) > 0.9);
  assert.equal(await lab.metric("n"), 60);
});

using("test points are scored apart, can be hidden, and can be marked one by one", "x=1,2,3,4,5&y=1,3,2,5,9&degree=1&panel=holdout", async (lab) => {
  await lab.page.focus('[data-plot="fit"]');
  await lab.key(",");
  await lab.press("Hold out the selected point");
  const miss = 9 - leastSquares(powers(1))([1, 2, 3, 4], [1, 3, 2, 5])(5);
  assert.match(await lab.text(".scores"), new RegExp(`RMSE, test\\s+${miss.toFixed(3)}`));
  await lab.page.getByLabel("Reveal test points").uncheck();
  assert.doesNotMatch(await lab.text(".scores"), /test/);
  assert.equal(await lab.metric("n"), 4);
});

using("four pins keep their scores through new samples and a reload, and a fifth is refused", "", async (lab) => {
  const r2 = [];
  for (let pin = 0; pin < 5; pin++) {
    r2.push((await lab.metric("r2")).toFixed(3));
    await lab.press("Pin fit");
    await lab.press("New sample");
  }
  await lab.reload();
  assert.deepEqual([...(await lab.text(".scores")).matchAll(/Degree 3\s+([\d.]+)/g)].map((match) => match[1]), r2.slice(0, 4));
});

using("a guess is drawn with the fit hidden, then scored on unseen points", "panel=guess&curve=line&degree=14", async (lab) => {
  assert.match(await lab.text(".scores"), /hidden/);
  await lab.drag(await lab.spot(0.09, 0.57), await lab.spot(0.97, 0.19));
  await lab.press("Reveal");
  assert.match(await lab.text(".verdict"), /You beat (one|both).*120 unseen points/);
  assert.equal(await lab.metric("n"), 15);
});

using("bias is shown for a known truth, and only variance otherwise", "panel=bias", async (lab) => {
  assert.match(await lab.text(".inspector"), /Bias²[^]*Variance[^]*Noise\s+0\.0400/);
  assert.match(await lab.text(".inspector"), /The numbers are exact/);
  await lab.visit("degree=9&new_x=1&panel=bias");
  assert.match(await lab.text(".inspector"), /Bias²\s+–[^]*Not measured here/);
  await lab.visit("set=engel&panel=bias");
  assert.match(await lab.text(".inspector"), /only variance can be seen/);
});

using("a weight is chosen on its bar, moved by hand, and lit in the algebra", "panel=weights", async (lab, value) => {
  await lab.click(0.65, 0.5, figure("Weights"));
  await lab.type("Move w₂ by, typed", 0.5);
  assert.match(await lab.text(".inspector"), /by hand, against[^]*By hand\s+As fitted/);
  await lab.page.getByRole("tab", { name: "Algebra" }).click();
  assert.equal(await lab.text('[aria-label="w, 4×1"] td.lit'), "w₂");
  await lab.page.getByLabel("Overlay the inverse formula").check();
  assert.match(await lab.text(".inspector"), /Φ\s+15×4[^]*It agrees/);
  await lab.type("Degree, typed", 13);
  assert.match(await lab.text(".inspector"), /It differs|formula fails/);
  await lab.press("Derivation");
  await lab.press("Traces");
  await lab.press(/^Next/);
  assert.ok((await lab.page.locator(".inspector math").count()) > 1);
  await lab.press("Slope = cov / var");
  await lab.press("Fit a straight line");
  assert.match(await lab.text(".inspector"), /Slope = cov \/ var\s+−\d/);
  await lab.visit("panel=paths&degree=9");
  await lab.click(0.6, 0.5, figure("Ridge paths"));
  assert.ok((await value("ridge")) > 0);
});

using("a shortened number gives its full value to the mouse and the keyboard", "x=1,2,4&y=0.1,0.7,0.3&degree=1&panel=slope", async (lab) => {
  await lab.page.click("button.shortened");
  assert.match(await lab.text("button.shortened"), /^2\.33333333333/);
  await lab.page.keyboard.press("Enter");
  assert.equal(await lab.text("button.shortened"), "2.333…");
});

using("under My line the scores and the equation are its own, and the hooks stay the model's", "x=0,1,2,3&y=1,2,2,5&line=1,1&panel=line", async (lab) => {
  assert.match(await lab.text(".scores"), /My line\s+0\.778/);
  assert.match(await lab.text(".equation-line"), /My line:\s+ŷ = 1 \+ x/);
  close(await lab.metric("r2"), 1, 1e-9);
});

using("the LWR window is dragged and swept, and LWR cannot predict without its data", "model=lwr", async (lab, value) => {
  await lab.page.getByRole("tab", { name: "Model" }).click();
  await lab.drag(await lab.spot(0.52, 0.72), await lab.spot(0.3, 0.72));
  const dragged = await value("probe");
  close(Number(dragged), 0.23, 0.03);
  await lab.page.getByRole("button", { name: "Sweep" }).click();
  await lab.page.waitForFunction(() => document.querySelector('[name="probe"]').value > 0.3);
  await lab.press("Pause");
  await lab.key("Control+z");
  assert.equal(await value("probe"), dragged);
  await lab.press("Equivalent kernel");
  assert.match(await lab.text(".inspector"), /10 other points[^]*Total, ŷ[^]*Together they make/);
  await lab.press("Parametric or not");
  await lab.press("Discard the data");
  assert.match(await lab.text(".inspector"), /Basis fit\s+4\s+[\d.]+\s+LWR\s+30\s+cannot say/);
});

using("my line follows its handles and the contours, and they follow it", "x=0,1,2&y=-1,0,1&view=0,2,-2,2&panel=line&show_best=1", async (lab, value) => {
  assert.match(await lab.text(".inspector"), /My line\s+2\.000/);
  await lab.drag(await lab.spot(0.87, 0.38), await lab.spot(0.87, 0.2));
  assert.ok((await value("line")).split(",")[1] > 0.4);
  await lab.press("Loss landscape");
  await lab.click(0.5, 0.75, figure("Loss contours"));
  assert.ok((await value("line")).split(",")[1] < 0);
  assert.equal(await lab.metric("n"), 3);
});

using("gradient descent steps, converges, resets and diverges with a sentence", "panel=descent&degree=1", async (lab) => {
  await lab.press("Step");
  assert.match(await lab.text(".verdict"), /After 1 step/);
  await lab.page.getByRole("button", { name: "Play" }).click();
  await lab.page.getByText("Converged.").waitFor();
  await lab.press("Reset");
  await lab.type("Learning rate, typed", 2.5);
  await lab.page.getByRole("button", { name: "Play" }).click();
  await lab.page.getByText(/Diverged at step.*below 2\./).waitFor();
  await lab.page.getByRole("button", { name: "Play", disabled: true }).waitFor();
});

using("the assumed σ moves the likelihood and not the fit, and the other noise views respond", "panel=likelihood", async (lab) => {
  const [r2, before] = [await lab.metric("r2"), await lab.text(".verdict")];
  await lab.type("Assumed σ, typed", 1);
  assert.notEqual(await lab.text(".verdict"), before);
  assert.equal(await lab.metric("r2"), r2);
  const tab = (name) => lab.page.getByRole("tab", { name }).click();
  await tab("Loss");
  await lab.press("Absolute loss");
  await lab.press("Example: an outlier in y");
  assert.match(await lab.text(".inspector"), /Absolute loss\s+3\.162\s+1\.000/);
  await tab("Noise");
  await lab.press("Q–Q plot");
  await lab.click(0.9, 0.2, figure("Q–Q"));
  await tab("Algebra");
  await lab.press("Leverage");
  assert.match(await lab.text(".inspector"), /at x = 5 rose by 1, its own fitted value would rise by 0\.1\./);
  await tab("Noise");
  await lab.press("Central limit");
  await lab.type("Disturbances k, typed", 2);
  assert.match(await lab.text(".inspector"), /a triangle/);
});

using("several inputs give weights with errors, a slice and a surface that turns", "set=stackloss&degree=1&panel=columns", async (lab, value) => {
  for (const box of await lab.page.getByRole("group", { name: "Inputs" }).getByRole("checkbox").all()) await box.check();
  // R: summary(lm(stack.loss ~ ., stackloss))
  close(await lab.metric("r2"), 0.9136, 5e-5);
  await lab.press("Slice");
  await lab.type(/Hold x₃/, 80);
  assert.equal(await value("held"), ",,80");
  await lab.page.getByRole("tab", { name: "Model" }).click();
  assert.match(await lab.text(".inspector"), /−39\.92\s+11\.9[^]*0\.7156\s+0\.135/);
  await lab.page.getByRole("tab", { name: "Loss" }).click();
  assert.match(await lab.text(".inspector"), /needs one input/);
  await lab.visit("set=stackloss&inputs=1,2&look=surface");
  await lab.drag(await lab.spot(0.5, 0.5), await lab.spot(0.7, 0.6));
  assert.ok(await value("turn"));
});
