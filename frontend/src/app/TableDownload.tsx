import { Button } from "@mantine/core";
import { Download } from "lucide-react";
import { useTranslation } from "react-i18next";
import { currentLanguage } from "../i18n/language";

const FORMATS = { xlsx: "Excel", csv: "CSV" };

interface Props {
  /** The API's address of what is tabled, to which `/file/SUFFIX` is added. */
  path: string;
  /** Values that are empty, false or absent are left out. A list is repeated. */
  query?: object;
  /** Tells it from other downloads on the page. */
  name?: string;
}

/** A table as an Excel or a CSV file, in the page's language. */
export function TableDownload({ path, query, name }: Props) {
  const { t } = useTranslation();
  const values = Object.entries({ ...query, language: currentLanguage() });
  const pairs = values.flatMap(([key, value]) => [value].flat().map((each) => [key, each]));
  const search = new URLSearchParams(pairs.filter(([, value]) => value));
  return (
    <Button.Group>
      {Object.entries(FORMATS).map(([suffix, format]) => (
        <Button
          key={suffix}
          component="a"
          href={`${path}/file/${suffix}?${search}`}
          download
          variant="default"
          px="xs"
          aria-label={name ? t("app.downloadOf", { name, format }) : t("app.download", { format })}
          leftSection={<Download size={16} />}
        >
          {format}
        </Button>
      ))}
    </Button.Group>
  );
}
