import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build/", "build-*/"] },
  js.configs.recommended,
  { files: ["tests/**/*.js"], languageOptions: { globals: { process: false, console: false, Buffer: false, performance: false, document: false } } },
  ...typescript.config({
    files: ["resources/web/*.ts"],
    extends: typescript.configs.strictTypeChecked,
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": "error" },
  }),
];
