import type pg from "pg";
import { clock } from "./clock";

/** Both clocks are read to the millisecond. */
const ROUNDING_MS = 2;

/** Nodes keep the database's time, so that an approval or a lease ends at the same moment on all of them. */
export async function setClockBy(client: pg.ClientBase): Promise<void> {
  const asked = Date.now();
  const { rows } = await client.query("SELECT extract(epoch FROM clock_timestamp()) * 1000 AS at");
  const [at, answered] = [Math.round(Number(rows[0].at)), Date.now()];
  // The database read its clock between those two moments. A slow answer therefore proves nothing, and moves nothing.
  const ours = at - clock.skew;
  if (ours < asked - ROUNDING_MS || ours > answered + ROUNDING_MS) clock.skew = at - Math.round((asked + answered) / 2);
}
