import { Alert, Group, Radio } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { CircleAlert } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useSearchParams } from "react-router";
import { useLimits } from "../accounts/session";
import { Loaded, Waiting } from "../app/Loaded";
import { Page } from "../app/Page";
import { ProblemAlert } from "../app/ProblemAlert";
import { formatBytes } from "../i18n/format";
import { JobProgress } from "../jobs/JobProgress";
import { DropZone } from "../upload/DropZone";
import { Collections } from "./Collections";
import { ImportReport } from "./ImportReport";
import { startImport, useImport } from "./imports";

export function ImportPage() {
  const { t } = useTranslation();
  const limits = useLimits();
  // The import's id is kept in the address, so that a reload finds its progress and its report.
  const [params, setParams] = useSearchParams();
  const batch = useImport(params.get("id"));
  const sending = useMutation({ mutationFn: startImport });
  const [audience, setAudience] = useState("school");
  const [tooMuch, setTooMuch] = useState(false);
  const fileLimits = t("library.import.formats", {
    score: formatBytes(limits.score_bytes),
    midi: formatBytes(limits.midi_bytes),
    zip: formatBytes(limits.zip_bytes),
  });
  const batchLimit = t("library.import.tooMuch", {
    files: String(limits.import_files),
    size: formatBytes(limits.import_bytes),
  });

  function follow({ id }: { id: string }) {
    setParams({ ...Object.fromEntries(params), id }, { replace: true });
  }

  function send(files: File[]) {
    const bytes = files.reduce((sum, file) => sum + file.size, 0);
    const fits = files.length <= limits.import_files && bytes <= limits.import_bytes;
    setTooMuch(!fits);
    if (fits) sending.mutate({ files, shared: audience === "school" }, { onSuccess: follow });
  }

  return (
    <Page
      title={t("library.import.title")}
      lead={t("library.import.lead")}
      back={{ to: "/library", label: t("app.sections.library") }}
    >
      <Radio.Group label={t("library.import.audience")} value={audience} onChange={setAudience}>
        <Group mt="xs" gap="xl">
          <Radio value="school" label={t("library.import.school")} />
          <Radio value="me" label={t("library.import.me")} />
        </Group>
      </Radio.Group>
      <DropZone hint={`${fileLimits} ${batchLimit}`} onFiles={send} />
      {tooMuch && (
        <Alert color="red" icon={<CircleAlert />}>
          {batchLimit}
        </Alert>
      )}
      <ProblemAlert problem={sending.error} />
      {sending.isPending && <Waiting />}
      {!sending.isPending && batch.isEnabled && (
        <Loaded query={batch}>
          {({ id, job, report }) =>
            job.state === "done" ? (
              <ImportReport key={id} report={report} />
            ) : (
              <JobProgress job={job} />
            )
          }
        </Loaded>
      )}
      <Collections />
    </Page>
  );
}
