import { Paper, Stack, Text } from "@mantine/core";
import { useState, type ReactNode } from "react";
import classes from "./Fold.module.css";

interface Props {
  title: string;
  /** What is inside, so that nobody has to open it to find out. */
  gist?: string;
  /** Opens it, as for a complaint about a field inside. */
  insist?: boolean;
  children: ReactNode;
}

/** Its contents are first drawn when it is opened, and then stay, with whatever they hold. */
export function Fold({ title, gist, insist, children }: Props) {
  const [open, setOpen] = useState(false);
  const [seen, setSeen] = useState(false);
  if (insist && !open) setOpen(true);
  if (open && !seen) setSeen(true);
  return (
    <Paper
      component="details"
      withBorder
      open={open}
      className={classes.fold}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <Text span fw={600} mr="xs">
          {title}
        </Text>{" "}
        <Text span size="sm" c="dimmed">
          {gist}
        </Text>
      </summary>
      {seen && (
        <Stack px="md" pb="md">
          {children}
        </Stack>
      )}
    </Paper>
  );
}
