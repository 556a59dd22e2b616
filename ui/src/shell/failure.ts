import type { CommandFailure } from "../types/CommandFailure";
import { quoted, sentence } from "../words";

/** Whatever was thrown, as a code and a sentence. */
export function failure(thrown: unknown): CommandFailure {
  const { code = "failed", message = String(thrown) } = Object(thrown) as Partial<CommandFailure>;
  return { code, message: sentence(quoted(message)) };
}
