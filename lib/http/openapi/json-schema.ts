import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

const SAFE_BOUNDS = ["minimum", "maximum"] as const;

/** Fields forgive how they are typed by way of transforms, which hide what is required. Parsing nothing shows it. */
function markAbsences(shape: Record<string, z.core.$ZodType>, schema: JsonSchema): void {
  const absences = Object.entries(shape).map(([name, field]) => ({ name, ...z.safeParse(field, undefined) }));
  schema.required = absences.filter(({ success }) => !success).map(({ name }) => name);
  for (const { name, data } of absences) {
    const property = schema.properties?.[name];
    if (schema.properties && data !== undefined && data !== "" && typeof property === "object") {
      schema.properties[name] = { ...property, default: data };
    }
  }
}

/** `isClosed` forbids fields that an answer does not declare. Clients are not told so, since fields may be added. */
export function jsonSchemaOf(schema: z.ZodType, io: "input" | "output", isClosed = false): JsonSchema {
  const { $schema: _, ...converted } = z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    override({ zodSchema: { _zod }, jsonSchema }) {
      for (const bound of SAFE_BOUNDS) {
        if (Math.abs(jsonSchema[bound] ?? 0) === Number.MAX_SAFE_INTEGER) delete jsonSchema[bound];
      }
      if (_zod.def.type !== "object") return;
      if (io === "input") markAbsences(_zod.def.shape, jsonSchema);
      else if (!isClosed && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
    },
  });
  return converted;
}
