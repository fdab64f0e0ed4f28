import { offerSecret } from "@/lib/features/people/offer-secret";
import { route } from "@/lib/http/route";

export const POST = route(offerSecret);
