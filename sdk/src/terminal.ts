// Text from agents, tools and people must not steer a terminal, hide in one, or pass for another line of a log.

/** Control codes, and whatever shows as nothing, passes for a space, or reorders its neighbours. */
const UNSEEN = /(?! )[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]/gu;

const hex = (code = 0) => code.toString(16).toUpperCase().padStart(4, "0");

/** One line, with a line feed escaped like the rest. */
export const visible = (text: string) => text.replace(UNSEEN, (character) => `⟨U+${hex(character.codePointAt(0))}⟩`);

/** The same value to any JSON parser. JSON.stringify alone leaves C1 controls and bidi marks as they are. */
export function visibleJson(value: unknown): string {
  const escaped = (character: string) => character.split("").map((unit) => `\\u${hex(unit.charCodeAt(0))}`);
  return JSON.stringify(value, null, 2).replace(UNSEEN, (found) => (found === "\n" ? found : escaped(found).join("")));
}

export const logLine = (line: string) => console.error(`${new Date().toISOString()} allstop: ${visible(line)}`);
