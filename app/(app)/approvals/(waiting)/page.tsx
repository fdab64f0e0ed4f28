import { signedIn } from "@/lib/http/page-session";

export const metadata = { title: "Approvals" };

const SHORTCUTS = {
  J: "Next call",
  K: "Previous call",
  E: "Edit",
  D: "Deny",
  "Shift A": "Approve",
  X: "Select",
};

/** Fills the card's pane on a wide screen. The list is the layout's. */
export default async function ApprovalsPage() {
  await signedIn();
  return (
    <section data-list-only aria-label="Keyboard shortcuts" className="m-auto p-8">
      <p className="mb-5 text-center font-semibold text-lg">No call is open</p>
      <dl className="grid grid-cols-2 items-center gap-x-4 gap-y-2 text-soft">
        {Object.entries(SHORTCUTS).map(([keys, effect]) => (
          <div key={keys} className="contents">
            <dt className="text-right">
              <kbd className="rounded-md border border-line bg-card px-2 py-0.5 font-sans text-sm">{keys}</kbd>
            </dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
