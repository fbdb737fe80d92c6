// Starts a browser through its driver. Selenium is given the driver's address, so Selenium Manager never runs.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Capabilities, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { listen } from "./listen.js";

/** Beyond geckodriver's own preferences, which turn off updates, telemetry and Safe Browsing. */
const QUIET_FIREFOX = {
  "browser.region.network.url": "",
  "datareporting.healthreport.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
  "network.trr.mode": 5,
};

const BROWSERS = {
  firefox: {
    driver: "geckodriver",
    capabilities: { "moz:firefoxOptions": { args: ["--headless"], prefs: QUIET_FIREFOX } },
  },
  // It has no headless mode, and needs a display.
  webkit: { driver: "WebKitWebDriver", capabilities: {} },
};

/** A proxy that hangs up, for whatever a browser would still fetch from elsewhere. */
async function startDeadEnd() {
  const address = await listen(createServer((socket) => socket.destroy()));
  return { proxyType: "manual", httpProxy: address, sslProxy: address, noProxy: ["127.0.0.1"] };
}

/** Keeps profiles and caches out of the user's home. */
function temporaryHome() {
  const home = mkdtempSync(join(tmpdir(), "othello-browser-"));
  process.on("exit", () => rmSync(home, { recursive: true, maxRetries: 5 }));
  return home;
}

export async function launchBrowser(name) {
  assert.ok(Object.hasOwn(BROWSERS, name), "set OTHELLO_BROWSER to firefox or webkit");
  const { driver, capabilities } = BROWSERS[name];
  const home = temporaryHome();
  const { PATH, DISPLAY, XAUTHORITY } = process.env;
  const service = new DriverService.Builder(driver)
    .setLoopback(true)
    .setEnvironment({ PATH, DISPLAY, XAUTHORITY, HOME: home, TMPDIR: home })
    .build();
  const executor = new Executor(new HttpClient(await service.start()));
  const wanted = new Capabilities({ ...capabilities, proxy: await startDeadEnd() });
  return WebDriver.createSession(executor, wanted, () => service.kill());
}
