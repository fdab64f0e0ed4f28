import { encode } from "uqr";

/** Black on white in both themes, since some cameras cannot read the reverse. */
export function QrCode({ value, label }: { value: string; label: string }) {
  const { size, data } = encode(value, { border: 3 });
  const modules = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${size} ${size}`}
      shapeRendering="crispEdges"
      className="mx-auto size-[200px] shrink-0 rounded-2xl border border-line bg-white fill-black"
    >
      <path d={modules} />
    </svg>
  );
}
