import assert from "node:assert/strict";
import { test } from "node:test";

import { open, pageOf } from "./browser.js";

const BOARDS = "1 2 3 4 5 6 0 7 8\n\n4 1 3 7 2 6 0 5 8\n\n8 6 7 2 5 4 3 0 1\n";
const report = pageOf("tiles compare --engines bfs,a-star,greedy --max-nodes 50000 --timeout 100", BOARDS);
/** Every engine with two heuristics. */
const crowded = pageOf("tiles compare --heuristic manhattan,linear-conflict --max-nodes 3000 --repeats 1", BOARDS);

async function onPhone() {
  const page = await open(crowded);
  await page.setViewportSize({ width: 390, height: 800 });
  return page;
}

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
  await page.getByLabel("Second engine").selectOption("greedy");
  assert.equal(await page.locator("#scatter .hollow").count(), 0);
  await page.getByLabel("Second engine").selectOption("bfs");
  assert.equal(await page.locator("#scatter circle").count(), 3);
  assert.equal(await page.locator("#scatter .hollow").count(), 1);
  assert.equal(await page.locator("#scatter .across").textContent(), "time of a-star →");
  assert.equal(await page.locator("#scatter .up").textContent(), "↑ time of bfs");
  assert.match(await page.locator("#ratio").innerText(), /\(.+–.+\) times as long, over the 2 instances/);
});

test("no two curves look alike, and the legend singles one out", async () => {
  const page = await open(crowded);
  const looks = await page.locator("#cactus .legend svg").evaluateAll((samples) =>
    samples.map((sample) => {
      const line = getComputedStyle(sample.children[0]);
      return `${line.stroke} ${line.strokeDasharray}`;
    }),
  );
  assert.equal(new Set(looks.slice(0, 36)).size, 36);
  const button = page.locator("#cactus").getByRole("button", { name: "greedy (manhattan)", exact: true });
  await button.click();
  await page.mouse.move(0, 0);
  assert.match((await page.locator("#cactus g:not(.dimmed)").textContent()) ?? "", /^greedy \(manhattan\): /);
  await button.click();
  await page.mouse.move(0, 0);
  assert.equal(await page.locator(".dimmed").count(), 0);
});

test("on a phone every label is legible, and the page is no wider than the screen", async () => {
  const page = await onPhone();
  const sizes = await page.locator("svg:visible text").evaluateAll((labels) =>
    labels.map((label) => parseFloat(getComputedStyle(label).fontSize) * (/** @type {SVGTextElement} */ (label).getScreenCTM()?.a ?? 0)),
  );
  assert.ok(sizes.length > 100 && Math.min(...sizes) >= 11, `${Math.min(...sizes)} px`);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("a tap near a point tells its name", async () => {
  const page = await onPhone();
  const point = page.locator("#scatter .point").last();
  await point.scrollIntoViewIfNeeded();
  const { x, y } = (await point.boundingBox()) ?? assert.fail();
  await page.locator("#scatter svg").dispatchEvent("click", { clientX: x + 10, clientY: y - 5 });
  assert.match(await page.locator("#scatter output").innerText(), /^8 6 7 2 5 4 3 0 1: .+ against /);
});

test("the instance and the engine stay in view, side by side, as the table scrolls", async () => {
  const table = (await onPhone()).locator(".scroll").last();
  await table.scrollIntoViewIfNeeded();
  await table.evaluate((box) => box.scrollTo(400, 0));
  await table.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const [instance, engine] = await table.locator("td").evaluateAll((cells) =>
    cells.slice(0, 2).map((cell) => cell.getBoundingClientRect().toJSON()),
  );
  assert.ok(instance.left >= 0 && Math.abs(engine.left - instance.right) < 1 && engine.right < 280);
});

test("the anytime plot shows one instance at a time", async () => {
  const page = await open(pageOf("tiles compare --engines anytime-a-star", "8 6 7 2 5 4 3 0 1\n\n6 4 7 8 5 0 3 2 1\n"));
  await page.getByLabel("Instance", { exact: true }).selectOption({ index: 1 });
  assert.equal(await page.locator("#anytime [role=img]:visible").getAttribute("aria-label"), "6 4 7 8 5 0 3 2 1");
});

test("warnings of one kind share a box", async () => {
  const stats = { expanded: 1, generated: 1, reopened: 0, seconds: 1, peak_bytes: 1 };
  const rest = { timing: { runs: 1, fastest: 1, slowest: 1 }, place: { suite: "", case: 1, cases: 1, engines: 1 } };
  const line = JSON.stringify({ format: 1, instance: "a", engine: "b", guarantee: "least-cost", status: "solved", stats, ...rest });
  const box = (await open(pageOf("report", `${line}\n`.repeat(40)))).locator("details");
  assert.match(await box.innerText(), /^Duplicate: .* and 38 more$/);
  await box.locator("summary").click();
  assert.equal(await box.locator("li:visible").count(), 38);
});

test("in dark mode the plots' text is light on a dark card", async () => {
  const page = await open(report);
  await page.emulateMedia({ colorScheme: "dark" });
  const [card, ...inks] = await page.locator("#cactus, svg text").evaluateAll((parts) =>
    parts
      .toSorted((a, b) => Number(b.id === "cactus") - Number(a.id === "cactus"))
      .map((part) => Number(getComputedStyle(part)[part.id ? "backgroundColor" : "fill"].match(/\d+/)?.[0])),
  );
  assert.ok(card < 50 && inks.length > 0 && Math.min(...inks) > 140);
});
