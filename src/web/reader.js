// @ts-check
// Runs the reader (src/bin/reader.rs) in a worker, for src/ui/platform/reader.rs. Trunk inlines this file.
// The worker is made from a Blob and is sent its binary, since that also works from disk and in a sandbox.
/* global wasm_bindgen */
/* exported readerWorker */

/**
 * @typedef {[Uint8Array, ...Float64Array[]]} Parts The encoded reply, and the values of each column.
 * @typedef {{binary?: ArrayBuffer, language: string, bytes?: Uint8Array, request: Uint8Array}} Job
 * @typedef {"unloaded" | "unreadable" | "crashed" | "stopped"} Failure
 * @typedef {{script: string, binary: ArrayBuffer}} Program
 */

const readerWorker = (() => {
  /** After this many idle milliseconds the worker ends, and its memory is given back. */
  const idleLife = 30_000;

  /** The worker's whole script, after wasm-bindgen's. It is sent as text, so it can use nothing around it. */
  function serve() {
    // @ts-expect-error: wasm-bindgen's script declares it.
    const reader = wasm_bindgen;
    /** @param {string} tag */
    function setLocale(tag) {
      const { region = "" } = new Intl.Locale(tag).maximize();
      /** A month's name alone may differ from that beside a day. @type {Intl.DateTimeFormatOptions[]} */
      const styles = [{ month: "long" }, { month: "short" }, { month: "long", day: "numeric" }, { month: "short", day: "numeric" }];
      const formats = styles.map((style) => new Intl.DateTimeFormat(tag, { ...style, calendar: "gregory" }));
      const months = Array.from({ length: 12 }, (_, month) => {
        const parts = formats.flatMap((format) => format.formatToParts(new Date(2001, month, 15)));
        return parts.filter(({ type, value }) => type === "month" && /\p{L}/u.test(value)).map(({ value }) => value).join("\t");
      });
      reader.setLocale(tag, region, (1.5).toLocaleString(tag).includes(","), months);
    }

    self.onmessage = async (/** @type {MessageEvent<Job>} */ { data: { binary, language, bytes, request } }) => {
      try {
        if (binary) {
          await reader({ module_or_path: binary });
          // Some systems add to the tag, as in "en-US@posix", which Intl refuses.
          setLocale(/^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2})?\b/.exec(language)?.[0] ?? "en");
        }
        /** @type {Parts} */
        const parts = reader.read(bytes, request, (/** @type {number} */ fraction) => self.postMessage(fraction));
        self.postMessage(parts, { transfer: parts.map((part) => part.buffer) });
      } catch {
        self.postMessage("crashed");
      }
    };
  }

  /** @type {Program | undefined} */
  let program;
  /** @type {Worker | undefined} */
  let worker;
  /** The file that the worker has open. @type {Blob | undefined} */
  let open;
  /** Settles the reading in hand, if there is one. @type {((result: Parts | Failure) => void) | undefined} */
  let settle;
  let idleTimer = 0;

  /** @returns {Promise<Program>} */
  async function download() {
    const { script, binary } = /** @type {HTMLElement} */ (document.getElementById("reader")).dataset;
    const [glue, code] = await Promise.all([fetch(String(script)), fetch(String(binary))]);
    const [text, bytes] = await Promise.all([glue.text(), code.arrayBuffer()]);
    if (!glue.ok || !code.ok) throw new Error("The reader is not on the server.");
    return { script: URL.createObjectURL(new Blob([text, `;(${serve})()`], { type: "text/javascript" })), binary: bytes };
  }

  /** @param {Failure} reason */
  function end(reason) {
    worker?.terminate();
    worker = open = undefined;
    settle?.(reason);
  }

  /** Stops the reading in hand, if there is one. */
  function stop() {
    if (settle) end("stopped");
  }

  /** @param {Blob} file @param {Uint8Array} request @param {(fraction: number) => void} report @param {(result: Parts | Failure) => void} finish */
  async function start(file, request, report, finish) {
    const [loaded, content] = await Promise.allSettled([program ?? download(), file === open ? undefined : file.arrayBuffer()]);
    if (loaded.status === "fulfilled") program = loaded.value;
    if (settle !== finish) return;
    if (loaded.status === "rejected") return finish("unloaded");
    if (content.status === "rejected") return finish("unreadable");
    /** @type {Job} */
    const job = { request, language: navigator.language, bytes: content.value && new Uint8Array(content.value), binary: worker ? undefined : loaded.value.binary };
    worker ??= new Worker(loaded.value.script);
    open = file;
    worker.onerror = () => end("unloaded");
    worker.onmessage = (/** @type {MessageEvent<number | Parts | "crashed">} */ { data }) => {
      if (typeof data === "number") report(data);
      else if (data === "crashed") end(data);
      else finish(data);
    };
    worker.postMessage(job, content.value ? [content.value] : []);
  }

  /** Stops any earlier reading. `report` is not called once the result is settled.
   * @param {Blob} file @param {Uint8Array} request @param {(fraction: number) => void} report
   * @returns {Promise<Parts | Failure>} */
  function read(file, request, report) {
    stop();
    clearTimeout(idleTimer);
    return new Promise((resolve) => {
      /** @param {Parts | Failure} result */
      const finish = (result) => {
        settle = undefined;
        if (worker) worker.onmessage = null;
        idleTimer = setTimeout(end, idleLife, "stopped");
        resolve(result);
      };
      settle = finish;
      start(file, request, (fraction) => settle === finish && report(fraction), finish).catch(() => settle === finish && end("unloaded"));
    });
  }

  return { read, stop };
})();
