// Ways to style a user interface that instruction files often ban.
import type { Construct } from "./construct.ts";
import { LANGUAGES } from "./languages.ts";

export const MARKUP = ["*.tsx", "*.jsx", "*.vue", "*.svelte", "*.astro", "*.html"];

/** A Tailwind class, or the start of one: `h-screen`, `bg-gray-*`. */
export const UTILITY_CLASS =
  /^(?:bg|text|border|rounded|shadow|font|transition|backdrop|tracking|space-[xy]|(?:min-|max-)?[hw])-[a-z\d][a-z\d-]*\*?$/;

const THEME_FILES = ["*theme*", "*Theme*", "*tokens*", "icons/"];
const HEX_COLOR = String.raw`["'\[]#(?:[\da-fA-F]{6}|[fF]{3})["'\]]`;

export const STYLING: readonly Construct[] = [
  { code: "dark:", files: MARKUP, regex: String.raw`\bdark:[a-z]`, where: "anywhere" },
  {
    code: "hex",
    files: ["*.tsx", "*.jsx"],
    except: THEME_FILES,
    regex: HEX_COLOR,
    where: "anywhere",
    purposes: "color colour styl them",
    nearby: /\b(?:raw|no) hex\b.*(?:colou?r|token|css)|(?:colou?r|token|css).*\b(?:raw|no) hex\b/i,
  },
  {
    code: "hex color",
    english: `hardcoded|hard-coded|raw hex? color|colors|colour|colours values|codes?, hex colors|colours,
      hardcoded|hard-coded hex values|codes?, hex values|codes|literals, hardcoded|hard-coded hex, color|colour literals`,
    purposes: "color colour styl them",
    nearby: /colou?r|token|them(?:e|ing)|css|tailwind|palette|styl|design|hard-?cod/i,
    files: ["*.tsx", "*.jsx"],
    except: THEME_FILES,
    regex: HEX_COLOR,
    where: "anywhere",
  },
  {
    code: "Color(0x",
    english: "hardcoded|hard-coded colors|colours",
    files: LANGUAGES.dart.files,
    except: ["*theme*", "*color*", "*tokens*", "theme/"],
  },
  {
    code: "style={{",
    english: "inline css? style|styles|styling objects?, inline css",
    files: ["*.tsx", "*.jsx"],
    purposes: "styl",
  },
  {
    code: ".module.css",
    english: "css modules",
    files: LANGUAGES.javascript.files,
    where: "anywhere",
    purposes: "styl",
  },
  {
    code: "!important, @apply, @import, @tailwind",
    files: ["*.css", "*.scss", "*.less", "*.vue", "*.svelte"],
    where: "anywhere",
    purposes: "CSS styl overrid",
  },
  {
    code: "gradients",
    files: [...MARKUP, "*.css", "*.scss"],
    regex: String.raw`\bbg-(?:gradient|linear)-|(?:linear|radial)-gradient\(`,
    where: "anywhere",
    isLocal: true,
    nearby: /\b(?:UI|design|styl|CSS|visual|colou?r|shadow)/i,
  },
  {
    code: "arbitrary values",
    english: "arbitrary tailwind|px|pixel? values",
    files: MARKUP,
    regex: String.raw`\w-\[(?:[\d.]+(?:px|rem)|#\w+)\]`,
    where: "anywhere",
    nearby: /tailwind|-\[/i,
  },
];
