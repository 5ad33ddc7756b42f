// The rules of the exported pages and their tests, applied to this folder.
import shared from "../.ci/browser/eslint.config.js";

const HERE = { "src/**/*.js": ["page/**/*.js"], ".ci/**/*.js": ["*.js", "tests/*.js"] };

export default [
  { ignores: ["target", "dist"] },
  ...shared.map((entry) => (entry.files ? { ...entry, files: entry.files.flatMap((files) => HERE[files] ?? files) } : entry)),
];
