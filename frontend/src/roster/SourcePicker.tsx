import { Button, Stack, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useLimits } from "../accounts/session";
import { TooLargeError } from "../api/problem";
import { ProblemAlert } from "../app/ProblemAlert";
import { formatBytes } from "../i18n/format";
import { DropZone } from "../upload/DropZone";

const BYTE_ORDER_MARK = "\ufeff"; // leaves the server no doubt about the encoding of a few words

export function SourcePicker({ onPick }: { onPick: (file: File) => void }) {
  const { t, i18n } = useTranslation();
  const limits = useLimits();
  const [text, setText] = useState("");
  const { mutate: take, error } = useMutation({
    async mutationFn(file: File) {
      if (file.size > limits.table_bytes) throw new TooLargeError(file.name, limits.table_bytes);
      // A copy, so that what is imported is what was previewed even if the file is saved again.
      return new File([await file.arrayBuffer()], file.name);
    },
    onSuccess: (file) => onPick(file),
  });
  const hint = t("roster.formats", {
    rows: limits.table_rows.toLocaleString(i18n.language),
    size: formatBytes(limits.table_bytes),
  });
  return (
    <Stack>
      <DropZone hint={hint} onFiles={([file]) => file && take(file)} />
      <ProblemAlert problem={error} />
      <Textarea
        label={t("roster.paste.label")}
        description={t("roster.paste.advice")}
        rows={4}
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
      {text.trim() && (
        <Button
          size="md"
          onClick={() => take(new File([BYTE_ORDER_MARK, text], t("roster.paste.name")))}
        >
          {t("roster.paste.preview")}
        </Button>
      )}
    </Stack>
  );
}
