// Serves dist/ under a sub-path on loopback, and drives it in the Chromium found on PATH.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const dist = process.env.DIST ?? fileURLToPath(new URL("../../dist", import.meta.url));
export const laptop = { viewport: { width: 1366, height: 768 } };
export const phone = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** Each view's `panel`, as the link format documents them. */
export const views = [...readFileSync(new URL("../../docs/links.md", import.meta.url), "utf8").split("## Inspector")[1].split("\n## ")[0].matchAll(/^\| (?!Tab)\w+ \| (`.*?`) \|/gm)]
  .flatMap(([, cell]) => cell.match(/\w+/g));

const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".woff2": "font/woff2" };

export function onPath(...names) {
  const found = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not on PATH`);
  return found;
}

/** `edit` may change a file's content on its way out. */
export async function serve(edit = (_, content) => content) {
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://127.0.0.1").pathname.replace(/^\/course\/lab\//, "") || "index.html";
    try {
      const content = edit(name, await readFile(join(dist, name)));
      response.writeHead(200, { "content-type": types[extname(name)] }).end(content);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/course/lab/`, close };
}

export async function launch() {
  const site = await serve();
  const executablePath = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  return {
    url: site.url,
    browser,
    /** Opens a link in a fresh profile. Closing the result fails on any console error or outside request. */
    async open(fragment = "", { before, url = site.url, ...options } = laptop) {
      const context = await browser.newContext({ ...laptop, serviceWorkers: "block", ...options });
      const lab = new Lab(await context.newPage());
      await before?.(lab.page);
      await lab.page.goto(url + (fragment && `#${fragment}`));
      await lab.ready();
      return lab;
    },
    async close() {
      await browser.close();
      site.close();
    },
  };
}

export class Lab {
  errors = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(20_000);
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("request", (request) => /^https?:\/\/(?!127\.0\.0\.1)/.test(request.url()) && this.errors.push(request.url()));
  }

  async ready() {
    await this.page.waitForFunction(() => window.regressionLab);
    await this.settled();
  }

  /** Waits until every result on the page is that of the present scene. */
  async settled() {
    await this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await this.page.waitForFunction(() => !document.querySelector(".behind, progress"), null, { timeout: 120_000 });
  }

  async visit(fragment) {
    await this.page.evaluate((fragment) => (location.hash = fragment), fragment);
    await this.settled();
  }

  async reload() {
    await this.link();
    await this.page.reload();
    await this.ready();
  }

  async metric(name) {
    await this.settled();
    const value = await this.page.getAttribute(`[data-metric="${name}"]`, "data-value");
    return value === "" ? undefined : Number(value);
  }

  /** The address bar's pairs, once its trailing write has happened. */
  async link() {
    await this.page.waitForTimeout(700);
    return new URLSearchParams(new URL(this.page.url()).hash.slice(1));
  }

  async points() {
    const link = await this.link();
    const column = (name) => link.get(name).split(",").filter(Boolean).map(Number);
    return { x: column("x"), y: column("y") };
  }

  async text(selector = "body") {
    await this.settled();
    return this.page.locator(selector).first().innerText();
  }

  async press(name) {
    await this.page.getByRole("button", { name, exact: typeof name === "string" }).first().click();
    await this.settled();
  }

  async key(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settled();
  }

  async type(label, value) {
    const box = this.page.getByRole("textbox", { name: label }).first();
    await box.fill(String(value));
    await box.press("Enter");
    await box.blur();
    await this.settled();
  }

  async upload(text, name = "data.csv", input = "file") {
    await this.page.setInputFiles(`[name="${input}"]`, { name, mimeType: "text/plain", buffer: Buffer.from(text) });
    await this.settled();
  }

  /** The text of the file that pressing a button saves. */
  async saved(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFile(await download.path());
  }

  /** A place on an element, by shares of its width and height. */
  async spot(across, down, selector = '[data-plot="fit"]') {
    const box = await this.page.locator(selector).first().boundingBox();
    return [box.x + across * box.width, box.y + down * box.height];
  }

  /** Fails unless all of each element can be seen without scrolling. */
  async assertInSight(...selectors) {
    await this.settled();
    for (const selector of selectors) {
      const isSeen = await this.page.locator(selector).first().evaluate((element) => {
        const { left, top, width, height } = element.getBoundingClientRect();
        const spots = [[left + width / 2, top + 2], [left + width / 2, top + height - 2], [left + 2, top + height / 2], [left + width - 2, top + height / 2]];
        return width > 0 && spots.every((spot) => element.contains(document.elementFromPoint(...spot)));
      });
      assert.ok(isSeen, `${selector} is not wholly in sight`);
    }
  }

  async click(across, down, selector) {
    if (selector) await this.page.locator(selector).first().scrollIntoViewIfNeeded();
    await this.page.mouse.click(...(await this.spot(across, down, selector)));
    await this.settled();
  }

  async drag(from, ...stops) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    for (const stop of stops) await this.page.mouse.move(...stop, { steps: 5 });
    await this.page.mouse.up();
    await this.settled();
  }

  /** Real touch events: each frame is the list of fingers on the glass. */
  async touch(...frames) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [position, fingers] of frames.entries()) {
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      await session.send("Input.dispatchTouchEvent", { type: position ? "touchMove" : "touchStart", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.settled();
  }

  /** Another tab of the same browser profile. */
  async tab(url) {
    const other = new Lab(await this.page.context().newPage());
    await other.page.goto(url);
    await other.ready();
    return other;
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.errors, []);
  }
}

export function close(actual, expected, tolerance, what = "value") {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what}: ${actual} is not within ${tolerance} of ${expected}`);
}
