import { previewRule } from "@/lib/features/calls/preview-rule";
import { route } from "@/lib/http/route";

export const POST = route(previewRule);
