export const HOLD_REASONS = ["Wrong actions", "Runaway loop", "Security concern", "Customer report"];
export const RESUME_REASONS = ["Fixed", "False alarm", "Checked and safe", "Test finished"];
