import js from "@eslint/js";
import globals from "globals";

// The program's strings must stay text, so nothing may hand a string to the HTML parser.
const parsers = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-restricted-properties": ["error", ...parsers] },
  },
  { files: ["tests/browser/*.js"], languageOptions: { globals: globals.node } },
];
