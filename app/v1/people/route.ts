import { listPeople } from "@/lib/features/people/list-people";
import { route } from "@/lib/http/route";

export const GET = route(listPeople);
