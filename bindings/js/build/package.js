// Fills dist/ with the engine and its types.

import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { IN_PACKAGE, PACKAGE, buildEngine } from "./engine.js";

const dist = join(PACKAGE, "dist");
rmSync(dist, { recursive: true, force: true });
buildEngine(dist);
execSync("openapi-typescript ../../openapi.yaml --output dist/openapi.d.ts", IN_PACKAGE);
execSync("tsc", IN_PACKAGE);
