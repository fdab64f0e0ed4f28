import type { MetadataRoute } from "next";

const icon = (name: string, size: number) => ({
  src: `/icons/${name}-${size}.png`,
  sizes: `${size}x${size}`,
  type: "image/png",
});

export default function manifest(): MetadataRoute.Manifest {
  return {
    id: "/",
    name: "Allstop",
    short_name: "Allstop",
    description: "A kill switch and approvals inbox for AI agents.",
    start_url: "/",
    scope: "/",
    display: "standalone",
    background_color: "#0c0d10",
    theme_color: "#0c0d10",
    icons: [icon("icon", 192), icon("icon", 512), { ...icon("maskable", 512), purpose: "maskable" }],
    shortcuts: [
      { name: "Pause all agents", short_name: "Pause", url: "/pause-now", icons: [icon("icon", 192)] },
      { name: "Approvals", url: "/approvals", icons: [icon("icon", 192)] },
    ],
  };
}
