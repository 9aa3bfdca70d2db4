// The lessons, played as a student would. Their numbers are confirmed natively, in tests/lessons.rs.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, before, test } from "node:test";
import { launch, phone } from "./harness.js";

const folder = new URL("../../src/lessons/text/", import.meta.url);
const lessons = readdirSync(folder)
  .sort()
  .map((name) => {
    const [opening, ...steps] = readFileSync(new URL(name, folder), "utf8").split("\n## ");
    const step = (text) => ({
      title: text.split("\n")[0],
      right: [...text.matchAll(/^- \[(.)\]/gm)].findIndex(([, mark]) => mark === "x"),
      hasTask: text.includes("\nGoal:"),
    });
    return { title: opening.split("\n")[0].slice(2), steps: steps.map(step) };
  });

let site;
before(async () => (site = await launch()));
after(() => site.close());

async function start(lab, title) {
  await lab.press("Lessons");
  await lab.page.locator("button.lesson-name", { hasText: title }).click();
  await lab.settled();
}

async function answer(lab, position) {
  await lab.page.locator(".answer").nth(position).click();
  await lab.settled();
}

const isExplained = async (lab) => (await lab.page.locator(".why").count()) > 0;
const listed = (lab, title) => lab.page.locator(".lesson-entry", { hasText: title }).innerText();

for (const { title, steps } of lessons) {
  test(`“${title}” plays to its end`, async () => {
    const lab = await site.open();
    await start(lab, title);
    for (const step of steps) {
      assert.equal(await lab.text(".lesson h2"), step.title);
      if (step.right >= 0) await answer(lab, step.right);
      if (step.hasTask) {
        assert.ok(!(await isExplained(lab)), `“${step.title}” is explained before it is tried`);
        await lab.press("Show me");
      }
      const why = await lab.text(".why");
      if (step.right >= 0) assert.match(why, /^Right\./);
      assert.equal(await lab.page.locator('[role="alert"]').first().textContent(), "");
      await lab.page.locator(".why").getByRole("button", { name: step === steps.at(-1) ? "Finish" : "Next", exact: true }).click();
      await lab.settled();
    }
    assert.match(await listed(lab, title), /done/);
    await lab.close();
  });
}

test("a sketch drawn with the mouse, and a slider moved by keyboard, meet their goals", async () => {
  const lab = await site.open();
  await start(lab, "Overfitting");
  await lab.drag(await lab.spot(0.09, 0.4), await lab.spot(0.3, 0.2), await lab.spot(0.75, 0.6), await lab.spot(0.98, 0.4));
  assert.ok(!(await isExplained(lab)));
  await lab.press("Reveal");
  assert.match(await lab.text(".why"), /Even the true curve/);
  await lab.press("Next");
  await answer(lab, 2);
  await lab.page.focus('input[type="range"][name="degree"]');
  await lab.key(...Array(5).fill("ArrowRight"));
  assert.ok(!(await isExplained(lab)));
  await lab.key("ArrowRight");
  assert.match(await lab.text(".why"), /R² is 1\.000/);
  await lab.close();
});

test("a wrong answer stands, and gets its own explanation once the task is done", async () => {
  const lab = await site.open("", phone);
  await start(lab, "How good is the fit?");
  await answer(lab, 0);
  await lab.page.locator(".answer").nth(1).dispatchEvent("click");
  assert.doesNotMatch(await lab.text(".lesson"), /Only in name/);
  await lab.page.locator(".task").getByText("Intercept", { exact: true }).last().tap();
  assert.match(await lab.text(".why"), /^Not quite\.\s+Only in name/);
  assert.match(await lab.text(".answer.wrong"), /it is a square/);
  assert.match(await lab.text(".correction"), /worse than the mean/);
  await lab.close();
});

test("a button in the text plays its move", async () => {
  const lab = await site.open();
  await start(lab, "How good is the fit?");
  for (let step = 1; step <= 3; step++) {
    await answer(lab, 0);
    await lab.press("Show me");
    await lab.press("Next");
  }
  await answer(lab, 1);
  await lab.press("Set II");
  assert.equal((await lab.link()).get("set"), "anscombe2");
  assert.ok(!(await isExplained(lab)));
  await lab.press("Set IV");
  assert.match(await lab.text(".why"), /Anscombe/);
  await lab.close();
});

test("a term opens the glossary at its entry", async () => {
  const lab = await site.open();
  await start(lab, "What is the best line?");
  await lab.press("residual");
  assert.match(await lab.text(".menu .verdict"), /^Residual\s+A point’s vertical miss/);
  assert.match(await lab.text(".menu"), /Notation/);
  await lab.close();
});

test("a reload keeps the step and the progress, and Leave brings back the student's scene", async () => {
  const lab = await site.open("x=1,2,5&y=3,1,4&degree=2");
  await start(lab, "What is the best line?");
  await answer(lab, 2);
  await lab.press("Show me");
  await lab.press("Next");
  await lab.reload();
  assert.equal(await lab.text(".lesson h2"), "Why vertical?");
  await lab.press("Leave");
  assert.deepEqual(await lab.points(), { x: [1, 2, 5], y: [3, 1, 4] });
  assert.equal((await lab.link()).get("degree"), "2");
  await lab.reload();
  await lab.press("Lessons");
  assert.match(await listed(lab, "What is the best line?"), /step 2 of 5/);
  await lab.close();
});

test("the lecture opens, and PageDown steps through it", async () => {
  const lab = await site.open("", { viewport: { width: 1024, height: 768 } });
  await lab.press("Lessons");
  await lab.press(/50-minute lecture/);
  await lab.press("Present");
  const source = readFileSync(new URL("../lecture.md", folder), "utf8");
  for (const [, title] of source.matchAll(/^- \[(.+?)\]/gm)) {
    assert.equal(await lab.text(".scene-title"), title);
    await lab.key("PageDown");
  }
  await lab.close();
});
