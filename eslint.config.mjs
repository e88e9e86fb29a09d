import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: { eqeqeq: "error", "no-shadow": "error", "prefer-const": "error" },
  },
  { files: ["**/supported.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
