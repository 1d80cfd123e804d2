// Has the program write a page, and opens it in Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "statewalk-pages-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  // Chromium cannot start its sandbox as root.
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
/** Errors in a page, and whatever it tried to fetch. @type {string[]} */
const complaints = [];

afterEach(() => assert.deepEqual(complaints.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** The page that `statewalk COMMAND --html -` prints. @param {string} command @param {string} [input] */
export function pageOf(command, input = "") {
  const options = { input, maxBuffer: 1 << 28, encoding: /** @type {const} */ ("utf8") };
  const run = spawnSync(process.env.STATEWALK ?? "statewalk", [...command.split(" "), "--html", "-"], options);
  assert.equal(run.status, 0, run.stderr);
  return run.stdout;
}

/** @param {string} html */
export async function open(html) {
  const path = join(folder, "page.html");
  const address = pathToFileURL(path).href;
  writeFileSync(path, html);
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("request", (request) => request.url() === address || complaints.push(request.url()));
  await page.goto(address);
  return page;
}
