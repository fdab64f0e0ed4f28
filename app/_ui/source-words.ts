import type { Source } from "@/lib/contracts/rules";

export const SOURCE_WORDS: Record<Source, string> = {
  user: "the user",
  retrieved: "a retrieved document",
  tool_result: "a tool’s result",
  subagent: "another agent",
  memory: "the agent’s memory",
};
