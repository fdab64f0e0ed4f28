import { Segments } from "@/app/_ui/segments";
import { countHandoffs } from "@/lib/features/handoffs/read-handoffs";
import { signedIn } from "@/lib/http/page-session";

export async function InboxTabs({ current }: { current: "Waiting" | "Hand-offs" | "History" }) {
  const { waiting } = await countHandoffs(await signedIn(), {});
  const handoffs = waiting > 0 ? `Hand-offs (${waiting > 99 ? "99+" : waiting})` : "Hand-offs";
  const links: Record<string, string> = {
    Waiting: "/approvals",
    [handoffs]: "/approvals/handoffs",
    History: "/approvals/history",
  };
  return (
    // On a wide screen they stand where the waiting list has them, and so stay under the pointer.
    <div data-wide className="flex flex-col lg:max-w-[calc(22rem-33px)]">
      <Segments name="Approvals" links={links} current={current === "Hand-offs" ? handoffs : current} />
    </div>
  );
}
