import { Fieldset, NativeSelect, SimpleGrid, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { FIELDS, withColumn, type Choice, type Preview } from "./roster";

const EXAMPLES = 2;
const CELLS_OF_A_HEADER = 4;

interface Props {
  preview: Preview;
  choice: Choice;
  onChoose: (choice: Choice) => void;
}

/** Asks which column is which. Each is shown by its letter, its header and its first cells. */
export function ColumnChooser({ preview, choice, onChoose }: Props) {
  const { t } = useTranslation();
  const { sample } = preview;
  // The choice comes first, since the preview lags behind it by an upload.
  const headerRow = choice.header_row ?? preview.header_row;
  const held = { ...preview.columns, ...choice };
  const sheet = preview.sheets_read[0] || undefined;
  const header = sample.find(({ number }) => number === headerRow);
  const body = sample.filter(({ number }) => number > headerRow);
  const columns = preview.labels.flatMap((value, index) => {
    const cells = body.map((row) => row.cells[index]).filter(Boolean);
    const parts = [value.slice(1), header?.cells[index], cells.slice(0, EXAMPLES).join(", ")];
    return cells.length || header?.cells[index]
      ? { value, label: parts.filter(Boolean).join(" · ") }
      : [];
  });
  const rows = sample.map(({ number, cells }) => ({
    value: String(number),
    label: [number, ...cells.filter(Boolean).slice(0, CELLS_OF_A_HEADER)].join(" · "),
  }));
  return (
    <Fieldset legend={t("roster.columns.question")} miw={0}>
      <Text size="sm" c="dimmed" mb="sm">
        {t("roster.columns.advice")}
      </Text>
      <SimpleGrid cols={{ base: 1, sm: 2 }} verticalSpacing="xs">
        <NativeSelect
          label={t("roster.columns.headerRow")}
          data={[{ value: "0", label: t("roster.columns.noHeader") }, ...rows]}
          value={String(headerRow)}
          onChange={({ target }) =>
            onChoose({
              sheet,
              header_row: Number(target.value),
            })
          }
        />
        {FIELDS.map((field) => (
          <NativeSelect
            key={field}
            label={t(`roster.columns.${field}`)}
            data={[{ value: "", label: t("roster.columns.none") }, ...columns]}
            value={held[field] ?? ""}
            onChange={({ target }) =>
              onChoose({ sheet, header_row: headerRow, ...withColumn(held, field, target.value) })
            }
          />
        ))}
      </SimpleGrid>
    </Fieldset>
  );
}
