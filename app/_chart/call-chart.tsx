import { Section } from "@/app/_ui/list";
import { coversAll } from "@/app/_ui/state-looks";
import { counted } from "@/app/_ui/words";
import { toSeconds } from "@/lib/contracts/fields";
import { ANSWERS, type Answer, CHARTED_HOURS, type HourlyCalls } from "@/lib/contracts/hourly-calls";
import { readHourlyCalls } from "@/lib/features/calls/read-hourly-calls";
import { signedIn } from "@/lib/http/page-session";
import { now } from "@/lib/platform/clock";
import { ANSWER_LOOKS, HourByHour } from "./hour-by-hour";

const HOUR = 3600;
const BAR = 100 / CHARTED_HOURS;
/** In percent. One call among thousands, and a hold of a few seconds, must still show. */
const LEAST = { height: 8, width: 0.7 };

const percent = (value: number) => `${value.toFixed(2)}%`;

interface Span {
  x: string;
  width: string;
}

function spanOf({ from, until = toSeconds(now()) }: HourlyCalls["holds"][number], start: number): Span {
  const place = (at: number) => (BAR * Math.max(0, at - start)) / HOUR;
  const width = Math.max(LEAST.width, place(until) - place(from));
  return { x: percent(Math.min(place(from), 100 - width)), width: percent(width) };
}

const Caption = ({ label, note, total }: { label: string; note?: string; total: number }) => (
  <p aria-hidden className="flex flex-wrap items-baseline gap-x-1.5 text-sm">
    <b className="font-semibold tabular-nums">{total.toLocaleString("en")}</b>
    {label}
    <span className="ml-auto text-soft text-xs tabular-nums">{note}</span>
  </p>
);

/** Each answer has a row and a scale of its own: stacked, a flood of reads would hide three refusals. */
function Bars({ answer, hours, shaded }: { answer: Answer; hours: HourlyCalls["hours"]; shaded: Span[] }) {
  const { words, fill } = ANSWER_LOOKS[answer];
  const counts = hours.map((hour) => hour[answer]);
  const [total, peak] = [counts.reduce((sum, count) => sum + count), Math.max(...counts)];
  const note = peak > 0 ? `up to ${peak.toLocaleString("en")} an hour` : undefined;
  return (
    <div>
      <Caption label={words} note={note} total={total} />
      <svg
        role="img"
        aria-label={`${counted(total, "call")} ${words}${note ? `, ${note}` : ""}`}
        className="mt-0.5 h-[26px] w-full border-line border-b"
      >
        {shaded.map((span, index) => (
          <rect key={index} {...span} height="100%" className="fill-warn-tint" />
        ))}
        {counts.map((count, index) => {
          if (!count) return null;
          const height = Math.max(LEAST.height, (100 * count) / peak);
          const box = { x: BAR * (index + 0.1), y: 100 - height, width: BAR * 0.8, height };
          const sides = Object.entries(box).map(([side, value]) => [side, percent(value)]);
          return <rect key={index} {...Object.fromEntries(sides)} rx={1.5} className={fill} />;
        })}
      </svg>
    </div>
  );
}

/** The last day's calls, of one agent or of all. It is drawn on the server and loads no script. */
export async function CallChart({ agent }: { agent?: string }) {
  const { hours, holds } = await readHourlyCalls(await signedIn(), { agent });
  if (!holds.length && !hours.some((hour) => ANSWERS.some((answer) => hour[answer]))) return null;
  const spans = (some: typeof holds) => some.map((hold) => spanOf(hold, hours[0]?.at ?? 0));
  // A hold on one agent is not shaded behind the calls of all.
  const shaded = spans(holds.filter((hold) => agent || coversAll(hold)));
  return (
    <Section title="Last 24 hours">
      <div className="card flex flex-col gap-2 px-4 pt-3">
        {ANSWERS.map((answer) => (
          <Bars key={answer} {...{ answer, hours, shaded }} />
        ))}
        {holds.length > 0 && (
          <div>
            <Caption label={holds.length === 1 ? "pause or stop" : "pauses or stops"} total={holds.length} />
            <svg
              role="img"
              aria-label={counted(holds.length, "pause or stop", "pauses or stops")}
              className="mt-1 h-[8px] w-full rounded-xs bg-fill"
            >
              {spans(holds).map((span, index) => (
                <rect key={index} {...span} height="100%" className="fill-warn" />
              ))}
            </svg>
          </div>
        )}
        <p aria-hidden className="-mt-1 flex justify-between text-soft text-xs">
          <span>A day ago</span>
          <span>Now</span>
        </p>
        <HourByHour hours={hours} holds={holds} />
      </div>
    </Section>
  );
}
