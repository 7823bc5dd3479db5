import { Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useLimits } from "../../accounts/session";
import { api, multipart } from "../../api/client";
import { TooLargeError } from "../../api/problem";
import { ProblemAlert } from "../../app/ProblemAlert";
import { at } from "../../classrooms/classes";
import { formatBytes } from "../../i18n/format";
import { DropZone } from "../../upload/DropZone";
import { changingStudy, type Study } from "../studies";

export function ScoreImport({ study }: { study: Study }) {
  const { t } = useTranslation();
  const mostBytes = useLimits().table_bytes;
  const { mutate, data, error } = useMutation({
    async mutationFn(files: File[]) {
      const total = { kept: 0, passedOver: 0 };
      for (const file of files) {
        if (file.size > mostBytes) throw new TooLargeError(file.name, mostBytes);
        const request = { params: at(study), body: { file }, bodySerializer: multipart };
        const done = await changingStudy(api.POST("/api/studies/{id}/scores", request));
        total.kept += done.students;
        total.passedOver += done.not_taking_part;
      }
      return total;
    },
  });
  return (
    <>
      <DropZone
        hint={t("studies.import.hint", { size: formatBytes(mostBytes) })}
        onFiles={mutate}
      />
      <ProblemAlert problem={error} />
      {data && (
        <Text role="status" c="var(--accent)">
          {t("studies.import.kept", { count: data.kept })}{" "}
          {data.passedOver > 0 && t("studies.import.passedOver", { count: data.passedOver })}
        </Text>
      )}
    </>
  );
}
