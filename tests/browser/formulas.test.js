// The math font: when it loads, where it works, and that it has every character.
import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { dist, launch, serve } from "./harness.js";

const site = await launch();
after(site.close);

const derivation = "panel=derivation&step=4";
const fontIsLoaded = (frame) => frame.waitForFunction(() => [...document.fonts].some((font) => font.status === "loaded"));

/** The MathML tokens of the page that Chromium draws, wholly or in part, from a font of the system. */
async function tokensInOtherFonts(page) {
  await fontIsLoaded(page);
  const session = await page.context().newCDPSession(page);
  await session.send("DOM.enable");
  await session.send("CSS.enable");
  const { root } = await session.send("DOM.getDocument");
  const { nodeIds } = await session.send("DOM.querySelectorAll", { nodeId: root.nodeId, selector: "mi, mn, mo, ms, mtext" });
  const tokens = new Set();
  for (const nodeId of nodeIds) {
    const { fonts } = await session.send("CSS.getPlatformFontsForNode", { nodeId });
    if (fonts.some((font) => !font.isCustomFont)) tokens.add((await session.send("DOM.getOuterHTML", { nodeId })).outerHTML);
  }
  return [...tokens];
}

async function missingFrom(formulas) {
  const lab = await site.open();
  await lab.page.evaluate((html) => (document.body.innerHTML = html), formulas.join(""));
  const missing = await tokensInOtherFonts(lab.page);
  await lab.close();
  return missing;
}

test("the font has every character of the MathML that is built into the app", async () => {
  const binary = await readFile(`${dist}/${(await readdir(dist)).find((name) => /^regression-lab-.*wasm$/.test(name))}`, "utf8");
  const formulas = binary.match(/<math[ >].*?<\/math>/gs);
  // One formula each of a lesson and of a derivation shows that they were found.
  for (const token of ["←", "∇"]) assert.ok(formulas.some((formula) => formula.includes(token)), token);
  assert.deepEqual(await missingFrom(formulas), [], "Add these to fonts/subset.py, and run it.");
});

test("the font has the characters of a typed formula, and one that it lacks is noticed", async () => {
  const letters = "abcdefghijklmnopqrstuvwxyzαβγδεζηθικλμνξοπρστυφχψω";
  const names = [...letters, ...letters.toUpperCase()].map((letter) => `<mi>${letter}</mi><mi mathvariant="normal">${letter}</mi>`);
  const signs = [..."+−×⋅/^∂√∑()[]{}|=,⊕"].map((sign) => `<mo>${sign}</mo>`);
  assert.deepEqual(await missingFrom([`<math>${names.join("")}${signs.join("")}<mn>0123456789.</mn></math>`]), ["<mo>⊕</mo>"]);
});

test("brackets stretch to any height", async () => {
  const lab = await site.open();
  const tall = [..."()[]{}|"].map((bracket) => `<mo stretchy="true">${bracket}</mo>`).join("");
  await lab.page.evaluate((html) => (document.body.innerHTML = html), `<math>${tall}<mspace height="100px" depth="100px"/></math>`);
  await fontIsLoaded(lab.page);
  const heights = await lab.page.$$eval("mo", (brackets) => brackets.map((bracket) => bracket.getBoundingClientRect().height));
  assert.deepEqual(heights.map((height) => height >= 200), Array(7).fill(true));
  await lab.close();
});

test("the font is fetched only when a formula first shows", async () => {
  const fetched = [];
  const lab = await site.open("", { before: (page) => page.on("request", (request) => request.resourceType() === "font" && fetched.push(request.url())) });
  assert.deepEqual(fetched, []);
  await lab.visit(derivation);
  assert.deepEqual(await tokensInOtherFonts(lab.page), []);
  assert.equal(fetched.length, 1);
  await lab.close();
});

test("the font works offline, after one visit that showed no formula", async (context) => {
  const host = await serve();
  context.after(host.close);
  const lab = await site.open("", { url: host.url, serviceWorkers: "allow" });
  await lab.page.waitForFunction(() => navigator.serviceWorker.controller);
  host.close();
  await lab.reload();
  await lab.visit(derivation);
  assert.deepEqual(await tokensInOtherFonts(lab.page), []);
  await lab.close();
});

test("the font works in the one-file edition, and in a sandboxed frame", async () => {
  const onDisk = await site.open(derivation, { url: pathToFileURL(`${dist}/regression-lab.html`).href, offline: true });
  assert.deepEqual(await tokensInOtherFonts(onDisk.page), []);
  const host = await site.open();
  await host.page.setContent(`<iframe src="${site.url}#${derivation}" sandbox="allow-scripts" width="1300" height="700"></iframe>`);
  await host.page.frameLocator("iframe").locator("math").first().waitFor();
  await fontIsLoaded(host.page.frames()[1]);
  await Promise.all([onDisk.close(), host.close()]);
});
