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

test("a random walk meets no error and no NaN, its links restore its scenes, and undo restores the start", async () => {
  const lab = await site.open("", { viewport: { width: 1366, height: 1000 }, reducedMotion: "reduce" });
  const start = await numbers(lab);
  for (let step = 1; step <= Number(process.env.WALK_STEPS ?? 250); step++) {
    await pick(actions)(lab);
    const text = await lab.page.evaluate(() => document.body.innerText + [...document.querySelectorAll("input, canvas")].map((element) => `${element.value ?? ""} ${element.ariaLabel}`));
    assert.doesNotMatch(text, /NaN|\binf\b|Infinity|Lab stopped/, `step ${step}: ${lab.page.url()} ${lab.errors}`);
    if (step % 25 === 0 && !(await lab.page.getByRole("button", { name: "Pause" }).count())) {
      // An edit that is undone again has the address written afresh, in place of a mangled link.
      await lab.page.evaluate(() => document.activeElement.blur());
      await lab.key("m", "Control+z");
      await lab.link();
      const copy = new lab.constructor(await lab.page.context().newPage());
      await copy.page.goto(lab.page.url());
      await copy.ready();
      assert.deepEqual(await numbers(copy), await numbers(lab), lab.page.url());
      await copy.key("m", "Control+z");
      assert.equal(String(await copy.link()), String(await lab.link()));
      await copy.page.close();
    }
  }
  await lab.key("Escape", "Escape");
  while (await lab.page.locator('header [aria-label="Undo"]:not([aria-disabled])').count()) await lab.page.keyboard.press("Control+z");
  assert.deepEqual([await numbers(lab), String(await lab.link())], [start, "v=1"]);
  await lab.close();
});
