// Makes a folder for any static host: the board page, with the engine in the service's place.

import { cpSync, existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { PACKAGE, buildEngine } from "./engine.js";

/** A static host sends no policy, so the page carries its own. */
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob:; base-uri 'none'";
const HEAD = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <script defer src="assets/opened-from-disk.js"></script>
    <title>`;

/** @param {string} fault */
function refuse(fault) {
  console.error(fault);
  process.exit(2);
}

const [name, ...more] = process.argv.slice(2);
if (!name || name.startsWith("-") || more.length > 0) refuse("usage: node bindings/js/build/site.js FOLDER");
const site = resolve(name);
const [index, engine] = [join(site, "index.html"), join(site, "assets/engine")];
if (existsSync(site) && !existsSync(engine) && readdirSync(site).some((file) => !file.startsWith(".")))
  refuse(`${site} holds other files; name a new folder, an empty one, or one that this command made`);

buildEngine(engine);
cpSync(join(PACKAGE, "../../src/http/page"), site, { recursive: true });
cpSync(join(PACKAGE, "site"), join(site, "assets"), { recursive: true });
const page = readFileSync(index, "utf8");
writeFileSync(index, page.replace("<title>", HEAD).replace("Loading…", "Fetching the engine…"));
console.log(`The board is in ${site}. Put that folder on any web host.`);
