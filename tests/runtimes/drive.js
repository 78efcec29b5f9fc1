// Plays an exported page: node drive.js PAGE JOBS.json RESULTS.json [chromium | firefox]
// A job is {picture, size, flat, eye, hidden}, {script} or {walk}, as `limen render` and `limen play` take them.
import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";

import { call, launch, newPage } from "./browser.js";

const [file, jobsFile, resultsFile, browserName] = process.argv.slice(2);
const browser = await launch(browserName);
const results = [];
let page;
let opened;
for (const job of JSON.parse(await readFile(jobsFile))) {
  const url = pathToFileURL(file) + (job.flat ? "?view=flat" : "");
  if (opened !== url + job.hidden) {
    await page?.close();
    page = await newPage(browser, { hidden: job.hidden, width: 64, height: 64 });
    await page.goto(url);
    opened = url + job.hidden;
  }
  if (job.picture) {
    const { picture, ...stats } = await call(page, "render", job);
    await writeFile(job.picture, Buffer.from(picture.split(",")[1], "base64"));
    const glError = await page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getError());
    if (glError) throw new Error(`WebGL error ${glError}`);
    results.push(stats);
  } else {
    await call(page, "state");
    const start = performance.now();
    const state = await (job.script ? call(page, "play", job.script) : call(page, "walk", job.walk));
    results.push({ ...state, milliseconds: performance.now() - start });
  }
}
await writeFile(resultsFile, JSON.stringify(results));
await browser.close();
