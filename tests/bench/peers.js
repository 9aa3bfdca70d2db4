// The JavaScript libraries, each doing the same job: a polynomial fit, its R², and a curve.
// Each gets its input in the form that it wants, prepared outside the timing.
import { regressionPoly } from "d3-regression";
import { PolynomialRegression } from "ml-regression-polynomial";
import regression from "regression";
import { regressionPoly as vegaPoly } from "vega-statistics";

const [first, second] = [(pair) => pair[0], (pair) => pair[1]];

window.peers = {
  "d3-regression": ({ pairs, at }, degree) => {
    const fit = regressionPoly().x(first).y(second).order(degree)(pairs);
    return [fit.rSquared, at.map(fit.predict)];
  },
  "vega-statistics": ({ pairs, at }, degree) => {
    const fit = vegaPoly(pairs, first, second, degree);
    return [fit.rSquared, at.map(fit.predict)];
  },
  "ml-regression-polynomial": ({ xs, ys, at }, degree) => {
    const fit = new PolynomialRegression(xs, ys, degree);
    return [fit.score(xs, ys).r2, at.map((x) => fit.predict(x))];
  },
  regression: ({ pairs, at }, degree) => {
    const fit = regression.polynomial(pairs, { order: degree, precision: 15 });
    return [fit.r2, at.map((x) => fit.predict(x)[1])];
  },
};

/** LWR by its definition. */
window.directLwr = (x, y, tau, at) =>
  at.map((query) => {
    let [s0, s1, s2, t0, t1] = [0, 0, 0, 0, 0];
    for (let i = 0; i < x.length; i++) {
      const d = x[i] - query;
      const k = Math.exp((-d * d) / (2 * tau * tau));
      s0 += k;
      s1 += k * d;
      s2 += k * d * d;
      t0 += k * y[i];
      t1 += k * d * y[i];
    }
    return (s2 * t0 - s1 * t1) / (s0 * s2 - s1 * s1);
  });

/** Seeded data: a noisy sine over x of the given spread, and a grid of `queries` across it. */
window.makeData = (count, spread, queries) => {
  let state = count;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const place = {
    random: uniform,
    even: (i) => i / (count - 1),
    clustered: (i) => 0.1 + 0.2 * (i % 5) + 0.02 * normal(),
    skewed: () => Math.exp(normal()) / 50,
  }[spread];
  const x = Float64Array.from({ length: count }, (_, i) => place(i));
  const y = x.map((x) => Math.sin(6 * x) + 0.2 * normal());
  const [low, high] = [Math.min, Math.max].map((pick) => x.reduce((a, b) => pick(a, b)));
  const at = Float64Array.from({ length: queries }, (_, i) => low + ((high - low) * i) / (queries - 1));
  return { x, y, at, xs: [...x], ys: [...y], pairs: Array.from(x, (x, i) => [x, y[i]]) };
};

/** Milliseconds a call: the best of three batches, after one to warm up. Slow work runs once. */
window.time = (work) => {
  let best = Infinity;
  for (let batch = 0; batch < 4; batch++) {
    const start = performance.now();
    let calls = 0;
    do {
      for (let more = calls + 1; more > 0; more--, calls++) work();
    } while (performance.now() - start < 40);
    const each = (performance.now() - start) / calls;
    if (each > 300) return each;
    if (batch > 0) best = Math.min(best, each);
  }
  return best;
};

window.ours = ({ x, y, at }, settings, ...metrics) => {
  const fit = window.regressionLab.fit(x, y, settings);
  const result = [...["r2", ...metrics].map((name) => fit.metric(name)), fit.predict(at)];
  fit.free();
  return result;
};
