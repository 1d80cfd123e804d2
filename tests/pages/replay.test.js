import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { open, pageOf } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const KNIGHT = "knight trace g2 a8 --engines bfs,a-star";
const [FRONTIER, SOLUTION, CHANGED] = [0xfbc55b, 0xdc2f48, 0xfde9b8];

/** Whether the first such canvas has a pixel of this colour. @param {Page} page @param {string} canvas @param {number} colour */
function shows(page, canvas, colour) {
  return page.locator(canvas).first().evaluate((/** @type {HTMLCanvasElement} */ element, wanted) => {
    const bytes = element.getContext("2d")?.getImageData(0, 0, element.width, element.height).data ?? [];
    for (let at = 0; at < bytes.length; at += 4) {
      if (((bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2]) === wanted) return true;
    }
    return false;
  }, colour);
}

/** The knight's page with the committed sample for its data. @param {number} version */
function sample(version) {
  const data = { ...JSON.parse(readFileSync(new URL("../samples/replay-1.json", import.meta.url), "utf8")), version };
  return open(pageOf(KNIGHT).replace(/(type="application\/json">).*?(<\/script>)/, `$1${JSON.stringify(data)}$2`));
}

test("it opens on the results, and steps through the search both ways", async () => {
  const page = await open(pageOf(KNIGHT));
  assert.deepEqual(await page.locator(".result").allInnerTexts(), ["solved, cost 4", "solved, cost 4"]);
  assert.ok(await shows(page, ".picture", SOLUTION));

  await page.click("#step");
  await page.click("#step");
  assert.equal(await page.innerText(".counts"), "1 expanded · 4 on the frontier");
  assert.equal(await page.innerText(".caption"), "Expands g2 at depth 0.");
  assert.ok(await shows(page, ".picture", FRONTIER));
  assert.ok(!(await shows(page, ".picture", SOLUTION)));

  await page.keyboard.press("ArrowRight");
  assert.equal(await page.inputValue("#slider"), "2");
  await page.click("#back");
  assert.equal(await page.inputValue("#slider"), "1");
});

test("a click on the slider moves every pane", async () => {
  const page = await open(pageOf(KNIGHT));
  await page.click("#slider");
  const [clock, end] = [await page.inputValue("#slider"), await page.getAttribute("#slider", "max")];
  assert.ok(Math.abs(Number(clock) - Number(end) / 2) <= 1, `${clock} of ${end}`);
  assert.match(await page.innerText(".counts"), new RegExp(`^${clock} expanded`));
  assert.deepEqual(await page.locator(".result").allInnerTexts(), ["", "solved, cost 4"]);
});

test("it plays, pauses, and stops at the end", async () => {
  const page = await open(pageOf(KNIGHT));
  await page.click("#play");
  await page.getByText("Expands").first().waitFor();
  await page.getByRole("button", { name: "Pause" }).click();
  const paused = await page.inputValue("#slider");
  await page.waitForTimeout(600);
  assert.equal(await page.inputValue("#slider"), paused);

  await page.selectOption("#speed", "100 steps/s");
  await page.click("#play");
  await page.locator("#clock", { hasText: "Result" }).waitFor();
  assert.equal(await page.innerText("#play"), "Play");
});

test("a cut recording and a cropped board say so", async () => {
  const page = await open(pageOf("knight trace a1 z40 --board infinite --engines bfs --steps 10"));
  assert.match(await page.innerText(".pane .notice"), /cut after 10 of [\d,]+ expansions/);
  assert.match(await page.innerText("#notice"), /cropped/);
});

test("a constraint puzzle shows its guesses and its backtracking", async () => {
  const sudoku = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
  const page = await open(pageOf("sudoku trace --engines backtracking --steps 40", sudoku));
  await page.fill("#slider", "2");
  assert.match(await page.innerText(".caption"), /^Guesses at depth 1: \d+ cells? filled, \d+ candidates? ruled out/);
  assert.ok(await shows(page, ".picture", CHANGED));
  await page.fill("#slider", "40");
  assert.match(await page.innerText(".counts"), /40 expanded · [1-9]\d* backtracks?/);
});

test("a puzzle without a picture shows its tree, and its names stay text", async () => {
  const name = "</script><img/src=x>";
  const page = await open(pageOf("graph trace --from a --to b --engines bfs", `a ${name} 1\n${name} b 1\n`));
  assert.equal(await page.innerText(".caption"), `2 steps: a → ${name} → b`);
  assert.equal(await page.locator("img").count(), 0);
  assert.ok(await page.isHidden(".picture"));
  assert.ok(await shows(page, ".tree", SOLUTION));
});

test("the sample of version 1 plays, and a later version is refused", async () => {
  assert.equal(await (await sample(1)).innerText(".caption"), "4 steps: 0,0 → 0,1 → 1,1 → 2,1 → 2,2");
  assert.match(await (await sample(2)).innerText("#notice"), /its data has version 2/);
});
