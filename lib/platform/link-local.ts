// Cloud hosts hand out their own credentials on link-local addresses, so nothing is ever sent to one.
import type { LookupAddress, LookupAllOptions } from "node:dns";
import { BlockList, isIP, type LookupFunction } from "node:net";

const refused = new BlockList();
refused.addSubnet("169.254.0.0", 16, "ipv4");
refused.addSubnet("fe80::", 10, "ipv6");
// The IPv4 range as NAT64 spells it, and where AWS keeps the same service on IPv6.
refused.addSubnet("64:ff9b::a9fe:0", 112, "ipv6");
refused.addSubnet("fd00:ec2::", 32, "ipv6");

/** Takes a bare address or a URL's hostname. A name is not link-local until it has been resolved. */
export function isLinkLocal(host: string): boolean {
  const address = host.replace(/^\[|\]$|%.*/g, "");
  const family = isIP(address);
  return family !== 0 && refused.check(address, family === 4 ? "ipv4" : "ipv6");
}

export const LINK_LOCAL = "LINK_LOCAL";

type Resolver = (name: string, options: LookupAllOptions) => Promise<LookupAddress[]>;

/** The socket connects to the very addresses that were checked, so a name cannot change its answer in between. */
export const guardedLookup =
  (resolve: Resolver): LookupFunction =>
  (name, options, done) =>
    resolve(name, { ...options, all: true }).then(
      (found) => {
        const [first] = found;
        if (found.some(({ address }) => isLinkLocal(address))) {
          done(Object.assign(new Error(`${name} is link-local`), { code: LINK_LOCAL }), []);
        } else if (options.all || !first) done(null, found);
        else done(null, first.address, first.family);
      },
      (error) => done(error, []),
    );
