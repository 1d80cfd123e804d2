import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { open, pageOf } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const KNIGHT = "knight trace g2 a8 --engines bfs,a-star";
const [FRONTIER, SOLUTION, CHANGED] = [0xfbc55b, 0xdc2f48, 0xfde9b8];
const [GUESSED, REFUTED, TARGET, WALL, DARK_SOLUTION] = [0xe8ddfb, 0xfcd9dd, 0x17754a, 0x3b4555, 0xff7486];
const HARD_SUDOKU = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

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

/** The knight's page with a committed sample for its data. @param {number} sampled @param {number} [version] */
function sample(sampled, version = sampled) {
  const file = new URL(`../samples/replay-${sampled}.json`, import.meta.url);
  const data = { ...JSON.parse(readFileSync(file, "utf8")), version };
  return open(pageOf(KNIGHT).replace(/(type="application\/json">).*?(<\/script>)/, `$1${JSON.stringify(data)}$2`));
}

/** What the program prints. @param {string} command @param {string} [input] */
function printed(command, input) {
  return execFileSync(process.env.STATEWALK ?? "statewalk", command.split(" "), { input, encoding: "utf8" });
}

/** The heading and the sentence of every frame of the deductions. @param {Page} page */
function told(page) {
  return page.evaluate(() => {
    const text = (/** @type {string} */ selector) => document.querySelector(selector)?.textContent ?? "";
    const frames = [[text(".kind"), text(".caption")]];
    while (text(".kind") !== "Result") {
      document.getElementById("step")?.click();
      frames.push([text(".kind"), text(".caption")]);
    }
    return frames;
  });
}

test("it opens on the results, and steps through the search both ways", async () => {
  const page = await open(pageOf(KNIGHT));
  assert.deepEqual(await page.locator(".result").allInnerTexts(), ["solved, cost 4", "solved, cost 4"]);
  assert.ok(await shows(page, ".picture", SOLUTION));

  await page.click("#step");
  assert.equal(await page.innerText("#clock"), "Result");
  await page.click("#first");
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
  assert.match(await page.innerText("#notice"), /cropped to what was recorded and the target/);
  assert.equal(await page.innerText("#clock"), "Result (recording cut)");
  await page.keyboard.press("Home");
  assert.equal(await page.innerText("#clock"), "0 of 10 (recording cut)");
});

test("the target shows even if no search came near it", async () => {
  const page = await open(pageOf("knight trace a1 cv300 --board infinite --engines bfs --max-nodes 10"));
  assert.ok(await shows(page, ".picture", TARGET));
});

test("the space bar plays and pauses, whatever has the focus", async () => {
  const page = await open(pageOf(KNIGHT));
  await page.selectOption("#speed", "1 step/s");
  for (const control of ["#play", "#first", "#back", "#step", "#slider", "#speed"]) {
    await page.focus(control);
    for (const label of ["Pause", "Play"]) {
      await page.keyboard.press("Space");
      assert.equal(await page.innerText("#play"), label, control);
    }
  }
});

test("the walls of a large map are shaded, and a thin one shows", async () => {
  // Corridors one cell wide fill the top half. The bottom half is open, but for one wall.
  const row = (/** @type {number} */ y) => ".".padEnd(1201, (y < 600 ? y % 2 : y === 901) ? "#" : ".");
  const map = Array.from({ length: 1201 }, (_, y) => row(y)).join("\n");
  const page = await open(pageOf("grid trace --from 0,0 --to 1200,1200 --engines bfs --max-nodes 5", map));
  const reds = await page.locator(".picture").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const column = canvas.getContext("2d")?.getImageData(canvas.width / 2, 10, 1, canvas.height - 20).data ?? [];
    return [...column].filter((_, at) => at % 4 === 0);
  });
  const [wall, floor] = [WALL >> 16, Math.max(...reds)];
  assert.ok(reds.slice(0, 200).every((red) => red > wall + 40 && red < floor - 60), `${reds}`);
  assert.ok([1, 2].includes(reds.slice(260).filter((red) => red < floor - 25).length), `${reds}`);
});

