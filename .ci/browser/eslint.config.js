import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-unused-expressions": "error" } },
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  // Tests run in Node, and hand functions to the browser.
  { files: [".ci/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
