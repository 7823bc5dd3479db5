import { Paper, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import classes from "./Rows.module.css";

/** A list that reads the same on a phone and on a desk, where a table would not fit both. */
export function Rows({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Paper component="ul" withBorder className={classes.rows} aria-label={label}>
      {children}
    </Paper>
  );
}

interface RowProps {
  title: string;
  /** Makes the whole row a link. */
  to?: string;
  detail?: ReactNode;
  before?: ReactNode;
  after?: ReactNode;
}

export function Row({ title, to, detail, before, after }: RowProps) {
  return (
    <li className={classes.row}>
      {before && <div className={classes.side}>{before}</div>}
      <div className={classes.text}>
        <Text fw={500}>{to ? <Link to={to}>{title}</Link> : title}</Text>
        <Text component="div" size="sm" c="dimmed">
          {detail}
        </Text>
      </div>
      {after && <div className={classes.side}>{after}</div>}
    </li>
  );
}
