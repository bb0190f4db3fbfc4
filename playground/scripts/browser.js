// Starts the browsers that are installed, headless. Both drivers turn off telemetry and background networking.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

/** Returns the program that an environment variable names, or else the first of some names that is on PATH. */
function find(variable, names) {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] || onPath.find((path) => existsSync(path));
  if (!path) throw new Error(`there is no ${names[0]} on PATH: install it, or set ${variable} to the browser's path`);
  return path;
}

export function launchChromium() {
  return chromium.launch({
    executablePath: find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
    // No name resolves, so nothing but the site's own address can be reached.
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}

/** Playwright drives only its own build of Firefox, so Puppeteer drives the one that people have. */
export function launchFirefox() {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: find("FIREFOX", ["firefox", "firefox-esr"]),
    extraPrefsFirefox: { "network.dns.disabled": true, "network.connectivity-service.enabled": false },
  });
}
