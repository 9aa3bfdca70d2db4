// @ts-check
// Loads the app and publishes the script interface, once boot.js has admitted the browser. Trunk inlines this file.
/* global explain */
/* exported load */

/**
 * @typedef {object} ScriptFit The class that src/api.rs exports.
 * @property {(at: ArrayLike<number>) => Float64Array} predict
 * @property {() => Float64Array} weights
 * @property {() => Float64Array} stdErrors
 * @property {() => Record<"lasso" | "weights", Float64Array> | undefined} lassoPath
 * @property {() => Summary | undefined} summary
 * @property {(at: ArrayLike<number>, kind: string) => Float64Array} interval
 * @property {(name: string) => number | undefined} metric
 * @property {() => void} free
 *
 * @typedef {Record<"t" | "p" | "low" | "high", Float64Array> & {s: number, adjustedR2: number, f?: number, fP?: number}} Summary
 *
 * @typedef {object} Module
 * @property {(options: {module_or_path: Promise<Response>}) => Promise<unknown>} default
 * @property {{new (x: ArrayLike<number>, y: ArrayLike<number>, settings: string): ScriptFit, longestArray(): number, tooLong(name: string): string}} ScriptFit
 */

/** @param {Module} module */
function scriptInterface({ ScriptFit }) {
  const longest = ScriptFit.longestArray();
  /** WebAssembly would read null as 0 and a string as its digits, so types are checked here.
   * @param {string} name @param {unknown} value @returns {ArrayLike<number>} */
  const numbers = (name, value) => {
    const typed = ArrayBuffer.isView(value) && !(value instanceof DataView);
    const notNumbers = () => new Error(`${name} must be a Float64Array, or an array of numbers.`);
    if (!typed && !Array.isArray(value)) throw notNumbers();
    const array = /** @type {ArrayLike<number>} */ (value);
    // The length comes first, so that a huge array is refused without being read.
    if (array.length > longest) throw new Error(ScriptFit.tooLong(name));
    if (Array.isArray(value) && value.findIndex((item) => typeof item !== "number") >= 0) throw notNumbers();
    return array;
  };

  class Fit {
    /** @type {ScriptFit | undefined} */
    #fit;
    /** @param {ScriptFit} fit */
    constructor(fit) {
      this.#fit = fit;
    }
    get #live() {
      if (!this.#fit) throw new Error("This fit has been freed.");
      return this.#fit;
    }
    /** @param {unknown} at */
    predict(at) {
      return this.#live.predict(numbers("at", at));
    }
    weights() {
      return this.#live.weights();
    }
    stdErrors() {
      return this.#live.stdErrors();
    }
    lassoPath() {
      return this.#live.lassoPath();
    }
    summary() {
      return this.#live.summary();
    }
    /** @param {unknown} at @param {unknown} kind */
    interval(at, kind) {
      return this.#live.interval(numbers("at", at), String(kind));
    }
    /** @param {unknown} name */
    metric(name) {
      return this.#live.metric(String(name));
    }
    free() {
      this.#fit?.free();
      this.#fit = undefined;
    }
  }

  return {
    /** @param {unknown} x @param {unknown} y @param {unknown} settings */
    fit(x, y, settings = "") {
      if (typeof settings !== "string") throw new Error('settings must be a string, such as "degree=9".');
      return new Fit(new ScriptFit(numbers("x", x), numbers("y", y), settings));
    },
  };
}

/** @param {string} script @param {string} binary */
async function load(script, binary) {
  const hosted = !script.startsWith("data:");
  if (hosted && self.origin === "null") {
    // A sandboxed frame or a file on disk may not fetch its neighbours; the one-file edition fetches nothing.
    location.replace(`regression-lab.html${location.hash}`);
    return;
  }
  addEventListener("regression-lab-crashed", () => explain("crashed"), { once: true });
  try {
    const download = fetch(binary);
    const module = /** @type {Module} */ (await import(script));
    addEventListener("regression-lab-ready", () => {
      document.getElementById("splash")?.remove();
      Object.assign(window, { regressionLab: scriptInterface(module) });
    });
    await module.default({ module_or_path: download });
  } catch (error) {
    explain(error instanceof WebAssembly.CompileError ? "unsupported" : "unloaded");
    throw error;
  }
  // Working offline is a bonus: the browser may lack service workers, or refuse them.
  if (hosted) await (async () => navigator.serviceWorker.register("offline.js"))().catch(() => {});
}