test("it follows dark mode", async () => {
  const page = await open(pageOf(KNIGHT));
  await page.emulateMedia({ colorScheme: "dark" });
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  assert.ok(await shows(page, ".picture", DARK_SOLUTION));
  assert.ok(!(await shows(page, ".picture", SOLUTION)));
});

test("ABC Path plays every sentence of its explanation, up to the solution", async () => {
  for (const difficulty of ["easy", "hard"]) {
    const puzzle = printed(`abc-path generate --seed 5 --difficulty ${difficulty}`);
    /** @type {string[]} */
    const moves = JSON.parse(printed("abc-path solve --explain --json", puzzle)).moves.map((/** @type {{text: string}} */ move) => move.text);
    const solving = moves.slice(0, moves.findIndex((move) => move.startsWith("The grid is full")));
    const frames = await told(await open(pageOf("abc-path trace", puzzle)));
    assert.ok(solving.length > 24);
    assert.deepEqual(frames.slice(1, -1).map(([, sentence]) => sentence), solving);
    assert.match(frames[frames.length - 1][1], difficulty === "easy" ? /without a guess/ : /^The guess that .* leads to a solution/);
  }
});

test("a guess, its dead end and its backtrack each have a frame and a mark", async () => {
  const page = await open(pageOf("sudoku trace --steps 300", HARD_SUDOKU));
  const frames = await told(page);
  const [guess, deadEnd] = ["Guess 1", "Dead end"].map((kind) => frames.findIndex((frame) => frame[0] === kind));
  assert.match(frames[guess][1], /^Suppose that r\dc\d is \d\.$/);
  assert.match(frames[deadEnd].join(": "), /^Dead end: Now (row|column|box) \d cannot/);
  assert.match(frames[deadEnd + 1].join(": "), /^Backtrack: The guess that r\dc\d is \d leads to no solution/);
  assert.match(frames[frames.length - 1][1], /^The recording is cut here\. This is the solution/);
  for (const [time, isGuessed] of [[guess - 1, false], [guess, true]]) {
    await page.fill("#slider", String(time));
    assert.equal(await shows(page, ".picture", GUESSED), isGuessed);
  }
  assert.equal(await page.innerText(".guesses li"), frames[guess][1]);
  await page.fill("#slider", String(deadEnd + 1));
  assert.ok(await shows(page, ".picture", REFUTED));
});

test("mines and queens are reasoned out too", async () => {
  assert.deepEqual((await told(await open(pageOf("mines trace", "???\n121")))).slice(1), [
    ["Guess 1", "Suppose that 0,0 is safe."],
    ["Deduction", "The 1 at 0,1 needs every cell that it has left to be a mine."],
    ["Deduction", "The 2 at 1,1 needs every cell that it has left to be a mine."],
    ["Dead end", "The 1 at 2,1 cannot be right."],
    ["Backtrack", "The guess that 0,0 is safe leads to no solution."],
    ["Guess 1", "Suppose that 0,0 is a mine."],
    ["Deduction", "The 1 at 0,1 has all its mines, so its other cells are safe."],
    ["Deduction", "The 2 at 1,1 needs every cell that it has left to be a mine."],
    ["Result", "The guess that 0,0 is a mine leads to a solution."],
  ]);
  const queens = await told(await open(pageOf("queens trace 3")));
  assert.deepEqual(queens[1], ["Guess 1", "Suppose that the queen of row 1 is in column 1."]);
  assert.match(queens[queens.length - 1][1], /no solution/);
});

test("a constraint puzzle shows its guesses and its backtracking", async () => {
  const page = await open(pageOf("sudoku trace --engines backtracking --steps 40", HARD_SUDOKU));
  await page.click("#engines");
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

test("the sample of each version plays, and a later version is refused", async () => {
  const first = await sample(1);
  assert.equal(await first.innerText(".caption"), "4 steps: 0,0 → 0,1 → 1,1 → 2,1 → 2,2");
  assert.ok(await shows(first, ".picture", WALL));
  assert.equal((await told(await sample(2))).length, 7);
  assert.match(await (await sample(2, 3)).innerText("#notice"), /its data has version 3/);
});
