export { slashCommands as POST } from "@/lib/slack/commands";
