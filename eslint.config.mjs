import js from "@eslint/js";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "max-lines-per-function": ["error", 80],
    },
  },
  {
    files: ["web/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      // The scripts share one scope, which TypeScript checks as a whole.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({
          property,
          message: "Text must stay text; use html().",
        })),
      ],
    },
  },
  {
    files: ["tests/browser/*.mjs"],
    languageOptions: {
      globals: Object.fromEntries(
        [
          "process",
          "fetch",
          "setTimeout",
          "URL",
          "URLSearchParams",
          "document",
          "getComputedStyle",
          "location",
          "scrollY",
          "innerHeight",
        ].map((name) => [name, "readonly"]),
      ),
    },
    rules: {
      "no-restricted-properties": [
        "error",
        { object: "page", property: "url", message: "It can be out of date; use addressOf()." },
      ],
    },
  },
];
