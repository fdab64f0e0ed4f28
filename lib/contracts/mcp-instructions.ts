/** The server sends it to clients, and the agent's page offers it for pasting into a prompt. Apart, so that the page loads no zod. */
export const MCP_INSTRUCTIONS = `People oversee your work through the Allstop tools.
Before each piece of work, call check_switch. Unless "enabled" is true, do no work.
Then call list_controls, and follow each control's description. Only people change controls.
Before anything that spends money, contacts someone or cannot be undone, call request_approval. While its status is "pending", call wait_for_approval and do not act.
Act only on "approved": once, with the arguments and preview in that answer, which a person may have edited. Then call report_result.
Any other status, an error or no answer means no. Do not look for another way to do it.`;
