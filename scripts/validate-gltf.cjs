// Prints what Khronos's validator makes of each file, and fails if any has an error.
const fs = require("node:fs");
const path = require("node:path");
const validator = require("gltf-validator");

const WARNING = 1;

async function main(files) {
  for (const file of files) {
    const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
    console.log(`${path.basename(file)}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    for (const issue of issues.messages.filter((issue) => issue.severity <= WARNING).slice(0, 20)) {
      console.log(`  ${issue.code} at ${issue.pointer}: ${issue.message}`);
    }
    if (issues.numErrors > 0) process.exitCode = 1;
  }
}

main(process.argv.slice(2));
