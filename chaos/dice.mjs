import { hash } from "node:crypto";

/** Each actor has dice of its own, so that its choices follow from the seed however the others are timed. */
export function dice(seed, name) {
  let rolls = 0;
  const roll = () => hash("sha256", `${seed}/${name}/${rolls++}`, "buffer").readUInt32BE() / 2 ** 32;
  return {
    chance: (likelihood) => roll() < likelihood,
    between: (least, most) => least + roll() * (most - least),
    oneOf: (items) => items[Math.floor(roll() * items.length)],
  };
}
