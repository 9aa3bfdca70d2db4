// Typed formulas, with real input.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { close, launch, phone } from "./harness.js";

const site = await launch();
after(site.close);

const link = (formula) => `basis=formula&formula=${encodeURIComponent(formula)}`;
const box = (lab) => lab.page.getByRole("textbox", { name: "Formula" });

test("a formula is fitted as it is typed, a mistake keeps the last fit, and the typing undoes as one step", async () => {
  const lab = await site.open("x=0,1,2,3,4&y=3,6,12,24,48");
  await lab.press("More");
  const line = await lab.metric("rmse");
  await box(lab).selectText();
  await lab.page.keyboard.type("a*b^x");
  close(await lab.metric("rmse"), 0, 1e-9);
  assert.equal(await lab.text("button.equation"), "ŷ = 3·2^x");
  assert.equal(await lab.page.locator(".formula-box msup").count(), 1);

  await lab.page.keyboard.type("(");
  await lab.page.keyboard.type("x");
  assert.equal(await lab.page.locator(".formula-box mark").textContent(), "(");
  assert.match(await lab.text(".formula-box .mistake"), /never closed/);
  assert.equal(await box(lab).getAttribute("aria-invalid"), "true");
  assert.equal((await lab.link()).get("formula"), "a*b^x");
  close(await lab.metric("rmse"), 0, 1e-9);

  await box(lab).blur();
  await lab.key("Control+z");
  assert.equal(await box(lab).inputValue(), "a + b*x");
  assert.equal(await lab.metric("rmse"), line);
  await lab.key("Control+Shift+z");
  assert.equal(await box(lab).inputValue(), "a*b^x");
  await lab.close();
});

test("a column that is not an input can be made one from the mistake", async () => {
  const lab = await site.open(`x=1,2,3,4,5&c3=2,7,1,8,3&y=3,15,4,33,16&names=TV,Sales,Radio&${link("a")}`);
  await box(lab).fill("a + b*TV*Radio");
  await lab.press("Make Radio an input");
  close(await lab.metric("rmse"), 0, 1e-9);
  await lab.reload();
  close(await lab.metric("rmse"), 0, 1e-9);
  await lab.close();
});

test("a drag ends on the fit that a fresh link gives", async () => {
  const lab = await site.open(`x=0,1,2,3,4,5,6,7,8&y=0,0,5,0,0,0,0,0,0&view=-1,9,-2,20&${link("a*exp(-(x-m)^2)")}`);
  // The second peak rises above the first, so following the old minimum would be wrong.
  await lab.click(0.75, 0.6);
  await lab.drag(await lab.spot(0.75, 0.6), await lab.spot(0.75, 0.1));
  const dragged = [await lab.metric("rmse"), await lab.text("button.equation")];
  assert.match(dragged[1], /x − [67]/);
  await lab.reload();
  assert.deepEqual([await lab.metric("rmse"), await lab.text("button.equation")], dragged);
  await lab.close();
});

test("a script gets the weights in the order that they were typed", async () => {
  const lab = await site.open("");
  const got = await lab.page.evaluate((settings) => settings.map((one) => {
    const fit = window.regressionLab.fit([0, 1, 2, 3, 4], [3.1, 5.9, 12.2, 23.9, 48], one);
    return [fit.weights(), fit.stdErrors(), fit.summary().t].map((values) => [...values]);
  }), ["degree=1", link("ax+b"), link("a*x + b^3")]);
  const [line, typed, cubed] = got;
  line.forEach((values, i) => values.toReversed().forEach((value, j) => close(typed[i][j], value, 1e-9)));
  // The slope and its standard error do not depend on how the intercept is written.
  line.forEach((values, i) => close(cubed[i][0], values[1], 1e-7));
  await lab.close();
});

test("a phone shows the box and its typeset formula with no scrolling", async () => {
  const lab = await site.open(link("a/(1 + exp(-b*(x - c)))"), phone);
  await lab.assertInSight(".formula-box textarea", ".formula-box .typeset");
  await lab.close();
});
