// axe-core on every view, menu and lesson: light and dark, on a laptop and a phone.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import axe from "axe-core";
import { laptop, launch, phone, views } from "./harness.js";
import { illegibleText } from "./legibility.js";

const site = await launch();
after(site.close);

const lessons = readdirSync(new URL("../../src/lessons/text", import.meta.url)).map((name) => name.replace(/^\d+-|\.md$/g, ""));

async function audit(lab, place) {
  await lab.settled();
  const { violations } = await lab.page.evaluate(() => window.axe.run({ rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] }));
  lab.errors.push(...violations.map(({ id, nodes }) => `${place}: ${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary.slice(0, 260)}`));
  const faults = await lab.page.evaluate(illegibleText);
  lab.errors.push(...faults.map((fault) => `${place}: ${fault}`));
}

for (const [device, options, colorScheme] of [["laptop", laptop, "light"], ["laptop", laptop, "dark"], ["phone", phone, "light"], ["phone", phone, "dark"]]) {
  const open = (fragment) => site.open(fragment, { ...options, colorScheme, before: (page) => page.addInitScript(axe.source) });

  test(`every view and menu passes on a ${device}, ${colorScheme}`, async () => {
    const lab = await open("");
    await audit(lab, "first screen");
    for (const view of views) {
      await lab.visit(`x=1,2,3,4,5,6,7,8&y=1,3,2,5,4,7,9,8&degree=1&weight=1&pin=degree=2%26data=same&panel=${view}`);
      await audit(lab, view);
    }
    await lab.visit("panel=descent&degree=banana");
    await lab.press(/^Enlarge “/);
    await audit(lab, "an enlarged figure, and an error");
    await lab.visit("v=1&degree=4");
    const menus = device === "phone" ? [["More"], ["More", "Layers"], ["More", "All views"]] : [["Layers"], ["Share"], ["All views"], ["Present"]];
    for (const buttons of [["Lessons"], [/Noisy sine/], ...menus]) {
      for (const button of buttons) await lab.press(button);
      await audit(lab, buttons.at(-1));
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
  await lab.type("LWR τ, typed", 0.3);
  assert.equal((await lab.link()).get("tau"), "0.3");
  assert.ok((await lab.page.evaluate(() => document.documentElement.scrollWidth)) <= 683);
  await lab.close();
});
