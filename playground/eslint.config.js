import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const readsMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "srcdoc"];

export default defineConfig(
  { ignores: ["dist"] },
  { files: ["**/*.js"], extends: [typescript.configs.strict] },
  {
    files: ["src/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "no-restricted-properties": [
        "error",
        ...readsMarkup.map((property) => ({ property, message: "A program's text must never be read as markup." })),
      ],
    },
  },
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-unreachable": "error" } },
);
