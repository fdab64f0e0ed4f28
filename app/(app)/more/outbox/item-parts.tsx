import { After } from "@/app/_ui/after";
import { ConfirmButton } from "@/app/_ui/confirm-button";
import { PanelButton } from "@/app/_ui/panel-button";
import { RequestButton } from "@/app/_ui/request-button";
import { TimeLeft } from "@/app/_ui/time";
import { Visible } from "@/app/_ui/visible";
import type { Item } from "@/lib/contracts/outbox";

/** Why an item stands as it does. */
export function ItemStory({ item: { state, detail, send_at } }: { item: Item }) {
  return (
    <>
      {state === "frozen" && "Nothing is sent until its agent is resumed. "}
      {detail && (
        <>
          <Visible text={detail} />{" "}
        </>
      )}
      {send_at && (
        <After
          at={send_at}
          before={
            <>
              <TimeLeft at={send_at} /> before it goes.
            </>
          }
        >
          It goes when its turn comes.
        </After>
      )}
    </>
  );
}

export const hasChoice = ({ state }: Item) => ["queued", "frozen", "unknown", "failed"].includes(state);

/** What someone who may decide can do with an item. Each opens a sheet that names it, since lists move. */
export function ItemChoice({ item }: { item: Item }) {
  const { id, state, destination, revision } = item;
  const path = `/v1/outbox/${id}`;
  const look = { size: "small", variant: "raised", className: "border border-line" } as const;
  const named = (words: string) => (
    <>
      “<Visible text={item.title} />” {words}
    </>
  );

  if (state === "queued" || state === "frozen") {
    return (
      <ConfirmButton
        {...look}
        label="Cancel…"
        title="Cancel this send?"
        description={named(`will not go to ${destination}. Its agent is told that it was denied.`)}
        confirm="Do not send it"
        request={["POST", `${path}/cancel`]}
      />
    );
  }
  if (state === "failed") {
    return (
      <ConfirmButton
        {...look}
        label="Send again…"
        title="Send it again?"
        description={named(`goes to ${destination} once more, unchanged and with the same Idempotency-Key.`)}
        confirm="Send again"
        request={["POST", `${path}/send-again`, { revision }]}
      />
    );
  }
  if (state !== "unknown") return null;
  return (
    <PanelButton
      {...look}
      label="Decide…"
      title="Did it arrive?"
      description={named(`may or may not have reached ${destination}. Look for it there first.`)}
    >
      <div className="flex flex-col gap-3">
        <p className="text-sm text-soft">
          Its Idempotency-Key was <code className="text-ink">{id}</code>.
        </p>
        <RequestButton variant="primary" request={["POST", `${path}/settle`, { arrived: true, revision }]}>
          It arrived
        </RequestButton>
        <RequestButton request={["POST", `${path}/settle`, { arrived: false, revision }]}>
          It did not, and leave it
        </RequestButton>
        <RequestButton variant="caution" request={["POST", `${path}/send-again`, { revision }]}>
          Send it again
        </RequestButton>
        <p className="text-sm text-soft">If it did arrive, sending it again may do it twice.</p>
      </div>
    </PanelButton>
  );
}
