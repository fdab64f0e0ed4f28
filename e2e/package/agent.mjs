// The installed package's test copies this next to the packed SDK.
import { Allstop } from "allstop-sdk";

const allstop = new Allstop();
await allstop.work(() => allstop.gate("refund", ({ amount }) => console.log(`refunded ${amount}`))({ amount: 500 }));
await allstop.loop(() => console.log("worked"), { everySeconds: 0.2 });
