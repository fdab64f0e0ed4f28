import { addDestination } from "@/lib/features/outbox/add-destination";
import { listDestinations } from "@/lib/features/outbox/list-destinations";
import { route } from "@/lib/http/route";

export const GET = route(listDestinations);
export const POST = route(addDestination, { status: 201 });
