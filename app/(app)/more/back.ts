export const BACK_TO_MORE = { href: "/more", label: "More" };
