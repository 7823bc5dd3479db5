import { FileButton, Text, UnstyledButton } from "@mantine/core";
import { FileUp } from "lucide-react";
import { useRef, useState, type DragEvent } from "react";
import { useTranslation } from "react-i18next";
import classes from "./DropZone.module.css";

interface Props {
  /** The formats and limits. */
  hint: string;
  accept?: string;
  onFiles: (files: File[]) => void;
}

/** Takes any file unless told otherwise: the server knows a format by its bytes, and phones grey out suffixes that they do not know. */
export function DropZone({ hint, accept, onFiles }: Props) {
  const { t } = useTranslation();
  const [over, setOver] = useState(false);
  const reset = useRef<() => void>(null);

  function take(files: File[]) {
    if (files.length) onFiles(files);
    reset.current?.(); // Or choosing the same file again, once corrected, would do nothing.
  }

  function drag(event: DragEvent) {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") take([...event.dataTransfer.files]);
  }

  return (
    <FileButton multiple accept={accept} onChange={take} resetRef={reset}>
      {(opener) => (
        <UnstyledButton
          {...opener}
          className={classes.zone}
          mod={{ over }}
          onDragOver={drag}
          onDragLeave={drag}
          onDrop={drag}
        >
          <FileUp size={36} strokeWidth={1.5} color="var(--accent)" />
          <Text span fw={600}>
            {t("upload.chooseOrDrop")}
          </Text>
          <Text span size="sm" c="dimmed">
            {hint}
          </Text>
        </UnstyledButton>
      )}
    </FileButton>
  );
}
