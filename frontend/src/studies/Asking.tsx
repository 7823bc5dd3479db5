import { Button } from "@mantine/core";
import { useState, type ReactNode } from "react";
import { ConfirmDialog } from "../app/Dialog";

interface Props {
  label: string;
  destructive?: boolean;
  action: () => Promise<unknown>;
  /** What the action will do. */
  children: ReactNode;
}

/** A button for something that cannot be undone: it says what will happen, and asks again. */
export function Asking({ label, destructive, action, children }: Props) {
  const [isAsking, setAsking] = useState(false);
  const look = destructive ? { variant: "subtle", color: "red", px: "xs" } : { size: "md" };
  return (
    <>
      <Button w="fit-content" {...look} onClick={() => setAsking(true)}>
        {label}
      </Button>
      {isAsking && (
        <ConfirmDialog
          title={label}
          confirmLabel={label}
          destructive={destructive}
          onConfirm={action}
          onClose={() => setAsking(false)}
        >
          {children}
        </ConfirmDialog>
      )}
    </>
  );
}
