// Working with a table: columns at the axes, the editor, excluded rows and correlations.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { close, laptop, launch, phone } from "./harness.js";
import { illegibleText, recordCanvasText } from "./legibility.js";
import { leastSquares, powers, scores } from "./oracle.js";

const site = await launch();
after(site.close);

const [a, b, c] = [[1, 2, 3, 4, 5], [30, 10, 20, 50, 45], [5100, 4700, 4900, 5600, 5000]];
const abc = `x=${a}&y=${b}&c3=${c}&names=Age,Bulk,Cost&degree=1`;
const lineR2 = (x, y) => scores(leastSquares(powers(1)), x, y).r2;
const recording = { before: (page) => page.addInitScript(recordCanvasText) };
const drawn = (lab) => lab.page.$eval('[data-plot="fit"] canvas', (canvas) => JSON.stringify(canvas.texts));
const cell = (lab, label) => lab.page.getByLabel(label, { exact: true });
const focused = (lab) => lab.page.locator(":focus").getAttribute("aria-label");

/** A table of `width` columns that all vary, as a file. */
function wide(width, height) {
  const line = (value) => Array.from({ length: width }, (_, column) => value(column)).join(",");
  const rows = Array.from({ length: height }, (_, row) => line((column) => ((row + 2) * (column + 3) * (row + column + 1)) % 101));
  return [line((column) => `Measure ${column + 1}`), ...rows].join("\n");
}

async function paste(lab, text) {
  await lab.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await lab.key("Control+v");
}

test("x and y are chosen at the axes, whose names go back on the canvas under the lock", async () => {
  const lab = await site.open(abc, { ...laptop, ...recording });
  assert.doesNotMatch(await drawn(lab), /Age|Bulk/);
  await lab.page.getByLabel("Column for y").selectOption("Cost");
  close(await lab.metric("r2"), lineR2(a, c), 1e-9);
  await lab.page.getByLabel("Column for x").focus();
  await lab.key("ArrowDown");
  close(await lab.metric("r2"), lineR2(a, c), 1e-9);
  await lab.key("Enter");
  close(await lab.metric("r2"), lineR2(b, c), 1e-9);
  await lab.page.getByLabel("Add an input").selectOption("Age");
  assert.equal((await lab.link()).get("inputs"), "2,1");
  await lab.press("Remove the input Age");
  close(await lab.metric("r2"), lineR2(b, c), 1e-9);
  await lab.visit(`${abc}&locked=1`);
  assert.equal(await lab.page.locator(".axis-pickers").count(), 0);
  assert.match(await drawn(lab), /Bulk[^]*Age/);
  await lab.close();
});

test("a file opens with a line, and a phone keeps basis, degree and τ in sight", async () => {
  const lab = await site.open("", phone);
  await lab.upload(["Age,Bulk,Cost", ...a.map((_, row) => [a[row], b[row], c[row]])].join("\n"));
  await lab.page.getByText("Change x and y at the plot’s axes.").waitFor();
  close(await lab.metric("r2"), lineR2(a, c), 1e-9);
  await lab.press("Dismiss");
  await lab.assertInSight('[name="output"]', '[name="inputs"]', '[name="add_input"]', ".fit .segments", '[name="degree"]', '[name="tau"]');
  await lab.close();
});

test("sorting only looks, and a block is pasted at the cursor as one step", async () => {
  const lab = await site.open(`${abc}&panel=table`, { ...laptop, permissions: ["clipboard-read", "clipboard-write"] });
  const numbers = () => lab.page.locator(".lines .row-number").allInnerTexts();
  await lab.press(/^Sort by Cost/);
  assert.deepEqual(await numbers(), ["2", "3", "5", "1", "4"]);
  assert.equal(await lab.page.getByRole("button", { name: "Undo" }).getAttribute("aria-disabled"), "true");
  await cell(lab, "Age, row 4").click();
  await paste(lab, "6\t61\n7\t72\n");
  close(await lab.metric("r2"), lineR2([1, 2, 3, 6, 5, 7], [30, 10, 20, 61, 45, 72]), 1e-9);
  await paste(lab, "8\tnine");
  assert.match(await lab.text('[role="alert"]'), /Nothing was pasted. “nine”/);
  await lab.press("Undo");
  close(await lab.metric("r2"), lineR2(a, b), 1e-9);
  await cell(lab, "Cost, row 2").click();
  await paste(lab, "5.200\n4.800");
  await lab.press("5200");
  assert.equal(await cell(lab, "Cost, row 3").inputValue(), "4800");
  await lab.close();
});

test("of 500 columns only those in sight exist, and Tab reaches the others", async () => {
  const lab = await site.open("panel=table");
  await lab.upload(wide(500, 40));
  await cell(lab, "Measure 1, row 2").click();
  await lab.key("Shift+Tab");
  assert.equal(await focused(lab), "Measure 500, row 1");
  await lab.assertInSight(":focus");
  await lab.key("Tab");
  for (let step = 0; step < 12; step++) await lab.key("Tab");
  assert.equal(await focused(lab), "Measure 13, row 2");
  assert.ok((await lab.page.locator(".editor input").count()) < 250);
  await lab.close();
});

test("an excluded point stays on the plot, to be selected and included again", async () => {
  const lab = await site.open(`${abc}&view=0,6,0,60&show_residuals=0`);
  await lab.page.locator('[data-plot="fit"]').focus();
  await lab.key(".", ".");
  const ring = await lab.spot(0.5, 0.5, ".readout-ring");
  await lab.press("Exclude");
  close(await lab.metric("r2"), lineR2(a.toSpliced(1, 1), b.toSpliced(1, 1)), 1e-9);
  await lab.reload();
  assert.match(await lab.text(".foot"), /1 row excluded[^]*Include all/);
  await lab.page.mouse.click(...ring);
  assert.match(await lab.text(".readout"), /Row 2, excluded/);
  await lab.press("Include");
  close(await lab.metric("r2"), lineR2(a, b), 1e-9);
  await lab.close();
});

for (const [device, colorScheme] of [[laptop, "light"], [phone, "dark"]]) {
  test(`a cell among 20 inputs opens its pair, and all is legible at ${device.viewport.width} px`, async () => {
    const before = async (page) => Promise.all([page.addInitScript(recordCanvasText), page.addInitScript(axe.source)]);
    const columns = wide(21, 40).split("\n").slice(1).map((line) => line.split(","));
    const column = (position) => columns.map((line) => Number(line[position]));
    const table = columns[0].map((_, position) => `${["x", "y"][position] ?? `c${position + 1}`}=${column(position)}`).join("&");
    const link = `${table}&inputs=${Array.from({ length: 20 }, (_, input) => input + 1)}&output=21&degree=1&panel=columns`;
    const lab = await site.open("", { ...device, colorScheme, before });
    for (const scene of ["set=penguins&excluded=2&panel=table", "set=penguins", link]) {
      await lab.visit(scene);
      assert.deepEqual(await lab.page.evaluate(illegibleText), []);
      const { violations } = await lab.page.evaluate(() => window.axe.run());
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
    }
    await lab.page.getByRole("button", { name: /^Column 20 against Column 19:/ }).focus();
    await lab.key("ArrowRight", "Enter");
    close(await lab.metric("r2"), lineR2(column(20), column(19)), 1e-9);
    await lab.close();
  });
}
