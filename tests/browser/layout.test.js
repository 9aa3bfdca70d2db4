// The layouts: every view at three sizes, and what must be in sight where.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { laptop, launch, phone, views } from "./harness.js";
import { illegibleText, recordCanvasText } from "./legibility.js";

const site = await launch();
after(site.close);

const sized = (width, height) => ({ viewport: { width, height } });
const landscape = { ...phone, ...sized(740, 360) };
const tablet = { ...phone, ...sized(768, 1024) };
const box = (lab, selector) => lab.page.locator(selector).first().boundingBox();

/** The second scene of each view has long names, large numbers and many weights. */
const scenesOf = (view) => [`panel=${view}`, `panel=${view}&set=penguins&degree=${["slope", "descent"].includes(view) ? 1 : 9}&test_share=0.2`];

for (const device of [phone, sized(1024, 768), sized(1920, 1080)]) {
  const { width, height } = device.viewport;
  test(`no view has cut or overlapping text, or scrolls sideways, at ${width}×${height}`, async () => {
    const lab = await site.open("", { ...device, before: (page) => page.addInitScript(recordCanvasText) });
    const faults = [];
    for (const link of views.flatMap(scenesOf)) {
      await lab.visit(link);
      assert.equal(await lab.page.getAttribute("[data-view]:visible", "data-view"), new URLSearchParams(link).get("panel"));
      assert.ok(await lab.page.$eval('[data-plot="fit"] canvas', (canvas) => canvas.texts.length > 3));
      faults.push(...(await lab.page.evaluate(illegibleText)).map((fault) => `${link}: ${fault}`));
    }
    assert.deepEqual(faults, []);
    await lab.close();
  });
}

test("that check does find cut text, overlaps and sideways scroll", async () => {
  const lab = await site.open("", { ...laptop, before: (page) => page.addInitScript(recordCanvasText) });
  await lab.page.addStyleTag({ content: ".data { width: 4em } .chip + .chip { margin-left: -4em } .view .aside { width: 40em }" });
  await lab.page.$eval("[data-figure]", (canvas) => ["one", "two"].forEach((text) => canvas.getContext("2d").fillText(text, 400, 400)));
  const faults = (await lab.page.evaluate(illegibleText)).join("\n");
  for (const fault of [/Noisy sine.* is cut/, /page: .* overlaps “Cross-validation”/, /“two” overlaps “one”/, /scrolls sideways/]) assert.match(faults, fault);
  await lab.close();
});

test("at 1366×768 a view whose figure is its point has half the stage, with its controls in sight", async () => {
  const lab = await site.open();
  const controls = { bias: '[name="degree"]', contours: ".view .segments", descent: '[name="rate"]', "descent&degree=1": '[name="rate"]', paths: '.view [name="ridge"]' };
  for (const [view, control] of Object.entries(controls)) {
    await lab.visit(`panel=${view}`);
    const { width, height } = await box(lab, "[data-figure]");
    assert.ok(width >= 440 && height >= 300, `${view} is ${width}×${height}`);
    await lab.assertInSight("[data-figure]", control, '[data-plot="fit"]');
  }
  await lab.close();
});

test("chips and tabs keep their places as the inspector widens, and the cards lead to their views", async () => {
  const lab = await site.open();
  const places = () => lab.page.$$eval('.chip, [role="tab"]', (all) => all.map((one) => one.getBoundingClientRect()).map(({ x, y }) => [x, y].map(Math.round)));
  const [before, narrow] = [await places(), await box(lab, "[data-view]")];
  await lab.press("Bias and variance");
  assert.ok((await box(lab, "[data-view]")).width > narrow.width + 100);
  assert.deepEqual(await places(), before);
  await lab.press("See the LWR window");
  assert.equal((await lab.link()).get("panel"), "window");
  await lab.press("Penalty, loss, intercept");
  await lab.press("See the penalty paths");
  assert.equal((await lab.link()).get("panel"), "paths");
  await lab.close();
});

test("open folds leave the scores on the screen", async () => {
  const lab = await site.open("basis=gauss&ridge=1&fresh=20", sized(1366, 650));
  await lab.press("Penalty, loss, intercept");
  await lab.press("MSE, MAE, degrees of freedom");
  await lab.assertInSight(".r2s", ".score-tables table");
  await lab.close();
});

