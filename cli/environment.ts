import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** A blank variable is an unset one. */
export const variable = (name: string) => process.env[name]?.trim() || undefined;

export const usualConfigFolder = () => join(variable("XDG_CONFIG_HOME") ?? join(homedir(), ".config"), "allstop");

/** Holds the saved login, and installed hooks with their keys. */
export const configFolder = () => resolve(variable("ALLSTOP_CONFIG_DIR") ?? usualConfigFolder());

export const claudeFolder = () => resolve(variable("CLAUDE_CONFIG_DIR") ?? join(homedir(), ".claude"));
