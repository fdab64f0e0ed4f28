/** Something that the operator must put right. It is printed as one line, without a stack. */
export class StartupError extends Error {}
