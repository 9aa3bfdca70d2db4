// The main job, the table, formulas, frames and the address in WebKit, the engine of Safari and of every iPhone.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { close, laptop, serve } from "./harness.js";
import { leastSquares, localLine, powers, scores } from "./oracle.js";
import { keys, launchWebKit } from "./webdriver.js";

const webkit = await launchWebKit();
const site = await serve();
after(() => webkit.close().finally(site.close));
afterEach(async () => assert.deepEqual(await webkit.evaluate(() => window.errors), []));
await webkit.resize(laptop.viewport);

const open = (fragment) => webkit.open(`${site.url}#${fragment}`);
const column = (link, name) => link.get(name).split(",").map(Number);
const text = () => webkit.evaluate(() => document.body.innerText);

/** Holds the page's R² against oracle.js, once the address contains `key`. */
async function checkR2(key, model) {
  const link = await webkit.link(key);
  const shown = await webkit.evaluate(() => Number(document.querySelector('[data-metric="r2"]').dataset.value));
  close(shown, scores(model(link), column(link, "x"), column(link, "y")).r2, 1e-9, "R²");
  return link;
}

test("points, degree and τ give the right R² in WebKit", async () => {
  await open("x=&y=");
  for (const [i, down] of [0.55, 0.25, 0.4, 0.15, 0.6, 0.35].entries()) await webkit.click('[data-plot="fit"]', 0.2 + 0.13 * i, down);
  await webkit.evaluate(() => document.querySelector('[name="degree"]').focus());
  await webkit.type(keys.left);
  const link = await checkR2("degree=2", () => leastSquares(powers(2)));
  assert.equal(column(link, "x").length, 6);

  const tau = '[name="tau"]';
  const position = () => webkit.evaluate((tau) => {
    const { value, min, max } = document.querySelector(tau);
    return (value - min) / (max - min);
  }, tau);
  const start = await position();
  await webkit.drag(await webkit.spot(tau, start), await webkit.spot(tau, start + 0.1), await webkit.spot(tau, start + 0.2));
  close(await position(), start + 0.2, 0.08, "the thumb of τ");
  await checkR2("tau=", (link) => localLine(Number(link.get("tau"))));
});

test("typing in a cell replaces its number after a click or Tab, and adds to it after a second click", async () => {
  await open("x=1,2,3,4&y=5,7,4,8&degree=1&panel=table");
  const cell = (name) => `[aria-label="${name}"]`;
  await webkit.click(cell("y, row 2"));
  await webkit.type(`9${keys.tab}6`);
  await webkit.click(cell("y, row 4"));
  await webkit.type("2");
  await webkit.click(cell("y, row 1"), 0.1);
  await webkit.click(cell("y, row 1"), 0.98);
  await webkit.type(`1${keys.enter}`);
  const link = await checkR2("y=51", () => leastSquares(powers(1)));
  assert.deepEqual([column(link, "x"), column(link, "y")], [[1, 2, 6, 4], [51, 9, 4, 2]]);
});

/** In a screenshot, the longest level stroke within the last minus sign of a displayed formula, in ems. */
async function minusStroke() {
  const box = await webkit.until(() => {
    const minus = [...document.querySelectorAll('math[display="block"] mo')].findLast((sign) => sign.textContent === "−");
    if (!minus || ![...document.fonts].some((font) => font.status === "loaded")) return null;
    minus.scrollIntoView({ block: "center" });
    return { ...minus.getBoundingClientRect().toJSON(), em: parseFloat(getComputedStyle(minus).fontSize) };
  });
  await webkit.settled();
  return webkit.evaluate(async (png, { x, y, width, height, em }) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
    await image.decode();
    const context = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height }).getContext("2d");
    context.drawImage(image, 0, 0);
    let longest = 0;
    for (let row = Math.floor(y) - 1; row <= y + height + 1; row++) {
      const greens = context.getImageData(x, row, Math.max(width, 1), 1).data.filter((_, i) => i % 4 === 1);
      const runs = [...greens].map((green) => (green < 190 ? "#" : " ")).join("").split(" ");
      longest = Math.max(longest, ...runs.map((run) => run.length));
    }
    return longest / em;
  }, await webkit.screenshot(), box);
}

