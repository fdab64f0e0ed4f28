import { Send } from "lucide-react";
import { EmptyState } from "@/app/_ui/empty-state";
import { List, Row } from "@/app/_ui/list";
import { Screen } from "@/app/_ui/screen";
import { Visible } from "@/app/_ui/visible";
import { exactDuration } from "@/app/_ui/words";
import type { Destination } from "@/lib/contracts/outbox";
import { may } from "@/lib/contracts/roles";
import { listDestinations } from "@/lib/features/outbox/list-destinations";
import { signedIn } from "@/lib/http/page-session";
import { AddDestinationButton, DestinationRow } from "./destination-sheets";

export const metadata = { title: "Destinations" };

function Facts({ url, header_names, delay_seconds, trouble }: Destination) {
  return (
    <>
      <p>{url && <Visible text={url} />}</p>
      <p>
        {delay_seconds ? `Waits ${exactDuration(delay_seconds)}` : "No delay"} ·{" "}
        {header_names.length ? `Secret: ${header_names.join(", ")}` : "No headers"}
      </p>
      {trouble && <p className="font-medium text-warn">Last try: {trouble.detail}</p>}
    </>
  );
}

export default async function DestinationsPage() {
  const me = await signedIn();
  const { items } = await listDestinations(me, {});
  const mayManage = may(me.role, "manage_agents");
  return (
    <Screen
      title="Destinations"
      back={{ href: "/more/outbox", label: "Outbox" }}
      action={mayManage && <AddDestinationButton />}
      subtitle="An agent names a destination. It never learns the address or the headers."
    >
      {items.length > 0 ? (
        <List>
          {items.map((saved) => {
            const row = { title: saved.name, detail: <Facts {...saved} /> };
            return mayManage ? (
              <DestinationRow key={saved.name} {...row} saved={saved} />
            ) : (
              <Row key={saved.name} {...row} />
            );
          })}
        </List>
      ) : (
        <EmptyState icon={Send} title="No destinations yet">
          {mayManage ? "Add" : "Ask an admin to add"} a service’s address and its credential, then take that credential
          away from the agent.
        </EmptyState>
      )}
    </Screen>
  );
}
