// The reader beside Papa Parse and SheetJS, each doing the same job: a file's bytes to columns of f64.
/* global readerWorker */
import Papa from "papaparse";
import * as XLSX from "xlsx";

const BATCHES = 7;
/** A batch repeats its work for at least this many milliseconds. */
const BATCH_TIME = 100;
/** The reader's request with every option left open: each `None` and `false` is one zero byte, and spare ones are ignored. */
const PLAIN_REQUEST = new Uint8Array(64);

/** `rows` starts with the header. */
function columnsOf(rows) {
  const columns = rows[0].map(() => new Float64Array(rows.length - 1));
  for (let row = 1; row < rows.length; row++) {
    for (let column = 0; column < columns.length; column++) columns[column][row - 1] = rows[row][column];
  }
  return columns;
}

const papa = (dynamicTyping) => (bytes) => columnsOf(Papa.parse(new TextDecoder().decode(bytes), { dynamicTyping }).data);
const sheetJs = (bytes) => {
  const book = XLSX.read(bytes, { type: "array", dense: true, cellText: false, cellHTML: false, cellFormula: false });
  return columnsOf(XLSX.utils.sheet_to_json(book.Sheets[book.SheetNames[0]], { header: 1 }));
};
const peers = (format) => (format === "csv" ? { "Papa Parse, dynamicTyping": papa(true), "Papa Parse, strings to numbers": papa(false) } : { SheetJS: sheetJs });

/** A new Blob each time, since the worker keeps the last one open. */
async function ours(bytes) {
  const [, ...columns] = await readerWorker.read(new Blob([bytes]), PLAIN_REQUEST, () => {});
  return columns;
}

async function batch(work) {
  const start = performance.now();
  let calls = 0;
  do {
    await work();
    calls++;
  } while (performance.now() - start < BATCH_TIME);
  return (performance.now() - start) / calls;
}

/** Each one's best milliseconds a call. They take turns, so that other load on the machine falls on all alike. */
window.raceImport = async (format, count) => {
  const rows = Array.from({ length: count }, (_, i) => [50 + 40 * Math.sin(i), Math.cos(0.7 * i), 1000 * Math.sin(0.3 * i)].map((value) => Number(value.toFixed(4))));
  rows.unshift(["a", "b", "c"]);
  const book = () => ({ SheetNames: ["Data"], Sheets: { Data: XLSX.utils.aoa_to_sheet(rows, { dense: true }) } });
  const bytes = format === "csv" ? new TextEncoder().encode(rows.join("\n")) : new Uint8Array(XLSX.write(book(), { type: "array", bookType: format, compression: true }));
  const runners = Object.entries({ ours, ...peers(format) });
  const expected = columnsOf(rows);
  for (const [name, run] of runners) {
    const columns = await run(bytes);
    if (!expected.every((column, at) => column.every((value, row) => value === columns[at]?.[row]))) throw new Error(`${name} misread the ${format} file.`);
  }
  const best = {};
  for (let round = 0; round < (format === "csv" || count < 10_000 ? BATCHES : 2); round++) {
    for (const [name, run] of runners) best[name] = Math.min(best[name] ?? Infinity, await batch(() => run(bytes)));
  }
  return best;
};
