/** The answer to a right password with no second step. next-auth passes on only a message, so screens match on it. */
export const CODE_NEEDED = "Enter the code from your authenticator app, or a recovery code.";
