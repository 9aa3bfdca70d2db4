// A seeded random walk of real actions. WALK_STEPS and WALK_SEED make it longer or different.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./harness.js";

const site = await launch();
after(site.close);

let state = Number(process.env.WALK_SEED ?? 1) * 7919;
const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
const pick = (options) => options[Math.floor(uniform() * options.length)];

const links = ["", "x=&y=", "x=1,1,1&y=0,2,9", "x=1e100,0,-3&y=1,1e-300,1e100", "n=900&basis=tanh&loss=absolute", "set=stackloss&inputs=1,2&products=1", "set=co2&degree=20", "degree=-1&x=1,,q"];
const files = ["a,b,c\n1,2,3\n2,0,5\n3,NA,4\n4,4,1\n5,1,9", "day;v\n2024-01-01;1,5\n2024-03-01;2,5\n2024-09-01;0,5", "", "\0\0", "1 2\n1 2"];
const keys = ["n", "m", "g", "f", "t", "l", "h", "Delete", "Escape", "Control+z", "Control+Shift+z", "PageDown", "PageUp", "ArrowUp", "Enter", ".", "+", "1", "2", "3", "4", "5", "6"];

/** The middle of a random element that a pointer can reach, or undefined. */
async function anywhere(lab, selector) {
  const spots = await lab.page.$$eval(selector, (elements) => elements
    .filter((element) => !/Save |Copy|Download|file…|SVG|PNG|Present|Forget/.test(element.textContent))
    .map((element) => [element, element.getBoundingClientRect()])
    .filter(([element, box]) => element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)))
    .map(([, { x, y, width, height }]) => ({ x, y, width, height })));
  const box = pick(spots);
  return box && (() => [box.x + (0.05 + 0.9 * uniform()) * box.width, box.y + (0.2 + 0.6 * uniform()) * box.height]);
}

const actions = [
  ...Array(6).fill(async (lab) => {
    const spot = await anywhere(lab, "button, .tick, .backdrop");
    if (spot) await lab.page.mouse.click(...spot());
  }),
  ...Array(3).fill(async (lab) => {
    const spot = await anywhere(lab, '[type="range"], canvas');
    if (spot) await (uniform() < 0.5 ? lab.page.mouse.click(...spot()) : lab.drag(spot(), spot()));
  }),
  (lab) => lab.key(pick(keys)),
  (lab) => lab.key(pick(keys)),
  async (lab) => {
    const spot = await anywhere(lab, '[type="text"]');
    if (!spot) return;
    await lab.page.mouse.click(...spot(), { clickCount: 3 });
    await lab.page.keyboard.type(`${pick(["0", "2", "7", "-1", "1e-300", "1e100", "0,5", "abc", "1,2"])}\n`);
  },
  async (lab) => {
    const menu = lab.page.locator("select:visible").first();
    if (await menu.count()) await menu.selectOption({ index: Math.floor(uniform() * (await menu.locator("option").count())) });
  },
  (lab) => pick([() => lab.visit(pick(links)), () => lab.upload(pick(files)), () => lab.page.mouse.wheel(0, 400 * uniform() - 200)])(),
];

const numbers = async (lab) => Promise.all(["n", "r2", "rmse", "loo_rmse"].map((name) => lab.metric(name)));

/** Tabs, zoom, Fit view, a selection and a layer. */
async function look(lab) {
  const hasRedo = () => lab.page.locator('header [aria-label="Redo"]:not([aria-disabled])').count();
  const before = [await numbers(lab), await hasRedo()];
  await lab.page.focus('[data-plot="fit"]');
  // The Model tab is left out, since "Discard the data" takes LWR's scores away on purpose.
  await lab.key(pick(["1", "3", "4", "5", "6"]), pick(["+", "-", "w", "a"]), ".", pick(["f", "d"]));
  if (await lab.page.getByRole("button", { name: "Layers", exact: true }).count()) {
    await lab.press("Layers");
    const layer = lab.page.getByRole("checkbox", { name: pick(["Residuals", "95% confidence band", "Shade outside the data"]) });
    if (await layer.count()) await layer.click();
    await lab.key("Escape");
  }
  if (!lab.page.url().includes("discarded=1")) assert.deepEqual([await numbers(lab), await hasRedo()], before, lab.page.url());
}

/** The training points as the page exports them, fitted by the script interface under the link's settings. */
async function fitAfresh(lab) {
  await lab.key("6");
  if (await lab.page.getByRole("button", { name: "Export", exact: true }).count()) await lab.press("Export");
  const save = lab.page.getByRole("button", { name: /as CSV/ });
  if (!(await save.count())) return undefined;
  const cell = (text) => (/^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text.length > 10 ? `${text.replace(" ", "T")}Z` : text) / 864e5 : Number(text));
  const lines = String(await lab.saved(save)).split("\r\n").filter((line) => line.includes(",training,"));
  const rows = lines.map((line) => line.split(",training,")[0].split(",").map(cell));
  const columns = (rows[0] ?? []).map((_, column) => rows.map((row) => row[column]));
  return lab.page.evaluate(([x, y]) => {
    try {
      return { rmse: window.regressionLab.fit(x, y, location.hash).metric("rmse") };
    } catch {
      return { rmse: undefined };
    }
  }, [columns.slice(0, -1).flat(), columns.at(-1) ?? []]);
}

test("a random walk meets no error or NaN, looking never changes a fit, each fit is that of its points afresh, and undo restores the start", async () => {
  const lab = await site.open("", { viewport: { width: 1366, height: 1000 }, reducedMotion: "reduce" });
  let compared = 0;
  for (let step = 1; step <= Number(process.env.WALK_STEPS ?? 250); step++) {
    await pick(actions)(lab);
    const text = await lab.page.evaluate(() => document.body.innerText + [...document.querySelectorAll("input, canvas")].map((element) => `${element.value ?? ""} ${element.ariaLabel}`));
    assert.doesNotMatch(text, /NaN|\binf\b|Infinity|Lab stopped/, `step ${step}: ${lab.page.url()} ${lab.errors}`);
    if (step % 25 === 0 && !(await lab.page.getByRole("button", { name: "Pause" }).count())) {
      await lab.key("Escape");
      await look(lab);
      // A change that is reversed again has the address written afresh, in place of a mangled link.
      await lab.key("m", "m");
      await lab.link();
      const copy = await lab.tab(lab.page.url());
      assert.deepEqual(await numbers(copy), await numbers(lab), lab.page.url());
      await copy.key("m", "m");
      assert.equal(String(await copy.link()), String(await lab.link()));
      const afresh = await fitAfresh(copy);
      if (afresh) assert.equal(await copy.metric("rmse"), afresh.rmse, lab.page.url());
      compared += Number(Boolean(afresh));
      await copy.page.close();
    }
  }
  assert.ok(compared > 0);
  await lab.key("Escape", "Escape");
  while (await lab.page.locator('header [aria-label="Undo"]:not([aria-disabled])').count()) await lab.page.keyboard.press("Control+z");
  // What was looked at on the way stays, so only the data and the model are compared.
  const link = await lab.link();
  const looks = /^(v|view|panel|weight|error|model|show_.*|hide_.*|look|along|held|turn|drawing|click_adds)$/;
  assert.deepEqual([...link.keys()].filter((key) => !looks.test(key)), []);
  assert.equal(await lab.metric("n"), 15);
  await lab.close();
});
