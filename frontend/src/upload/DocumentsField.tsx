import { flushSync } from "react-dom";
import { useTranslation } from "react-i18next";
import { useLimits } from "../accounts/session";
import { formatBytes } from "../i18n/format";
import { DocumentLink, type Document } from "../media/DocumentViewer";
import { DropZone } from "./DropZone";
import { FileField } from "./FileField";
import { useAttaching, type AttachingProps } from "./useAttaching";

interface Props extends AttachingProps {
  value: Document[];
  onChange: (documents: Document[]) => void;
}

/** Naming these makes an iPhone hand over its HEIC photos as JPEG. */
const TYPES = "application/pdf,image/jpeg,image/png,image/webp,image/avif,image/gif,image/bmp";

/** PDFs and photos for a form, in the order that they were chosen. */
export function DocumentsField({ value, onChange, onBusy, ...words }: Props) {
  const { t } = useTranslation();
  const limits = useLimits();
  // Rendered at once, so that the next arrival is added to a `value` that has this one.
  const add = (added: Document) => flushSync(() => onChange([...value, added]));
  const { attach, rows } = useAttaching("document", add, onBusy);
  const hint = t("upload.documentLimits", {
    size: formatBytes(limits.document_bytes),
    megapixels: String(limits.photo_megapixels),
  });
  return (
    <FileField {...words}>
      {value.map((document) => (
        <DocumentLink
          key={document.id}
          document={document}
          onRemove={() => onChange(value.filter((other) => other !== document))}
        />
      ))}
      {rows}
      <DropZone hint={hint} accept={TYPES} onFiles={attach} />
    </FileField>
  );
}
