import { Alert, Button, Text, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "react-router";
import { useLimits } from "../accounts/session";
import type { Schemas } from "../api/types";
import { Loaded, Waiting } from "../app/Loaded";
import { Page } from "../app/Page";
import { ProblemAlert } from "../app/ProblemAlert";
import { Row, Rows } from "../app/Rows";
import { useExplain } from "../i18n/explain";
import { formatBytes } from "../i18n/format";
import { JobProgress } from "../jobs/JobProgress";
import { DropZone } from "../upload/DropZone";
import { startImport, useImport } from "./imports";

export function ImportPage() {
  const { t } = useTranslation();
  const limits = useLimits();
  // The import's id is kept in the address, so that a reload finds its progress and its report.
  const [params, setParams] = useSearchParams();
  const batch = useImport(params.get("id"));
  const sending = useMutation({ mutationFn: startImport });
  const [tooMuch, setTooMuch] = useState(false);
  const batchLimit = t("library.import.tooMuch", {
    files: String(limits.import_files),
    size: formatBytes(limits.import_bytes),
  });

  function send(files: File[]) {
    const bytes = files.reduce((sum, file) => sum + file.size, 0);
    const fits = files.length <= limits.import_files && bytes <= limits.import_bytes;
    setTooMuch(!fits);
    if (fits)
      sending.mutate(files, { onSuccess: ({ id }) => setParams({ id }, { replace: true }) });
  }

  return (
    <Page
      title={t("library.import.title")}
      lead={t("library.import.lead")}
      back={{ to: "/library", label: t("app.sections.library") }}
    >
      <DropZone
        hint={`${t("library.import.formats", { size: formatBytes(limits.score_bytes) })} ${batchLimit}`}
        onFiles={send}
      />
      {tooMuch && (
        <Alert color="red" icon={<CircleAlert />}>
          {batchLimit}
        </Alert>
      )}
      <ProblemAlert problem={sending.error} />
      {sending.isPending ? (
        <Waiting />
      ) : (
        batch.isEnabled && <Loaded query={batch}>{(data) => <Report {...data} />}</Loaded>
      )}
    </Page>
  );
}

function Report({ job, report }: Schemas["Import"]) {
  const { t } = useTranslation();
  if (job.state !== "done") return <JobProgress job={job} />;
  return (
    <>
      <Title order={2}>{t("library.import.report")}</Title>
      <Rows label={t("library.import.report")}>
        {report.map((file, index) => (
          <FileRow key={index} {...file} />
        ))}
      </Rows>
      <Button component={Link} to="/library" variant="light" mr="auto">
        {t("library.import.toLibrary")}
      </Button>
    </>
  );
}

function FileRow({ file, added, skipped, piece, warnings, error }: Schemas["FileReport"]) {
  const { t } = useTranslation();
  const explain = useExplain();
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
          {(error ? [error] : warnings).map((notice, index) => (
            <Text key={index} size="sm" c="var(--mantine-color-text)">
              {explain(notice)}
            </Text>
          ))}
        </>
      }
    />
  );
}
