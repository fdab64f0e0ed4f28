"use client";

import { Plug, SlidersHorizontal } from "lucide-react";
import { CopyField } from "@/app/_ui/copy-field";
import { List, Row, Section } from "@/app/_ui/list";
import { SheetRow } from "@/app/_ui/sheet-row";
import type { Agent } from "@/lib/contracts/agents";
import { MCP_INSTRUCTIONS } from "@/lib/contracts/mcp-instructions";
import { useFreshKey } from "../fresh-keys";

function configuration(url: string, key: string) {
  const allstop = { type: "http", url: `${url}/mcp`, headers: { Authorization: `Bearer ${key}` } };
  return JSON.stringify({ mcpServers: { allstop } }, null, 2);
}

export function Steering({ agent, url }: { agent: Agent; url: string }) {
  const key = useFreshKey(agent);
  return (
    <Section title="Steering">
      <List>
        <Row
          icon={SlidersHorizontal}
          href={`/more/controls?agent=${agent.slug}`}
          title="Controls"
          detail="What it is told, and what it has counted"
        />
        <SheetRow
          icon={Plug}
          title="Connect by MCP"
          detail="The configuration, and what to put in its prompt"
          description="With these tools the agent asks first. They cannot stop it from using its other tools."
        >
          {() => (
            <div className="flex flex-col gap-4">
              <CopyField label="Configuration" value={configuration(url, key ?? "PASTE_ITS_KEY")} />
              <CopyField label="Instruction for its prompt" value={MCP_INSTRUCTIONS} />
            </div>
          )}
        </SheetRow>
      </List>
    </Section>
  );
}