test("the gallery has a different picture of each view, and finds one by another name", async () => {
  const lab = await site.open();
  await lab.press("All views");
  await lab.page.waitForFunction((count) => new Set([...document.querySelectorAll(".view-card canvas")].map((canvas) => canvas.toDataURL())).size === count, views.length, { polling: 500 });
  assert.equal(await lab.page.locator(".view-card").count(), views.length);
  await lab.page.keyboard.type("hat matrix");
  assert.match((await lab.page.locator(".view-card:visible").allInnerTexts()).join("|"), /^Leverage[^|]*$/);
  await lab.page.getByRole("searchbox").fill("zebra");
  assert.match(await lab.text(".gallery"), /No view has that name/);
  await lab.page.getByRole("searchbox").fill("qq");
  await lab.key("Enter");
  assert.equal(String(await lab.link()), "v=1&panel=residuals");
  assert.ok(await lab.page.evaluate(() => document.activeElement.closest("[data-view]")));
  await lab.close();
});

test("any figure can have the whole stage, in Present and on a phone too, and still answers", async () => {
  for (const [device, presents] of [[laptop, false], [laptop, true], [phone, false]]) {
    const lab = await site.open("panel=residuals", device);
    if (presents) await lab.press("Present");
    const { width, height } = device.viewport;
    await lab.press("Enlarge “Residual histogram”");
    const enlarged = await box(lab, ".enlarged canvas");
    assert.ok(enlarged.width > 0.6 * width && enlarged.height > 0.6 * height, JSON.stringify(enlarged));
    await lab.assertInSight(".enlarged canvas", '[name="degree"]');
    await lab.key("Escape");
    await lab.assertInSight("[data-figure]", '[data-plot="fit"]');

    if (device === phone) await lab.press("More");
    await lab.press("Enlarge the plot");
    const plot = await box(lab, '[data-plot="fit"]');
    assert.ok(plot.width > 0.6 * width && plot.height > 0.6 * height, JSON.stringify(plot));
    await lab.click(0.5, 0.1);
    assert.equal(await lab.metric("n"), 16);
    await lab.press("Shrink the plot");
    await lab.assertInSight("[data-figure]");
    await lab.close();
  }
});

test("a first visit is invited to raise the degree and then to a lesson; a link or a later visit is not", async () => {
  const lab = await site.open();
  assert.match(await lab.text(".foot"), /Raise the degree/);
  await lab.type("Degree, typed", 9);
  await lab.press("Start lesson 1");
  assert.equal((await lab.link()).get("lesson"), "best-line");
  const later = await lab.tab(site.url);
  assert.doesNotMatch(await later.text(".foot"), /Raise the degree/);
  await lab.close();

  const other = await site.open("degree=2");
  assert.doesNotMatch(await other.text(".foot"), /Raise the degree/);
  const bare = await other.tab(site.url);
  await bare.press("Dismiss");
  await bare.reload();
  assert.doesNotMatch(await bare.text(".foot"), /Raise the degree/);
  await other.close();
});

test("messages stand clear of the plot and its tools, and each kind can be dismissed", async () => {
  for (const device of [laptop, sized(1024, 768), phone]) {
    const lab = await site.open("x=0,1,2&y=1,4,9&basis=terms&terms=ln&degree=banana&tau=pear&count=fig", device);
    assert.match(await lab.text('[role="alert"]'), /degree.*ln x is undefined/s);
    await lab.assertInSight('[role="alert"]', '[data-plot="fit"]', 'button:text-is("Clear")');
    const plot = await box(lab, '[data-plot="fit"]');
    assert.ok((await box(lab, '[role="alert"]')).y >= plot.y + plot.height);
    await lab.press("Dismiss");
    assert.equal(await lab.text('[role="alert"]'), "");
    await lab.visit("degree=20");
    assert.match(await lab.text('[role="status"]'), /21 weights/);
    await lab.press("Dismiss");
    assert.equal(await lab.text('[role="status"]'), "");
    await lab.close();
  }
});

test("arrowing through the data menu replaces nothing until Enter", async () => {
  const lab = await site.open("x=1,2,3&y=1,4,9");
  await lab.press(/My points/);
  const menu = lab.page.getByRole("combobox", { name: "Data" });
  await menu.focus();
  await lab.key("ArrowDown", "ArrowDown", "Tab");
  assert.deepEqual([await lab.metric("n"), await menu.inputValue()], [3, "My points, 3 points"]);
  await menu.focus();
  await lab.key("ArrowDown", "ArrowDown");
  assert.equal(await lab.metric("n"), 3);
  await lab.key("Enter");
  assert.equal((await lab.link()).get("curve"), "parabola");
  await lab.close();
});

