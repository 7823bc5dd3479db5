import { Text } from "@mantine/core";
import { formatShare } from "../i18n/format";
import { Trend } from "./Trend";

/** A small chart of a share over time, under its first and its latest value. */
export function ShareTrend({ label, shares }: { label: string; shares: (number | null)[] }) {
  const known = shares.filter((share) => share !== null).map(formatShare);
  return (
    <div>
      <Text size="sm">{label}</Text>
      <Text size="sm" fw={600}>
        {known.length > 1 && `${known[0]} → `}
        {known.at(-1)}
      </Text>
      <Trend points={shares.map((share) => ({ value: share && 100 * share }))} height={44} />
    </div>
  );
}
