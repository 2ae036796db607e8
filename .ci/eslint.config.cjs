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

module.exports = [require("@eslint/js").configs.recommended, { languageOptions: { sourceType: "commonjs", globals } }];
