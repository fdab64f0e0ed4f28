import { Field, VERBATIM } from "@/app/_ui/field";

export const splitTags = (typed = "") => typed.split(/[,;]/).filter((tag) => tag.trim());

export const TagsField = ({ tags = [] }: { tags?: string[] }) => (
  <Field
    label="Tags"
    name="tags"
    defaultValue={tags.join(", ")}
    placeholder="billing, client-acme"
    hint="Optional, with commas between them. One tap pauses every agent with a tag."
    autoComplete="off"
    {...VERBATIM}
  />
);
