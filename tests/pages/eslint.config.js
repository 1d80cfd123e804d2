import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    // A page's scripts share one scope. `tsc` sees all of them, and checks the names.
    files: ["src/**"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off" },
  },
];
