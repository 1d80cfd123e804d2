import assert from "node:assert/strict";
import { test } from "node:test";

import { open, pageOf } from "./browser.js";

const BOARDS = "1 2 3 4 5 6 0 7 8\n\n4 1 3 7 2 6 0 5 8\n\n8 6 7 2 5 4 3 0 1\n";
const report = pageOf("tiles compare --engines bfs,a-star,greedy --max-nodes 50000 --timeout 100", BOARDS);

test("a click on a heading sorts by value, a second reverses, and empty cells stay last", async () => {
  const table = (await open(report)).locator("table").last();
  const headings = await table.locator("th").allInnerTexts();
  const sortedBy = async (/** @type {string} */ name) => {
    await table.getByRole("button", { name }).click();
    return table.locator(`td:nth-child(${headings.indexOf(name) + 1})`).allInnerTexts();
  };
  const numbers = (/** @type {string[]} */ texts) => texts.map((text) => Number(text.replaceAll(",", "")));

  const rising = numbers(await sortedBy("expanded"));
  assert.deepEqual(rising, rising.toSorted((a, b) => a - b));
  assert.deepEqual([rising.length, rising.at(-1)], [9, 50000]);
  assert.deepEqual(numbers(await sortedBy("expanded")), rising.toReversed());
  assert.deepEqual([...new Set(await sortedBy("engine"))], ["a-star", "bfs", "greedy"]);
  assert.equal((await sortedBy("cost")).at(-1), "");
  assert.equal((await sortedBy("cost")).at(-1), "");
});

test("the scatter shows any two engines, with stopped searches hollow", async () => {
  const page = await open(report);
  assert.equal(await page.locator("svg:visible").count(), 5);
  assert.equal(await page.locator("#scatter .hollow").count(), 0);
  await page.getByLabel("Second engine").selectOption("bfs");
  assert.equal(await page.locator("#scatter circle").count(), 3);
  assert.equal(await page.locator("#scatter .hollow").count(), 1);
});
