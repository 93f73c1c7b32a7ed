declare module "*.hbs" {
  const render: (view: object) => string;
  export default render;
}

declare module "*POLICY.md" {
  const text: string;
  export default text;
}

declare module "*?validator" {
  const validate: import("ajv").ValidateFunction;
  export default validate;
}

/** The package's version, set by the build. */
declare const VERSION: string;

/** A digest of the sources, set by the build. It keys every cache. */
declare const BUILD_ID: string;