test("a formula's minus sign is drawn, hosted and in the one-file edition", async () => {
  for (const page of ["", "regression-lab.html"]) {
    await webkit.open(`${site.url}${page}#panel=derivation&step=4`);
    // TeX Gyre Pagella Math's minus is 0.6 em long, and its hyphen under 0.3.
    close(await minusStroke(), 0.6, 0.15, "the minus sign's length");
  }
});

test("a dropped file is read in the worker, hosted and in a sandbox", async () => {
  const sandboxed = `<iframe src="${site.url}regression-lab.html" sandbox="allow-scripts" width="1300" height="700"></iframe>`;
  for (const show of [() => open("degree=1"), () => webkit.openFramed(sandboxed)]) {
    await show();
    await webkit.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(["a,b\n1,2\n2,4\n3,5"], "data.csv"));
      window.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
    });
    assert.ok(await webkit.until(() => document.body.innerText.includes("Loaded 3 points")));
  }
});

test("the snippet may go full screen, and a frame that may not download keeps its page", async () => {
  await open("x=1,2,3&y=1,4,9&panel=export");
  await webkit.press("Share");
  await webkit.press("Embed in a course page");
  const snippet = await webkit.until(() => [...document.querySelectorAll("textarea")].find((box) => box.value.startsWith("<iframe"))?.value);
  await webkit.openFramed(snippet.replace(" allow-downloads", ""));
  assert.equal(await webkit.evaluate(() => document.fullscreenEnabled), true);
  await webkit.press("Save the scene");
  assert.match(await text(), /may have blocked the download of “scene\.regression-lab\.txt”/);
  await webkit.press("Yes");
  await webkit.press("Share");
  assert.doesNotMatch(await text(), /as one file/);
});

test("the address follows more edits than WebKit allows writes, also once its limit is used up", async () => {
  await open("degree=1");
  const slide = (degrees) => webkit.evaluate(async (degrees) => {
    for (const value of degrees) {
      Object.assign(document.querySelector('[name="degree"]'), { value }).dispatchEvent(new Event("input"));
      await new Promise((resolve) => setTimeout(resolve));
    }
  }, degrees);
  await slide([...Array.from({ length: 150 }, (_, step) => 1 + (step % 5)), 11]);
  await webkit.link("degree=11");

  await open("degree=1");
  const refusal = await webkit.evaluate(() => {
    try {
      for (let i = 0; i < 1000; i++) history.replaceState(history.state, "");
    } catch (error) {
      return error.name;
    }
  });
  assert.equal(refusal, "SecurityError");
  await slide([12]);
  await webkit.until(() => {
    dispatchEvent(new Event("pointerup"));
    return location.hash.includes("degree=12");
  });
});

test("WebKit users are told that stored progress may be erased", async () => {
  await open("");
  await webkit.press("Lessons");
  assert.match(await text(), /may erase your progress/);
});

test("a wide table has its cue, and a matrix its sums, in WebKit", async () => {
  await open("set=stackloss&inputs=1,2,3&output=4&test_share=0.2&panel=table");
  const cuesAt = (scrollLeft) => webkit.evaluate(async (scrollLeft) => {
    const box = document.querySelector(".editor");
    box.style.width = "16rem";
    box.scrollLeft = scrollLeft;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return ["::before", "::after"].map((side) => getComputedStyle(box, side).position === "sticky");
  }, scrollLeft);
  assert.deepEqual(await cuesAt(0), [false, true]);
  assert.deepEqual(await cuesAt(1000), [true, false]);

  await open("x=1,0,6,4&y=0.5,0,3,2&degree=1&panel=matrices");
  await webkit.click('[aria-label^="ΦᵀΦ"] tr:last-child td:last-child');
  assert.match(await text(), /Σx² = 1² \+ 0² \+ 6² \+ 4² = 53/);
});
