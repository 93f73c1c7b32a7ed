// Libraries that instruction files often ban, with the modules that an import of each names.
import { once } from "../../../src/base/collections.ts";
import { LANGUAGES } from "./languages.ts";
import { words } from "./notation.ts";

export interface Library {
  readonly files: readonly string[];
  readonly modules: readonly string[];
  /** A project often uses it in one part and bans it in another. */
  readonly isFramework: boolean;
}

/**
 * Commas separate entries. An entry is a module, or names in lower case (parted by `|`), `=` and their modules.
 * A project bans `libraries` everywhere or nowhere.
 */
const BY_LANGUAGE: Partial<Record<keyof typeof LANGUAGES, { libraries?: string; frameworks?: string }>> = {
  javascript: {
    libraries: `lodash, underscore, moment|moment.js|momentjs = moment, dayjs, date-fns, axios, jquery, node-fetch, dotenv,
      chalk, redux, vuex, mobx, recoil, styled-components, emotion = @emotion, css-in-js = styled-components @emotion,
      material ui|material-ui|mui = @mui, chakra|chakra ui = @chakra-ui, ant design|antd = antd, bootstrap, react-icons,
      font awesome|fontawesome = @fortawesome, heroicons = @heroicons, prop-types|proptypes = prop-types, enzyme,
      formik, yup, joi, next/router, next/head, next/link, next/navigation, next/image, react-router-dom, expo-av, express, better-sqlite3, ioredis, swr,
      react query|tanstack query = @tanstack/react-query`,
    frameworks: `react = react react-dom, react-dom, react native|react-native = react-native, next|next.js|nextjs = next,
      vue, svelte, angular = @angular, nestjs = @nestjs, electron, tauri = @tauri-apps, vscode|vs code = vscode,
      three|three.js|threejs = three, phaser, pixi|pixijs|pixi.js = pixi.js, zustand, jotai, pinia, gsap,
      framer-motion|framer motion = framer-motion, lucide|lucide-react = lucide-react, radix|radix ui = @radix-ui,
      react router|react-router = react-router react-router-dom, prisma = @prisma/client, drizzle = drizzle-orm,
      typeorm, mongoose, supabase = @supabase, firebase, hono, fastify, pg, ws, obsidian, expo`,
  },
  python: {
    libraries: "requests, urllib, aiohttp, pandas, unittest, unittest.mock, pickle, argparse, pytz, alembic",
    frameworks: `asyncio, django, flask, fastapi, sqlalchemy, pydantic, streamlit, pygame, tkinter, langchain, matplotlib, numpy,
      torch|pytorch = torch, tensorflow, qt|pyqt|pyside = PyQt5 PyQt6 PySide6, pyqt6 = PyQt6, pyside6 = PySide6`,
  },
  rust: {
    libraries: "anyhow, lazy_static, once_cell, chrono",
    frameworks: "tokio, axum, sqlx, reqwest, bevy, egui, ratatui",
  },
  go: {
    libraries: `io/ioutil|ioutil = io/ioutil, github.com/pkg/errors, testify = github.com/stretchr/testify,
      logrus = github.com/sirupsen/logrus`,
    frameworks: "gorm = gorm.io",
  },
  java: {
    libraries: "lombok",
    frameworks: "spring = org.springframework, jpa = jakarta.persistence javax.persistence",
  },
  kotlin: { libraries: "gson = com.google.gson, rxjava = io.reactivex", frameworks: "android = android" },
  swift: {
    frameworks: `uikit = UIKit, appkit = AppKit, swiftui = SwiftUI, combine = Combine, xctest = XCTest,
      swiftdata = SwiftData, core data|coredata = CoreData`,
  },
  csharp: {
    libraries: "newtonsoft|newtonsoft.json = Newtonsoft",
    frameworks: "unityengine = UnityEngine, ef core = Microsoft.EntityFrameworkCore",
  },
  dart: { frameworks: "flutter = package:flutter/" },
};

const byName = once(() => {
  const table = new Map<string, Library>();
  for (const [language, lists] of Object.entries(BY_LANGUAGE)) {
    const { files } = LANGUAGES[language as keyof typeof LANGUAGES];
    for (const [kind, list] of Object.entries(lists)) {
      for (const entry of list.split(/,\s+/)) {
        const [names = "", modules = names] = entry.split(" = ");
        const library = { files, modules: modules.split(" "), isFramework: kind === "frameworks" };
        for (const name of names.split("|")) table.set(name, library);
      }
    }
  }
  return table;
});

export const libraryOf = (name: string): Library | undefined => byName().get(name.toLowerCase());

/** Names that, in lower case and without backticks, are English words. */
export const ALSO_ENGLISH = words(
  "requests express next three combine emotion bootstrap underscore chalk pickle spring recoil anyhow torch radix",
);

/** Word stems for what these libraries are for, which do not narrow a ban: "Use `httpx` for HTTP, not `requests`". */
export const LIBRARY_PURPOSES = "HTTP http request date icon styl state test animat valid navigat rout";
