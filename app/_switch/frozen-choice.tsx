import { Choice, Choices } from "@/app/_ui/choices";
import { counted } from "@/app/_ui/words";

/** A resume would send what a pause froze, so neither answer is chosen in advance. */
export function FrozenChoice({ frozen, lapsed }: { frozen: number; lapsed: number }) {
  const them = frozen === 1 ? "it" : "them";
  return (
    <>
      {frozen > 0 && (
        <Choices legend={`${counted(frozen, "item is", "items are")} frozen in the outbox`}>
          <Choice name="frozen" value="send" label={`Send ${them}`} required />
          <Choice name="frozen" value="discard" label={`Discard ${them}`} required />
        </Choices>
      )}
      {lapsed > 0 && (
        <p className="text-sm text-soft">
          {counted(lapsed, "outbox item")} waited over 30 minutes, and will not go without a new approval.
        </p>
      )}
    </>
  );
}
