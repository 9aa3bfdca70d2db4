// Drives WebKitGTK over plain WebDriver, on a display of its own: Playwright cannot drive a stock WebKit.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { onPath } from "./harness.js";

/** Milliseconds. A software renderer on a busy machine is slow. */
const patience = 60_000;
/** The keys of https://www.w3.org/TR/webdriver2/#keyboard-actions. */
export const keys = { enter: "\uE007", tab: "\uE004", left: "\uE012" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** The first truthy result of `attempt`. */
async function poll(attempt, what) {
  for (const end = Date.now() + patience; Date.now() < end; await sleep(100)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`Waited in vain for ${what}`);
}

export async function launchWebKit() {
  const port = await freePort();
  const driver = process.env.WEBKIT_DRIVER ?? onPath("WebKitWebDriver");
  const display = ["--auto-servernum", "--server-args=-screen 0 1920x1200x24"];
  // A process group of its own lets the display, the driver and the browser end together.
  const group = spawn(onPath("xvfb-run"), [...display, driver, `--port=${port}`, "--host=127.0.0.1"], { detached: true, stdio: "ignore" });
  const end = () => group.exitCode === null && group.signalCode === null && process.kill(-group.pid);
  const root = `http://127.0.0.1:${port}`;
  try {
    await poll(() => fetch(`${root}/status`).catch(() => false), "WebKitWebDriver");
    const { sessionId } = await request("POST", `${root}/session`, { capabilities: { alwaysMatch: {} } });
    return new WebKit(`${root}/session/${sessionId}`, end);
  } catch (error) {
    end();
    throw error;
  }
}

async function request(method, url, body) {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

class WebKit {
  constructor(session, end) {
    this.session = session;
    this.end = end;
  }

  post(path, body = {}) {
    return request("POST", `${this.session}/${path}`, body);
  }

  /** Runs a function in the page, and awaits its result. */
  evaluate(work, ...args) {
    return this.post("execute/sync", { script: `return (${work})(...arguments)`, args });
  }

  until(condition, ...args) {
    return poll(() => this.evaluate(condition, ...args), condition);
  }

  /** Sets the size of the page, not of the window around it. */
  async resize({ width, height }) {
    const frame = await this.evaluate(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
    await this.post("window/rect", { width: width + frame[0], height: height + frame[1] });
    await this.until((width) => innerWidth === width, width);
  }

  /** Loads a page afresh, even if only its fragment differs from the last. */
  async load(url) {
    await this.post("frame", { id: null });
    await this.post("url", { url: "about:blank" });
    await this.post("url", { url });
  }

  async open(url) {
    await this.load(url);
    await this.ready();
  }

  /** Puts `html` on a blank page, and turns to the app in its first frame. */
  async openFramed(html) {
    await this.load("about:blank");
    await this.evaluate((html) => {
      document.body.innerHTML = html;
      return new Promise((resolve) => (document.querySelector("iframe").onload = () => resolve()));
    }, html);
    await this.post("frame", { id: 0 });
    await this.ready();
  }

  /** Waits for the app, and collects its uncaught errors from then on in `window.errors`. */
  async ready() {
    await this.until(() => Boolean(window.regressionLab));
    await this.evaluate(() => {
      window.errors = [];
      addEventListener("error", (event) => window.errors.push(event.message));
      addEventListener("unhandledrejection", (event) => window.errors.push(String(event.reason)));
    });
    await this.settled();
  }

  async settled() {
    await this.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => resolve()))));
    await this.until(() => !document.querySelector(".behind, progress"));
  }

  /** The address's pairs, once it contains `text`. */
  async link(text) {
    await this.until((text) => location.hash.includes(text), text);
    await this.settled();
    return new URLSearchParams(await this.evaluate(() => location.hash.slice(1)));
  }

  /** A place on an element, by shares of its width and height. */
  spot(selector, across = 0.5, down = 0.5) {
    const find = (selector, across, down) => {
      const element = document.querySelector(selector);
      element?.scrollIntoView({ block: "nearest" });
      const box = element?.getBoundingClientRect();
      return box && { x: Math.round(box.x + across * box.width), y: Math.round(box.y + down * box.height) };
    };
    return this.until(find, selector, across, down);
  }

  /** Presses the mouse at the first place, and lets go at the last. */
  async drag(from, ...stops) {
    const move = (place) => ({ type: "pointerMove", duration: 50, ...place });
    const actions = [move(from), { type: "pointerDown", button: 0 }, ...stops.map(move), { type: "pointerUp", button: 0 }];
    await this.post("actions", { actions: [{ type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions }] });
    await this.settled();
  }

  async click(selector, across, down) {
    await this.drag(await this.spot(selector, across, down));
  }

  async press(name) {
    const find = (name) => [...document.querySelectorAll("button")].find((button) => button.offsetWidth && button.textContent.trim() === name);
    const [id] = Object.values(await this.until(find, name));
    await this.post(`element/${id}/click`);
    await this.settled();
  }

  async type(text) {
    const actions = [...text].flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }]);
    await this.post("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    await this.settled();
  }

  /** The page as a PNG, in base 64. */
  screenshot() {
    return request("GET", `${this.session}/screenshot`);
  }

  async close() {
    await request("DELETE", this.session).finally(this.end);
  }
}
