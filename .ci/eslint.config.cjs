const globals = {
  __dirname: "readonly",
  Buffer: "readonly",
  console: "readonly",
  exports: "writable",
  process: "readonly",
  require: "readonly",
  Response: "readonly",
  setImmediate: "readonly",
  structuredClone: "readonly",
};

module.exports = [
  require("@eslint/js").configs.recommended,
  { languageOptions: { sourceType: "commonjs", globals } },
  {
    files: ["**/*.jsx"],
    languageOptions: { sourceType: "module", parserOptions: { ecmaFeatures: { jsx: true } } },
    // This rule does not see that an element uses its component.
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z][a-z]" }] },
  },
];
