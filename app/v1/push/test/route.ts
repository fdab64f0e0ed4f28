import { sendTestPush } from "@/lib/features/alerts/send-test-push";
import { route } from "@/lib/http/route";

export const POST = route(sendTestPush);
