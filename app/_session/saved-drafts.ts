// Half-typed edits. A phone ends an app in the background whenever it likes, and session storage with it.
// They hold the arguments of calls, so they go when their time is up, and at sign-out.
const PREFIX = "allstop.draft.";
const KEPT_SECONDS = 8 * 3600;

const now = () => Date.now() / 1000;
const keyOf = (personId: string, name: string) => `${PREFIX}${personId}.${name}`;

function read(key: string) {
  const draft = JSON.parse(localStorage.getItem(key) ?? "null");
  return draft?.expiresAt > now() ? draft : undefined;
}

export const loadDraft = <Draft>(personId: string, name: string): Draft | undefined => read(keyOf(personId, name));

/** Without a draft, it forgets the one of that name. */
export function saveDraft(personId: string, name: string, draft?: object, expiresAt = now() + KEPT_SECONDS) {
  const key = keyOf(personId, name);
  localStorage.removeItem(key);
  try {
    if (draft) localStorage.setItem(key, JSON.stringify({ ...draft, expiresAt }));
  } catch {
    // Storage is full. What was typed is still on the screen, and a Stop must not fail over its copy.
  }
}

function dropDrafts(isDue: (key: string) => boolean) {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(PREFIX) && isDue(key)) localStorage.removeItem(key);
  }
}

export const dropAllDrafts = () => dropDrafts(() => true);
export const dropOldDrafts = () => dropDrafts((key) => !read(key));
