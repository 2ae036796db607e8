const globals = {
  console: "readonly",
  exports: "writable",
  process: "readonly",
  require: "readonly",
  setImmediate: "readonly",
};

module.exports = [require("@eslint/js").configs.recommended, { languageOptions: { sourceType: "commonjs", globals } }];
