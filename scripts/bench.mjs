// `npm run bench -- NAME [ARGUMENT...]` runs `benches/NAME` on a release build.
import { readdirSync } from "node:fs";
import { buildRelease, run, runHeadless, stop } from "./run.mjs";
import { setUp } from "./setup.mjs";

const [name, ...words] = process.argv.slice(2);
const benches = readdirSync("benches").filter((file) => /\.(py|mjs)$/.test(file));
const file = benches.find((file) => file.replace(/\.\w+$/, "") === name);
if (!file) stop(`Name a benchmark: ${benches.map((file) => file.replace(/\.\w+$/, "")).join(", ")}`);
if (!process.env.GOLDSIEVE_CORPORA) stop("Set GOLDSIEVE_CORPORA to the folder that holds the corpora.");
setUp({ testing: true });
buildRelease();
if (file.endsWith(".py")) run("python3", [`benches/${file}`, ...words]);
else runHeadless([`benches/${file}`, ...words], { GOLDSIEVE_PROFILE: "release" });