test("a phone either way up, and a tablet, show the plot, scores, basis, degree, τ and Clear at once", async () => {
  for (const device of [phone, landscape, tablet]) {
    const lab = await site.open("", device);
    await lab.assertInSight('[data-plot="fit"]', '[data-metric="r2"]', '[data-metric="loo_rmse"]', 'button:text-is("Gaussian")', '[name="degree"]', '[name="tau"]', 'button:text-is("Clear")');
    assert.ok((await box(lab, '[name="degree"]')).height >= 44);
    await lab.page.getByRole("button", { name: "Clear" }).tap();
    assert.equal(await lab.metric("n"), 0);
    await lab.close();
  }
});

test("on a phone each view shows with the control that drives it", async () => {
  const degree = '[name="degree"]';
  const drivers = {
    errors: degree, bias: degree, holdout: degree, weights: degree, matrices: degree, squares: degree, residuals: degree, leverage: degree,
    "errors&model=lwr": '[name="tau"]', "bias&sweep=ridge": '.view [name="ridge"]', paths: '.view [name="ridge"]', window: '[name="tau"]', shares: '[name="probe"]',
    "descent&degree=1": '[name="rate"]', likelihood: '[name="sigma"]', sums: '[name="disturbances"]', contours: ".view .segments",
    guess: 'button:text-is("Reveal")', discard: '.view button:text-is("Discard the data")', derivation: '.view button:has-text("Next")',
  };
  const lab = await site.open("", phone);
  for (const [view, driver] of Object.entries(drivers)) {
    await lab.visit(`panel=${view}`);
    const figure = (await lab.page.locator("[data-figure]").count()) ? ["[data-figure]"] : [];
    await lab.assertInSight('[data-plot="fit"]', driver, ...figure).catch((error) => assert.fail(`${view}: ${error.message}`));
    assert.deepEqual([await lab.page.locator(degree).count(), await lab.page.locator('[name="tau"]').count()], [1, 1]);
  }
  await lab.close();
});

test("the phone's panes lead to each other, and Explore returns to its view", async () => {
  const lab = await site.open("degree=9", phone);
  await lab.press(/^Overfitting.* See the error curve/);
  await lab.assertInSight("[data-figure]", '[name="degree"]');
  await lab.press("Next view");
  await lab.press("Data");
  await lab.assertInSight('button:text-is("Export")');
  await lab.press("Fit");
  await lab.assertInSight('[name="tau"]');
  await lab.press("Explore");
  assert.equal(String(await lab.link()), "v=1&degree=9&panel=bias");
  await lab.close();
});

test("a scroll that starts on a slider leaves it alone; a tap or a sideways stroke anywhere on it moves it", async () => {
  const lab = await site.open("v=1", phone);
  const degree = async () => Number(await lab.page.inputValue('[name="degree"]'));
  const [x, y] = await lab.spot(0.7, 0.5, '[name="degree"]');
  await lab.touch([[x, y]], [[x + 1, y - 6]], [[x + 3, y - 25]], [[x + 6, y - 60]], [[x + 20, y - 90]]);
  assert.deepEqual([await degree(), String(await lab.link())], [3, "v=1"]);
  assert.ok(await lab.page.$eval(".fit", (pane) => pane.scrollTop > 30));
  await lab.page.$eval(".fit", (pane) => pane.scrollTo(0, 0));

  await lab.touch([await lab.spot(0.5, 0.5, '[name="degree"]')]);
  assert.equal(await degree(), 15);
  await lab.touch([[x, y]], [[x - 20, y + 2]], [[x - 60, y + 20]], [[5, y + 40]]);
  assert.equal((await lab.link()).get("degree"), "0");
  await lab.press("Undo");
  assert.equal(await degree(), 15);
  await lab.page.focus('[name="degree"]');
  await lab.key("ArrowRight");
  assert.equal((await lab.link()).get("degree"), "16");
  await lab.close();
});

test("Back closes a sheet and keeps what was done in it; with no sheet, it goes back", async () => {
  const lab = await site.open("degree=1", phone);
  await lab.visit("degree=2");
  await lab.press(/Noisy sine/);
  await lab.type("Points N, typed", 40);
  await lab.link();
  await lab.page.goBack();
  assert.match(String(await lab.link()), /^v=1&degree=2&n=40\b/);
  assert.deepEqual([await lab.page.getByRole("dialog").count(), await lab.metric("n")], [0, 40]);
  await lab.page.goForward();
  assert.equal(await lab.metric("n"), 40);

  for (const menu of ["Lessons", "More"]) {
    await lab.press(menu);
    await lab.press("Close");
  }
  await lab.page.evaluate(() => history.back());
  assert.equal((await lab.link()).get("degree"), "1");
  assert.equal(await lab.page.inputValue('[name="degree"]'), "1");
  await lab.close();
});

