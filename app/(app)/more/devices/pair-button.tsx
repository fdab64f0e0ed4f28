"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import type { z } from "zod";
import { After } from "@/app/_ui/after";
import { api } from "@/app/_ui/api";
import { Banner, ErrorBanner } from "@/app/_ui/banner";
import { Button } from "@/app/_ui/button";
import { QrCode } from "@/app/_ui/qr-code";
import { Sheet } from "@/app/_ui/sheet";
import { TimeLeft } from "@/app/_ui/time";
import { useRequest } from "@/app/_ui/use-request";
import { Visible } from "@/app/_ui/visible";
import type { Credential, pairingCode } from "@/lib/contracts/people";

type Code = z.output<typeof pairingCode>;

function Pairing({ code: { code, url, expires_at }, devices }: { code: Code; devices: Credential[] }) {
  const [known] = useState(devices.map(({ id }) => id));
  const paired = devices.find(({ id }) => !known.includes(id));

  if (paired)
    return (
      <Banner
        role="status"
        tone="go"
        title={
          <>
            <Visible text={paired.name} /> is signed in
          </>
        }
      />
    );
  return (
    <>
      <QrCode value={url} label="QR code of the sign-in link" />
      <div className="text-center">
        <code className="select-all font-bold text-3xl tracking-widest">{code}</code>
        <p className="mt-1 text-sm text-soft">
          <After
            at={expires_at}
            before={
              <>
                Works once, <TimeLeft at={expires_at} />
              </>
            }
          >
            It has expired. Close this and make another.
          </After>
        </p>
      </div>
    </>
  );
}

export function PairButton({ devices }: { devices: Credential[] }) {
  const [code, setCode] = useState<Code>();
  const { run, pending, error } = useRequest({ refresh: false });
  return (
    <>
      <Button
        variant="primary"
        size="small"
        aria-haspopup="dialog"
        pending={pending}
        onClick={() => run(() => api<Code>("POST", "/v1/pairing-codes").then(setCode))}
      >
        <Plus size={18} /> Pair a device
      </Button>
      {error && (
        <div className="w-full">
          <ErrorBanner message={error} />
        </div>
      )}
      {code && (
        <Sheet
          title="Pair a device"
          description="Scan this with the other device, or type the code on its sign-in screen. It signs in as you."
          onClose={() => setCode(undefined)}
        >
          <Pairing code={code} devices={devices} />
        </Sheet>
      )}
    </>
  );
}
