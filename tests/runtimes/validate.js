// Prints the Khronos validator's findings as JSON: node validate.js FILE
import { readFile } from "node:fs/promises";

import { validateBytes } from "gltf-validator";

const report = await validateBytes(await readFile(process.argv[2]), { maxIssues: 0 });
console.log(JSON.stringify(report.issues));
