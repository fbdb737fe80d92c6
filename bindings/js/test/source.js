// These tests run where the package is installed, away from the repository.

import { readFileSync } from "node:fs";
import { join } from "node:path";

export const readSource = (path) => readFileSync(join(process.env.OTHELLO_SOURCE, path), "utf8");

/** The blocks of code in a page of the manual. */
export const examples = (path, language) =>
  [...readSource(path).matchAll(new RegExp("```" + language + "\n(.*?)```", "gs"))].map((match) => match[1]);
