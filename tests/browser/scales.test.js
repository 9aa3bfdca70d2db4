// Logarithms of columns: choosing them, and the mouse and keyboard on the original scale.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { close, laptop, launch, phone } from "./harness.js";
import { leastSquares, powers, scores } from "./oracle.js";

const site = await launch();
after(site.close);

const [x, y] = [[10, 20, 45, 70, 100], [12, 30, 41, 75, 80]];
const table = `x=${x}&y=${y}&names=Size,Mass&degree=1&show_residuals=0`;
const logs = "transform=1:ln,2:ln";
const lineR2 = (x, y) => scores(leastSquares(powers(1)), x, y).r2;

for (const [name, device] of Object.entries({ laptop, phone })) {
  test(`on a ${name}, the lists at the axes take logarithms, and the scores say so`, async () => {
    const lab = await site.open(table, device);
    await lab.page.getByLabel("Column for x").selectOption("ln(Size)");
    close(await lab.metric("r2"), lineR2(x.map(Math.log), y), 1e-9);
    await lab.page.getByLabel("Column for y").selectOption("√(Mass)");
    close(await lab.metric("r2"), lineR2(x.map(Math.log), y.map(Math.sqrt)), 1e-9);
    assert.match(await lab.text(".headline"), /R² of √y/);
    assert.equal((await lab.link()).get("transform"), "1:ln,2:sqrt");
    assert.deepEqual(await lab.points(), { x, y });
    await lab.close();
  });
}

test("on the original scale, every gesture does what it does on columns as they are", async () => {
  const outcome = async (link) => {
    const lab = await site.open(link, laptop);
    await lab.click(0.3, 0.3);
    await lab.drag(await lab.spot(0.3, 0.3), await lab.spot(0.6, 0.25));
    await lab.key("ArrowRight", "Shift+ArrowDown");
    await lab.drag(await lab.spot(0.8, 0.85), await lab.spot(0.7, 0.8));
    await lab.key("+");
    const view = (await lab.link()).get("view").split(",").map(Number);
    const points = await lab.points();
    await lab.close();
    return [...view, ...points.x, ...points.y];
  };
  const plain = await outcome(table);
  const undone = await outcome(`${table}&${logs}&original_scale=1`);
  assert.equal(undone.length, 4 + 2 * (x.length + 1));
  undone.forEach((value, position) => assert.ok(Math.abs(value - plain[position]) < 0.5, `${undone} against ${plain}`));
});

test("the switch beside the plot changes the scale, and not the fit", async () => {
  const lab = await site.open(`${table}&${logs}`, laptop);
  await lab.page.locator(".axis-pickers").getByLabel("Original scale").check();
  assert.equal((await lab.link()).get("original_scale"), "1");
  close(await lab.metric("r2"), lineR2(x.map(Math.log), y.map(Math.log)), 1e-9);
  assert.equal(await lab.page.getByLabel("Column for y").locator(":checked").textContent(), "Mass, fitted as ln");
  await lab.close();
});
