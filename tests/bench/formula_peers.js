// ml-levenberg-marquardt beside the script interface, on the same points and from the same start.
import { levenbergMarquardt } from "ml-levenberg-marquardt";
import "./peers.js";

const { exp, sin, cos } = Math;

/** Each has the weights that make its data, on x from 0 to 1, and a start about a third off. */
window.curves = {
  "a*exp(-b*x) + c": {
    truth: { a: 3, b: 4, c: 1 },
    start: { a: 2, b: 3, c: 1.3 },
    curve: ([a, b, c]) => (x) => a * exp(-b * x) + c,
  },
  "L/(1 + exp(-k*(x - m)))": {
    truth: { L: 3, k: 12, m: 0.45 },
    start: { L: 2, k: 8, m: 0.6 },
    curve: ([L, k, m]) => (x) => L / (1 + exp(-k * (x - m))),
  },
  "a*exp(-b*x)*cos(w*x) + c*sin(x)": {
    truth: { a: 3, b: 2, w: 9, c: 1 },
    start: { a: 2, b: 1.4, w: 8, c: 1.3 },
    curve: ([a, b, w, c]) => (x) => a * exp(-b * x) * cos(w * x) + c * sin(x),
  },
};

window.raceFormula = (formula, count) => {
  const { truth, start, curve } = window.curves[formula];
  const { x, y: wavy } = window.makeData(count, "random", 2);
  const made = curve(Object.values(truth));
  const y = x.map((x, i) => made(x) + wavy[i] - sin(6 * x));
  const settings = `basis=formula&formula=${encodeURIComponent(formula)}`;
  const started = `${settings}&start=${Object.entries(start).map((guess) => guess.join(":"))}`;
  const ours = (settings) => {
    const fit = window.regressionLab.fit(x, y, settings);
    const weights = [...fit.weights()];
    fit.free();
    return weights;
  };
  const data = { x: [...x], y: [...y] };
  const theirs = (maxIterations) =>
    levenbergMarquardt(data, curve, { initialValues: Object.values(start), gradientDifference: 1e-8, errorTolerance: 0, maxIterations }).parameterValues;
  const best = ours(started);
  const agrees = (weights) => weights.every((weight, j) => Math.abs(weight / best[j] - 1) < 1e-6);
  if (!agrees(ours(settings))) throw new Error(`The search ends elsewhere for ${formula}.`);
  // The peer cannot tell when it has converged, so it is told the fewest steps that give six digits.
  let steps = 1;
  while (steps < 100 && !agrees(theirs(steps))) steps++;
  return { mine: window.time(() => ours(started)), unaided: window.time(() => ours(settings)), theirs: window.time(() => theirs(steps)), steps };
};
