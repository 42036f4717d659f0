// Drives each kind of report in Chromium. LAB is the program that writes them.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(join(tmpdir(), "lab-page-"));
const shell = { cwd: folder, env: { PATH: `${folder}:${process.env.PATH}`, HOME: folder }, stdio: "pipe", encoding: "utf8" };
const lab = (line, ...more) => execFileSync("lab", [...line.split(" "), ...more], shell);
const query = (sql) => JSON.parse(lab("query --format json", sql));
const phone = { viewport: { width: 390, height: 800 }, hasTouch: true, colorScheme: "dark" };
let browser;

before(async () => {
  symlinkSync(resolve(process.env.LAB), join(folder, "lab"));
  browser = await chromium.launch({ executablePath: "/usr/bin/chromium", args: ["--disable-gpu", "--disable-webgl"] });
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

// open fails the test on any error in the page, and on any request beyond the file itself.
async function open(t, file, options = {}) {
  const [name, hash = ""] = file.split("#");
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("request", (request) => /^(data|file):/.test(request.url()) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${pathToFileURL(join(folder, name))}#${hash}`);
  return page;
}

async function copied(page, button) {
  await button.click();
  await page.getByRole("status").getByText("Copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

const picture = (canvas) => canvas.evaluate((element) => element.toDataURL());

async function changes(page, canvas, act) {
  const earlier = await picture(canvas);
  await act();
  await page.waitForFunction(([element, was]) => element.toDataURL() !== was, [await canvas.elementHandle(), earlier]);
}

// blobs counts the separate shapes on a canvas, which on a board of large cells are its cells.
function blobs(canvas) {
  return canvas.evaluate((element) => {
    const { data, width } = element.getContext("2d").getImageData(0, 0, element.width, element.height);
    const inked = (i) => data[4 * i + 3] > 0;
    return Array.from({ length: data.length / 4 }).filter((_, i) => inked(i) && !inked(i - 1) && !inked(i - width)).length;
  });
}

async function fitsAPhone(t, file) {
  const page = await open(t, file, phone);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(18, 21, 28)");
}

test("a run plays back, and its command makes it again", async (t) => {
  lab("run diehard --name demo");
  lab("report demo -o run.html");
  const page = await open(t, "run.html");
  const canvas = page.locator("#playback canvas");
  await page.getByLabel("Frame").focus();
  await page.keyboard.press("Home");
  for (const { generation, population } of query("SELECT generation, population FROM generations WHERE generation < 4")) {
    assert.equal(await page.locator("output").textContent(), `generation ${generation}: ${population} cells`);
    assert.equal(await blobs(canvas), population);
    await page.keyboard.press("ArrowRight");
  }
  await changes(page, canvas, () => page.getByRole("button", { name: "Play" }).click());
  assert.ok(await page.locator("img").first().evaluate((image) => image.naturalWidth > 0));

  const command = await copied(page, page.locator("header .copy"));
  assert.equal(JSON.parse(execSync(`${command} --json`, shell)).action, "found");
  await fitsAPhone(t, "run.html");
});

test("a large volume is thinned, says so, and turns", async (t) => {
  lab("run clouds --size 130x70x40 --generations 600 --name big");
  lab("report big -o big.html");
  assert.ok(statSync(join(folder, "big.html")).size < 5e6);
  const page = await open(t, "big.html");
  assert.match(await page.locator(".note").first().textContent(), /one generation in every 3, and the last, which is 600/);
  assert.match(await page.locator(".note").last().textContent(), /a block 4 cells on a side/);
  const canvas = page.locator("#playback canvas");
  await changes(page, canvas, () => canvas.press("ArrowLeft"));
  await changes(page, canvas, () => canvas.dragTo(canvas, { targetPosition: { x: 50, y: 50 } }));
});

test("a volume is right-handed", async (t) => {
  writeFileSync(join(folder, "axes.csv"), "x,y,z\n0,0,0\n6,0,0\n0,6,0\n");
  lab("run axes.csv --rule 4555 --generations 0 --name axes");
  lab("report axes -o axes.html");
  const canvas = (await open(t, "axes.html")).locator("#playback canvas");
  await canvas.scrollIntoViewIfNeeded();
  for (const key of [...Array(3).fill("ArrowRight"), ...Array(8).fill("ArrowDown")]) {
    await canvas.press(key);
  }
  const inkedQuarters = await canvas.evaluate((element) => {
    const [w, h] = [element.width / 2, element.height / 2];
    const corners = [[0, 0], [w, 0], [0, h], [w, h]];
    return corners.map(([x, y]) => element.getContext("2d").getImageData(x, y, w, h).data.some((value) => value > 0));
  });
  // From above, with x to the right, y leads up.
  assert.deepEqual(inkedQuarters, [true, false, true, true]);
});

test("a search's gallery has the rarest first, and plays", async (t) => {
  lab("search --soups 300 --name hunt");
  lab("report --search hunt -o hunt.html");
  const page = await open(t, "hunt.html#xq4_153");
  const glider = page.locator("#xq4_153");
  assert.match(await glider.textContent(), /c\/4 diagonal, period 4.*B3\/S23 to B3678\/S0235678/s);
  await changes(page, glider.locator("canvas"), () => {});
  await page.getByRole("button", { name: "Pause" }).click();
  assert.equal(await blobs(glider.locator("canvas")), 5);
  assert.equal(await page.locator("article h3").last().textContent(), "block");
  assert.equal(await page.locator("article").count(), query("SELECT count(*) AS n FROM findings")[0].n);

  assert.match(execSync(await copied(page, glider.getByText("Copy soup")), shell), /glider/);
  const again = execSync(`${await copied(page, page.locator("header .copy"))} --json`, shell);
  assert.deepEqual(JSON.parse(again).map((search) => [search.id, search.soups]), [[1, 300]]);

  await page.getByLabel("Filter: Objects").fill("pond");
  assert.equal(await glider.isVisible(), false);
  await page.evaluate(() => (location.hash = "xs4_33"));
  await page.locator("#xs4_33").waitFor();
  await fitsAPhone(t, "hunt.html");
});

test("a survey's map leads to a rule, and the rule to its ships", async (t) => {
  lab("survey --rule 4555 --rule 5766 --rule 3D2,3/3 --rule 3D9/9 --rule 3D4..6/5 --name bays");
  lab("report --survey bays -o atlas.html");
  const page = await open(t, "atlas.html");
  const rules = () => page.locator("tbody tr:visible td:first-child").allTextContents();
  const byDensity = query("SELECT rule FROM survey_results ORDER BY density DESC").map((row) => row.rule);
  await page.getByRole("button", { name: "density" }).press("Enter");
  assert.deepEqual(await rules(), byDensity);
  await page.getByLabel("Filter: Rules").fill("dies");
  assert.deepEqual(await rules(), ["3D9/9"]);

  await page.locator("svg a", { hasText: "3D5..7/6" }).click();
  const row = page.locator("tr:target:visible");
  assert.match(await row.textContent(), /^3D5..7\/6settles/);
  await row.locator("[data-cards]").press("Enter");
  await page.getByText(/of \d+ in 3D5..7\/6/).waitFor();
  const shown = await page.locator("article:visible h3").allTextContents();
  assert.ok(shown.includes("Bays's 5766 glider") && !shown.includes("Bays's 4555 glider"), shown.join());

  const shared = await open(t, `atlas.html${new URL(page.url()).hash}`);
  assert.deepEqual(await shared.locator("article:visible h3").allTextContents(), shown);
  const plain = await open(t, "atlas.html", { javaScriptEnabled: false });
  assert.equal(await plain.locator("tbody tr:visible").count(), 5);
  await fitsAPhone(t, "atlas.html");
});

test("a sweep has its plots and runs, and users' text stays text", async (t) => {
  const name = `</script><img src=x onerror=alert(1)>"'&`;
  const file = "<b>it's.cells";
  writeFileSync(join(folder, file), "OO.\n.OO\n.O.\n");
  lab("sweep --size 16x16 --size 24x24 --synchrony 0.9 --seed 1..2 --generations 30 --name", name, "--pattern", file);
  lab("report -o sweep.html --sweep", name);
  const page = await open(t, "sweep.html");
  assert.equal(await page.locator("h1").textContent(), `Sweep ${name}`);
  assert.equal(await page.locator("tbody tr").count(), 4);
  assert.equal(await page.locator("b, img:not([src^='data:'])").count(), 0);
  assert.equal(await page.locator("img").count(), 2);
  const command = await copied(page, page.locator("tbody .copy").last());
  assert.equal(JSON.parse(execSync(`${command} --json`, shell)).action, "found");
  const sweep = await copied(page, page.locator("header .copy"));
  assert.equal(JSON.parse(execSync(`${sweep} --json`, shell)).found, 4);
  await fitsAPhone(t, "sweep.html");
});
