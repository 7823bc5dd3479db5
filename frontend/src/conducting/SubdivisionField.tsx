import { Checkbox } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import type { Fields } from "../assignments/form/draft";
import { playbackQuery } from "../library/versions";

/** Only for a piece with bars in compound time. */
export default function SubdivisionField({ draft, change }: Fields) {
  const { t } = useTranslation();
  const query = playbackQuery(draft.version?.id ?? 0);
  const bars = useQuery({ ...query, enabled: !!draft.version }).data?.bars;
  const metre = bars?.find((bar) => bar.pulse_beats > 4 / bar.metre.unit)?.metre;
  if (!metre) return null;
  const [beats, unit] = [String(metre.beats), String(metre.unit)];
  return (
    <Checkbox
      size="md"
      label={t("conducting.subdivided", { beats, unit, pulses: String(metre.beats / 3) })}
      checked={!!draft.options.subdivided}
      onChange={({ target }) => change({ options: { subdivided: target.checked } })}
    />
  );
}
