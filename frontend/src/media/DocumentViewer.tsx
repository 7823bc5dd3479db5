import { Anchor, CloseButton, Group, Image, Paper, Stack } from "@mantine/core";
import { FileImage, FileText } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../api/types";

export type Document = Schemas["Document"];

const isPhoto = (document: Document) => document.content_type.startsWith("image/");

/** Photos stand on the page. Each document opens in a tab of its own, where a phone can zoom and print it. */
export function DocumentViewer({ documents }: { documents: readonly Document[] }) {
  const { t } = useTranslation();
  return (
    <Stack gap="xs">
      {documents.map((document) =>
        isPhoto(document) ? (
          <a key={document.id} href={document.url} target="_blank" title={t("media.open")}>
            <Image src={document.url} alt={document.name} radius="md" bd="1px solid var(--rule)" />
          </a>
        ) : (
          <DocumentLink key={document.id} document={document} />
        ),
      )}
    </Stack>
  );
}

export function DocumentLink(props: { document: Document; onRemove?: () => void }) {
  const { document, onRemove } = props;
  const { t } = useTranslation();
  const Icon = isPhoto(document) ? FileImage : FileText;
  return (
    <Paper withBorder px="sm">
      <Group gap="xs" wrap="nowrap">
        <Icon size={22} strokeWidth={1.75} color="var(--accent)" />
        <Anchor
          href={document.url}
          target="_blank"
          title={t("media.open")}
          py="sm"
          flex={1}
          truncate
        >
          {document.name}
        </Anchor>
        {onRemove && (
          <CloseButton
            size="lg"
            aria-label={t("upload.remove", { name: document.name })}
            onClick={onRemove}
          />
        )}
      </Group>
    </Paper>
  );
}
