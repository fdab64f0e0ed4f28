import { SearchX } from "lucide-react";
import { ButtonLink } from "@/app/_ui/button-link";
import { EmptyState } from "@/app/_ui/empty-state";
import { Screen } from "@/app/_ui/screen";

export default function NotFound() {
  return (
    <Screen title="Nothing here">
      <EmptyState icon={SearchX} title="Not found" action={<ButtonLink href="/">Go to the switch</ButtonLink>}>
        The link may be mistyped or out of date, or this may not be open to your role.
      </EmptyState>
    </Screen>
  );
}
