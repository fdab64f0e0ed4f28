"use client";

import { useRouter } from "next/navigation";
import { api } from "@/app/_ui/api";
import { ErrorBanner } from "@/app/_ui/banner";
import { Button } from "@/app/_ui/button";
import type { ButtonLook } from "@/app/_ui/button-look";
import { useRequest } from "@/app/_ui/use-request";

/** Makes an incident of a pause, and opens it. */
export function DeclareButton({ holdId, ...look }: ButtonLook & { holdId: string }) {
  const router = useRouter();
  const { run, pending, error } = useRequest({ refresh: false });
  async function declare() {
    const { id } = await api<{ id: string }>("POST", "/v1/incidents", { hold_id: holdId });
    router.push(`/more/incidents/${id}`);
  }
  return (
    <>
      <Button size="small" {...look} pending={pending} onClick={() => run(declare)}>
        Open an incident
      </Button>
      {error && (
        // A list's row is narrow, so there the text grows only as far as a long word still fits a line.
        <div className="w-full in-[li]:text-[length:min(1rem,max(16px,7.5vw))]">
          <ErrorBanner message={error} />
        </div>
      )}
    </>
  );
}
