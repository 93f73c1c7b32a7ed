// Keys of the right form and no value. They are put together here, so that no scanner finds one in this repository.
import { createHash, generateKeyPairSync } from "node:crypto";

export function filler(length, seed = "") {
  const block = (index) => createHash("sha512").update(`${seed}${index}`).digest("base64").replace(/\W/g, "");
  return Array.from({ length: Math.ceil(length / 60) }, (_, index) => block(index))
    .join("")
    .slice(0, length);
}

export const githubToken = (seed = "") => `ghp_${filler(36, seed)}`;

export const KEYS = {
  anthropic: `sk-ant-api03-${filler(93)}AA`,
  aws: `AKIA${filler(16).toUpperCase()}`,
  azure: `AccountKey=${filler(86)}==`,
  github: githubToken(),
  google: `AIza${filler(35)}`,
  openai: `sk-proj-${filler(74)}T3BlbkFJ${filler(74)}`,
  openrouter: `sk-or-v1-${createHash("sha256").digest("hex")}`,
  stripe: `sk_live_${filler(24)}`,
  xai: `xai-${filler(80)}`,
};

export const privateKey = (type, options = {}, encoding = {}) =>
  generateKeyPairSync(type, options).privateKey.export({ type: "pkcs8", format: "pem", ...encoding });
