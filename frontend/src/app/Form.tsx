import { Button, Stack, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useEffect, type ReactNode } from "react";
import { ApiError } from "../api/problem";
import { useExplain } from "../i18n/explain";
import { ProblemAlert } from "./ProblemAlert";
import { useStrayFocus } from "./useStrayFocus";

type Field<Name> = (name: Name) => { name: Name; error: string | undefined };

interface Props<Name extends string> {
  names: readonly Name[];
  onSubmit: (values: Record<Name, string>) => Promise<unknown>;
  submitLabel: string;
  /** Shown after a success, on a form that stays on the page. */
  doneLabel?: string;
  /** Makes the button red. */
  destructive?: boolean;
  /** Makes it pale, on a page whose main button is another. */
  secondary?: boolean;
  /** Spread `field(name)` into each input. */
  children: (field: Field<Name>) => ReactNode;
}

/** A form that the server validates: each complaint stands under its field, and any other above the button. */
export function Form<const Name extends string>(props: Props<Name>) {
  const { names, onSubmit, submitLabel, doneLabel, children } = props;
  const explain = useExplain();
  const { mutate, error, isPending, isSuccess } = useMutation({
    async mutationFn(form: HTMLFormElement) {
      const data = new FormData(form);
      const values = Object.fromEntries(names.map((name) => [name, data.get(name) ?? ""]));
      await onSubmit(values as Record<Name, string>);
      form.reset();
    },
  });
  const complaints = (error instanceof ApiError && error.refusal?.fields) || {};
  const faulty = names.find((name) => name in complaints);

  const button = useStrayFocus(isPending);
  useEffect(() => {
    const field = faulty && button.current?.form?.elements.namedItem(faulty);
    if (field instanceof HTMLElement) field.focus();
  }, [button, faulty]);

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        mutate(event.currentTarget);
      }}
    >
      <Stack>
        {children((name) => ({ name, error: complaints[name]?.map(explain).join(" ") }))}
        {!faulty && <ProblemAlert problem={error} />}
        <Button
          ref={button}
          type="submit"
          size="md"
          color={props.destructive ? "red" : undefined}
          variant={props.secondary ? "light" : undefined}
          loading={isPending}
        >
          {submitLabel}
        </Button>
        {isSuccess && doneLabel && (
          <Text role="status" size="sm" c="var(--accent)" ta="center">
            {doneLabel}
          </Text>
        )}
      </Stack>
    </form>
  );
}
