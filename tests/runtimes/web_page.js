// Plays the export of kBellYard as a player would: node web_page.js PAGE (chromium | firefox) SCENARIO
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";

import { call, launch, newPage } from "./browser.js";

const [file, browserName, scenario] = process.argv.slice(2);
const url = pathToFileURL(file).href;
const browser = await launch(browserName);

async function open(options, prepare) {
  const page = await newPage(browser, options);
  if (prepare) await page.evaluateOnNewDocument(prepare);
  await page.goto(url);
  return page;
}

const textOf = (page, selector) => page.$eval(selector, (element) => element.textContent);
const untilScreen = (page, screen) => page.waitForSelector(`body[data-screen=${screen}]`);
const untilText = (page, selector, text) =>
  page.waitForFunction((query, wanted) => document.querySelector(query).textContent === wanted, {}, selector, text);
/** `condition` is an expression in `state`, which is what `limen.state()` returns. */
const untilState = (page, condition) =>
  page.waitForFunction(`limen.then((api) => api.state()).then((state) => ${condition})`);
const frames = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));

async function holdUntil(page, key, wait) {
  await page.keyboard.down(key);
  await wait();
  await page.keyboard.up(key);
}

const scenarios = {
  async keyboard() {
    const page = await open();
    await untilScreen(page, "title");
    assert.equal(await page.title(), "<i>Bell</i> & yard");
    assert.equal(await textOf(page, "h1"), "<i>Bell</i> & yard");
    assert.match(await textOf(page, "#controls"), /W A S Dwalk.*Euse/);
    assert.doesNotMatch(await textOf(page, "#controls"), /portal/);
    await frames(page);
    assert.equal((await call(page, "state")).seconds, 0);

    await page.keyboard.press("Enter");
    await untilText(page, "#prompt-text", "Out of reach");
    // The key in W's place on a French keyboard.
    const sendZ = (type) =>
      page.evaluate((name) => dispatchEvent(new KeyboardEvent(name, { key: "z", code: "KeyW" })), type);
    await sendZ("keydown");
    await untilText(page, "#prompt-text", "Ring <b>the</b> bell");
    await sendZ("keyup");
    assert.ok(await page.$("#crosshair[data-state=usable]"));
    await page.keyboard.press("e");
    await untilText(page, "#notices", "<img src=x> rang");

    await holdUntil(page, "d", () => untilScreen(page, "ended"));
    assert.equal(await textOf(page, "#ending-text"), "</script> out");
    const [minutes, seconds] = (await textOf(page, "#ending-time")).split(":").map(Number);
    assert.ok(Math.abs(minutes * 60 + seconds - (await call(page, "state")).finished) < 0.051);
    await page.click("#play-again");
    await untilScreen(page, "playing");
    const { finished, counters, position } = await call(page, "state");
    assert.deepEqual([finished, counters, position], [undefined, undefined, [0, 0, 0]]);
  },

  async mouse() {
    const page = await open();
    await untilScreen(page, "title");
    await page.mouse.click(20, 20);
    await page.waitForFunction(() => document.pointerLockElement);
    await page.evaluate(() => dispatchEvent(new MouseEvent("mousemove", { movementX: 1500 })));
    await untilText(page, "#prompt-text", "Pick up");
    for (const condition of ["state.holding === 'crate'", "!state.holding && state.bodies.crate.position[2] > 3"]) {
      await page.mouse.down();
      await page.mouse.up();
      await untilState(page, condition);
    }
    await page.evaluate(() => document.exitPointerLock());
    await untilScreen(page, "paused");
  },

  async settings() {
    const page = await open();
    await untilScreen(page, "title");
    await page.click("#open-settings");
    // From Play, down to each setting in turn.
    for (const key of ["Down", "Right", "Right", "Down", "Right", "Down", "Right", "Down"])
      await page.keyboard.press(`Arrow${key}`);
    await page.keyboard.press(" ");
    await page.click("#full-screen");
    await page.waitForFunction(() => document.fullscreenElement);
    await page.reload();
    await untilScreen(page, "title");
    const values = await page.$$eval("#settings :is(input, select)", (all) =>
      all.map((control) => (control.type === "checkbox" ? control.checked : control.value)),
    );
    assert.deepEqual(values, ["1.2", "75", "low", true, true]);
    await page.click("#play");
    await page.waitForFunction(() => document.fullscreenElement);
    await holdUntil(page, "ArrowUp", () => untilState(page, "state.forward[1] < -0.1"));

    await page.keyboard.press("p");
    await untilScreen(page, "paused");
    const { seconds } = await call(page, "state");
    await frames(page);
    assert.equal((await call(page, "state")).seconds, seconds);
  },

  async gamepad() {
    const page = await open({}, () => {
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
      globalThis.pad = { mapping: "standard", axes: [0.1, 0, 0, 0], buttons };
      navigator.getGamepads = () => [null, globalThis.pad];
    });
    const press = async (button) => {
      for (const pressed of [true, false]) {
        await page.evaluate((index, value) => (globalThis.pad.buttons[index].pressed = value), button, pressed);
        await frames(page);
      }
    };
    const setAxes = (axes) => page.evaluate((values) => (globalThis.pad.axes = values), axes);
    await untilScreen(page, "title");
    await press(0);
    await untilState(page, "state.seconds > 0.3");
    assert.deepEqual((await call(page, "state")).position, [0, 0, 0], "it neither drifts nor jumps");
    await setAxes([0, -1, 0, 0]);
    await untilText(page, "#prompt", "XRing <b>the</b> bell");
    await press(2);
    await untilState(page, "state.counters?.rings === 1");
    await setAxes([0, 0, 0, -1]);
    await untilState(page, "state.forward[1] > 0.3");
    await press(9);
    await untilScreen(page, "paused");
    assert.match(await textOf(page, "#controls"), /Left stick/);
    await setAxes([0, 0, 0, 0]);
    await press(13);
    await press(0);
    await untilState(page, "state.position[2] === 0");
  },

  async touch() {
    const page = await open({ isMobile: true, hasTouch: true });
    await untilScreen(page, "title");
    await page.tap("#play");
    const thumb = await page.touchscreen.touchStart(100, 300);
    await thumb.move(100, 250);
    await untilText(page, "#prompt", "UseRing <b>the</b> bell");
    await page.tap("#touch-use");
    await untilState(page, "state.counters?.rings === 1");
    await thumb.end();
    const finger = await page.touchscreen.touchStart(300, 100);
    await finger.move(400, 100);
    await finger.end();
    await untilState(page, "Math.abs(state.forward[0] - 0.5) < 0.01");
    await page.tap("#touch-pause");
    await untilScreen(page, "paused");
  },

  /** The sandbox also denies storage and pointer lock. */
  async iframe() {
    const outer = file.replace("page.html", "outer.html");
    const frameTag = `<iframe src="page.html" sandbox="allow-scripts" width="440" height="300"></iframe>`;
    await writeFile(outer, `<body style="margin: 320px 0 0; height: 3000px; width: 3000px">${frameTag}`);
    const page = await newPage(browser, { allowedErrors: /pointer.?lock/i });
    await page.goto(pathToFileURL(outer).href);
    const frame = await (await page.$("iframe")).contentFrame();
    await untilScreen(frame, "title");
    assert.equal(await page.evaluate(() => document.activeElement.tagName), "BODY");
    await page.evaluate(() => scrollTo(0, 300));
    await page.mouse.click(10, 30);
    const keys = ["ArrowDown", "ArrowRight", "ArrowDown", "PageDown", "End", " ", "Home", "PageUp", "ArrowUp"];
    for (const screen of ["playing", "paused"]) {
      await untilScreen(frame, screen);
      for (const key of keys) {
        await page.keyboard.press(key);
        await frames(page);
        assert.deepEqual(await page.evaluate(() => [scrollX, scrollY]), [0, 300], `${key} while ${screen}`);
      }
      await page.keyboard.press("p");
    }
    await untilScreen(frame, "playing");
    await page.mouse.move(100, 100);
    await page.mouse.down();
    await page.mouse.move(400, 100, { steps: 5 });
    await untilState(frame, "state.forward[0] > 0.2");
  },

  async lostContext() {
    const page = await open();
    const picture = async () => (await call(page, "render", { size: [64, 64] })).picture;
    const before = await picture();
    await holdUntil(page, "w", () => untilState(page, "state.position[2] < -1"));
    await page.evaluate(() => {
      globalThis.loser = document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context");
      globalThis.loser.loseContext();
    });
    await untilScreen(page, "loading");
    await page.evaluate(() => globalThis.loser.restoreContext());
    await untilScreen(page, "playing");
    assert.equal(await picture(), before);
    await untilState(page, `state.position[2] < -1 && state.seconds > ${(await call(page, "state")).seconds}`);
  },

  async noWebGl() {
    const page = await open({}, () => {
      HTMLCanvasElement.prototype.getContext = () => null;
    });
    await untilScreen(page, "failed");
    assert.match(await textOf(page, "#status"), /^This game needs WebGL 2/);
  },

  /** Frame times are scripted, as on a device whose time is in pixels, and then on one that is held to 30 Hz. */
  async resolution() {
    const page = await open({ width: 200, height: 100 }, () => {
      const request = requestAnimationFrame;
      let now = 0;
      globalThis.frameMs = (pixels) => pixels / 200;
      globalThis.requestAnimationFrame = (callback) =>
        request(() => {
          const { width, height } = document.querySelector("canvas");
          callback((now += Math.max(globalThis.frameMs(width * height), 1000 / 60)));
        });
    });
    // It polls on a timer, since a frame callback would advance the scripted clock.
    const untilWidth = (min, max) =>
      page.waitForFunction(`((width) => width >= ${min} && width <= ${max})(document.querySelector("canvas").width)`, {
        polling: 50,
      });
    await untilScreen(page, "title");
    await page.keyboard.press("Enter");
    await untilWidth(70, 92);
    await page.evaluate(() => (globalThis.frameMs = () => 0));
    await untilWidth(200, 200);
    await page.evaluate(() => (globalThis.frameMs = () => 1000 / 30));
    await untilWidth(1, 150);
    await untilWidth(200, 200);
  },

  /** The server sends all but the end of the page, and then breaks off. */
  async loading() {
    const bytes = await readFile(file);
    let response;
    const server = createServer((_, reply) => (response = reply).write(bytes.subarray(0, bytes.length * 0.7)));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    const page = await newPage(browser);
    const navigation = page.goto(`http://127.0.0.1:${server.address().port}/`);
    await page.waitForFunction(() => document.querySelector("progress")?.value > 0.2);
    assert.equal(await textOf(page, "#status"), "Loading…");
    response.end();
    await navigation;
    await untilText(page, "#status", "The page did not download completely. Please reload it.");
    server.close();
  },

  async badCalls() {
    const page = await open();
    await assert.rejects(call(page, "play", [{}, { jmup: true }]), /step 2: 'jmup' is not a key/);
    await assert.rejects(call(page, "play", [{ seconds: "1" }]), /'seconds' must be from 0/);
    await assert.rejects(call(page, "play"), /must be a list/);
    await assert.rejects(call(page, "walk", "gone"), /no walk 'gone'/);
    await assert.rejects(call(page, "render", { size: [0, 1] }), /size takes/);
    const eye = { space: "gone", position: [0, 0, 0], rotation: [0, 0, 0] };
    await assert.rejects(call(page, "render", { size: [8, 8], eye }), /no space 'gone'/);
    assert.equal((await call(page, "play", [{ seconds: 1 }])).seconds, 1);
  },
};

try {
  await scenarios[scenario]();
  console.log("passed");
} finally {
  await browser.close();
}
