"use client";

import { useNow } from "./use-now";
import { duration } from "./words";

type Wording = (at: number, now: number) => string;

const toDate = (seconds: number) => new Date(seconds * 1000);
const TIME = { hour: "numeric", minute: "2-digit" } as const;
const today = new Intl.DateTimeFormat(undefined, TIME);
const otherDay = new Intl.DateTimeFormat(undefined, { ...TIME, day: "numeric", month: "short" });
const otherYear = new Intl.DateTimeFormat(undefined, { ...TIME, day: "numeric", month: "short", year: "numeric" });

const clock: Wording = (at, now) => {
  const [date, present] = [toDate(at), toDate(now)];
  if (date.toDateString() === present.toDateString()) return today.format(date);
  return (date.getFullYear() === present.getFullYear() ? otherDay : otherYear).format(date);
};
const utc: Wording = (at) => `${toDate(at).toISOString().slice(0, 16).replace("T", " ")} UTC`;
const ago: Wording = (at, now) => (now - at < 60 ? "just now" : `${duration(now - at)} ago`);
const since: Wording = (at, now) => (now - at < 60 ? "for under a minute" : `for ${duration(now - at)}`);
const left: Wording = (at, now) => (at > now ? `${duration(at - now)} left` : "no time left");

function Time({ at, wording, onServer = wording }: { at: number; wording: Wording; onServer?: Wording }) {
  const text = useNow((now) => wording(at, now));
  return (
    // The key replaces the server's text, which React would otherwise leave in place.
    <time key={text ? "browser" : "server"} dateTime={toDate(at).toISOString()} suppressHydrationWarning>
      {text ?? onServer(at, Date.now() / 1000)}
    </time>
  );
}

/** "5 minutes ago". Every `at` is in Unix seconds. */
export const TimeAgo = ({ at }: { at: number }) => <Time at={at} wording={ago} />;

/** "for 5 minutes". */
export const TimeSince = ({ at }: { at: number }) => <Time at={at} wording={since} />;

/** "12 minutes left". */
export const TimeLeft = ({ at }: { at: number }) => <Time at={at} wording={left} />;

/** "23:15" in the browser's zone, with the date when it is not today. */
export const ClockTime = ({ at }: { at: number }) => <Time at={at} wording={clock} onServer={utc} />;

/** "4 Jan 2027, 23:15" in the browser's zone, for a record that is read long afterwards. */
export const DateAndTime = ({ at }: { at: number }) => (
  <Time at={at} wording={() => otherYear.format(toDate(at))} onServer={utc} />
);
