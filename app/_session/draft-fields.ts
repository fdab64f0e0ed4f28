type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
export type Fields = Record<string, string | boolean>;

const SECRET =
  "[data-secret], [inputmode=url], [type=password], [autocomplete$=password], [autocomplete=one-time-code]";
/** Any part of an address can be a token, as a webhook's path is. */
const ADDRESS = /^\s*https?:\/\//i;

const isSecret = (value: unknown) => typeof value === "string" && ADDRESS.test(value);
const isCheckbox = (control: Control): control is HTMLInputElement => control.type === "checkbox";

// Radio buttons put a question, such as whether to send what is frozen, that is answered afresh each time.
const controlsIn = (root: Element) => [
  ...root.querySelectorAll<Control>(`:is(input, textarea, select)[name]:not([type=hidden], [type=radio], ${SECRET})`),
];

export const withoutSecrets = <Value>(values: Record<string, Value>) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => !isSecret(value)));

/** Tells whether a saved value has changed, without a copy of the secret that it may hold. FNV-1a, which needs no wait. */
export const fingerprintOf = (saved: unknown) =>
  [...JSON.stringify(saved ?? null)].reduce(
    (hash, each) => Math.imul(hash ^ (each.codePointAt(0) ?? 0), 16777619),
    2166136261,
  );

export const hasSecret = (root: Element) =>
  [...root.querySelectorAll<Control>("input, textarea")].some(
    (control) => (control.value && control.matches(SECRET)) || isSecret(control.value),
  );

export const readFields = (root: Element): Fields =>
  withoutSecrets(
    Object.fromEntries(controlsIn(root).map((each) => [each.name, isCheckbox(each) ? each.checked : each.value])),
  );

export function fillFields(root: Element, fields: Fields) {
  for (const control of controlsIn(root)) {
    const value = fields[control.name];
    if (value === undefined) continue;
    if (isCheckbox(control)) control.checked = value === true;
    else if (!("options" in control) || [...control.options].some((option) => option.value === value))
      control.value = String(value);
  }
}
