import { Alert } from "@mantine/core";
import { ArchiveX } from "lucide-react";
import { useTranslation } from "react-i18next";
import { formatMoment } from "../i18n/format";

/** Stands where a recording would play, had the school not removed it as too old. */
export function Removed({ at }: { at: string }) {
  const { t, i18n } = useTranslation();
  return (
    <Alert color="gray" role="note" icon={<ArchiveX />}>
      {t("media.removed", { moment: formatMoment(at, i18n.language) })}
    </Alert>
  );
}
