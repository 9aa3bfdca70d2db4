// Times the script interface beside native scikit-learn on one thread. scripts/bench sets SCIKIT_LEARN_PYTHON.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { brief, open } from "./solver.js";

const sizes = [30, 1000, 100_000];

/**
 * A row for each size. `ours` runs in the page, on the data of makeData and the `settings`. It returns its `ms`, its `answer`, and what
 * else is `given` to the job of this `name` in scikit_learn.py.
 */
async function beside(site, name, ours, settings = {}) {
  const page = await open(site);
  const rows = {};
  for (const count of sizes) {
    const data = await page.evaluateHandle((count) => window.makeData(count, "random", 200), count);
    const { ms, answer, given } = await page.evaluate(ours, [data, settings]);
    const points = await page.evaluate(({ xs, ys }) => ({ x: xs, y: ys }), data);
    const peer = fileURLToPath(new URL("scikit_learn.py", import.meta.url));
    const input = JSON.stringify({ name, ...points, answer, given });
    const { version, results } = JSON.parse(execFileSync(process.env.SCIKIT_LEARN_PYTHON, [peer], { input }));
    const [fastest] = results.sort((a, b) => a.ms - b.ms);
    if (!fastest) throw new Error(`No method of scikit-learn agrees with the lab on ${name} at ${count} points.`);
    rows[count] = {
      "ours, ms": brief(ms),
      [`fastest of scikit-learn ${version}`]: fastest.name,
      "its ms": brief(fastest.ms),
      difference: brief(fastest.error),
      ratio: brief(fastest.ms / ms),
    };
  }
  return rows;
}

/** Over scikit-learn's default range: from where every weight is 0, down to a thousandth of that. */
function lassoPath([{ x, y }]) {
  const degree = 9;
  const pathTo = (least) => {
    const fit = window.regressionLab.fit(x, y, `degree=${degree}&lasso=${least}`);
    const path = fit.lassoPath();
    fit.free();
    return path;
  };
  const top = pathTo(1e-6).lasso[0];
  const lassos = Array.from({ length: 100 }, (_, k) => top * 1e-3 ** (k / 99));
  const { lasso, weights } = pathTo(lassos.at(-1));
  const at = (value) => {
    const next = Math.max(1, lasso.findIndex((corner) => corner <= value));
    const share = (value - lasso[next]) / (lasso[next - 1] - lasso[next]);
    return Array.from({ length: degree }, (_, j) => share * weights[(next - 1) * degree + j] + (1 - share) * weights[next * degree + j]);
  };
  return { ms: window.time(() => pathTo(lassos.at(-1))), answer: lassos.map(at), given: { degree, lassos } };
}

export async function lasso(site) {
  return ["The lasso path of degree 9, beside scikit-learn (goal: 2×)", await beside(site, "lasso", lassoPath)];
}

/** One fit, and its predictions at the places of makeData. */
function curve([{ x, y, at }, settings]) {
  const work = () => {
    const fit = window.regressionLab.fit(x, y, new URLSearchParams(settings).toString());
    const values = fit.predict(at);
    fit.free();
    return values;
  };
  return { ms: window.time(work), answer: [...work()], given: { ...settings, at: [...at] } };
}

export async function splines(site) {
  const rows = await beside(site, "spline", curve, { basis: "spline", count: 8 });
  return ["A cubic spline with 8 knots and 200 predictions, beside scikit-learn (goal: 2×)", rows];
}

export async function neighbours(site) {
  const rows = await beside(site, "neighbours", curve, { model: "lwr", local: "knn", k: 5 });
  return ["Five nearest neighbours and 200 predictions, beside scikit-learn (goal: 2×)", rows];
}
