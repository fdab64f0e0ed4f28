import { ChevronRight, ShieldAlert } from "lucide-react";
import { Link } from "@/app/_ui/link";
import { TONES } from "@/app/_ui/tones";

export const TwoStepStrip = () => (
  <Link
    href="/more/two-step"
    data-two-step-strip
    className={`gutter -outline-offset-2 flex min-h-11 items-center justify-center gap-2 py-1 font-semibold text-sm ${TONES.info}`}
  >
    <ShieldAlert size={16} />
    Two-step sign-in is required
    <ChevronRight size={16} />
  </Link>
);
