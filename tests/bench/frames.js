// Drags in the real page, and counts the frames that show a new fit and its scores.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Adds a point clear of the others, so that a press there grabs it whatever N is. */
async function grabbable(lab) {
  await lab.click(0.8, 0.1);
  return lab.spot(0.8, 0.1);
}

/** Moves once a frame for two seconds, from inside the page so that the driver's round trips do not count. */
export function measure([kind, x, y]) {
  const target = document.querySelector(kind === "point" ? '[data-plot="fit"]' : `[name="${kind}"]`);
  const move = (frame) => {
    if (kind === "point") {
      const place = { clientX: x + 30 * Math.sin(frame / 7), clientY: y + 25 + 20 * Math.cos(frame / 7) };
      return target.dispatchEvent(new PointerEvent("pointermove", { ...place, pointerId: 1, pointerType: "mouse", bubbles: true }));
    }
    const zigzag = Math.abs((frame % 20) - 10);
    const [min, max] = [Number(target.min), Number(target.max)];
    target.value = target.step === "1" ? 2 + zigzag : min + (max - min) * (0.3 + 0.04 * zigzag + 0.004 * (frame % 7));
    return target.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const run = (act) => new Promise((resolve) => {
    let [frames, fresh, whole, last, start] = [0, 0, 0];
    const tick = (now) => {
      start ??= now;
      const value = document.querySelector('[data-metric="rmse"]').dataset.value;
      fresh += value !== last;
      whole += value !== last && !document.querySelector(".behind");
      last = value;
      if (now - start > (act ? 2000 : 500)) return resolve([frames, fresh - 1, whole - 1].map((count) => count / (now - start)));
      frames++;
      act?.(frames);
      requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
  });
  return run().then(async ([idle]) => (await run(move)).slice(1).map((rate) => Math.round((100 * rate) / idle)));
}

/** The share of frames with a new fit, and in brackets of those with every other figure up to date too. */
async function share(site, fragment, kinds, slowdown = 1) {
  const [lab, row] = [await site.open(fragment), {}];
  await (await lab.page.context().newCDPSession(lab.page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  for (const kind of kinds) {
    const spot = kind === "point" ? await grabbable(lab) : await lab.spot(0.5, 0.5, `[name="${kind}"]`);
    await lab.page.mouse.move(...spot);
    await lab.page.mouse.down();
    const [fresh, whole] = await lab.page.evaluate(measure, [kind, ...spot]);
    row[kind] = `${fresh}% (${whole}%)`;
    await lab.page.mouse.up();
    await lab.settled();
  }
  await lab.close();
  return row;
}

export async function drags(site) {
  const rows = {};
  for (const count of [100, 10_000, 100_000]) rows[count] = await share(site, `n=${count}`, ["point", "degree", "tau"]);
  return ["First screen: frames with a new fit, as a share of the idle rate (goals: 90%, 90%, 45%)", rows];
}

const draggedModels = ["degree=9", "degree=9&lasso=1", "degree=30&lasso=0.01&ridge=0.01&penalise=standard", "basis=gauss&count=40&lasso=1",
  "degree=9&lasso=1&panel=paths", "degree=2&lasso=1&panel=paths",
  "basis=spline", "basis=spline&count=40&panel=weights", "model=lwr&local=knn", "model=lwr&local=knn&k=50&panel=window",
  "basis=formula&formula=a*sin(b*x%2Bc)", "basis=formula&formula=a*exp(b*x)&panel=formula", "degree=9&panel=bayes", "degree=1&panel=bayes"];

export async function modelDrags(site) {
  const rows = {};
  for (const model of draggedModels) rows[model] = await share(site, `n=1000&${model}`, ["point"]);
  return ["Each model at 1,000 points: frames with a new fit, as a share of the idle rate (goal: 90%)", rows];
}

const views = ["errors", "errors&df_axis=1", "errors&validation=kfold&fold=1", "bias", "holdout&fresh=100", "weights", "paths", "window&model=lwr", "shares",
  "discard", "matrices&show_inverse=1", "derivation", "slope&basis=poly&degree=1", "line&show_best=1", "squares", "contours", "contours&landscape=absolute",
  "descent&descent_steps=200", "likelihood", "bayes", "bayes&degree=1&entered=500", "outlier", "residuals", "leverage", "sums", "table",
  "export&show_truth=1&show_confidence=1&show_prediction=1&show_outside=1&show_probe=1"];

export async function tabs(site) {
  const rows = {};
  for (const view of views.filter((view) => view.match(process.env.VIEWS ?? ""))) {
    const row = (rows[view.slice(0, 30)] = {});
    for (const basis of process.env.BASES?.split(",") ?? ["poly", "gauss", "sigmoid", "tanh"]) {
      row[basis] = (await share(site, `n=1000&basis=${basis}&panel=${view}`, ["point"])).point;
    }
    row["100 points, 4× slower"] = (await share(site, `n=100&panel=${view}`, ["point"], 4)).point;
  }
  return ["Dragging one of 1,000 points with each view open (goal: 90%)", rows];
}

/** The longest time without a frame, while the heaviest allowed work starts. */
export async function limits(site) {
  const rows = {};
  const table = Array.from({ length: 200_000 }, (_, i) => [Math.sin(i), Math.cos(i * 0.7), Math.sin(i * 0.3) + Math.sin(i)].map((value) => value.toFixed(6))).join("\n");
  const file = join(await mkdtemp(join(tmpdir(), "bench-")), "data.csv");
  await writeFile(file, `a,b,c\n${table}`);
  const jobs = {
    "import 200,000 rows": (lab) => lab.page.setInputFiles('[name="file"]', file),
    "degree 30": "degree=30",
    "LWR, narrowest τ": "model=lwr&tau=1e-7",
    "199 weights": "inputs=1,2&output=3&basis=gauss&count=99",
    "199 weights, absolute loss": "inputs=1,2&output=3&basis=gauss&count=99&loss=absolute",
  };
  const lab = await site.open();
  let stored;
  for (const [name, job] of Object.entries(jobs)) {
    const watching = lab.page.evaluate(() => new Promise((resolve) => {
      const start = performance.now();
      let [last, longest, progress] = [start, 0, false];
      const tick = () => {
        [longest, last] = [Math.max(longest, performance.now() - last), performance.now()];
        progress ||= Boolean(document.querySelector("progress"));
        if (last - start > 6000) resolve({ "longest pause, ms": Math.round(longest), "progress shown": progress });
        else requestAnimationFrame(tick);
      };
      tick();
    }));
    await (stored ? lab.page.evaluate((link) => (location.hash = link), `stored=${stored}&${job}`) : job(lab));
    rows[name] = await watching;
    stored ??= (await lab.link()).get("stored");
  }
  await rm(dirname(file), { recursive: true });
  return ["At the limits, on 200,000 rows: the first six seconds", rows];
}
