// Opens exported pages offline in Debian's Chromium or Firefox, and fails the process on any error in them.
import puppeteer from "puppeteer-core";

/** Firefox has WebGL only with a display, so it is not headless. */
export function launch(name) {
  if (name === "firefox") {
    return puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
      headless: false,
      extraPrefsFirefox: { "webgl.force-enabled": true },
    });
  }
  const rootArguments = process.getuid() === 0 ? ["--no-sandbox"] : [];
  return puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-component-update", ...rootArguments],
  });
}

function fail(text) {
  console.error(text);
  process.exitCode = 1;
}

/** `hidden` lists the WebGL extensions that the page is not to find; "*" is all of them. */
export async function newPage(browser, { hidden = [], allowedErrors = /$^/, ...viewport } = {}) {
  const page = await browser.newPage();
  await page.setViewport({ width: 480, height: 400, ...viewport });
  page.on("pageerror", fail);
  // Browsers report a wrong GL call only as a warning.
  const isGlError = (text) => /GL_INVALID|INVALID_(ENUM|VALUE|OPERATION|FRAMEBUFFER)/.test(text);
  page.on("console", (message) => {
    const text = message.text();
    if ((message.type() === "error" || isGlError(text)) && !allowedErrors.test(text)) fail(text);
  });
  page.on(
    "request",
    (request) =>
      request.isNavigationRequest() || /^(data|blob):/.test(request.url()) || fail(`it fetches ${request.url()}`),
  );
  await page.evaluateOnNewDocument((names) => {
    const prototype = globalThis.WebGL2RenderingContext.prototype;
    const { getExtension, getSupportedExtensions } = prototype;
    const isHidden = (name) => names.includes(name) || names.includes("*");
    prototype.getExtension = function (name) {
      return isHidden(name) ? null : getExtension.call(this, name);
    };
    prototype.getSupportedExtensions = function () {
      return getSupportedExtensions.call(this).filter((name) => !isHidden(name));
    };
  }, hidden);
  return page;
}

/** Calls a method of the page's `limen`. */
export function call(page, method, argument) {
  return page.evaluate(async (name, value) => (await globalThis.limen)[name](value), method, argument);
}
