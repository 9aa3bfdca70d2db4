// The matrices, the equation above the plot, and tables that scroll sideways. The sums are tested natively.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { laptop, launch, phone } from "./harness.js";

const site = await launch();
after(site.close);

const worked = "x=1,0,6,4&y=0.5,0,3,2&degree=1&panel=matrices";
const grid = (lab, name) => lab.page.getByRole("grid", { name });
const sum = async (lab) => (await lab.text(".working .sum")).trim();

test("an entry shows its sum to the mouse, a finger and the keyboard", async () => {
  for (const [device, press] of [[laptop, "click"], [phone, "tap"]]) {
    const lab = await site.open(worked, device);
    await grid(lab, "ΦᵀΦ, 2×2").getByText("53")[press]();
    assert.equal(await sum(lab), "Σx² = 1² + 0² + 6² + 4² = 53");
    await lab.close();
  }
  const lab = await site.open(worked);
  await grid(lab, "Φ, 4×2").focus();
  for (const key of ["Enter", "ArrowDown", "ArrowDown", "ArrowRight"]) await lab.key(key);
  assert.equal(await sum(lab), "x = 6");
  assert.deepEqual(await lab.page.locator(".matrices td.lit").allInnerTexts(), ["1", "6", "3"]);
  await lab.key("Tab", "Tab", "Tab", "Enter");
  assert.equal(await sum(lab), "Σ1 = 1 + 1 + 1 + 1 = 4");
  await lab.key("Enter");
  assert.match(await lab.text(".working"), /^Press an entry/);
  await lab.close();
});

test("a heat map colours the signs apart, and a pressed cell tells its sum", async () => {
  const lab = await site.open("x=-1,1,2&y=1,2,3&degree=6&panel=matrices");
  const pixel = (column) => lab.page.locator(".heat canvas").first().evaluate((canvas, x) => [...canvas.getContext("2d").getImageData(x, 0, 1, 1).data], column);
  const [[red, , blue], [positiveRed, , positiveBlue]] = [await pixel(1), await pixel(2)];
  assert.ok(red > blue && positiveBlue > positiveRed, "−1 is orange and 1 is blue");
  await lab.click(0.95, 0.95, '.heat[aria-label^="ΦᵀΦ"]');
  assert.equal(await sum(lab), "Σx¹² = (−1)¹² + 1¹² + 2¹² = 4098");
  await lab.key("ArrowUp");
  assert.equal(await sum(lab), "Σx¹¹ = (−1)¹¹ + 1¹¹ + 2¹¹ = 2048");
  await lab.close();
});

for (const [name, device, colorScheme] of [["laptop", laptop, "light"], ["phone", phone, "dark"]]) {
  test(`the matrices fit on a ${name}, and pass axe`, async () => {
    const lab = await site.open("", { ...device, colorScheme, before: (page) => page.addInitScript(axe.source) });
    for (const link of ["degree=3&ridge=0.1&show_inverse=1", "degree=9&weight=2&show_inverse=1", "set=stackloss&inputs=1,2,3&output=4&degree=1", "n=5000&basis=gauss&count=100"]) {
      await lab.visit(`${link}&panel=matrices`);
      await lab.page.locator(".matrices [tabindex='0']").first().focus();
      await lab.key("Enter");
      assert.equal(await lab.page.locator(".matrices [data-more]").count(), 0, link);
      const { violations } = await lab.page.evaluate(() => window.axe.run(".matrices", { rules: { "target-size": { enabled: true } } }));
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), [], link);
    }
    await lab.close();
  });
}

test("the equation leaves out whole terms, and the plot holds still", async () => {
  const lab = await site.open("degree=1&panel=matrices");
  const plot = () => lab.page.locator('[data-plot="fit"]').boundingBox();
  const start = await plot();
  for (const degree of [3, 6, 9, 14, 30]) {
    await lab.type("Degree, typed", degree);
    assert.deepEqual(await plot(), start);
    const outside = await lab.page.locator(".equation-line").evaluate((line) => {
      const room = line.getBoundingClientRect();
      const spills = (place) => place.right > room.right + 1 || place.top < room.top - 1 || place.bottom > room.bottom + 1;
      return [...line.querySelectorAll(".phrase")].filter((phrase) => spills(phrase.getBoundingClientRect())).length;
    });
    assert.equal(outside, 0, `degree ${degree}`);
  }
  await lab.type("Degree, typed", 9);
  assert.match(await lab.text("button.equation"), /^ŷ = .* \+ … [+−] [\d.]+x⁹$/);
  await lab.page.click("button.equation");
  assert.equal(await lab.page.locator(".formula .phrase").count(), 10);
  await lab.close();
});

test("a table shows on which side there is more, and only while there is", async () => {
  const lab = await site.open("panel=weights&degree=9", phone);
  const box = lab.page.locator(".view .table .scrolls-sideways");
  const cues = async () => {
    await lab.settled();
    return box.evaluate((box) => ["::before", "::after"].map((side) => getComputedStyle(box, side).content !== "none"));
  };
  assert.deepEqual(await cues(), [false, false]);
  assert.equal(await box.getAttribute("tabindex"), null);
  await box.evaluate((box) => (box.style.width = "8rem"));
  assert.deepEqual(await cues(), [false, true]);
  await box.focus();
  await lab.key("ArrowRight");
  await lab.page.waitForSelector('.view [data-more~="left"]');
  await box.evaluate((box) => (box.scrollLeft = box.scrollWidth));
  await lab.page.waitForSelector('.view [data-more="left"]');
  assert.deepEqual(await cues(), [true, false]);
  await box.evaluate((box) => (box.style.width = ""));
  assert.deepEqual(await cues(), [false, false]);

  await lab.visit("set=stackloss&inputs=1,2,3&output=4&test_share=0.2&panel=table");
  assert.equal(await lab.page.getAttribute(".editor.scrolls-sideways", "data-more"), "right");
  await lab.close();
});
