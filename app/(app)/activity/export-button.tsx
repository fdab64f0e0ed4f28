import { buttonClass } from "@/app/_ui/button-look";
import { PanelButton } from "@/app/_ui/panel-button";
import { withQuery } from "@/app/_ui/query";

export function ExportButton({ filter }: { filter: Record<string, string | number | undefined> }) {
  const isFiltered = Object.values(filter).some(Boolean);
  return (
    <PanelButton
      size="small"
      label="Export"
      title="Export the log"
      description={`${isFiltered ? "Every entry that matches your filters" : "Every entry"}, newest first, with its hash.`}
    >
      <div className="pairs gap-3">
        {["csv", "json"].map((format) => (
          <a
            key={format}
            download
            href={withQuery("/v1/audit/export", { ...filter, format })}
            className={buttonClass({ size: "large" })}
          >
            {format.toUpperCase()}
          </a>
        ))}
      </div>
    </PanelButton>
  );
}
