import { Alert, Group } from "@mantine/core";
import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { Notice } from "../api/types";
import { useExplain } from "../i18n/explain";

interface Props {
  problem: Error | Notice | null | undefined;
  /** Buttons that offer a way on. */
  children?: ReactNode;
}

export function ProblemAlert({ problem, children }: Props) {
  const explain = useExplain();
  if (!problem) return null;
  return (
    <Alert color="red" icon={<CircleAlert />}>
      {explain(problem)}
      {children && <Group mt="sm">{children}</Group>}
    </Alert>
  );
}
