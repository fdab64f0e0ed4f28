/** Drawn in the page rather than fetched, so that it also shows offline. */
export const Logo = () => (
  <p className="flex items-center gap-2.5 font-bold text-xl tracking-tight">
    <svg aria-hidden="true" viewBox="0 0 512 512" className="size-[32px] fill-white">
      <path
        d="M165 36h182l129 129v182L347 476H165L36 347V165z"
        strokeWidth={56}
        strokeLinejoin="round"
        className="fill-alarm stroke-alarm"
      />
      <rect x={162} y={146} width={70} height={220} rx={20} />
      <rect x={280} y={146} width={70} height={220} rx={20} />
    </svg>
    Allstop
  </p>
);
