// Old browsers, frames that block downloads, touch screens, and storage that Safari erases.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Lab, launch, phone, serve } from "./harness.js";

const site = await launch();
after(site.close);

const versions = /Chrome or Edge 109, Firefox 121, Safari 16\.4/;
const withoutCss = (word) => `{ const { supports } = CSS; CSS.supports = (...parts) => !parts.join().includes("${word}") && supports(...parts); }`;
const removals = {
  WebAssembly: "delete window.WebAssembly",
  SIMD: "WebAssembly.validate = () => false",
  MathML: "delete window.MathMLElement",
  inert: "delete HTMLElement.prototype.inert",
  ":has()": withoutCss(":has("),
  "container queries": withoutCss("container"),
  dvh: withoutCss("dvh"),
  "range media queries": "{ const match = matchMedia; window.matchMedia = (query) => match(/[<>]/.test(query) ? 'not all' : query); }",
};

for (const [feature, removal] of Object.entries(removals)) {
  test(`a browser without ${feature} is told the versions that it needs, and downloads nothing more`, async () => {
    const [lab, requests] = [new Lab(await site.browser.newPage()), []];
    lab.page.on("request", (request) => requests.push(request.url()));
    await lab.page.addInitScript(removal);
    await lab.page.goto(site.url);
    assert.match(await lab.page.getByRole("alert").innerText(), versions);
    assert.doesNotMatch(await lab.page.innerText("body"), /Loading/);
    assert.deepEqual(requests, [site.url]);
    await lab.close();
  });
}

// ESLint holds boot.js itself to ES5.
test("a browser that cannot parse the loader is told the versions too", async (context) => {
  const host = await serve((name, content) => (name === "index.html" ? String(content).replaceAll("#fit", "@fit") : content));
  context.after(host.close);
  const lab = new Lab(await site.browser.newPage());
  await lab.page.goto(host.url);
  assert.match(await lab.page.getByRole("alert").innerText(), versions);
  assert.match(lab.errors.shift(), /SyntaxError/);
  await lab.close();
});

async function framed(sandbox) {
  const lab = await site.open("", { permissions: ["clipboard-read", "clipboard-write"] });
  await lab.page.setContent(`<iframe src="${site.url}#x=1,2,3&y=1,4,9&panel=export" sandbox="${sandbox}" width="1300" height="700"></iframe>`);
  const frame = lab.page.frameLocator("iframe");
  return { lab, frame, button: (name) => frame.getByRole("button", { name, exact: true }) };
}

test("a frame that may not download keeps its page, and offers the file's text and a link", async () => {
  const { lab, frame, button } = await framed("allow-scripts");
  const copied = async (name) => {
    await button("Save points and fits as CSV").click();
    await button(name).click();
    // This frame may not use the clipboard either, so the text is shown.
    return frame.getByRole("textbox", { name: "Text to copy" }).inputValue().finally(() => lab.page.keyboard.press("Escape"));
  };
  const rows = (await copied("Copy its text")).trim().split("\n").map((row) => row.split(",").slice(0, 2).join());
  assert.deepEqual(rows, ['"x","y"', "1,1", "2,4", "3,9"]);
  const tab = await lab.tab(await copied("Copy link"));
  assert.equal(await tab.metric("n"), 3);
  await tab.saved(tab.page.getByRole("button", { name: "Save points and fits as CSV" }));
  assert.equal(await tab.page.getByRole("dialog").count(), 0);
  lab.errors = lab.errors.filter((error) => !/allow-downloads|clipboard/i.test(error));
  await lab.close();
});

test("a frame that may download gets its file", async () => {
  const { lab, button } = await framed("allow-scripts allow-downloads");
  assert.match(String(await lab.saved(button("Save the scene"))), /x=1,2,3&y=1,4,9/);
  await lab.close();
});

test("on a touch screen of any width, no box has type that iOS would zoom in on", async () => {
  for (const viewport of [phone.viewport, { width: 1366, height: 1024 }]) {
    const lab = await site.open("", { ...phone, viewport });
    const sizes = () => lab.page.$$eval('input[type="text"], input[type="search"], select, textarea', (boxes) => boxes.map((box) => [box.localName, parseFloat(getComputedStyle(box).fontSize)]));
    const boxes = await sizes();
    for (const link of ["panel=table", "panel=columns&set=penguins"]) {
      await lab.visit(link);
      boxes.push(...(await sizes()));
    }
    if (!(await lab.page.getByRole("button", { name: "Share", exact: true }).isVisible())) await lab.press("More");
    await lab.press("Share");
    boxes.push(...(await sizes()));
    assert.deepEqual(new Set(boxes.map(([kind]) => kind)), new Set(["input", "select", "textarea"]));
    assert.deepEqual(boxes.filter(([, size]) => size < 16), []);
    await lab.close();
  }
});

test("only Safari is asked to keep storage, and only its users are warned beside their tables", async () => {
  for (const [vendor, isSafari] of [["Apple Computer, Inc.", true], ["", false]]) {
    const pose = (vendor) => {
      Object.defineProperty(navigator, "vendor", { value: vendor });
      window.asked = false;
      navigator.storage.persist = async () => !(window.asked = true);
    };
    const lab = await site.open("", { before: (page) => page.addInitScript(pose, vendor) });
    assert.equal(await lab.page.evaluate(() => window.asked), isSafari);
    await lab.upload("a,b\n1,2\n2,4\n3,5");
    await lab.page.locator("header .data").click();
    await lab.page.getByText("Stored tables", { exact: true }).waitFor();
    assert.equal(/may erase these/.test(await lab.text('[role="dialog"]')), isSafari);
    await lab.close();
  }
});
