// Run from the repository's root, which the patterns are relative to.

import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  {
    files: ["src/http/page/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Build elements, and set their text." })),
      ],
    },
  },
  {
    files: ["src/http/page/**/*.js"],
    ignores: ["**/api.js"],
    rules: {
      "no-restricted-globals": [
        "error",
        ...["fetch", "EventSource", "XMLHttpRequest"].map((name) => ({
          name,
          message: "Go through api.js.",
        })),
      ],
    },
  },
  // The tests also hold functions that run in the browser.
  { files: ["tests/page/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