test("“Copied” shows above the sheet", async () => {
  const lab = await site.open("", { ...phone, permissions: ["clipboard-write"] });
  await lab.press("More");
  await lab.press("Share");
  await lab.press("Copy link");
  assert.equal(await lab.text(".confirmation"), "Copied.");
  const confirmation = await box(lab, ".confirmation");
  assert.ok(confirmation.y >= 0 && confirmation.y + confirmation.height <= (await box(lab, ".menu")).y);
  await lab.close();
});

test("on a phone a long note and a button leave τ in sight, and a tap shows all of the note", async () => {
  for (const link of ["x=1,2,3&y=1,4,2&degree=19", "x=1,2,3&y=1,4,2&basis=gauss", "hide_fit=1", "set=penguins&inputs=1,2,3&degree=1"]) {
    const lab = await site.open(link, phone);
    if (link.startsWith("x=")) await lab.touch([await lab.spot(0.5, 0.4)]);
    await lab.assertInSight('[name="tau"]');
    if (link.includes("degree=19")) {
      await lab.assertInSight('button:text-is("Delete point")');
      await lab.page.locator(".notes").tap();
      assert.deepEqual(await lab.page.evaluate(illegibleText), []);
      assert.ok(await lab.page.$eval(".notes", (notes) => notes.matches(":focus") && notes.scrollHeight <= notes.clientHeight));
    }
    await lab.close();
  }
});

test("long scores, titles and slider values are whole on the smallest phone", async () => {
  const lab = await site.open("", { ...phone, ...sized(320, 568) });
  const title = encodeURIComponent("Homework 3: which degree would you choose, and why? Say what the error curve shows.");
  for (const link of ["degree=14", "model=lwr&x=1,2,3,4,5&y=1e5,9e5,3e5,8e5,2e5", `title=${title}`, "panel=paths&ridge=0.0000141", "panel=table&x=19787,19800,19900&y=1234567890,2,3&c3=1,2,3&dates=1"]) {
    await lab.visit(link);
    assert.deepEqual(await lab.page.evaluate(illegibleText), [], link);
  }
  await lab.close();
});

test("Back shrinks an enlarged figure, and closes a tablet's menu", async () => {
  const lab = await site.open("panel=bias", { ...phone, ...sized(1024, 768) });
  await lab.press(/^Enlarge “/);
  await lab.press("Share");
  await lab.page.goBack();
  await lab.assertInSight(".enlarged canvas");
  await lab.page.goBack();
  await lab.assertInSight('[data-plot="fit"]', "[data-figure]");
  await lab.close();
});

test("a lesson on a phone opens at its title, and shows its task with its figure", async () => {
  const lab = await site.open("lesson=overfitting", phone);
  await lab.assertInSight(".lesson h2");
  await lab.visit("lesson=descent");
  await lab.page.locator(".answer").first().tap();
  await lab.assertInSight(".task .prose", "[data-figure]", '[data-plot="fit"]');
  await lab.close();
});

test("on a time axis the probe shows and takes times, and τ and the slope have units", async () => {
  // 2024-03-05 is day 19787, and y rises by 2 a minute.
  const minutes = [0, 1, 2, 3, 4];
  const lab = await site.open(`x=${minutes.map((minute) => 19787 + (600 + minute) / 1440)}&y=${minutes.map((minute) => 2 * minute)}&dates=1&panel=window`, phone);
  await lab.type("Query x, typed", "2024-03-05 10:01:30");
  assert.equal(await lab.page.getByLabel("Query x, typed").inputValue(), "2024-03-05 10:01:30");
  assert.match(await lab.text("[data-view]"), /LWR τ, in days.*Prediction\s+3\b.*2880 per day, or 2 per minute/s);
  assert.deepEqual(await lab.page.evaluate(illegibleText), []);
  await lab.close();
});

test("a clicker leaves no cursor on the projector, and an open fold there shows its controls", async () => {
  const lab = await site.open("", sized(1024, 768));
  await lab.press("Present");
  await lab.press("Penalty, loss, intercept");
  await lab.assertInSight('[name="ridge"]', 'button:text-is("Absolute")');
  await lab.press("Exit");
  await lab.press("Lessons");
  await lab.press(/For teachers/);
  await lab.press("Present");
  await lab.click(0.5, 0.5);
  await lab.key("PageDown", "PageDown", "PageDown");
  assert.equal(await lab.text(":focus"), "Guess R²");
  assert.equal(await lab.page.locator(".plot-keys").count(), 0);
  assert.equal(await lab.text('[role="status"]'), "");
  await lab.close();
});
