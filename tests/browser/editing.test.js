// Looking, undo, roles, typed input and animations on the page. Expected scores come from oracle.js.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { close, launch } from "./harness.js";
import { leastSquares, localLine, powers, scores } from "./oracle.js";

const site = await launch();
after(site.close);

const rents = "Area,Age,Rent\n30,5,1300\n45,40,1700\n60,12,2300\n80,3,3000\n95,25,3300";
const line = leastSquares(powers(1))([30, 45, 60, 80, 95], [1300, 1700, 2300, 3000, 3300]);
const rmse = (points) => Math.sqrt(points.reduce((sum, [x, y]) => sum + (y - line(x)) ** 2, 0) / points.length);
const canRedo = async (lab) => (await lab.page.locator('header [aria-label="Redo"]:not([aria-disabled])').count()) === 1;
const defaultLwr = (x, y) => scores(localLine((Math.max(...x) - Math.min(...x)) / 10), x, y).r2;

async function clickPoints(lab, count) {
  await lab.press("Clear");
  for (let i = 0; i < count; i++) await lab.click(0.35 + 0.035 * i, 0.3 + 0.04 * ((i * 7) % 5));
}

test("Fit view leaves the fit and a typed domain alone, and τ follows a corrected point", async () => {
  const lab = await site.open("model=lwr");
  await clickPoints(lab, 8);
  const { x, y } = await lab.points();
  close(await lab.metric("r2"), defaultLwr(x, y), 1e-8);
  await lab.press("Fit view");
  close(await lab.metric("r2"), defaultLwr(x, y), 1e-8);
  await lab.press("Penalty, loss, intercept");
  await lab.type("Domain a, b", "−1, 1");
  await lab.press("Fit view");
  assert.match(await lab.text(".model.basis"), /domain fixed from −1 to 1/);
  await lab.press("Reset the domain");
  assert.equal((await lab.link()).get("domain"), null);

  await lab.visit("x=1,2,300,4,5,6&y=1,4,2,5,3,6&model=lwr&panel=table");
  await lab.type("x, row 3", 3);
  close(await lab.metric("r2"), defaultLwr([1, 2, 3, 4, 5, 6], [1, 4, 2, 5, 3, 6]), 1e-8);
  await lab.close();
});

test("points typed after Clear come into sight", async () => {
  const lab = await site.open("panel=table");
  await lab.press("Clear");
  await lab.press("Add a row");
  await lab.type("x, row 1", 250);
  assert.equal((await lab.link()).get("view"), null);
  await lab.close();
});

test("tabs, the wheel, a selection and layers keep Redo, and undo keeps them", async () => {
  const lab = await site.open();
  for (const degree of [4, 5]) await lab.type("Degree, typed", degree);
  await lab.key("Control+z", "Control+z", "4");
  await lab.page.mouse.move(...(await lab.spot(0.5, 0.4)));
  await lab.page.mouse.wheel(0, -120);
  await lab.page.focus('[data-plot="fit"]');
  await lab.key(".");
  await lab.press("Layers");
  await lab.page.getByLabel("Residuals", { exact: true }).uncheck();
  await lab.key("Escape", "m");
  assert.ok(await canRedo(lab));
  await lab.key("Control+y", "Control+y", "Control+z");
  const link = await lab.link();
  assert.deepEqual(["degree", "panel", "show_residuals"].map((key) => link.get(key)), ["4", "line", "0"]);
  assert.ok(link.has("view"));
  await lab.close();
});

test("a share of clicked points is held out, before and after a reload", async () => {
  const lab = await site.open("panel=holdout");
  await clickPoints(lab, 10);
  await lab.type("Share held out, typed", 0.3);
  const r2 = await lab.metric("r2");
  await lab.reload();
  assert.deepEqual([await lab.metric("n"), await lab.metric("test_n"), await lab.metric("r2")], [7, 3, r2]);
  await lab.type("Share held out, typed", 0.5);
  assert.equal(await lab.metric("test_n"), 5);
  await lab.close();
});

