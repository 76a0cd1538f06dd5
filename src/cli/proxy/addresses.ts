// The app knows itself by its own origin, and the browser knows it by ours.

const ORIGIN = /^(https?:|wss?:)?\/\/[^/\\?#\s"'<>;,]+/i;

const THIS_MACHINE = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\])$/;

const portOf = ({ port, protocol }: URL): string => port || (/s:$/.test(protocol) ? "443" : "80");

/** An app on this machine may call itself by any of its names. */
export const isSameServer = (a: URL, b: URL): boolean =>
  portOf(a) === portOf(b) &&
  (a.hostname === b.hostname || (THIS_MACHINE.test(a.hostname) && THIS_MACHINE.test(b.hostname)));

export class Addresses {
  constructor(
    readonly app: URL,
    readonly front: URL,
  ) {}

  /** An address of the app's, as the browser must have it. Any other stays as it is. */
  outward(address: string): string {
    return address.replace(ORIGIN, (origin, scheme = "") => {
      if (!URL.canParse(origin, this.app.href) || !isSameServer(new URL(origin, this.app), this.app))
        return origin;
      return /^ws/i.test(scheme as string) ? this.front.origin.replace("http", "ws") : this.front.origin;
    });
  }

  /** Only what comes from our own origin, so that the app still refuses other sites. */
  inward(address: string): string {
    return address.replace(ORIGIN, (origin) => (origin === this.front.origin ? this.app.origin : origin));
  }
}
