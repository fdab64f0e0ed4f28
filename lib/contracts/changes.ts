import { z } from "zod";
import { exactText, optional, waitSeconds } from "./fields";

export const changesQuery = z.object({ since: optional(exactText(100)), wait: waitSeconds });

/** `version` differs whenever anything that a screen shows may have changed. */
export const changes = z.object({ version: z.string() });
