import type { ComponentProps } from "react";
import { type ButtonLook, buttonClass } from "./button-look";
import { Link } from "./link";

export function ButtonLink({ variant, size, className, ...rest }: ComponentProps<typeof Link> & ButtonLook) {
  return <Link {...rest} className={buttonClass({ variant, size, className })} />;
}
