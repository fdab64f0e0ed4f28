import { CircleHelp } from "lucide-react";
import { Banner } from "@/app/_ui/banner";
import { ButtonLink } from "@/app/_ui/button-link";
import { counted } from "@/app/_ui/words";

export function UnknownAlert({ count }: { count: number }) {
  if (count === 0) return null;
  const link = (
    <ButtonLink size="small" variant="raised" href="/more/outbox?state=unknown">
      Look and decide
    </ButtonLink>
  );
  return (
    <Banner tone="warn" icon={CircleHelp} title={`${counted(count, "send")} may or may not have arrived`} action={link}>
      The outbox never repeats such a send unless a person says so.
    </Banner>
  );
}
