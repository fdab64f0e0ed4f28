import { Banner } from "@/app/_ui/banner";
import { Button } from "@/app/_ui/button";

export function StaleEdit({ what, keep, discard }: { what: string; keep: () => void; discard: () => void }) {
  const choices = (
    <>
      <Button size="small" variant="primary" onClick={keep}>
        Keep my edit
      </Button>
      <Button size="small" variant="quiet" onClick={discard}>
        Discard it
      </Button>
    </>
  );
  return <Banner role="alert" tone="warn" title={`${what} changed after you began to edit it`} action={choices} />;
}
