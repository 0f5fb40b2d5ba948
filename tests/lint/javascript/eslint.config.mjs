import js from "@eslint/js";

export default [
    js.configs.recommended,
    {
        // Qt 5.15 has Chromium 87.
        languageOptions: { ecmaVersion: 2020, sourceType: "script" },
        // The files are joined into one script, and TypeScript knows which names that and the browser define.
        rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }], eqeqeq: "error", "no-eval": "error" },
    },
];
