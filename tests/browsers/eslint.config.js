import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  // The tests also hold functions that run in the browser.
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
