// The script interface. The cases' answers come from high-precision arithmetic and linear programming.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { close, launch } from "./harness.js";

const site = await launch();
const memory = () => {
  const original = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...all) => {
    const result = await original(...all);
    window.memory = result.instance.exports.memory;
    return result;
  };
};
const lab = await site.open("", { before: (page) => page.addInitScript(memory) });
after(() => lab.close().finally(site.close));

const largest = (values) => Math.max(...values.map(Math.abs));

for (const file of ["cases.json", "hard-cases.json"]) {
  test(`every fit in ${file} is within tolerance`, async () => {
    for (const { name, settings, x, y, at, expect } of JSON.parse(readFileSync(new URL(`../fixtures/${file}`, import.meta.url)))) {
      const got = await lab.page.evaluate(([settings, names, ...arrays]) => {
        const [x, y, at] = arrays.map((values) => Float64Array.from(values));
        const fit = window.regressionLab.fit(x, y, settings);
        const read = (name) => (name === "predict" ? [...fit.predict(at)] : name === "weights" ? [...fit.weights()] : (fit.metric(name) ?? null));
        return Object.fromEntries(names.map((name) => [name, read(name)]));
      }, [settings, Object.keys(expect), x, y, at]);
      const { predict = [], weights = [], ...metrics } = expect;
      const scale = (value) => Math.max(largest(y), Math.abs(value));
      predict.forEach((value, i) => close(got.predict[i], value, 1e-8 * scale(value), name));
      const base = x.length === y.length && !/gauss|sigmoid|tanh|terms/.test(settings) ? largest(x) : 1;
      const scaled = (values) => values.map((value, j) => value * base ** j);
      scaled(weights).forEach((value, j) => close(scaled(got.weights)[j], value, 1e-7 * largest(scaled(weights)), name));
      for (const [metric, value] of Object.entries(metrics)) {
        if (value === null) assert.equal(got[metric], null, name);
        else close(got[metric], value, { r2: 1e-6, df: 1e-6, loo_rmse: 1e-5 * scale(value) }[metric] ?? 1e-8 * scale(value), `${name}: ${metric}`);
      }
    }
  });
}

test("bad input throws an Error that names the cause, and the app goes on", async () => {
  const calls = [
    ["fit([1, 2, 3], [1, 2])", /length 3 and y has length 2/], ["fit([1, NaN], [1, 2])", /x\[1\]/], ["fit([1], [1e101])", /1e100/], ["fit(null, [1])", /x must be/],
    ["fit([1, null], [1, 2])", /x must be/], ["fit([], [])", /no points/], ["fit([1], [1], 'degree=31')", /degree.*30/], ["fit([1], [1], 'tau=0')", /tau/],
    ["fit(new Float64Array(200001), new Float64Array(200001))", /200,000/], ["fit(new Float64Array(21), [1])", /21 inputs/],
    ["fit(new Float64Array(7), [1], 'degree=30')", /211 weights/], ["fit(new Float64Array(10002), new Float64Array(5001), 'model=lwr')", /5,000/],
    ["fit([1], [1], 'degre=1')", /no setting “degre”/], ["fit(new Array(1e9), [1])", /200,000/], ["fit(new Array(3), [1, 2, 3])", /x must be/],
    ["fit([1], [1]).metric('aic')", /aic/], ["fit([1, 2], [1]).predict([1])", /multiple/], ["fit([1], [1]).predict([Infinity])", /at\[0\]/],
  ];
  for (const [call, cause] of calls) {
    const message = await lab.page.evaluate(`try { regressionLab.${call} } catch (error) { error instanceof Error && error.message }`);
    assert.match(message, cause, call);
  }
  await lab.click(0.5, 0.1);
  assert.equal(await lab.metric("n"), 16);
});

test("weights and standard errors are empty where undefined, and a freed fit says so", async () => {
  const result = await lab.page.evaluate(() => {
    const fit = (settings) => window.regressionLab.fit([0, 1, 2], [5, 0, 2], settings);
    const line = fit("degree=1");
    const values = [line.weights(), line.stdErrors(), fit("model=lwr").weights(), fit("degree=1&loss=absolute").stdErrors(), fit("degree=1&intercept=0").weights()];
    line.free();
    line.free();
    try {
      return line.weights();
    } catch (error) {
      return [...values.map((array) => [...array].map((value) => Number(value.toFixed(6)))), error.message];
    }
  });
  // By hand: SSE = 49/6 on one degree of freedom, Σ(x − x̄)² = 2.
  assert.deepEqual(result, [[3.833333, -1.5], [2.608746, 2.020726], [], [], [0.8], "This fit has been freed."]);
});

test("memory does not grow over 10,000 refits, nor over a long run of drags", async () => {
  const refit = (rounds) => lab.page.evaluate((rounds) => {
    const x = Float64Array.from({ length: 300 }, (_, i) => Math.sin(i));
    for (let round = 0; round < rounds; round++) {
      const fit = window.regressionLab.fit(x, x.map(Math.exp), ["degree=9", "model=lwr", "basis=gauss&ridge=1", "loss=absolute"][round % 4]);
      fit.metric("r2");
      fit.free();
    }
    return window.memory.buffer.byteLength;
  }, rounds);
  assert.equal(await refit(100), await refit(10_000));

  await lab.visit("n=20000");
  const drags = async (count) => {
    for (let drag = 0; drag < count; drag++) await lab.drag(await lab.spot(0.5, 0.42), await lab.spot(0.6, 0.2), await lab.spot(0.4, 0.3), await lab.spot(0.5, 0.42));
    return lab.page.evaluate(() => window.memory.buffer.byteLength);
  };
  const [warm, later] = [await drags(8), await drags(16)];
  assert.ok(later < 1.25 * warm, `${warm} bytes, then ${later}`);
});
