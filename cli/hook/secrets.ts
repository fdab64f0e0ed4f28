import { readFileSync } from "node:fs";

const SECRET_NAME = new RegExp(
  [
    /^\.env(?!\.(example|sample|template)$)(rc|[._-].*)?$/,
    /\.(env|flaskenv|pem|key|ppk|p8|p12|pfx|jks|keystore|kdbx|tfvars(\.json)?|tfstate)$|(^|\.)kubeconfig$/,
    /^id_(rsa|dsa|ecdsa|ed25519)(?!.*\.pub$)/,
    /^\.(ssh|aws|gnupg|kube|netrc|pgpass|pypirc|git-credentials|htpasswd|vault-token|s3cfg|boto|my\.cnf)$/,
    /^\.dev\.vars(?!\.example$)(\..*)?$|^\.?(secrets?|credentials)$|^allstop\.db/,
    /(^|[._-])(secrets?|credentials)(?!.*\b(example|sample|template)\b)([._-].*)?\.(json|ya?ml|toml|ini|txt|conf|properties)$/,
    /^\.?((access|api|auth)[-_]?token|token|api[-_]?keys?)\.(json|txt)$/,
    /(service[-_]?account|firebase-adminsdk).*\.json$/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);

/** What editors and people put around the name of a copy. */
const COPY_MARKS = /^#|([#~]|\.(bak|backup|old|orig|save))$/gi;

/** For a file, or a folder with all that is in it. */
export const isSecretName = (name: string) => SECRET_NAME.test(name.replace(COPY_MARKS, ""));

/** Such as app/credentials/route.ts, which only handles secrets. Its folder's name does not make it one. */
export const isSourceCode = (name: string) =>
  /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|php|c|cpp|h|vue|svelte)$/i.test(name);

const SETTINGS_NAME = /^(\.npmrc|\.?mcp\.json|settings(\.local)?\.json)$/i;

/** A token of npm's, a named secret that is not just a variable's name, or a password in an address. */
const SECRET_SETTING =
  /_(auth\w*|password)\s*=|(key|token|secret|password|authorization)"\s*:\s*"(?!(Bearer )?\$\{|")|:\/\/[^\s"/:]*:[^\s"/]+@/i;

/** Most projects have such settings, and few of those hold a secret. */
export const isSecretFile = (name: string, path: string, isSettings: boolean) =>
  isSecretName(name) || ((isSettings || SETTINGS_NAME.test(name)) && SECRET_SETTING.test(readFileSync(path, "utf8")));
