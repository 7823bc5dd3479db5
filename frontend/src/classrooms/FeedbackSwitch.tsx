import { Switch } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { nameOf } from "../accounts/session";
import { api, bodyOf } from "../api/client";
import { queryClient } from "../api/queryClient";
import { useAction } from "./Action";
import { at, type Member } from "./classes";

const KEY = ["classes", "feedback-policies"];

/** Whether a student sees automatic results. It holds in all their classes. */
export function FeedbackSwitch({ student }: { student: Member }) {
  const { t } = useTranslation();
  const { run, isPending, refusal } = useAction();
  const { data: withheld } = useQuery({
    queryKey: KEY,
    queryFn: () => bodyOf(api.GET("/api/feedback-policies")),
    select: (policies) => policies.find((policy) => policy.student === student.id)?.withheld,
  });
  async function toggle() {
    await api.PUT("/api/feedback-policies/{id}", {
      params: at(student),
      body: { withheld: !withheld },
    });
    await queryClient.invalidateQueries({ queryKey: KEY });
  }
  if (withheld === undefined) return null;
  return (
    <>
      <Switch
        aria-label={t("classrooms.students.feedbackFor", { name: nameOf(student) })}
        style={{ zIndex: 1 }}
        checked={isPending ? withheld : !withheld}
        onChange={() => isPending || run(toggle)}
      />
      {refusal}
    </>
  );
}
