// Text columns as categories and labels, from a file to a reload and a shared link.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { close, laptop, launch, phone } from "./harness.js";
import { illegibleText, recordCanvasText } from "./legibility.js";

const site = await launch();
after(site.close);

const recording = { before: (page) => page.addInitScript(recordCanvasText) };
const drawn = (lab) => lab.page.$eval('[data-plot="fit"] canvas', (canvas) => JSON.stringify(canvas.texts));
// statsmodels, in tests/fixtures/categories.json: mass on bill depth and species, parallel and not.
const [PARALLEL, OWN_SLOPES] = [0.7975, 0.807];

for (const [name, device] of Object.entries({ laptop, phone })) {
  test(`on a ${name}, species is added at the axis, with a named line for each`, async () => {
    const lab = await site.open("set=penguins&inputs=2&output=4&degree=1", { ...device, ...recording });
    await lab.page.getByLabel("Add an input").selectOption("Species");
    close(await lab.metric("r2"), PARALLEL, 1e-3);
    for (const species of ["Adelie", "Chinstrap", "Gentoo"]) assert.match(await drawn(lab), new RegExp(species));
    assert.deepEqual(await lab.page.evaluate(illegibleText), []);
    await lab.page.getByText("Own slopes", { exact: true }).click();
    close(await lab.metric("r2"), OWN_SLOPES, 1e-3);
    await lab.press("Remove the input Species");
    assert.doesNotMatch(await drawn(lab), /Gentoo/);
    await lab.close();
  });
}

test("a file's texts stay text through typing, a reload and a scene's link", async () => {
  // Each site is exactly on a line of slope 2.
  const markup = "<img src=x onerror=alert(1)>";
  const rows = [["Ann", 1, 2, "North"], ["Bo", 2, 4, "North"], ["Cy", 4, 8, "North"], ["Di", 1, 12, markup], ["Ed", 3, 16, markup], ["Flo", 5, 20, "North"]];
  const lab = await site.open("panel=table", { ...laptop, ...recording, permissions: ["clipboard-read", "clipboard-write"] });
  await lab.upload(["Name,Dose,Yield,Site", ...rows].join("\n"));
  await lab.page.getByLabel("Add an input").selectOption("Site");
  assert.ok((await lab.metric("r2")) < 0.9);
  await lab.type("Site, row 6", markup);
  close(await lab.metric("r2"), 1, 1e-12);
  await lab.press("Columns");
  await lab.page.getByLabel("Label the points with").selectOption("Name");
  await lab.reload();
  close(await lab.metric("r2"), 1, 1e-12);
  assert.match(await drawn(lab), /Ann/);
  assert.equal(await lab.page.locator("img[src=x]").count(), 0);
  assert.doesNotMatch(lab.page.url(), /Ann|North/);

  await lab.press("Share");
  await lab.press("Copy link");
  const link = await lab.page.evaluate(() => navigator.clipboard.readText());
  const other = await site.open(new URL(link).hash.slice(1), { ...laptop, ...recording });
  close(await other.metric("r2"), 1, 1e-12);
  assert.match(await drawn(other), /Ann/);
  await other.close();
  await lab.close();
});
