import type { HandoffReason } from "@/lib/contracts/handoffs";

/** What a conversation remembers of its earlier turns, to tell that it keeps failing. */
interface Trouble {
  failures: number;
  /** Digests of the user's last questions. */
  questions: string[];
}

export const NO_TROUBLE: Trouble = { failures: 0, questions: [] };

const FAILURES = 2;
const QUESTIONS_REMEMBERED = 5;

export function troubleAfter(
  before: Trouble,
  { failed, question }: { failed: boolean; question?: string },
): { trouble: Trouble; reasons: HandoffReason[] } {
  const failures = before.failures + Number(failed);
  const keptFailing = (failed && failures >= FAILURES) || (!!question && before.questions.includes(question));
  const questions = question ? [...before.questions, question].slice(-QUESTIONS_REMEMBERED) : before.questions;
  return { trouble: { failures, questions }, reasons: keptFailing ? ["kept_failing"] : [] };
}
