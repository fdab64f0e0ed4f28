import { SearchX } from "lucide-react";
import { ButtonLink } from "./button-link";
import { EmptyState } from "./empty-state";

/** For a list that its filters have emptied. `path` is the list without them. */
export const NoMatch = ({ title, path }: { title: string; path: string }) => (
  <EmptyState icon={SearchX} title={title} action={<ButtonLink href={path}>Clear filters</ButtonLink>}>
    Try other words, or fewer filters.
  </EmptyState>
);
