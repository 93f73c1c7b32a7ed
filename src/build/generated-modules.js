// Templates and schemas become code before run time, so that neither compiler is loaded at start-up.
import fs from "node:fs";
import path from "node:path";
import Ajv from "ajv";
import standaloneCode from "ajv/dist/standalone/index.js";
import Handlebars from "handlebars";

function templateModule(file) {
  const options = { strict: true, noEscape: true, knownHelpersOnly: true };
  /** @type {string} */
  const template = Handlebars.precompile(fs.readFileSync(file, "utf8"), options);
  return `import Handlebars from "handlebars/runtime.js";
export default Handlebars.template(${template});`;
}

function validatorModule(file) {
  const folder = path.dirname(file);
  const ajv = new Ajv({
    allErrors: true,
    allowUnionTypes: true,
    verbose: true,
    inlineRefs: false,
    code: { source: true, esm: true },
  });
  for (const name of fs.readdirSync(folder).filter((each) => each.endsWith(".schema.json"))) {
    ajv.addSchema(JSON.parse(fs.readFileSync(path.join(folder, name), "utf8")), name);
  }
  return standaloneCode(ajv, ajv.getSchema(path.basename(file)));
}

/** The JavaScript that stands for an import of `x.hbs`, `POLICY.md` or `x.schema.json?validator`, or undefined for any other. */
export function generatedModule(id) {
  if (id.endsWith(".hbs")) return templateModule(id);
  if (id.endsWith("POLICY.md")) return `export default ${JSON.stringify(fs.readFileSync(id, "utf8"))};`;
  if (id.endsWith("?validator")) return validatorModule(id.slice(0, -"?validator".length));
  return undefined;
}
