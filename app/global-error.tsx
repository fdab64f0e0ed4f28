"use client";

import Failed from "./error";
import "./globals.css";

/** For a failure above every screen, such as a refresh that is cut off halfway. Next's own page has no Pause. */
export default function FailedWholly() {
  return (
    <html lang="en">
      <head>
        <title>Allstop</title>
        <meta name="viewport" content="width=device-width, initial-scale=1" />
      </head>
      <body>
        <Failed />
      </body>
    </html>
  );
}
