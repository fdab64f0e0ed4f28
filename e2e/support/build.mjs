// Once, before the tests' servers start and each would build for itself.
export { build as default } from "../../scripts/steps.mjs";
