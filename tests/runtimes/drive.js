// Plays an exported page in headless Chromium, offline: node drive.js PAGE JOBS.json RESULTS.json
// A job is {picture, size, flat, eye} or {script}, as `limen render` and `limen play` take them, or {key, until}.
import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const [file, jobsFile, resultsFile] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
const page = await browser.newPage({ viewport: { width: 320, height: 180 }, offline: true });
const fail = (text) => {
  console.error(text);
  process.exitCode = 1;
};
page.on("pageerror", fail);
page.on("console", (message) => message.type() === "error" && fail(message.text()));
page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || fail(`it fetches ${request.url()}`));
const call = (method, argument) =>
  page.evaluate(async ([name, value]) => (await globalThis.limen)[name](value), [method, argument]);

const results = [];
for (const job of JSON.parse(await readFile(jobsFile))) {
  const url = pathToFileURL(file) + (job.flat ? "?view=flat" : "");
  if (page.url() !== url) await page.goto(url);
  if (job.picture) {
    const { picture, ...stats } = await call("render", job);
    await writeFile(job.picture, Buffer.from(picture.split(",")[1], "base64"));
    results.push(stats);
  } else if (job.script) {
    results.push({ player: await call("play", job.script) });
  } else {
    await call("state");
    await page.keyboard.down(job.key);
    while ((await call("state")).space !== job.until) await page.waitForTimeout(50);
    results.push({ title: await page.title(), heading: await page.textContent("h1"), player: await call("state") });
  }
}
await writeFile(resultsFile, JSON.stringify(results));
await browser.close();
