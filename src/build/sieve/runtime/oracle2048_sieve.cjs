// Reads what a sieve is to be for this run. `build/sieve/mod.rs` gives the format.
"use strict";

const fs = require("fs");

const [DEPTHS, SITES] = [32, 16384];

const [pick, given, cut, depths, ...sites] = fs.readFileSync("oracle2048-setting", "utf8").split(" ").map(Number);
const cuts = Array.from({ length: DEPTHS }, (_, nth) => ((depths >> nth) & 1) * cut);
const hot = new Uint8Array(SITES);
sites.forEach((site) => (hot[site] = 1));
let fuel = given;

function tick() {
  if (--fuel < 0) throw new Error("it runs away");
}

// A run that fails ends cleanly, so that a warm runtime stays up.
process.setUncaughtExceptionCaptureCallback(null);
process.setUncaughtExceptionCaptureCallback(() => process.stdout.write("oracle2048-fails"));

module.exports = { pick, cuts, hot, tick };
