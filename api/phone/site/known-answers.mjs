// Runs each network on a known input, in the phone's own runtime. A phone that gets other numbers reads no photos.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";
import { pathToFileURL } from "node:url";
import { answerToKnownInput, openSession, startRuntime } from "../web/worker/networks.js";

const site = argv[2];
const runtime = await startRuntime((name) => pathToFileURL(`${site}/${name}`).href);
for (const file of readdirSync(`${site}/models`)) {
  const answer = answerToKnownInput(runtime, openSession(runtime, readFileSync(`${site}/models/${file}`)));
  writeFileSync(`${site}/models/${file.replace(/onnx$/, "json")}`, JSON.stringify(answer));
}
