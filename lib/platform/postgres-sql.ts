import type pg from "pg";
import { driverError, outsideTransaction, type Sql } from "./plain-sql";

export const sqlOn =
  (connection: pg.Pool | pg.PoolClient): Sql =>
  (text, values) => {
    let place = 0;
    const numbered = text.replaceAll("?", () => `$${++place}`);
    return connection.query(numbered, values).then(
      ({ rows }) => rows,
      // Only the message: the error's other fields may quote a row.
      (error) => Promise.reject(driverError(error.message)),
    );
  };

/** Plain SQL on the one connection of the writer's pool, which Prisma holds for as long as a transaction lasts. */
export function postgresSql(writersPool: pg.Pool): Sql {
  let held: pg.PoolClient | undefined;
  writersPool.on("acquire", (connection) => {
    held = connection;
  });
  writersPool.on("release", () => {
    held = undefined;
  });

  return (text, values) => (held ? sqlOn(held)(text, values) : Promise.reject(outsideTransaction()));
}
