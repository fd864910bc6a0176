// Prints what each entry point of the npm package declares, with the members of each type.
import { readFileSync } from "node:fs";

import ts from "typescript";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const entries = Object.entries(manifest.exports)
  .filter(([, file]) => file.endsWith("js"))
  .map(([name, file]) => [name.replace(".", manifest.name), file.replace(/\.(m?)js$/, ".d.$1ts")]);
const program = ts.createProgram(
  entries.map(([, file]) => file),
  { module: ts.ModuleKind.Node20, noLib: true, types: [] },
);
const checker = program.getTypeChecker();

for (const [entry, file] of entries) {
  const module = checker.getSymbolAtLocation(program.getSourceFile(file));
  for (const symbol of checker.getExportsOfModule(module)) {
    console.log(`${entry} ${symbol.name}`);
    for (const { name } of checker.getDeclaredTypeOfSymbol(symbol).getProperties()) {
      if (/^[a-z]/i.test(name)) console.log(`${entry} ${symbol.name}.${name}`);
    }
  }
}
