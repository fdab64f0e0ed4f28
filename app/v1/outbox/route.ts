import { queueItem } from "@/lib/features/outbox/queue-item";
import { listItems } from "@/lib/features/outbox/read-items";
import { route } from "@/lib/http/route";

export const GET = route(listItems);
export const POST = route(queueItem, { status: ({ created }) => (created ? 201 : 200) });