test("test and validation files are matched by name, replace their role's rows, and survive a reload", async () => {
  const lab = await site.open("degree=1&panel=holdout");
  await lab.upload(rents);
  await lab.upload("area,rent\n50,100\n51,200\n52,300", "first.csv", "test_file");
  await lab.upload("id,area,rent\n1,50,2000\n2,70,2500", "second.csv", "test_file");
  assert.match(await lab.text('[role="status"]'), /Matched “area” to “Area” and “rent” to “Rent”/);
  await lab.upload("price,size,floor\n1500,35,1\n2900,85,4", "check.csv", "validation_file");
  for (const column of ["size", "price"]) await lab.page.locator("[data-question]").getByRole("button", { name: column }).click();
  await lab.page.getByText("Loaded the validation set").waitFor();
  await lab.reload();
  close(await lab.metric("test_rmse"), rmse([[50, 2000], [70, 2500]]), 1e-8);
  close(await lab.metric("validation_rmse"), rmse([[35, 1500], [85, 2900]]), 1e-8);
  await lab.type("Share held out, typed", 0.2);
  assert.deepEqual([await lab.metric("n"), await lab.metric("test_n"), await lab.metric("validation_n")], [4, 3, 2]);

  await lab.page.getByLabel("Reveal test points").uncheck();
  assert.equal(await lab.metric("test_rmse"), undefined);
  await lab.press("MSE");
  assert.match(await lab.text(".scores"), /\bMSE, training[^]*\bMSE, left out[^]*\bMSE, validation/);
  await lab.press("Cross-validation");
  assert.match(await lab.page.getAttribute('[data-view="errors"] [data-figure]', "aria-label"), /MSE on training points and on validation points/);
  await lab.key("6");
  assert.match(await lab.text(".editor"), /training[^]*validation[^]*hidden\s+hidden\s+test/);
  await lab.press("Columns");
  await lab.page.getByRole("checkbox", { name: "Age" }).check();
  assert.match(await lab.text('[role="status"]'), /The test file has no “Age”, so its rows are not scored/);
  await lab.close();
});

test("typed numbers are read as the app prints them, and a doubt is asked about", async () => {
  const lab = await site.open("panel=table");
  await lab.page.click("header .data");
  await lab.type("Points N, typed", "1,000");
  assert.equal(await lab.metric("n"), 1000);
  await lab.type("Points N, typed", 0);
  assert.equal(await lab.text('[role="alert"]'), "Points N must be a whole number from 1 to 200,000.");
  await lab.key("Escape");
  await lab.type("y, row 2", "5,600");
  await lab.page.locator("[data-question]").getByRole("button", { name: "5600" }).click();
  assert.equal((await lab.link()).get("cells"), "2:2:5600");
  await lab.upload(rents);
  await lab.type("Rent, row 1", "5,600");
  assert.equal(await lab.page.getByLabel("Rent, row 1").inputValue(), "5600");
  await lab.page.getByLabel("Rent, row 2").fill("lots");
  await lab.key("Enter");
  assert.equal(await lab.page.locator(":focus").getAttribute("aria-label"), "Rent, row 2");
  assert.match(await lab.text('[role="alert"]'), /“Rent, row 2” must be a number/);
  assert.equal(await lab.page.getByLabel("Rent, row 2").inputValue(), "1700");
  await lab.close();
});

test("the notes on an import outlast tabs and sliders, until they are dismissed", async () => {
  const lab = await site.open();
  await lab.upload(`${rents}\n100,1,NA`);
  await lab.key("3");
  await lab.type("Degree, typed", 1);
  assert.match(await lab.text('[role="status"]'), /line 7/);
  await lab.press("Dismiss");
  assert.equal(await lab.text('[role="status"]'), "");
  await lab.close();
});

test("after Clear, the guess view takes points and then a drawing", async () => {
  const lab = await site.open("panel=guess");
  await clickPoints(lab, 5);
  assert.equal(await lab.metric("n"), 5);
  await lab.press("Start drawing");
  await lab.drag(await lab.spot(0.3, 0.3), await lab.spot(0.6, 0.4));
  assert.deepEqual([await lab.metric("n"), (await lab.link()).has("guess")], [5, true]);
  await lab.close();
});

test("Pause then Play leaves one animation, and a drag takes over from it as one undo step", async () => {
  const lab = await site.open("panel=window&model=lwr&probe=0.05");
  const probe = async () => Number(await lab.page.inputValue('[name="probe"]'));
  const seen = await lab.page.evaluate(async () => {
    const press = () => [...document.querySelectorAll(".view button")].find((button) => /Sweep|Pause/.test(button.textContent)).click();
    const values = [];
    press();
    for (let frame = 0; frame < 40; frame++) {
      await new Promise(requestAnimationFrame);
      if (frame === 10) [press, press].forEach((click) => click());
      if (frame > 14) values.push(Number(document.querySelector('[name="probe"]').value));
    }
    return values;
  });
  assert.deepEqual(seen, seen.toSorted((a, b) => a - b));
  await lab.drag(await lab.spot(0.7, 0.5, '[name="probe"]'), await lab.spot(0.8, 0.5, '[name="probe"]'));
  const dragged = await probe();
  await lab.link();
  assert.ok(dragged > 0.7 && (await probe()) === dragged);
  await lab.key("Control+z");
  assert.ok((await probe()) < 0.6);
  await lab.close();
});
