export { buttonClicks as POST } from "@/lib/slack/clicks";
