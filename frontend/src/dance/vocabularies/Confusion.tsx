import { VisuallyHidden } from "@mantine/core";
import type { CSSProperties } from "react";
import classes from "./Confusion.module.css";

interface Props {
  label: string;
  names: string[];
  /** [true label][answer] */
  counts: number[][];
}

/** Columns carry the rows' numbers, since a dozen names do not fit across a phone. */
export function Confusion({ label, names, counts }: Props) {
  return (
    <div className={classes.scroller} role="region" aria-label={label} tabIndex={0}>
      <table className={classes.matrix}>
        <thead>
          <tr>
            <td />
            {names.map((name, column) => (
              <th key={column} scope="col" title={name}>
                <span>{column + 1}</span> <VisuallyHidden>{name}</VisuallyHidden>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {counts.map((answers, row) => {
            const total = answers.reduce((sum, count) => sum + count, 0);
            return (
              <tr key={row}>
                <th scope="row">
                  <span>{row + 1}</span> {names[row]}
                </th>
                {answers.map((count, column) => (
                  <td
                    key={column}
                    data-right={row === column}
                    style={{ "--share": count / total } as CSSProperties}
                  >
                    {count}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
