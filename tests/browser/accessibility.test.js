// axe-core on every view, menu and lesson: light and dark on a laptop, and dark on a phone.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import axe from "axe-core";
import { laptop, launch, phone } from "./harness.js";

const site = await launch();
after(site.close);

const lessons = readdirSync(new URL("../../src/lessons/text", import.meta.url)).map((name) => name.replace(/^\d+-|\.md$/g, ""));

async function audit(lab, place) {
  await lab.settled();
  const { violations } = await lab.page.evaluate(() => window.axe.run({ rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] }));
  lab.errors.push(...violations.map(({ id, nodes }) => `${place}: ${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary.slice(0, 260)}`));
  const spills = await lab.page.evaluate(() => [document.documentElement, ...document.querySelectorAll(".inspector, .side, .menu")].some((box) => box.scrollWidth > box.clientWidth));
  if (spills) lab.errors.push(`${place}: scrolls sideways`);
}

for (const [device, options, colorScheme] of [["laptop", laptop, "light"], ["laptop", laptop, "dark"], ["phone", phone, "dark"]]) {
  const open = (fragment) => site.open(fragment, { ...options, colorScheme, before: (page) => page.addInitScript(axe.source) });

  test(`every view and menu passes on a ${device}, ${colorScheme}`, async () => {
    const lab = await open("x=1,2,3,4,5,6,7,8&y=1,3,2,5,4,7,9,8&degree=1&weight=1&pin=degree=2%26data=same");
    for (const tab of await lab.page.getByRole("tab").all()) {
      await tab.click();
      const others = await lab.page.locator('[role="tabpanel"] > button').allInnerTexts();
      for (const view of [null, ...others]) {
        if (view) await lab.page.locator('[role="tabpanel"] > button', { hasText: view }).click();
        await lab.page.evaluate(() => scrollTo(0, 0));
        await audit(lab, view ?? (await tab.innerText()));
      }
    }
    await lab.visit("v=1&degree=4");
    for (const menu of ["Lessons", "Layers", ...(device === "phone" ? ["More"] : ["Share", /Noisy sine/, "Present"])]) {
      await lab.press(menu);
      await lab.page.evaluate(() => scrollTo(0, 0));
      await audit(lab, menu);
      await lab.key("Escape");
    }
    await lab.close();
  });

  test(`every lesson's first step passes on a ${device}, ${colorScheme}`, async () => {
    const lab = await open("");
    for (const lesson of lessons) {
      await lab.visit(`lesson=${lesson}`);
      if (await lab.page.locator(".answer").count()) await lab.page.locator(".answer").first().click();
      await lab.press("Show me");
      await lab.page.evaluate(() => scrollTo(0, 0));
      await audit(lab, lesson);
    }
    await lab.close();
  });
}

test("the first screen needs no scrolling at 1024×768, and at 200% zoom everything is in reach", async () => {
  const lab = await site.open("", { viewport: { width: 1024, height: 768 } });
  for (const selector of ['[name="degree"]', '[name="tau"]', ".r2 canvas", '[data-plot="fit"]']) {
    const [right, bottom] = await lab.spot(1, 1, selector);
    assert.ok(right <= 1024 && bottom <= 768, selector);
  }
  await lab.page.setViewportSize({ width: 683, height: 384 });
  await lab.type("Bandwidth τ, typed", 0.3);
  assert.equal((await lab.link()).get("tau"), "0.3");
  assert.ok((await lab.page.evaluate(() => document.documentElement.scrollWidth)) <= 683);
  await lab.close();
});
