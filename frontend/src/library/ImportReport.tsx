import { Button, Group, Stack, Text, Title } from "@mantine/core";
import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Schemas } from "../api/types";
import { Row, Rows } from "../app/Rows";
import { useExplain } from "../i18n/explain";

type FileReport = Schemas["FileReport"];

const FIRST_ROWS = 20;
const MORE_ROWS = 200;
/** A book of tunes can give hundreds. */
const WARNINGS_IN_VIEW = 3;

const urgencyOf = ({ error, warnings, added }: FileReport) =>
  error ? 3 : warnings.length ? 2 : Math.sign(added);

/** The totals, then each file: first those that failed, then those with warnings. */
export function ImportReport({ report }: { report: readonly FileReport[] }) {
  const { t } = useTranslation();
  const [shown, setShown] = useState(FIRST_ROWS);
  const files = report.toSorted((a, b) => urgencyOf(b) - urgencyOf(a));
  const total = (field: "added" | "skipped") => files.reduce((sum, file) => sum + file[field], 0);
  const [added, skipped] = [total("added"), total("skipped")];
  const failed = files.filter((file) => file.error).length;
  const totals = [
    t("library.import.added", { count: added }),
    skipped > 0 && t("library.import.skipped", { count: skipped }),
    failed > 0 && t("library.import.filesFailed", { count: failed }),
  ];

  return (
    <Stack gap="sm">
      <Group justify="space-between" gap="xs">
        <div>
          <Title order={2}>{t("library.import.report")}</Title>
          <Text role="status">{totals.filter(Boolean).join(" · ")}</Text>
        </div>
        {added > 0 && (
          <Button component={Link} to="/library?mine=true&order=newest" variant="light">
            {t("library.import.toLibrary")}
          </Button>
        )}
      </Group>
      <Rows label={t("library.import.report")}>
        {files.slice(0, shown).map((file, index) => (
          <FileRow key={index} {...file} />
        ))}
      </Rows>
      {files.length > shown && (
        <Button variant="default" mx="auto" onClick={() => setShown(shown + MORE_ROWS)}>
          {t("library.import.moreFiles", { count: files.length - shown })}
        </Button>
      )}
    </Stack>
  );
}

function FileRow({ file, added, skipped, piece, warnings, error }: FileReport) {
  const { t } = useTranslation();
  const explain = useExplain();
  const [isUnfolded, setUnfolded] = useState(false);
  const notices = error ? [error] : warnings.slice(0, isUnfolded ? undefined : WARNINGS_IN_VIEW);
  const outcome = [
    error && t("library.import.failed"),
    added > 0 && t("library.import.added", { count: added }),
    skipped > 0 && t("library.import.skipped", { count: skipped }),
  ];

  return (
    <Row
      title={file}
      to={piece === null ? undefined : `/library/${piece}`}
      before={
        error ? (
          <CircleAlert color="var(--mantine-color-error)" />
        ) : warnings.length ? (
          <TriangleAlert color="var(--mantine-color-yellow-8)" />
        ) : (
          <CircleCheck color="var(--accent)" />
        )
      }
      detail={
        <>
          {outcome.filter(Boolean).join(" · ")}
          {notices.map((notice, index) => (
            <Text key={index} size="sm" c="var(--mantine-color-text)">
              {explain(notice)}
            </Text>
          ))}
          {warnings.length > notices.length && (
            <Button variant="subtle" size="compact-sm" ml={-8} onClick={() => setUnfolded(true)}>
              {t("library.import.moreWarnings", { count: warnings.length - notices.length })}
            </Button>
          )}
        </>
      }
    />
  );
}
