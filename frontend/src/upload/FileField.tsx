import { Input, Stack } from "@mantine/core";
import type { ReactNode } from "react";

export interface FileFieldProps {
  label: string;
  description?: string;
  error?: string;
}

/** A form's label and complaint around files and the buttons that add them. */
export function FileField({ children, ...words }: FileFieldProps & { children: ReactNode }) {
  return (
    <Input.Wrapper {...words} size="md" labelElement="div" role="group" aria-label={words.label}>
      <Stack gap="xs" my={4}>
        {children}
      </Stack>
    </Input.Wrapper>
  );
}
