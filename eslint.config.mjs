// Lints the workshop's scripts. A page's scripts are joined into one, so they share their top-level names.

import { readdirSync, readFileSync } from "node:fs";
import js from "@eslint/js";
import globals from "globals";

const ASSETS = "core/tidewar/present/pages/assets";
const SHARED = /^(workshop\/|table\/|panels\/|common|timeline|play\/server).*\.js$/;

const declared = readdirSync(ASSETS, { recursive: true })
  .filter((name) => SHARED.test(name.replaceAll("\\", "/")))
  .flatMap((name) => [...readFileSync(`${ASSETS}/${name}`, "utf8").matchAll(/^(?:const|let|class|(?:async )?function) ([\w$]+)/gm)]);

export default [
  {
    files: [`${ASSETS}/workshop/*.js`],
    languageOptions: {
      sourceType: "script",
      globals: { ...globals.browser, ...Object.fromEntries(declared.map(([, name]) => [name, "readonly"])) },
    },
    rules: {
      ...js.configs.recommended.rules,
      "no-redeclare": ["error", { builtinGlobals: false }],
      "no-unused-vars": ["error", { vars: "local" }],
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
      eqeqeq: ["error", "smart"],
      "prefer-const": ["error", { destructuring: "all" }],
    },
  },
];
