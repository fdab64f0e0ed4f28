import { scopeName } from "@/app/_ui/state-looks";
import { ClockTime } from "@/app/_ui/time";
import { capitalized, counted } from "@/app/_ui/words";
import { ANSWERS, type Answer, type HourlyCalls } from "@/lib/contracts/hourly-calls";

export const ANSWER_LOOKS: Record<Answer, { words: string; fill: string }> = {
  allowed: { words: "allowed", fill: "fill-go" },
  held: { words: "held for a person", fill: "fill-link" },
  refused: { words: "refused", fill: "fill-danger" },
};

const HOLDS_LISTED = 20;

/** All that the chart shows, as text, the newest first. */
export function HourByHour({ hours, holds }: HourlyCalls) {
  const busy = hours.filter((hour) => ANSWERS.some((answer) => hour[answer])).reverse();
  return (
    <details className="border-line border-t text-sm">
      <summary className="py-3 font-medium text-link">Hour by hour</summary>
      <ul className="flex flex-col gap-1.5 pb-3">
        {busy.map((hour) => (
          <li key={hour.at}>
            <b className="font-semibold">
              <ClockTime at={hour.at} />
            </b>{" "}
            {ANSWERS.filter((answer) => hour[answer])
              .map((answer) => `${hour[answer].toLocaleString("en")} ${answer}`)
              .join(", ")}
          </li>
        ))}
        {holds.slice(0, HOLDS_LISTED).map((hold, index) => (
          <li key={index} className="text-soft">
            {capitalized(hold.is_drill ? "drill" : hold.kind)} of {scopeName(hold)}, from <ClockTime at={hold.from} />{" "}
            until {hold.until ? <ClockTime at={hold.until} /> : "now"}
          </li>
        ))}
        {holds.length > HOLDS_LISTED && (
          <li className="text-soft">{counted(holds.length - HOLDS_LISTED, "earlier hold")}</li>
        )}
      </ul>
    </details>
  );
}
