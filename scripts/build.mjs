// `npm run build`
import { buildRelease } from "./run.mjs";
import { setUp } from "./setup.mjs";

setUp();
buildRelease();
