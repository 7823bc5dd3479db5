import { NativeSelect, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { HumMethod } from "./searches";

interface Props<Method> {
  methods: readonly Method[];
  value: Method;
  onChange: (method: Method) => void;
}

/** Folded away: the first method is the best, and the others are there to be compared with it. */
export function MethodChoice<Method extends HumMethod>({
  methods,
  value,
  onChange,
}: Props<Method>) {
  const { t } = useTranslation();
  const nameOf = (method: HumMethod) => t(`humming.methods.names.${method}`);
  return (
    <details>
      <Text component="summary" size="sm" c="dimmed" py={8} style={{ cursor: "pointer" }}>
        {t("humming.methods.used", { name: nameOf(value) })}
      </Text>
      <NativeSelect
        aria-label={t("humming.methods.label")}
        description={t("humming.methods.hint")}
        data={methods.map((method) => ({ value: method, label: nameOf(method) }))}
        value={value}
        onChange={(event) => onChange(event.currentTarget.value as Method)}
        maw={420}
      />
    </details>
  );
}
